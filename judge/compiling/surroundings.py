"""Let a compiler in a fresh folder find what it would find in the user's shell."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

# What a compiler may need to find its own parts.
_PASSED_ON = ("PATH", "HOME", "SDKROOT", "DEVELOPER_DIR", "LD_LIBRARY_PATH")
_SEARCH_PATHS = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH")
_BEFORE_A_PATH = re.compile(r"-I|-L|-i(system|quote|dirafter|nclude|macros)|@|(?!-)")
_BEFORE_A_NAME = ("-D", "-U", "-x", "-l")


def passed_on() -> list[str]:
    return [f"{key}={os.environ[key]}" for key in _PASSED_ON if key in os.environ]


def search_paths(keys: Sequence[str] = _SEARCH_PATHS) -> dict[str, list[str]]:
    """Return the folders of each variable that is set, as absolute paths."""
    return {
        key: [os.path.abspath(folder) for folder in os.environ[key].split(os.pathsep)]
        for key in keys
        if os.environ.get(key)
    }


def as_settings(paths: dict[str, list[str]]) -> tuple[str, ...]:
    return tuple(f"{key}={os.pathsep.join(folders)}" for key, folders in paths.items())


def anchored(flags: Sequence[str]) -> tuple[list[str], list[str]]:
    """Make the paths among the flags absolute. Return the flags, and those paths."""
    words, paths = [], []
    for previous, flag in zip(("", *flags), flags, strict=False):
        option = _BEFORE_A_PATH.match(flag)
        path = flag[option.end() :] if option and previous not in _BEFORE_A_NAME else ""
        if os.path.exists(path):
            paths.append(os.path.abspath(path))
            flag = flag.removesuffix(path) + paths[-1]
        words.append(flag)
    return words, paths


def could_matter(places: Sequence[str], headers: Sequence[str]) -> Iterator[str]:
    """Yield the files that a list of headers leaves out, whether or not they exist.

    Those are what the linker reads, and whatever would hide one of the headers.
    """
    for place in places:
        if not os.path.isdir(place):
            yield place
            continue
        yield from map(str, Path(place).glob("lib*.*"))
        for header in map(Path, headers):
            yield from (
                f"{place}/{header.name}",
                f"{place}/{header.parent.name}/{header.name}",
            )
