"""Show each sample of an interactive problem as a dialogue, NAME.interaction."""

import re

from ..base.errors import JudgeError
from ..compiling.solution import compile_solution
from ..judging.run import Program, run, trial_of
from ..problem.model import Case, Interactor, Problem
from ..problem.profiles import DEFAULT
from ..process.workspace import open_workspace
from . import Part


def interactions_part(problem: Problem, cases: dict[str, Case]) -> Part:
    """Record the reference solution's dialogues. It is known to pass by now."""
    samples = {name: c for name, c in cases.items() if c.is_sample}
    if not (isinstance(problem.comparison, Interactor) and samples):
        return Part({})
    files = {}
    with open_workspace() as workspace:
        build = compile_solution(workspace, problem, problem.reference_solution())
        program = Program(build, DEFAULT, problem.limits)
        for name, case in samples.items():
            talk = run(workspace, program, trial_of(case, DEFAULT)).talk
            if talk is None or talk.is_cut:
                cause = "its dialogue is too long to show; move it to secret/"
                raise JudgeError(f"{case.name}: {cause}")
            lines = re.sub(rb"(?m)^([<>]) ", rb"\1", talk.transcript)
            files[f"data/{name}.interaction"] = lines.removesuffix(b"\n") + b"\n"
    return Part(files)
