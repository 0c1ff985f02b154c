"""The keys that give the limits, the comparison and io, in problem.toml or options."""

import re
from pathlib import Path

from ..base.errors import JudgeError
from . import schema
from .cases import TIME_LIMIT
from .model import (
    INPUT_FILE,
    Checker,
    Comparison,
    Exact,
    Interactor,
    Limits,
    NamedFiles,
    Problem,
    Tokens,
)
from .schema import Table

LIMIT_KEYS = {
    "time_limit": TIME_LIMIT,
    "memory_limit": schema.number(1, 1024 * 1024),
    "output_limit": schema.number(0.001, 4096),
}
COMPARISON_KEYS = {
    "compare": schema.one_of(["exact", "tokens"]),
    "ignore_case": schema.FLAG,
    "tolerance": schema.number(0, 1_000_000),
    "checker": schema.TEXT,
    "interactor": schema.TEXT,
    "testlib": schema.FLAG,
    "checker_args": schema.list_of(schema.TEXT),
}
IO_KEYS = {
    "io": schema.Values(
        'two different file names, with no folder; "-" stands for the usual stream',
        lambda names: (
            schema.list_of(schema.TEXT).accepts(names)
            and len(names) == len(set(names)) == 2
            and all(map(_is_plain_name, names))
        ),
    )
}
# Contests allow less output, but do not count standard error.
DEFAULT_LIMITS = {"time_limit": 2, "memory_limit": 1024, "output_limit": 64}
_TESTLIB_NEEDS = "testlib needs a checker or an interactor that is a whole program"


def problem_from(keys: Table, title: str = "") -> Problem:
    """Return a problem without cases, with graders' defaults for the missing keys."""
    try:
        comparison, io = comparison_from(keys, Path()), io_from(keys)
    except ValueError as error:
        raise JudgeError(str(error)) from None
    if keys.keys().isdisjoint(COMPARISON_KEYS):
        comparison = Tokens(is_assumed=True)
    return Problem("test", title, limits_from(DEFAULT_LIMITS | keys), comparison, io=io)


def io_from(keys: Table) -> NamedFiles:
    """Return the task's own files, or raise ValueError if the keys contradict."""
    if "io" in keys and ("interactor" in keys or keys.get("input") == "file"):
        raise ValueError('io goes with neither an interactor nor input = "file"')
    return NamedFiles(*("" if name == "-" else name for name in keys.get("io", ())))


def _is_plain_name(name: str) -> bool:
    return "/" not in name and name not in ("", ".", "..", INPUT_FILE)


def limits_from(keys: Table) -> Limits:
    return Limits(keys["time_limit"], keys["memory_limit"], keys["output_limit"])


def comparison_from(keys: Table, folder: Path) -> Comparison:
    """Return the way to compare, or raise ValueError if the keys contradict."""
    given = [key for key in COMPARISON_KEYS if keys.get(key, False) is not False]
    programs = [key for key in given if key in ("checker", "interactor")]
    by_tokens = [key for key in given if key in ("ignore_case", "tolerance")]
    ways = programs + (["compare"] if "compare" in given else by_tokens[:1])
    if ways == ["checker", "interactor"] and "testlib" in given:
        checker, interactor = (_program(role, keys, folder) for role in ways)
        return interactor._replace(then=checker)
    if len(ways) > 1:
        raise ValueError(f"{ways[0]} and {ways[1]} do not go together; keep one")
    if programs:
        return _program(programs[0], keys, folder)
    if "checker_args" in given:
        raise ValueError("checker_args needs a checker or an interactor")
    if "testlib" in given:
        raise ValueError(_TESTLIB_NEEDS)
    if by_tokens and keys.get("compare") == "exact":
        raise ValueError(f"{by_tokens[0]} is for tokens, but compare is exact")
    if by_tokens or keys.get("compare") == "tokens":
        return Tokens(keys.get("ignore_case", False), keys.get("tolerance"))
    return Exact(is_picture=keys.get("output") == "picture")


def _program(role: str, keys: Table, folder: Path) -> Checker:
    """Read "checker.cpp", a whole program, or "checker.py:check", a function."""
    named = re.fullmatch(r"(.*\.py):(\w+)", keys[role])
    file, function = named.groups() if named else (keys[role], "")
    if not (file and (folder / file).exists()):
        raise ValueError(f"the {role} '{file}' does not exist")
    testlib = keys.get("testlib", False)
    if testlib and function:
        raise ValueError(_TESTLIB_NEEDS)
    if not function and (name := _uncalled_function(folder / file)):
        raise ValueError(f"{file} never calls its {name}(); name it as {file}:{name}")
    kind = Checker if role == "checker" else Interactor
    return kind(
        (folder / file).absolute(), function, keys.get("checker_args", ()), testlib
    )


def _uncalled_function(path: Path) -> str:
    """Name the function of a Python file that, run as a program, would call none."""
    if path.suffix != ".py" or not path.is_file():
        return ""
    import ast  # slow to import, and most problems do without

    try:
        body = ast.parse(path.read_bytes()).body
    except (SyntaxError, ValueError):  # running it will tell more
        return ""
    functions = [node.name for node in body if isinstance(node, ast.FunctionDef)]
    rest = (node for node in body if not isinstance(node, ast.FunctionDef))
    used = {n.id for node in rest for n in ast.walk(node) if isinstance(n, ast.Name)}
    if not functions or not used.isdisjoint([*functions, "sys", "exit", "open"]):
        return ""
    return next((n for n in ("check", "interact") if n in functions), functions[-1])
