"""What a student gets: one page, which gives away no secret case and no path."""

import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path

from ..base.text import escape, escape_lines, indent, plural
from ..judging.results import CaseResult, RunResult
from ..problem.model import Problem
from ..report.causes import likely_causes, source_line
from ..report.failures import explain_case
from .marks import Mark, Subtask, earned, in_points, total_of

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
    parts.append("\n".join(f"note: {escape(note)}" for note in mark.notes))
    if run:
        parts += [private.sub("(a path)", part) for part in _explanations(run)]
    text = "\n\n".join(part.rstrip("\n") for part in parts if part)
    return _COLOUR.sub("", text).encode() + b"\n"


def _explanations(run: RunResult) -> list[str]:
    if run.build.error:
        return ["It does not compile:\n" + indent(run.build.error)]
    samples = [result for result in run.failures if result.case.is_sample]
    secret = [_secret_line(result) for result in run.failures if result not in samples]
    parts = [explain_case(run.submission, result) for result in samples]
    if secret:
        parts.append("Secret cases that failed:\n" + indent("\n".join(secret)))
    if unrun := run.total - len(run.cases):
        parts.append(f"After that failure, {plural(unrun, 'case')} did not run.")
        # A gate's hint is the teacher's text, and says how to be judged at all.
        gates = (r.case.setup for r in run.failures if r not in samples)
        parts += [escape_lines(setup.hint) for setup in gates if setup.gate]
    return [*parts, _causes(run)]


def _causes(run: RunResult) -> str:
    """Leave out the editorial's place, and a line number that a program made up."""
    resembles = tuple(m._replace(place="") for m in run.diagnosis.resembles)
    sanitized, source = run.diagnosis.sanitized, run.submission.read_source()
    if sanitized and not source_line(source, sanitized.finding.source_line):
        sanitized = None
    shown = run.diagnosed(resembles=resembles, sanitized=sanitized)
    return likely_causes(shown, secret=True)


def _secret_line(result: CaseResult) -> str:
    """Give only the verdict, since a finding's texts could quote the input."""
    return f"{result.finding.verdict:3} {escape(result.case.name)}"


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
