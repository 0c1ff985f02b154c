"""Explain failures: the input, what went wrong, and how to repeat the run."""

import os
import re
from collections.abc import Iterable, Iterator

from ..base.console import paint
from ..base.text import (
    decode,
    display_path,
    escape,
    escape_lines,
    excerpt,
    indent,
    plural,
    shell_word,
)
from ..base.verdict import Verdict
from ..checking.finding import Kind
from ..judging.results import CaseResult, RunResult
from ..judging.submission import Submission
from ..problem.model import Group
from .causes import likely_causes, source_line
from .repeat import PLAIN, Invocation

_INPUT_LINES = 14
_LAST_LINES = 4
_REPORT_START = rb"(?m)^(={20}|\w+Sanitizer:|.*: runtime error: )"


def explain_run(run: RunResult, invocation: Invocation = PLAIN) -> str:
    """Show the smallest failing case in full, and each other kind in brief."""
    submission, solution = run.submission, run.submission.solution
    if run.build.error:
        return f"{escape(solution.name)}: {paint('CE')}\n{indent(run.build.error)}\n"
    if not run.failures:
        return f"{escape(solution.name)}: passes, but must get {solution.expect}\n"
    kinds: dict[str, list[CaseResult]] = {}
    for result in sorted(run.failures, key=lambda result: result.size):
        kinds.setdefault(result.finding.signature, []).append(result)
    (first, *alike), *other_kinds = kinds.values()
    causes = likely_causes(run)
    text = explain_case(submission, first, len(alike), invocation, causes)
    if not (invocation.sandbox or solution.is_own):  # a debugger has no sandbox
        text += f"  debug:  {invocation.debug_command(run, first.case)}\n"
    for result, *alike in other_kinds:
        repeat = f"repeat: {invocation.repeat_command(submission, result.case)}"
        body = _joined([result.finding.message, _hint(submission, result), repeat])
        text += f"\n{_title(submission, result, len(alike))}\n{indent(body)}\n"
    return text


def _title(submission: Submission, result: CaseResult, others: int) -> str:
    name, verdict = escape(submission.solution.name), paint(result.finding.verdict)
    alike = f", and on {plural(others, 'more case')} like it" if others else ""
    return f"{name}: {verdict} on {escape(result.case.name)}{alike}"


def explain_case(
    submission: Submission,
    result: CaseResult,
    others: int = 0,
    invocation: Invocation | None = None,
    causes: str = "",
) -> str:
    """Show one failure. Without `invocation`, the text names no path of ours."""
    case = result.case
    body = [explain_result(submission, result, case.read_input(), causes)]
    if case.setup.args:
        body.append("arguments: " + " ".join(map(shell_word, case.setup.args)))
    if invocation and submission.problem.set_root:  # others may be in a zip
        answer = "" if case.answer_path == os.devnull else " and its answer"
        body.append(f"files:  {escape(display_path(case.input_path))}{answer}")
    if invocation:
        body.append(f"repeat: {invocation.repeat_command(submission, result.case)}")
    return f"{_title(submission, result, others)}\n{indent(_joined(body))}\n"


def explain_result(
    submission: Submission, result: CaseResult, data: bytes, causes: str = ""
) -> str:
    """Say what went wrong, then why, and then show the evidence."""
    finding, number = result.finding, result.finding.source_line
    line = source_line(submission.read_source(), number) if number else ""
    what = [finding.message, line, _hint(submission, result), causes]
    evidence = [
        "" if result.case.group is Group.INTERACTIVE else _input(data),
        finding.detail,
    ]
    if result.case.setup.is_dialogue:
        evidence.reverse()  # the input is the interactor's, and matters least
    return _joined([*what, *evidence, *_last_words(result)])


def explain_own_input(
    run: RunResult, answer: bytes | None, fault: str, compared: bool
) -> str:
    """Show a run on the user's own input, with all that it printed."""
    if run.build.error:
        return explain_run(run)
    (result,) = run.cases
    is_dialogue = result.case.setup.is_dialogue
    parts = [_whole("the dialogue" if is_dialogue else "output", result.output)]
    if result.errors:
        parts.append(_whole("standard error", result.errors))
    if answer is not None and not is_dialogue:
        parts.append(_whole("the reference's answer", answer))
    title = _title(run.submission, result, 0)
    if fault or (result.passed and not compared):
        title = f"{escape(run.submission.solution.name)}: no verdict"
    usage = f"{result.cpu_ms} ms, {result.memory_kib / 1024:.1f} MiB"
    line = source_line(run.submission.read_source(), result.finding.source_line)
    body = _joined([fault, result.finding.message, line, likely_causes(run)])
    return _joined([*parts, f"{title} ({usage})", indent(body)])


def _whole(label: str, data: bytes) -> str:
    text = indent(escape_lines(decode(data).removesuffix("\n")))
    unended = "" if data.endswith(b"\n") else ", which ends without a newline"
    return f"{label}{unended}:\n{text}" if data else f"{label}: none"


def _joined(parts: Iterable[str]) -> str:
    return "\n".join(filter(None, parts))


def _hint(submission: Submission, result: CaseResult) -> str:
    hints = [escape_lines(result.case.setup.hint.strip())]
    if submission.problem.set_root is None:
        is_blank = result.finding.kind is Kind.WHITESPACE
        hints.append("--compare tokens would accept it" if is_blank else "")
    return _joined(f"hint: {hint}" for hint in hints if hint)


def _input(data: bytes) -> str:
    """Show an input whole if it fits, and else only its first lines."""
    lines = _INPUT_LINES if data.count(b"\n") <= _INPUT_LINES else _LAST_LINES
    return "input:\n" + indent(excerpt(data, lines=lines)) if data else "no input"


def _last_words(result: CaseResult) -> Iterator[str]:
    """Yield what the program printed, unless the finding has shown it."""
    finding = result.finding
    is_compared = finding.verdict is Verdict.WA and finding.kind is not Kind.REJECTED
    if result.output and not is_compared:
        yield "what it printed:"
        yield indent(excerpt(result.output, lines=_LAST_LINES, tail=True))
    errors = result.errors
    if finding.source_line:  # only what came before the sanitizer's report
        errors = re.split(_REPORT_START, errors, maxsplit=1)[0]
    is_shown = b"SUMMARY: " in errors or "; standard error ends" in finding.message
    if errors.strip() and not is_shown:
        yield "standard error:"
        yield indent(excerpt(errors, lines=_LAST_LINES, tail=True))
