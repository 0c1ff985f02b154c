"""Start a debugger on the first case that a file fails, for debug and test."""

import shutil
import signal
import subprocess
import sys

from ..base.console import paint, progress_line
from ..base.errors import JudgeError
from ..base.text import escape, shell_word
from ..base.verdict import Verdict
from ..checking.finding import Kind
from ..explain.debugger import build_for_debugging, debugger_command, lay_out
from ..judging.run import Program, Trial, run, trial_of
from ..judging.schedule import judge_all
from ..judging.submission import Submission
from ..process.workspace import Workspace, open_workspace
from ..report.failures import explain_run


def debug(submission: Submission, only_print: bool) -> int:
    """Return the exit status, which is the debugger's if one ran."""
    with progress_line("cases") as progress:
        (judged,) = judge_all([submission], stop=True, progress=progress)
    if judged.build.error:
        print(explain_run(judged))
        return 1
    result = (judged.failures or judged.cases)[0]
    verdict, name = result.finding.verdict, escape(submission.solution.name)
    _say(f"{name}: {paint(verdict)} on {escape(result.case.name)}")
    _say(f"  {result.finding.message or 'no case fails, so this is the first one'}")
    trial = trial_of(result.case, submission.profile)
    with open_workspace() as workspace:
        build = build_for_debugging(workspace, submission)
        if build.error:
            print(explain_run(judged._replace(build=build)))
            return 1
        if trial.setup.is_dialogue:
            program = Program(
                judged.build, submission.profile, submission.problem.limits
            )
            trial = trial._replace(input=_interactors_lines(workspace, program, trial))
    crashes = result.finding.kind in (Kind.SIGNAL, Kind.SANITIZER)
    command = debugger_command(submission, build, trial, crashes)
    folder = lay_out(trial)
    if not only_print:
        if shutil.which(command[0]):
            if verdict is Verdict.TLE:
                _say("  type 'continue', and press Ctrl-C to see where it is stuck")
            signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the debugger's
            return subprocess.call(command, cwd=folder)
        _say(f"{command[0]} is not installed; with it, the command is:")
    print(f"(cd {shell_word(str(folder))} && {' '.join(map(shell_word, command))})")
    return 0


def _say(line: str) -> None:
    """Print to standard error, so that a script can take the command alone."""
    print(line, file=sys.stderr, flush=True)


def _interactors_lines(workspace: Workspace, program: Program, trial: Trial) -> bytes:
    """Record the interactor's part to replay: it would not wait at a breakpoint."""
    talk = run(workspace, program, trial).talk
    if talk is None or talk.is_cut:
        raise JudgeError("this dialogue is too long to replay; pick another --case")
    lines = talk.transcript.splitlines(keepends=True)
    return b"".join(line[2:] for line in lines if line.startswith(b"< "))
