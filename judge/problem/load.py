"""Find a problem set and load its problems."""

from pathlib import Path

from ..base.errors import JudgeError, error_in
from ..base.files import MIB, bundled_root
from ..base.litter import is_hidden
from ..base.verdict import Verdict
from . import schema
from .cases import INPUT_MODE, load_cases
from .journal import finish_adding
from .keys import (
    COMPARISON_KEYS,
    IO_KEYS,
    LIMIT_KEYS,
    comparison_from,
    io_from,
    limits_from,
)
from .languages import LANGUAGES, C, language_of
from .model import Exact, Group, InputMode, Problem, Solution
from .profiles import PROFILES
from .schema import Table, suggest
from .sources import is_c_file

_REQUIRED_KEYS = {"title": schema.TEXT, "input": INPUT_MODE, **LIMIT_KEYS}
_PROBLEM_KEYS = {
    **_REQUIRED_KEYS,
    **COMPARISON_KEYS,
    **IO_KEYS,
    "languages": schema.list_of(schema.one_of(LANGUAGES)),
    "points": schema.TABLE,
    "output": schema.one_of(["text", "picture"]),
    "reference": schema.TEXT,
    "seed_option": schema.TEXT,
    "solutions": schema.TABLE,
}
_SOLUTION_KEYS = {
    "flags": schema.list_of(schema.TEXT),
    "profiles": schema.list_of(schema.one_of(PROFILES)),
    "expect": schema.one_of(Verdict),
    "byte_limit": schema.integer(1, 1024 * MIB),
    "robustness": schema.FLAG,
    "coverage": schema.number(0, 100),
    "mutate": schema.FLAG,
    "transcripts": schema.FLAG,
}
_POINTS = schema.number(0, 1_000_000)


def enclosing_root() -> Path | None:
    """Return the set in or above the current folder, if there is one."""
    here = Path.cwd()
    sets = (f for f in (here, *here.parents) if any(f.glob("problems/*/problem.toml")))
    return next(sets, None)


def find_root(given: str | None = None) -> Path:
    if given is not None:
        return Path(given).resolve()
    return enclosing_root() or bundled_root()


def problem_ids(root: Path) -> list[str]:
    """Name every problem that any of the three folders speaks of."""
    finish_adding(root)
    signs = ("problems/*/problem.toml", "solutions/*/*.[cC]", "testdata/*/*")
    ids = {path.parent.name for sign in signs for path in root.glob(sign)}
    visible = sorted(name for name in ids if not is_hidden(name))
    if not visible:
        raise error_in(root, "is not a problem set: no problems/ID/problem.toml")
    return visible


def load_problems(root: Path, only: str | None = None) -> list[Problem]:
    ids = problem_ids(root) if only is None else [only]
    return [load_problem(root, problem_id) for problem_id in ids]


def load_problem(root: Path, problem_id: str) -> Problem:
    finish_adding(root)
    path = root / "problems" / problem_id / "problem.toml"
    if "/" in problem_id or not path.is_file():
        raise _no_such_problem(root, problem_id, path)
    keys = schema.check_table(
        path, schema.read_toml(path), _PROBLEM_KEYS, required=_REQUIRED_KEYS
    )
    try:
        comparison, io = comparison_from(keys, path.parent), io_from(keys)
    except ValueError as error:
        raise error_in(path, str(error)) from None
    folder = root / "solutions" / problem_id
    problem = Problem(
        id=problem_id,
        title=keys["title"],
        limits=limits_from(keys),
        comparison=comparison,
        input=InputMode(keys["input"]),
        io=io,
        include=path.with_name("include"),
        set_root=root,
        solutions=_load_solutions(path, folder, keys.get("solutions", {})),
        reference=keys.get("reference", ""),
        seed_option=keys.get("seed_option", ""),
        languages=keys.get("languages", (C.name,)),
        points=_load_points(path, keys.get("points", {})),
    )
    if problem.reference not in ("", *(s.name for s in problem.solutions)):
        raise error_in(path, f"the reference {problem.reference} does not exist")
    if "interactor" in keys and (problem.testdata / Group.INTERACTIVE).is_dir():
        problem = problem._replace(transcripts=Exact(keys.get("output") == "picture"))
    return problem._replace(cases=load_cases(problem))


def _load_points(path: Path, points: Table) -> tuple[tuple[str, float], ...]:
    kinds = dict.fromkeys(points, _POINTS)
    return tuple(schema.check_table(path, points, kinds, where="points: ").items())


def _no_such_problem(root: Path, problem_id: str, path: Path) -> JudgeError:
    ids = problem_ids(root)
    if problem_id in ids:
        return error_in(path, "is missing")
    if language_of(problem_id):
        other = "for a folder of cases of your own, see judge test --help"
        return JudgeError(
            f"name the problem before the file: {', '.join(ids)}; {other}"
        )
    return JudgeError(f"there is no problem '{problem_id}'; {suggest(problem_id, ids)}")


def _load_solutions(toml: Path, folder: Path, entries: Table) -> tuple[Solution, ...]:
    names = sorted(
        path.name
        for path in folder.glob("*")
        # A script beside the solutions is one only if problem.toml lists it.
        if is_c_file(path.name) or (path.name in entries and language_of(path))
    )
    for name in entries:
        if name not in names:
            hint = f'write [solutions."NAME.c"] for a file in solutions/{folder.name}'
            raise error_in(toml, f"there is no solution '{name}'; {hint}")
    solutions = []
    for name in names:
        where = f'solutions."{name}": '
        entry = entries.get(name, {})
        keys = schema.check_table(toml, entry, _SOLUTION_KEYS, where=where)
        keys.setdefault("transcripts", True)
        solutions.append(Solution(name, folder / name, is_own=True, **keys))
    return tuple(solutions)
