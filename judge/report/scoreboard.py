"""The table that ends a run: one row for each file."""

from collections.abc import Sequence

from ..base.console import table
from ..base.text import escape, plural
from ..judging.results import RunResult

_HEADINGS = ("problem", "solution", "verdict", "cases", "time", "memory", "")


def scoreboard(runs: Sequence[RunResult]) -> str:
    rows = [_HEADINGS, *map(_row, runs)]
    failed = sum(not run.as_expected for run in runs)
    cases = f"{sum(run.passed for run in runs)} of {sum(run.total for run in runs)}"
    outcome = f"{failed} failed" if failed else "all as expected"
    summary = f"{plural(len(runs), 'file')}, {outcome}; {cases} cases passed"
    return table(rows, right_aligned=(3, 4, 5)) + "\n" + summary


def _row(run: RunResult) -> tuple[str, ...]:
    return (
        escape(run.submission.problem.id),
        escape(run.submission.solution.name),
        run.verdict,
        f"{run.passed}/{run.total}",
        f"{run.cpu_ms} ms" if run.cases else "-",
        f"{run.memory_kib / 1024:.1f} MiB" if run.cases else "-",
        "; ".join(_remarks(run)),
    )


def _remarks(run: RunResult) -> list[str]:
    problem, solution = run.submission.problem, run.submission.solution
    remarks = []
    if run.submission.profile.golfs or solution.byte_limit is not None:
        golfed = [s.path.stat().st_size for s in problem.solutions if s.byte_limit]
        ours = f" (ours: {min(golfed)})" if golfed and not solution.is_own else ""
        remarks.append(f"{run.build.size} bytes{ours}")
    if solution.expect != "AC":
        remarks.append(f"expected {solution.expect}")
    if run.failures:
        remarks.append(f"fails {escape(run.shown_failure.case.name)}")
    return remarks
