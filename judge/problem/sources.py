"""Turn the files and folders that a user names into solutions."""

import os
from collections.abc import Callable
from pathlib import Path

from ..base.errors import JudgeError
from ..base.litter import is_hidden
from .model import Solution


def is_c_file(name: str) -> bool:
    return name.lower().endswith(".c") and not Path(name).name.startswith(".")


def user_solutions(
    arguments: list[str], is_source: Callable[[str], bool] = is_c_file
) -> list[Solution]:
    """Name each file by its path; a folder stands for the C files under it."""
    names: list[str] = []
    for argument in arguments:
        if not Path(argument).exists():
            raise JudgeError(f"{argument}: no such file or folder")
        is_folder = Path(argument).is_dir()
        names += _sources_under(argument, is_source) if is_folder else [argument]
    return [Solution(name, Path(name)) for name in dict.fromkeys(names)]


def _sources_under(top: str, is_source: Callable[[str], bool]) -> list[str]:
    def give_up(error: OSError) -> None:
        raise error  # rather than leave somebody's hand-in out in silence

    names = sorted(
        str(Path(folder, name))
        for folder, _, files in os.walk(top, onerror=give_up)
        for name in files
        if is_source(name) and not is_hidden(name)
    )
    if not names:
        kind = "C" if is_source is is_c_file else "source"
        raise JudgeError(f"{top}: holds no {kind} files")
    return names
