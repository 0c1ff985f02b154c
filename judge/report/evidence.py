"""Show a failing case: its input, and where the output goes wrong."""

import re
from collections.abc import Iterator

from ..base.errors import JudgeError
from ..base.text import escape_lines, excerpt, indent
from ..base.verdict import Verdict
from ..checking.finding import Finding, Kind
from ..checking.outputs import objection_to
from ..judging.results import CaseResult
from ..judging.run import Trial
from ..problem.hooks import Hooks
from ..problem.model import Exact, Group, Problem, Tokens

_INPUT_LINES = 14
_LAST_LINES = 4
_REPORT_START = rb"(?m)^(={20}|\w+Sanitizer:|.*: runtime error: )"


def evidence(problem: Problem, result: CaseResult, trial: Trial) -> Iterator[str]:
    """Yield the parts in their order. Any of them may be empty."""
    finding = result.finding
    shown_input = "" if result.case.group is Group.INTERACTIVE else _input(trial.input)
    picture = drawing(problem, result, trial)
    if picture and result.case in problem.cases:  # the report then names its file
        shown_input = ""
    was_stopped = finding.verdict in (Verdict.TLE, Verdict.OLE)
    if result.case.setup.is_dialogue:  # the input is the interactor's: it matters least
        yield from (finding.detail, shown_input, *_last_output(result))
    elif was_stopped and (wrong := _first_wrong_line(result.beginning, trial)):
        yield f"Before it was stopped, it went wrong: {wrong.message}"
        yield from (shown_input, picture, wrong.detail)
    else:
        yield from (shown_input, picture, finding.detail, *_last_output(result))
    yield from _standard_error(result)


def drawing(problem: Problem, result: CaseResult, trial: Trial) -> str:
    """Let the problem draw a wrong output. A fault in its code costs no verdict."""
    output, answer = result.beginning, trial.answer
    if answer is None or output in (b"", answer):
        return ""
    if not (problem.set_root and result.case.is_valid_input):
        return ""
    try:
        text = Hooks(problem.folder).draw(trial.input, output, answer)
    except JudgeError as error:
        text = f"note: no drawing: {error}"
    return escape_lines(text.rstrip("\n"))


def _input(data: bytes) -> str:
    """Show an input whole if it fits, and else only its first lines."""
    lines = _INPUT_LINES if data.count(b"\n") <= _INPUT_LINES else _LAST_LINES
    return "input:\n" + indent(excerpt(data, lines=lines)) if data else "no input"


def _last_output(result: CaseResult) -> Iterator[str]:
    """Yield what the program printed, unless the finding has shown it."""
    finding = result.finding
    is_compared = finding.verdict is Verdict.WA and finding.kind is not Kind.REJECTED
    if result.output and not is_compared:
        yield "what it printed:"
        yield indent(excerpt(result.output, lines=_LAST_LINES, tail=True))


def _first_wrong_line(output: bytes, trial: Trial) -> Finding | None:
    """Compare an output that was cut off, unless it is right as far as it goes."""
    way, answer = trial.setup.comparison, trial.answer
    if answer is None or not isinstance(way, Exact | Tokens):
        return None
    is_right_so_far = answer.startswith(output)
    if isinstance(way, Tokens):
        got = output.split()[:-1]  # the last may be cut in two
        wanted = answer.split(maxsplit=len(got))[: len(got)]
        is_right_so_far = not objection_to(way, b"", b" ".join(got), b" ".join(wanted))
    return None if is_right_so_far else objection_to(way, b"", output, answer)


def _standard_error(result: CaseResult) -> Iterator[str]:
    finding, errors = result.finding, result.errors
    if finding.source_line:  # only what came before the sanitizer's report
        errors = re.split(_REPORT_START, errors, maxsplit=1)[0]
    is_shown = b"SUMMARY: " in errors or "; standard error ends" in finding.message
    if errors.strip() and not is_shown:
        yield "standard error:"
        yield indent(excerpt(errors, lines=_LAST_LINES, tail=True))
