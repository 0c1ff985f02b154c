"""The options that stand for keys of problem.toml, where there is no problem set."""

from argparse import ArgumentParser, Namespace

from ..base.errors import JudgeError
from ..problem.keys import COMPARISON_KEYS, IO_KEYS, LIMIT_KEYS
from ..problem.schema import Table


def add_keys(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--time-limit", metavar="S", type=float, help="CPU seconds (default: 2)")
    add("--memory-limit", metavar="MIB", type=float, help="default: 1024")
    add("--output-limit", metavar="MIB", type=float, help="default: 64")
    add("--compare", choices=("exact", "tokens"), help="default: tokens")
    add("--ignore-case", action="store_const", const=True, help="for tokens")
    add("--tolerance", metavar="E", type=float, help="absolute or relative error")
    add("--checker", metavar="FILE", help="a program in ICPC's convention")
    add("--interactor", metavar="FILE", help="likewise")
    add("--testlib", action="store_const", const=True, help="they follow testlib")
    add(
        "--checker-arg",
        metavar="WORD",
        action="append",
        dest="checker_args",
        help="one more argument for either",
    )
    add(
        "--io",
        metavar=("IN", "OUT"),
        nargs=2,
        help="the files that the program reads and writes; - is the usual stream",
    )


def given_keys(options: Namespace) -> Table:
    """Return the options that stand for keys of problem.toml, under those names.

    problem_from() in problem/keys.py makes a problem of them.
    """
    keys = {}
    for key, kind in (LIMIT_KEYS | COMPARISON_KEYS | IO_KEYS).items():
        if (value := getattr(options, key)) is None:
            continue
        if not kind.accepts(value):
            raise JudgeError(f"{_option(key)} must be {kind.description}")
        keys[key] = tuple(value) if isinstance(value, list) else value
    return keys


def spelt_keys(keys: Table) -> list[str]:
    """Turn keys back into options, for a command that repeats a run."""
    return [word for item in keys.items() for word in _spelt(*item)]


def _option(key: str) -> str:
    return "--" + key.replace("_", "-").replace("args", "arg")


def _spelt(key: str, value: object) -> list[str]:
    values = value if isinstance(value, tuple) else [value]
    if key in IO_KEYS:
        return [_option(key), *map(str, values)]
    return [_option(key) + ("" if v is True else f"={v}") for v in values]
