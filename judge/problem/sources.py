"""Turn the files and folders that a user names into solutions."""

import os
import shlex
from collections.abc import Callable, Sequence
from pathlib import Path

from ..base.errors import JudgeError
from ..base.litter import is_hidden
from ..base.text import shell_word
from .languages import OTHER_ENDINGS
from .model import Solution

_RUNNERS = {".java": "java", ".js": "node", ".rb": "ruby", ".pl": "perl", ".sh": "sh"}


def is_c_file(name: str) -> bool:
    return name.lower().endswith(".c") and not Path(name).name.startswith(".")


def user_solutions(
    arguments: list[str],
    is_source: Callable[[str], bool] = is_c_file,
    command: Sequence[str] = (),
) -> list[Solution]:
    """Name each file by its path; a folder stands for the sources under it."""
    if command:
        if len(arguments) > 1:
            raise JudgeError("--command is one program; name at most one file")
        name = arguments[0] if arguments else shlex.join(command)
        return [Solution(name, Path(os.devnull), command=tuple(command))]
    names: list[str] = []
    for argument in arguments:
        if not Path(argument).exists():
            raise JudgeError(f"{argument}: no such file or folder")
        is_folder = Path(argument).is_dir()
        names += _sources_under(argument, is_source) if is_folder else [argument]
    for name in names:
        require_known_language(name)
    named = tuple(Path(name) for name in arguments if os.path.isfile(name))
    return [
        Solution(name, Path(name), companions=named if name in arguments else ())
        for name in dict.fromkeys(names)
    ]


def require_known_language(name: str) -> None:
    """Refuse a file that the C compiler could only answer with a page of errors."""
    ending = Path(name).suffix.lower()
    if ending in OTHER_ENDINGS:
        example = shell_word(f"{_RUNNERS.get(ending, 'PROGRAM')} {shell_word(name)}")
        cause = f"is not C, C++ or Python; say how to run it, as in --command {example}"
        raise JudgeError(f"{name}: {cause}")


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
