"""The options that several commands have."""

import os
import shlex
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from ..problem.load import find_root, load_problem
from ..problem.model import Problem
from ..problem.profiles import PROFILES, Profile, with_flags


def positive_count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) > 0):
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def positive_number(text: str) -> float:
    try:
        if 0 < float(text) < float("inf"):
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not a number above 0")


def _flags(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise ArgumentTypeError(f"{text!r}: {error}") from None


def add_root(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--root",
        metavar="DIR",
        help="the problem set (default: the one in or above this folder, "
        "else the one that came with the judge)",
    )


def add_problem(parser: ArgumentParser, optional: bool = False) -> None:
    add_root(parser)
    if optional:
        parser.add_argument(
            "id", metavar="ID", nargs="?", help="a problem (default: all)"
        )
    else:
        parser.add_argument("id", metavar="ID", help="the problem")


def add_cases(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--case",
        metavar="GLOB",
        action="append",
        default=[],
        help="only the cases that match, such as 'sample/*'; may be repeated",
    )


def add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-j",
        "--jobs",
        metavar="N",
        type=positive_count,
        help="runs at once (at most, and by default, one a core)",
    )


def add_profile(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--profile",
        metavar="NAME",
        choices=PROFILES,
        default="default",
        help="how to compile: " + ", ".join(PROFILES),
    )
    parser.add_argument(
        "--cflags",
        metavar="FLAGS",
        type=_flags,
        action="extend",
        default=[],
        help="more flags for the compiler, such as -DONLINE_JUDGE",
    )


def chosen_problem(options: Namespace) -> Problem:
    return load_problem(find_root(options.root), options.id)


def chosen_profile(options: Namespace) -> Profile:
    return with_flags(PROFILES[options.profile], options.cflags)


def chosen_seed(options: Namespace) -> int:
    """Return --seed, or else a new one that is short enough to type."""
    return (
        int.from_bytes(os.urandom(4)) % 10**6 if options.seed is None else options.seed
    )


def add_command(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--command",
        metavar="COMMAND",
        type=_flags,
        default=[],
        help="judge this, such as 'java Main.java', in place of a file",
    )


def add_judging(parser: ArgumentParser) -> None:
    """Add the options that run and test have in common."""
    add = parser.add_argument
    add_cases(parser)
    add_profile(parser)
    add_jobs(parser)
    add_command(parser)
    add("--input", metavar="IN", help="run only this input; - is standard input")
    add("--sandbox", action="store_true", help="also hide the answers and the network")
    add("--no-sandbox", action="store_true", help="go on where nothing can be confined")
    add("--stop", action="store_true", help="stop each file at its first failure")
    add("--json", metavar="FILE", help="write every result as JSON")
    add("--junit", metavar="FILE", help="write every result as JUnit XML")
    add("--csv", metavar="FILE", help="write one row a file, for a spreadsheet")
