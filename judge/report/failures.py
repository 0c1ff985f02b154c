"""Explain failures: the input, what went wrong, and how to repeat the run."""

import os
from collections.abc import Iterable

from ..base.console import paint
from ..base.text import (
    decode,
    display_path,
    escape,
    escape_lines,
    indent,
    plural,
    shell_word,
)
from ..checking.finding import Kind
from ..judging.results import CaseResult, RunResult
from ..judging.run import Trial, trial_of
from ..judging.submission import Submission
from .causes import likely_causes, source_line
from .evidence import evidence
from .repeat import PLAIN, Invocation


def explain_run(run: RunResult, invocation: Invocation = PLAIN) -> str:
    return f"{headline(run)}\n{explanation(run, invocation)}"


def headline(run: RunResult) -> str:
    """Give the verdict of a file that is not as expected. It needs no diagnosis."""
    solution = run.submission.solution
    name = escape(solution.name)
    if run.build.error:
        return f"{name}: {paint('CE')}\n{indent(run.build.error)}"
    if not run.failures:
        return f"{name}: passes, but must get {solution.expect}"
    shown, *alike = _by_kind(run)[0]
    title = _title(run.submission, shown, len(alike))
    if shown.finding.verdict is not run.verdict:
        return f"{name}: {paint(run.verdict)}, but mend this first:\n{title}"
    return title


def explanation(run: RunResult, invocation: Invocation = PLAIN) -> str:
    """Show one failing case in full, and each other kind of failure in brief."""
    if not run.failures:
        return ""
    submission, solution = run.submission, run.submission.solution
    (first, *_), *other_kinds = _by_kind(run)
    text = _case_in_full(submission, first, invocation, likely_causes(run))
    if not (
        invocation.sandbox or solution.is_own or solution.command
    ):  # a debugger has no sandbox
        text += f"  debug:  {invocation.debug_command(run, first.case)}\n"
    for result, *alike in other_kinds:
        repeat = f"repeat: {invocation.repeat_command(submission, result.case)}"
        body = _joined([result.finding.message, _hint(submission, result), repeat])
        text += f"\n{_title(submission, result, len(alike))}\n{indent(body)}\n"
    return text


def _by_kind(run: RunResult) -> list[list[CaseResult]]:
    kinds: dict[str, list[CaseResult]] = {}
    for result in run.ranked_failures:
        kinds.setdefault(result.finding.signature, []).append(result)
    return list(kinds.values())


def _title(submission: Submission, result: CaseResult, others: int) -> str:
    name, verdict = escape(submission.solution.name), paint(result.finding.verdict)
    alike = f", and on {plural(others, 'more case')} like it" if others else ""
    return f"{name}: {verdict} on {escape(result.case.name)}{alike}"


def explain_case(submission: Submission, result: CaseResult) -> str:
    """Show one failure, in a text that names no path of ours."""
    return f"{_title(submission, result, 0)}\n{_case_in_full(submission, result)}"


def _case_in_full(
    submission: Submission,
    result: CaseResult,
    invocation: Invocation | None = None,
    causes: str = "",
) -> str:
    case = result.case
    trial = trial_of(case, submission.profile)
    body = [explain_result(submission, result, trial, causes)]
    if case.setup.args:
        body.append("arguments: " + " ".join(map(shell_word, case.setup.args)))
    if invocation and submission.problem.set_root:  # others may be in a zip
        answer = "" if case.answer_path == os.devnull else " and its answer"
        body.append(f"files:  {escape(display_path(case.input_path))}{answer}")
    if invocation:
        body.append(f"repeat: {invocation.repeat_command(submission, result.case)}")
    return indent(_joined(body)) + "\n"


def explain_result(
    submission: Submission, result: CaseResult, trial: Trial, causes: str = ""
) -> str:
    """Say what went wrong, then why, and then show the evidence."""
    finding, number = result.finding, result.finding.source_line
    line = source_line(submission.read_source(), number) if number else ""
    what = [finding.message, line, _hint(submission, result), causes]
    return _joined([*what, *evidence(submission.problem, result, trial)])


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
