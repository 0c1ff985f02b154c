"""Tell the files that nobody meant to hand over, and walk a folder without them."""

import os
from collections.abc import Iterator
from pathlib import Path

_LITTER = (
    *("__macosx", ".ds_store", "thumbs.db", "desktop.ini"),
    *(".git", ".hg", ".svn", ".vs", "__pycache__", "cmakefiles"),
)
_BACKUP_ENDINGS = ("~", "#", ".bak", ".orig", ".swp", ".dsym", ":zone.identifier")


def is_litter(name: str) -> bool:
    """Tell what file managers, version control and build tools drop."""
    return name.lower() in _LITTER or name.startswith("._")


def is_hidden(name: str) -> bool:
    """Tell litter, and whatever else begins with a dot."""
    return name.startswith(".") or is_litter(name)


def is_leftover(name: str) -> bool:
    """Tell what is hidden, and an editor's backups and lock files."""
    is_backup = name.startswith("~$") or name.lower().endswith(_BACKUP_ENDINGS)
    return is_backup or is_hidden(name)


def visible_entries(folder: str | Path) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        return [entry for entry in entries if not is_hidden(entry.name)]


def visible_files(
    folder: str | Path, prefix: str = "", above: tuple[str, ...] = ()
) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Yield each file at any depth, with its path from the folder."""
    if (real := os.path.realpath(folder)) in above:  # a link has led round in a loop
        return
    for entry in visible_entries(folder):
        if os.path.isdir(entry) if entry.is_symlink() else entry.is_dir():
            yield from visible_files(
                entry.path, f"{prefix}{entry.name}/", (*above, real)
            )
        else:
            yield prefix + entry.name, entry
