"""Judge an input that is no stored case: the user's own, or one that stress found."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path

from ..base.errors import JudgeError
from ..base.files import scratch_folder
from ..base.text import escape
from ..judging.oracle import Oracle, with_seed
from ..judging.results import RunResult, case_result
from ..judging.run import Program, Trial, run, trial_of
from ..judging.submission import Submission
from ..judging.verdicts import compare
from ..problem.hooks import Hooks
from ..problem.model import Case, Group
from ..problem.typed_input import read_input
from ..process.sandbox import Sandbox
from ..process.workspace import open_workspace
from .diagnosis import diagnose
from .reruns import unbuffered, was_cut_short


def read_question(
    submission: Submission, path: Path | None, label: str
) -> tuple[Trial, bytes | None, str]:
    """Return the trial, the reference's answer, and why the input is unfit."""
    problem = submission.problem
    data, changes = read_input(
        path, label, Hooks(problem.folder) if problem.set_root else None
    )
    if changes:
        print(f"note: the input is run clean: {', '.join(changes)}", file=sys.stderr)
    if problem.set_root is None:
        setup = problem.setup_in()
        return Trial(data, b"" if setup.is_dialogue else None, setup), None, ""
    with open_workspace() as workspace:
        return _question(submission, Oracle(workspace, problem), data)


def _question(
    submission: Submission, oracle: Oracle, data: bytes
) -> tuple[Trial, bytes | None, str]:
    problem = submission.problem
    setup = with_seed(problem, problem.setup_in())
    games = [case.setup for case in submission.cases if case.group is Group.INTERACTIVE]
    # A game of one's own has its own screens, so it is started as the referee does.
    if is_game := bool(games) and not submission.solution.transcripts:
        first = max(games, key=lambda game: game.gate)
        setup = setup._replace(args=first.args, files=first.files)
    fault = oracle.hooks.input_fault(data)
    faults = [f"the input is invalid: {fault}"] if fault else []
    answer = None
    try:
        answer = oracle.output("there is no answer", data, setup)
    except JudgeError as error:
        faults.append(str(error))
    trial = Trial(data, None if is_game else answer, setup)
    return trial, answer, "\n".join(map(escape, faults))


@contextlib.contextmanager
def scratch_case(name: str, trial: Trial) -> Iterator[Case]:
    with scratch_folder() as folder:
        (folder / "in").write_bytes(trial.input)
        (folder / "ans").write_bytes(trial.answer or b"")
        yield Case(
            name, Group.SECRET, str(folder / "in"), str(folder / "ans"), trial.setup
        )


def judge_input(
    submission: Submission, name: str, trial: Trial, sandbox: Sandbox | None = None
) -> RunResult:
    """Judge one input. The result's one case holds all that the program printed."""
    with scratch_case(name, trial) as case:
        submission = submission._replace(cases=(case,))
        judged = _judge(submission, trial.answer is not None, sandbox)
        (diagnosed,) = diagnose([judged], sandbox=sandbox)
        if judged.cases and was_cut_short(first := judged.cases[0]):
            for second in _judge(unbuffered(submission), False, sandbox).cases:
                output = max(first.output, second.output, key=len)
                judged = judged._replace(cases=(first._replace(output=output),))
    return judged._replace(diagnosis=diagnosed.diagnosis)


def _judge(
    submission: Submission, compares: bool, sandbox: Sandbox | None
) -> RunResult:
    problem, _, (case,), profile, _ = submission
    trial = trial_of(case, profile)._replace(keeps_all=True)
    if not compares:
        trial = trial._replace(answer=None)
    with open_workspace(sandbox) as workspace:
        build = submission.build(workspace)
        if build.error:
            return RunResult(submission, build, ())
        program = Program(build, profile, problem.limits)
        outcome = run(workspace, program, trial)
    result = case_result(case, trial, outcome, compare(program, trial, outcome))
    output = outcome.talk.transcript if outcome.talk else outcome.output
    whole = result._replace(output=output, errors=outcome.errors)
    return RunResult(submission, build, (whole,))
