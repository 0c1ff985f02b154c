"""Make cases that no student can have seen, to tell a solution from a table."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path

from ..base.errors import JudgeError
from ..base.text import plural
from ..judging.oracle import Oracle
from ..judging.results import RunResult
from ..judging.submission import spread
from ..problem.examples import ExhaustedError, new_inputs
from ..problem.model import Case, Problem
from ..process.workspace import open_workspace

_MOST_CASES = 12
_INPUTS_TRIED = 2 * _MOST_CASES


def fresh_cases(
    problem: Problem, judged: Sequence[Case], seed: int, folder: Path
) -> tuple[Case, ...]:
    """Return valid cases that the reference passes, and that are like those judged.

    None is larger than those, so a program that is quick enough there is so here.
    """
    largest = max(os.path.getsize(case.input_path) for case in judged)
    cases: list[Case] = []
    with open_workspace() as workspace:
        oracle = Oracle(workspace, problem, problem.generated_group)
        inputs: list[bytes] = []
        with contextlib.suppress(ExhaustedError):  # a tiny problem has few inputs
            inputs.extend(new_inputs(problem, oracle.hooks, _INPUTS_TRIED, None, seed))
        fitting = [
            data
            for data in inputs
            if len(data) <= largest and not oracle.hooks.input_fault(data)
        ]
        for data in spread(fitting, _MOST_CASES):
            setup = oracle.setup_of(data)
            if setup.optional or all(setup.args != case.setup.args for case in judged):
                continue
            with contextlib.suppress(JudgeError):
                answer = oracle.output("a fresh case", data, setup)
                name = f"fresh_{len(cases) + 1:02}"
                (folder / f"{name}.in").write_bytes(data)
                (folder / f"{name}.ans").write_bytes(answer)
                paths = (str(folder / f"{name}.{end}") for end in ("in", "ans"))
                cases.append(Case(name, oracle.group, next(paths), next(paths), setup))
    return tuple(cases)


def fresh_failure(run: RunResult) -> str:
    """Return the note for a run on the fresh cases; empty if it passes."""
    if run.as_expected:
        return ""
    result = "could not be checked on" if run.fault else f"gets {run.verdict} on one of"
    name, count = run.submission.solution.name, plural(run.total, "fresh case")
    return f"{name} passes the set's cases, but {result} {count}"
