"""The languages that the judge knows. Each is one row of data."""

import os
import sys
from collections.abc import Mapping
from typing import NamedTuple

PROGRAM = "program"  # what a compiler is told to write


class Language(NamedTuple):
    """The compiler's command is: tool, a profile's flags, the file, `after`."""

    name: str  # as problem.toml spells it
    title: str
    endings: tuple[str, ...]
    variable: str  # the environment variable that chooses the tool
    tools: tuple[str, ...]  # without it, the first of these that is installed
    remedy: str  # if there is none
    empty: bytes = b"int main(void) { return 0; }\n"
    after: tuple[str, ...] = ("-o", PROGRAM, "-lm")
    # Profiles are written for C. These words replace theirs.
    spelling: Mapping[str, str] = {}
    unsuited_profiles: tuple[str, ...] = ()
    # An interpreted language has no use for a profile's flags: the tool checks
    # the syntax with the first of these lists, and runs the file with the other.
    is_interpreted: bool = False
    check_flags: tuple[str, ...] = ()
    run_flags: tuple[str, ...] = ()


C = Language(
    "c",
    "C",
    (".c",),
    "CC",
    ("cc", "gcc", "clang"),
    "'sudo apt install build-essential', or on a Mac 'xcode-select --install'",
)
CPP = Language(
    "cpp",
    "C++",
    (".cpp", ".cc", ".cxx", ".c++"),
    "CXX",
    ("c++", "g++", "clang++"),
    "'sudo apt install g++', or on a Mac 'xcode-select --install'",
    spelling={
        "gcc": "g++",
        "clang": "clang++",
        "c": "c++",
        "-std=gnu17": "-std=gnu++20",
    },
    unsuited_profiles=("c90", "tcc", "golf"),
)
PYTHON = Language(
    "python",
    "Python",
    (".py", ".py3"),
    "JUDGE_PYTHON",
    (sys.executable,),
    "unset JUDGE_PYTHON to use the judge's own Python",
    empty=b"",
    after=(PROGRAM,),
    unsuited_profiles=("c90", "tcc"),
    is_interpreted=True,
    check_flags=("-I", "-c", "import py_compile as p, sys; p.compile(*sys.argv[1:])"),
    run_flags=("-B",),
)
# Whatever --command runs.
OTHER = Language("other", "a command", (), "", (), "", is_interpreted=True)
OTHER_ENDINGS = (
    *(
        ".java",
        ".kt",
        ".scala",
        ".cs",
        ".go",
        ".rs",
        ".js",
        ".ts",
        ".rb",
        ".pl",
        ".php",
    ),
    *(".pas", ".hs", ".ml", ".lua", ".swift", ".d", ".jl", ".zig", ".py2", ".sh"),
)

LANGUAGES = {language.name: language for language in (C, CPP, PYTHON)}


def language_of(path: str | os.PathLike[str]) -> Language | None:
    """Tell a file's language by its ending. NAME.C is C, as Windows users mean it."""
    ending = os.path.splitext(path)[1].lower()
    return next((row for row in LANGUAGES.values() if ending in row.endings), None)


def known_endings() -> str:
    return "; ".join(f"{' '.join(r.endings)} ({r.title})" for r in LANGUAGES.values())
