"""Put a diagnosis into words, the most useful fact first."""

import re

from ..base.text import decode, display_path, escape, plural
from ..checking.finding import Kind
from ..compiling.messages import is_harmless, is_refused_by_new_gcc
from ..judging.results import RunResult
from ..problem.model import InputMode

_MOST_WARNINGS = 4
_WIDTH = 76
# These are about a program's looks, or about a worst case of the size of a text.
_BREAKS_NO_RULE = (
    r"\[-W(misleading-indentation|comment|missing-braces|pointer-sign|unknown-pragmas"
    r"|(format|stringop)-truncation|format-overflow|discarded-qualifiers|deprecated)"
)
_MEANINGS = {
    "buffer-overflow": "an access past the end of an array",
    "buffer-underflow": "an access before the start of an array",
    "SEGV": "a null or wild pointer",
    "stack-overflow": "too deep a recursion, or too large a local array",
    "use-after-free": "memory that has been freed",
}
_HINTS = {
    "stdin": "it reads standard input, which is empty: "
    "the input is the file named in argv[1].",
    "argument": "it reads the file named in argv[1], but the input comes on "
    "standard input.",
    "fixed name": "it opens a file by a fixed name, but the input {where}.",
    "io": "it writes to a file by a fixed name, but only standard output counts.",
}


def likely_causes(run: RunResult, secret: bool = False) -> str:
    """List the causes. With `secret`, name no path and nothing of a secret case."""
    parts = [*_named_mistakes(run, secret), *_sanitizer(run, secret), *_warnings(run)]
    return "\n".join(filter(None, [*parts, _forgiven(run), _several_files(run)]))


def _several_files(run: RunResult) -> str:
    if run.failures or not run.build.parts:
        return ""
    names = escape(", ".join(part.name for part in run.build.parts))
    return f"it needs {names}, and some graders take only one file"


def _forgiven(run: RunResult) -> str:
    cases = [r.case.name for r in run.cases if r.finding.kind is Kind.WHITESPACE]
    if run.failures or not cases:
        return ""
    where = f"{plural(len(cases), 'case')}, such as {escape(cases[0])}"
    return f"its whitespace differs on {where}; --compare exact would say WA"


def source_line(source: bytes, number: int) -> str:
    lines = source.splitlines()
    if not 0 < number <= len(lines):
        return ""
    return f"{number:6} | {escape(decode(lines[number - 1]).strip()[:200])}"


def _named_mistakes(run: RunResult, secret: bool) -> list[str]:
    problem, profile = run.submission.problem, run.submission.profile
    lines: list[str] = []
    for name, why, place in run.diagnosis.resembles:
        import textwrap  # slow to import, and most runs do without

        also = "also " if lines else ""
        lines.append(f"It {also}fails like the known mistake {escape(name)}:")
        lines += (f"  {line}" for line in textwrap.wrap(escape(why), _WIDTH))
        if place:
            path = place if secret else display_path(problem.root / place)
            lines.append(f"  See {escape(path)}")
    if run.diagnosis.cure and not lines:
        in_file = problem.input is InputMode.FILE and not profile.feeds_stdin
        where = "is the file named in argv[1]" if in_file else "comes on standard input"
        lines.append("hint: " + _HINTS[run.diagnosis.cure].format(where=where))
        if run.diagnosis.cure in ("fixed name", "io") and problem.set_root is None:
            lines.append("If the task names its files, pass them as --io IN OUT.")
    return lines


def _sanitizer(run: RunResult, secret: bool) -> list[str]:
    result = run.diagnosis.sanitized
    if result is None or (run.submission.profile.sanitizes and not secret):
        return []  # the failure itself is then the report
    message, number = result.finding.message, result.finding.source_line
    if secret and not result.case.is_sample:
        message = f"A sanitizer reports a fault in line {number}:"
    meanings = (text for end, text in _MEANINGS.items() if message.endswith(end))
    lines = [
        ", ".join([message, *meanings]),
        source_line(run.submission.read_source(), number),
    ]
    if not run.failures:
        case = escape(result.case.name)
        lines.append(f"So it passes {case} by luck, and may fail on another machine.")
    return lines


def _warnings(run: RunResult) -> list[str]:
    """List the warnings that may explain a failure, here or on another machine."""
    every = run.diagnosis.warnings.splitlines()
    refused = list(filter(is_refused_by_new_gcc, every))
    if run.submission.solution.language.name != "c":
        refused = []
    every = [w for w in every if _may_explain(w, run)] if run.failures else refused
    shown = every[:_MOST_WARNINGS]
    lines = [warning[:300] for warning in shown]
    if len(every) > len(shown):
        lines.append(f"... and {plural(len(every) - len(shown), 'more warning')}")
    if refused:
        numbers = list(dict.fromkeys(warning.split(":")[1] for warning in refused))
        places = "line" + "s" * (len(numbers) > 1) + " " + ", ".join(numbers[:8])
        lines.append(f"gcc 14 and later refuse {places}, so a grader may say CE.")
    return lines


def _may_explain(warning: str, run: RunResult) -> bool:
    if is_harmless(warning):
        return False
    shown = run.shown_failure
    broke_a_rule = shown.case.setup.is_dialogue and shown.finding.kind is Kind.REJECTED
    return not (broke_a_rule and re.search(_BREAKS_NO_RULE, warning))
