"""What a student gets: one page, which gives away no secret case and no path."""

import os
import re
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path

from ..base.errors import JudgeError
from ..base.litter import visible_entries
from ..base.text import escape, escape_lines, indent, plural
from ..judging.results import CaseResult, RunResult
from ..problem.model import Problem
from ..report.causes import likely_causes, source_line
from ..report.failures import explain_case
from .marks import Mark, Subtask, earned, in_points, total_of
from .sources import listing

_MOST_SAMPLES, _MOST_LINES = 3, 5
_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # the report's, when we run on a terminal


def page(
    mark: Mark, problem: Problem, subtasks: Sequence[Subtask], private: re.Pattern[str]
) -> bytes:
    parts = [escape(f"{problem.title}: feedback for {mark.handin.label.student}")]
    if run := mark.run:
        full = total_of([subtask.points for subtask in subtasks])
        parts.append(
            f"{escape(run.submission.solution.name)}: {run.verdict}, "
            f"{run.passed} of {plural(run.total, 'case')} passed, "
            f"{mark.points} of {in_points(full)}"
        )
        if problem.points:
            pairs = zip(subtasks, earned(run, subtasks), strict=True)
            lines = (escape(f"{g.name}: {won} of {g.points}") for g, won in pairs)
            parts[-1] += "\n" + indent("\n".join(lines))
    else:
        parts.append("The judge gave no mark.")
    details = ["\n".join(f"note: {escape(note)}" for note in mark.notes)]
    if run:
        details = [_causes(run), *details, *_explanations(run)]
    parts += [private.sub("(a path)", part) for part in details]
    text = "\n\n".join(part.rstrip("\n") for part in parts if part)
    return _COLOUR.sub("", text).encode() + b"\n"


def _explanations(run: RunResult) -> list[str]:
    if run.build.error:
        return ["It does not compile:\n" + indent(run.build.error)]
    samples = [result for result in run.failures if result.case.is_sample]
    secret = [result for result in run.failures if not result.case.is_sample]
    parts = [explain_case(run.submission, r) for r in samples[:_MOST_SAMPLES]]
    parts.append(_failed("More samples", samples[_MOST_SAMPLES:]))
    parts.append(_failed("Secret cases", secret))
    if unrun := run.total - len(run.cases):
        parts.append(f"After that failure, {plural(unrun, 'case')} did not run.")
        # A gate's hint is the teacher's text, and says how to be judged at all.
        gates = (result.case.setup for result in secret)
        parts += [escape_lines(setup.hint) for setup in gates if setup.gate]
    return parts


def _causes(run: RunResult) -> str:
    """Leave out the editorial's place, and a line number that a program made up."""
    resembles = tuple(m._replace(place="") for m in run.diagnosis.resembles)
    sanitized, source = run.diagnosis.sanitized, run.submission.read_source()
    if sanitized and not source_line(source, sanitized.finding.source_line):
        sanitized = None
    shown = run.diagnosed(resembles=resembles, sanitized=sanitized)
    return likely_causes(shown, secret=True)


def _failed(title: str, results: list[CaseResult]) -> str:
    """Give only the verdicts, since a finding's texts could quote the input."""
    if len(results) > _MOST_LINES:
        counts = Counter(result.finding.verdict for result in results).most_common()
        verdicts = ", ".join(f"{count} {verdict}" for verdict, count in counts)
        names = escape(listing([result.case.name for result in results]))
        return f"{title} that failed ({verdicts}): {names}"
    lines = (f"{r.finding.verdict:3} {escape(r.case.name)}" for r in results)
    return f"{title} that failed:\n" + indent("\n".join(lines)) if results else ""


def require_own_folder(folder: Path, names: Collection[str]) -> None:
    """Refuse a folder with more than these students' pages: all of it is uploaded."""
    for entry in visible_entries(folder) if folder.is_dir() else []:
        if not (entry.name in names and entry.is_file() and _is_a_page(Path(entry))):
            cause = f"holds {entry.name}, which is no page of this class"
            raise JudgeError(f"{folder}: {cause}; name a new folder")


def _is_a_page(path: Path) -> bool:
    with path.open("rb") as file:
        return b": feedback for " in file.readline(4096)


def path_pattern(folders: Collection[Path]) -> re.Pattern[str]:
    """Match a path in one of the folders, even one that a report has cut short.

    A compiler names its own files, and a program may print its argv[0].
    """
    spellings = (p for f in folders for p in (f.absolute(), os.path.realpath(f)))
    paths = {escape(f"{path}/") for path in spellings if str(path) != "/"}
    starts = {p[: end + 1] for p in paths for end in range(p.index("/", 1), len(p))}
    choices = "|".join(map(re.escape, sorted(starts, key=len, reverse=True)))
    binary = r"[\w./+-]*/[0-9a-f]{32}"  # in the cache; its start may be cut off
    return re.compile(rf"(?:{choices})[\w./+-]*|(?<![\w./+-]){binary}")
