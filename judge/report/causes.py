"""Put a diagnosis into words, the most useful fact first."""

from ..base.text import decode, display_path, escape, plural
from ..checking.finding import Kind
from ..compiling.messages import is_harmless, is_refused_by_new_gcc
from ..judging.results import RunResult
from ..problem.model import InputMode

_MOST_WARNINGS = 4
_WIDTH = 76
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
    return "\n".join(filter(None, [*parts, _forgiven(run)]))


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
    message = ", ".join([message, *meanings])
    return [message, source_line(run.submission.read_source(), number)]


def _warnings(run: RunResult) -> list[str]:
    """List the warnings; for a passing file, those that may fail it elsewhere."""
    every = run.diagnosis.warnings.splitlines()
    refused = list(filter(is_refused_by_new_gcc, every))
    if run.submission.solution.language.name != "c":
        refused = []
    if not run.failures:
        every = refused
    grave = [warning for warning in every if not is_harmless(warning)]
    shown = (grave or every)[:_MOST_WARNINGS]
    lines = [warning[:300] for warning in shown]
    if len(every) > len(shown):
        lines.append(f"... and {plural(len(every) - len(shown), 'more warning')}")
    if refused:
        numbers = list(dict.fromkeys(warning.split(":")[1] for warning in refused))
        places = "line" + "s" * (len(numbers) > 1) + " " + ", ".join(numbers[:8])
        lines.append(f"gcc 14 and later refuse {places}, so a grader may say CE.")
    return lines
