"""Name what `judge run` passes over in a folder, lest a student vanish unseen."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..base.litter import is_leftover
from ..base.text import escape, indent
from ..compiling.parts import HEADER_ENDINGS
from ..problem.sources import is_c_file
from .names import may_hold_work


def left_out_notice(arguments: Sequence[str]) -> str:
    """Return a notice about the folders among the arguments, or nothing."""
    folders = [Path(argument) for argument in arguments if os.path.isdir(argument)]
    entries = [entry for folder in folders for entry in _visible(folder)]
    names = [escape(str(path)) for entry in entries for path in _left_out(entry)]
    if not names:
        return ""
    title = "left out, as a folder stands only for its C files (see judge mark --help):"
    return title + "\n" + indent("\n".join(names))


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not is_leftover(path.name))


def _left_out(entry: Path) -> list[Path]:
    """Name all that may be a solution, and else an entry that gives no row."""
    leaves, unseen = [], [entry]
    while unseen:
        path = unseen.pop()
        if path.is_dir() and not path.is_symlink():
            unseen += reversed(_visible(path))
        else:
            leaves.append(path)
    others = [path for path in leaves if path.is_dir() or not is_c_file(path.name)]
    work = [path for path in others if path.is_dir() or may_hold_work(path.name)]
    is_unused = others == leaves and not entry.name.endswith(HEADER_ENDINGS)
    return work or ([entry] if is_unused else [])
