"""Turn each student's runs into one mark."""

from collections.abc import Sequence
from typing import NamedTuple

from ..base.errors import error_in
from ..judging.results import RunResult
from ..problem.model import Case, Problem
from .sources import HandIn


class Subtask(NamedTuple):
    """Cases that earn their points only all together."""

    name: str
    points: float
    cases: frozenset[str]


class Mark(NamedTuple):
    handin: HandIn
    run: RunResult | None  # the one that counts; None if no mark can be given
    points: float
    notes: tuple[str, ...]


def subtasks_of(problem: Problem, cases: Sequence[Case]) -> list[Subtask]:
    """Follow the problem's [points]. Without that table a case is worth one."""
    subtasks = []
    for glob, points in problem.points:
        folder = glob.rstrip("/") + "/*"
        names = frozenset(c.name for c in cases if c.matches(glob) or c.matches(folder))
        if not names:  # or everybody would earn these points
            cause = f"points: '{glob}' matches no case that a student is judged on"
            raise error_in(problem.folder / "problem.toml", cause)
        subtasks.append(Subtask(glob, points, names))
    return subtasks or [Subtask(case.name, 1, frozenset([case.name])) for case in cases]


def earned(run: RunResult, subtasks: Sequence[Subtask]) -> list[float]:
    passed = {result.case.name for result in run.cases if result.passed}
    return [subtask.points if subtask.cases <= passed else 0 for subtask in subtasks]


def total_of(points: Sequence[float]) -> float:
    """Add up so that 0.1 and 0.2 make 0.3, and a whole number shows no '.0'."""
    total = round(sum(points), 6)
    return int(total) if total == int(total) else total


def in_points(number: float) -> str:
    return "1 point" if number == 1 else f"{number} points"


def mark_of(
    handin: HandIn, runs: Sequence[RunResult], subtasks: Sequence[Subtask]
) -> Mark:
    def merit(run: RunResult) -> tuple[float, int, bool]:
        return total_of(earned(run, subtasks)), run.passed, not run.build.error

    # The checker's own words may quote a secret case, so a note leaves them out.
    unchecked = [run.submission.solution.name for run in runs if run.fault]
    faults = [f"the checker failed on the output of {name}" for name in unchecked]
    notes = (*handin.notes, *faults)
    best = max((run for run in runs if not run.fault), key=merit, default=None)
    if best is None:
        return Mark(handin, None, 0, notes)
    if (faults or not handin.is_whole) and not best.as_expected:
        doubt = "no mark, since what was not judged may be better than"
        return Mark(
            handin, None, 0, (*notes, f"{doubt} {best.submission.solution.name}")
        )
    if len(runs) > 1:
        notes += (f"the best of {len(runs)} sources counts",)
    return Mark(handin, best, merit(best)[0], notes)
