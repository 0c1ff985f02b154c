"""Decide a run's verdict, from how it ended and what it printed."""

import re
import signal
import threading
from collections.abc import Callable

from ..base.errors import CheckerError
from ..base.files import no_room
from ..base.text import escape, excerpt, indent
from ..base.verdict import Verdict
from ..checking.finding import ACCEPTED, Finding, Kind, rejection
from ..checking.outputs import is_forgiven, objection_to
from ..problem.model import Setup
from ..problem.profiles import SANITIZER_STATUS
from ..process.request import Limit, Outcome, Talk
from .run import Program, Trial

_SANITIZER_REPORT = re.compile(rb"(?:ERROR: \w+Sanitizer|runtime error): ([^\n]*)")


_BROKEN_LIMITS = {  # {0} is the Limits
    Limit.CPU: (Verdict.TLE, Kind.CPU, "used more than {0.cpu_seconds:g} s of CPU"),
    Limit.WALL: (Verdict.TLE, Kind.WALL, "not done after {0.wall_seconds:g} s: "),
    Limit.MEMORY: (Verdict.MLE, Kind.MEMORY, "used more than {0.memory_mib:g} MiB"),
    Limit.OUTPUT: (Verdict.OLE, Kind.FLOOD, "printed more than {0.output_mib:g} MiB"),
    Limit.FOLDER: (
        Verdict.OLE,
        Kind.FILES,
        "wrote more than {0.output_mib:g} MiB of files",
    ),
    Limit.PROCESSES: (
        Verdict.RE,
        Kind.PROCESSES,
        "had more than 128 processes at once",
    ),
    Limit.LAUNCHER: (Verdict.RE, Kind.LAUNCHER, "killed the process that started it"),
}


def compare(
    program: Program,
    trial: Trial,
    outcome: Outcome,
    cancelled: threading.Event | None = None,
) -> Finding:
    """Give a run its verdict. Without an answer, only how it ended counts."""

    def wrong_output() -> Finding | None:
        if trial.answer is None:
            return None
        way = trial.setup.comparison
        return objection_to(way, trial.input, outcome.output, trial.answer, cancelled)

    if outcome.talk:
        finding = _judge_dialogue(program, trial, outcome, outcome.talk)
    else:
        finding = _judge_run(program, trial, outcome, wrong_output)
    if outcome.lacked_room and finding.verdict is not Verdict.AC:
        raise no_room("less than the output limit")
    return finding


def _judge_run(
    program: Program,
    trial: Trial,
    outcome: Outcome,
    wrong_output: Callable[[], Finding | None],
) -> Finding:
    """Find the first fault."""
    if outcome.limit is not Limit.NONE:
        return _broken_limit(program, trial, outcome)
    finding = (
        _sanitizer_report(program, outcome)
        or _bad_ending(program, trial, outcome, wrong_output)
        or _missing_file(trial, outcome)
        or wrong_output()
        or _missing_complaint(program, trial, outcome)
    )
    if finding and outcome.memory_refused:
        message = "asked for more memory at once than this machine has"
        return Finding(Verdict.MLE, Kind.MEMORY, message)
    if finding or trial.answer is None:
        return finding or ACCEPTED
    forgiven = is_forgiven(trial.setup.comparison, outcome.output, trial.answer)
    return ACCEPTED._replace(kind=Kind.WHITESPACE) if forgiven else ACCEPTED


def _judge_dialogue(
    program: Program, trial: Trial, outcome: Outcome, talk: Talk
) -> Finding:
    """Judge a dialogue. A rejection that came first stands: the rest is its effect."""
    rejected = rejection(talk.rejection)
    if rejected and talk.peer_ended_first:
        finding = rejected
    else:
        finding = _judge_run(
            program, trial._replace(answer=None), outcome, lambda: rejected
        )
    if finding.verdict is Verdict.AC or not talk.transcript:
        return finding
    lines = indent(excerpt(talk.transcript, lines=8, tail=True))
    shown = f"the dialogue ends (< to the program, > from it):\n{lines}"
    return finding._replace(detail=f"{finding.detail}\n{shown}".lstrip("\n"))


def _broken_limit(program: Program, trial: Trial, outcome: Outcome) -> Finding:
    limits = program.limits_on(trial.setup)
    verdict, kind, message = _BROKEN_LIMITS[outcome.limit]
    if outcome.limit is Limit.WALL:
        doubt = " (or the machine may be busy)" if outcome.may_be_busy else ""
        return Finding(
            verdict,
            kind,
            message.format(limits) + _why_waiting(program, trial.setup) + doubt,
        )
    return Finding(verdict, kind, message.format(limits))


