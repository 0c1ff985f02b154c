"""Load mistakes.toml: known mistakes, and what the cases need not catch."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from ..base.errors import JudgeError, error_in
from ..base.text import BOM, decode
from . import schema
from .model import Problem, Solution
from .profiles import DEFAULT, PROFILES, Profile
from .schema import TABLE, TEXT, Table, check_table, list_of

Entry = TypeVar("Entry")

_FILE_KEYS = {
    "flags": list_of(TEXT),
    "mistake": list_of(TABLE),
    "equivalent": list_of(TABLE),
    "unreachable": list_of(TABLE),
}
_REQUIRED_KEYS = {"name": TEXT, "why": TEXT, "solution": TEXT, "edits": list_of(TABLE)}
_MISTAKE_KEYS = _REQUIRED_KEYS | {
    "caught_by": TEXT,
    "profile": schema.one_of(PROFILES),
}
_EDIT_KEYS = {"old": TEXT, "new": TEXT}
_EXCUSE_KEYS = {"solution": TEXT, "line": TEXT, "why": TEXT}


class Mistake(NamedTuple):
    name: str
    why: str
    solution: Solution
    source: bytes  # the solution with the edits made
    caught_by: str
    profile: Profile


class Excuse(NamedTuple):
    """A line that no case can run, or a mutated line that no case can kill."""

    solution: str
    line: str
    why: str


class Mistakes(NamedTuple):
    flags: tuple[str, ...] = ()
    known: tuple[Mistake, ...] = ()
    equivalent: tuple[Excuse, ...] = ()
    unreachable: tuple[Excuse, ...] = ()


def source_text(solution: Solution) -> str:
    """Read a solution so that an edit matches however the file was saved."""
    return decode(solution.path.read_bytes().removeprefix(BOM).replace(b"\r\n", b"\n"))


def load_mistakes(problem: Problem, stale: list[str] | None = None) -> Mistakes:
    """Read mistakes.toml. Given a list, an entry that no longer fits goes there."""
    path = problem.folder / "mistakes.toml"
    if not path.exists():
        return Mistakes()
    table = check_table(path, schema.read_toml(path), _FILE_KEYS)

    def entries(key: str, read: Callable[..., Entry]) -> Iterator[Entry]:
        for number, entry in enumerate(table.get(key, ()), 1):
            try:
                yield read(path, problem, entry, f"{key} {entry.get('name', number)}: ")
            except JudgeError as error:
                if stale is None:
                    raise
                stale.append(str(error))

    known = tuple(entries("mistake", _mistake))
    names = [mistake.name for mistake in known]
    for name in names:
        if names.count(name) > 1:
            raise error_in(path, f"two mistakes are named {name}")
    return Mistakes(
        table.get("flags", ()),
        known,
        tuple(entries("equivalent", _excuse)),
        tuple(entries("unreachable", _excuse)),
    )


def _solution(path: Path, problem: Problem, name: str, where: str) -> Solution:
    if name not in (solution.name for solution in problem.solutions):
        raise error_in(path, f"{where}there is no solution '{name}'")
    return problem.solution(name)


def _excuse(path: Path, problem: Problem, entry: Table, where: str) -> Excuse:
    keys = check_table(path, entry, _EXCUSE_KEYS, _EXCUSE_KEYS, where)
    solution = _solution(path, problem, keys["solution"], where)
    return Excuse(solution.name, keys["line"].strip(), keys["why"])


def _mistake(path: Path, problem: Problem, entry: Table, where: str) -> Mistake:
    keys = check_table(path, entry, _MISTAKE_KEYS, _REQUIRED_KEYS, where)
    solution = _solution(path, problem, keys["solution"], where)
    text = source_text(solution)
    for edit in keys["edits"]:
        check_table(path, edit, _EDIT_KEYS, _EDIT_KEYS, where)
        if (count := text.count(edit["old"])) != 1:
            cause = f"{edit['old']!r} occurs {count} times in {solution.name}, not once"
            raise error_in(path, where + cause)
        text = text.replace(edit["old"], edit["new"])
    caught_by = keys.get("caught_by", "")
    if caught_by not in ("", *(c.name for c in problem.cases if c.is_valid_input)):
        raise error_in(path, f"{where}{caught_by} is not a case in sample or secret")
    return Mistake(
        keys["name"],
        keys["why"],
        solution,
        text.encode("utf-8", "surrogateescape"),
        caught_by,
        PROFILES[keys.get("profile", DEFAULT.name)],
    )
