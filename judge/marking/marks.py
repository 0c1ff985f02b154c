"""Turn each student's runs into one mark."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..base.errors import error_in
from ..judging.results import RunResult
from ..problem.model import Case, Problem, Solution
from .foreign import doubt_about, first_error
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
    private_notes: tuple[str, ...] = ()  # for the teacher alone
    needs_a_look: bool = False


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
    handin: HandIn,
    runs: Sequence[RunResult],
    subtasks: Sequence[Subtask],
    fresh_failures: Mapping[Solution, str],
) -> Mark:
    def merit(run: RunResult) -> tuple[float, int, bool]:
        return total_of(earned(run, subtasks)), run.passed, not run.build.error

    doubts = [
        doubt_about(run, handin) or fresh_failures.get(run.submission.solution, "")
        for run in runs
    ]
    notes = [*handin.notes, *filter(None, doubts)]
    sound = [run for run, doubt in zip(runs, doubts, strict=True) if not doubt]
    best = max(sound, key=merit, default=None)
    results = ", ".join(map(_result, sound))
    if best and (any(doubts) or not handin.is_whole) and not best.as_expected:
        notes.append(f"no mark, since what was not judged may be better than {results}")
        best = None
    if best is None:
        return Mark(handin, None, 0, tuple(notes), needs_a_look=True)
    if len(runs) > 1:
        notes.append(f"the best of {len(runs)} sources counts: {results}")
    if best.build.error:
        notes.append(first_error(best.build.error))
    differ = any(doubts) or len({run.verdict for run in runs}) > 1
    return Mark(handin, best, merit(best)[0], tuple(notes), needs_a_look=differ)


def _result(run: RunResult) -> str:
    cases = "" if run.build.error else f" {run.passed}/{run.total}"
    return f"{run.submission.solution.name} {run.verdict}{cases}"