def _why_waiting(program: Program, setup: Setup) -> str:
    if setup.is_dialogue:
        flush = "print(..., flush=True)" if program.build.script else "fflush(stdout)"
        return (
            "each side waits for the other. "
            f"Is every answer flushed, as by {flush}, and ended with a newline?"
        )
    if setup.terminal:
        return f'is the prompt "{escape(setup.prompt)}" printed and flushed?'
    return "it sleeps, or waits for something that never comes"


def _sanitizer_report(program: Program, outcome: Outcome) -> Finding | None:
    if not program.profile.sanitizes:
        return None
    report = _SANITIZER_REPORT.search(outcome.errors)
    if report is None and outcome.status != SANITIZER_STATUS:
        return None
    start = outcome.errors.rfind(b"\n", 0, report.start()) + 1 if report else 0
    text = outcome.errors[start:]
    fault = re.split(rb" on (?:unknown )?address| 0x", report[1])[0] if report else b""
    name = re.escape(program.build.file_name.encode())
    place = re.search(rb"(?<![^\s/])" + name + rb":(\d+)", text)
    line = int(place[1]) if place else 0
    where = f" at {program.build.file_name}:{line}" if line else ""
    message = f"sanitizer{where}: {escape(fault[:200]) or 'a report'}"
    detail = "the sanitizer's report:\n" + indent(excerpt(text, lines=8, width=140))
    return Finding(Verdict.RE, Kind.SANITIZER, message, detail, line)


def _bad_ending(
    program: Program,
    trial: Trial,
    outcome: Outcome,
    wrong_output: Callable[[], Finding | None],
) -> Finding | None:
    if outcome.signal == signal.SIGXFSZ:
        return _broken_limit(program, trial, outcome._replace(limit=Limit.FOLDER))
    if outcome.signal == signal.SIGXCPU:
        return _broken_limit(program, trial, outcome._replace(limit=Limit.CPU))
    if outcome.signal:
        kind, message = Kind.SIGNAL, f"killed by {_signal_name(outcome.signal)}"
    elif outcome.status in (0, trial.setup.status) or program.profile.golfs:
        return None
    else:
        kind, message = Kind.STATUS, f"exit status {outcome.status}"
        if trial.setup.status:
            message += f", expected {trial.setup.status}"
        elif not program.build.script and _is_right(trial, outcome, wrong_output):
            kind = Kind.STRAY_STATUS
            message += ", but the output is right: end main with 'return 0;'"
    finding = Finding(Verdict.RE, kind, message, signal=outcome.signal)
    return _with_errors(finding, outcome)


def _is_right(
    trial: Trial, outcome: Outcome, wrong_output: Callable[[], Finding | None]
) -> bool:
    """Tell the right output of a run that failed, whatever a checker makes of it."""
    if trial.answer is None and not outcome.talk:
        return False
    try:
        return not (outcome.lacks_output_file or wrong_output())
    except CheckerError:
        return False


def _signal_name(number: int) -> str:
    try:
        return f"{signal.Signals(number).name} ({signal.strsignal(number)})"
    except ValueError:
        return f"signal {number}"


def _with_errors(finding: Finding, outcome: Outcome) -> Finding:
    errors = outcome.errors.rstrip()
    if not errors:
        return finding
    last_line = escape(errors.rpartition(b"\n")[2][-160:])
    detail = "standard error:\n" + indent(excerpt(errors, lines=8, tail=True))
    return finding._replace(
        message=f'{finding.message}; standard error ends "{last_line}"',
        detail=detail if b"\n" in errors else "",
    )


def _missing_file(trial: Trial, outcome: Outcome) -> Finding | None:
    if not outcome.lacks_output_file:
        return None
    reads, writes = map(escape, trial.setup.io)
    task = f"the task reads {reads or 'standard input'} and writes that file"
    return Finding(Verdict.WA, Kind.REJECTED, f"it wrote no {writes}; {task}")


def _missing_complaint(
    program: Program, trial: Trial, outcome: Outcome
) -> Finding | None:
    """Check the exit status and the error text that malformed input calls for."""
    setup = trial.setup
    if outcome.status != setup.status and not program.profile.golfs:
        message = f"exit status 0, expected {setup.status}"
        return Finding(Verdict.WA, Kind.COMPLAINT, message)
    if setup.stderr.encode() not in outcome.errors:
        message = f'standard error lacks "{escape(setup.stderr)}"'
        return _with_errors(Finding(Verdict.WA, Kind.COMPLAINT, message), outcome)
    return None
