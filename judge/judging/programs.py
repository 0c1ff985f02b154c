"""Tell the sources that are programs from those that are only part of one."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..compiling.parts import is_readable, own_files, read_source
from ..problem.model import Problem, Solution
from .results import RunResult


def without_modules(problem: Problem, solutions: Sequence[Solution]) -> list[Solution]:
    """Leave out each source that another imports or includes, unless in a circle."""
    if len(solutions) <= 1:
        return list(solutions)
    uses = {
        _place(s): own_files(problem, s.path, read_source(s.path)).keys()
        for s in solutions
        if is_readable(s.path)
    }
    modules = {
        used for user in uses for used in uses[user] if user not in uses.get(used, ())
    }
    return [solution for solution in solutions if _place(solution) not in modules]


def without_libraries(runs: Sequence[RunResult]) -> list[RunResult]:
    """Leave out each source that is no program itself, but was linked into one."""
    linked = {part for run in runs for part in run.build.parts}
    return [
        run
        for run in runs
        if not (run.build.error and _place(run.submission.solution) in linked)
    ]


def _place(solution: Solution) -> Path:
    return Path(os.path.abspath(solution.path))
