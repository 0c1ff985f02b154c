"""Solutions and known mistakes, filed under the verdict that graders give them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..base.console import Progress
from ..base.errors import JudgeError, UnavailableError
from ..base.text import escape
from ..base.verdict import Verdict
from ..judging.results import RunResult
from ..judging.schedule import judge_all
from ..judging.submission import Submission
from ..problem.languages import PYTHON
from ..problem.mistakes import Mistake, load_mistakes, source_text
from ..problem.model import Case, Problem, Solution
from ..problem.profiles import PROFILES, Profile
from . import Part, legal_name

GRADERS = (PROFILES["kattis"], PROFILES["domjudge"])
# A folder's submissions may also get the verdicts above it, but none below.
FOLDERS = {
    Verdict.AC: "accepted",
    Verdict.WA: "wrong_answer",
    Verdict.TLE: "time_limit_exceeded",
    Verdict.RE: "run_time_error",
}
MAX_CODE_BYTES = 128 * 1024  # the format's usual limit


class Candidate(NamedTuple):
    label: str  # what the user calls it
    stem: str  # of its file in the package
    solution: Solution
    source: bytes
    should_pass: bool
    is_reference: bool = False
    needs_sanitizer: bool = False


def submissions_part(
    problem: Problem, cases: Sequence[Case], progress: Progress | None = None
) -> Part:
    stale: list[str] = []
    candidates = list(_candidates(problem, load_mistakes(problem, stale).known))
    promising = [c for c in candidates if not _fault_before_judging(c)]
    plain = problem.setup_in()  # with no piece_size
    as_packed = tuple(case._replace(setup=plain) for case in cases)
    runs, notes = _judge(problem, promising, as_packed, progress)
    notes += (f"left out an entry that no longer applies: {why}" for why in stale)
    files: dict[str, bytes] = {}
    for candidate in candidates:
        fault = _fault_before_judging(candidate) or _fault(candidate, runs[candidate])
        if fault and candidate.is_reference:
            raise JudgeError(
                f"the reference {candidate.label} must pass with the input on "
                f"standard input, but {fault}"
            )
        if fault:
            notes.append(f"left out {candidate.label}: {fault}")
            continue
        folder = FOLDERS[runs[candidate][0].verdict]
        name = legal_name(candidate.stem, (Path(path).stem for path in files))
        language, source = candidate.solution.language, candidate.source
        if language is PYTHON:  # the format tells Python 3 from 2 by this line
            source = b"#!/usr/bin/env python3\n" + source
        files[f"submissions/{folder}/{name}{language.endings[0]}"] = source
    if not any(path.startswith("submissions/accepted/") for path in files):
        cause = "a package needs a solution that passes on standard input"
        raise JudgeError("\n".join([cause, *notes]))
    return Part(files, tuple(notes))


def _candidates(problem: Problem, known: Sequence[Mistake]) -> Iterator[Candidate]:
    for solution in problem.solutions:
        text = source_text(solution).removesuffix("\n") + "\n"
        should_pass = solution.expect == Verdict.AC
        is_chosen = solution.name == problem.reference or len(problem.solutions) == 1
        yield Candidate(
            solution.name,
            solution.path.stem,
            solution,
            text.encode("utf-8", "surrogateescape"),
            should_pass,
            is_reference=should_pass and is_chosen,
        )
    for mistake in known:
        why = escape(" ".join(mistake.why.split())).replace("*/", "* /")
        code = mistake.source.removesuffix(b"\n") + b"\n"
        comment = "# %s\n" if mistake.solution.language is PYTHON else "/* %s */\n"
        yield Candidate(
            f"the mistake {mistake.name}",
            mistake.name,
            mistake.solution,
            (comment % f"Wrong on purpose. {why}").encode() + code,
            should_pass=False,
            needs_sanitizer=mistake.profile.sanitizes,
        )


def _fault_before_judging(candidate: Candidate) -> str:
    """Say why a file might get its verdict here by luck, and another on a grader."""
    is_meant = any(grader.name in candidate.solution.profiles for grader in GRADERS)
    if not is_meant and not candidate.is_reference:
        return "its profiles have neither kattis nor domjudge"
    if candidate.needs_sanitizer:
        return "only a sanitizer is sure to show it"
    if len(candidate.source) > MAX_CODE_BYTES:
        return f"it is larger than {MAX_CODE_BYTES // 1024} KiB"
    return ""


def _judge(
    problem: Problem,
    candidates: list[Candidate],
    cases: tuple[Case, ...],
    progress: Progress | None,
) -> tuple[dict[Candidate, list[RunResult]], list[str]]:
    """Return each candidate's runs, one for each grader, and any note."""

    def runs_under(graders: Sequence[Profile]) -> dict[Candidate, list[RunResult]]:
        submissions = [
            Submission(
                problem, c.solution._replace(byte_limit=None), cases, g, c.source
            )
            for c in candidates
            for g in graders
        ]
        runs = iter(judge_all(submissions, progress=progress))
        return {c: [next(runs) for _ in graders] for c in candidates}

    try:
        return runs_under(GRADERS), []
    except UnavailableError:  # as on a Mac, which cannot link statically
        note = "submissions were judged without -static, which does not work here"
        return runs_under([_without_static(grader) for grader in GRADERS]), [note]


def _without_static(profile: Profile) -> Profile:
    return profile._replace(flags=tuple(f for f in profile.flags if f != "-static"))


def _fault(candidate: Candidate, runs: list[RunResult]) -> str:
    """Say why no folder will do for these runs; empty if their verdict's will."""
    for run in runs:
        if run.build.error:
            lines = run.build.error.split("\n")
            cause = next((line for line in lines if "error" in line), lines[0])
            return f"it does not compile as {run.submission.profile.name}: {cause}"
        if candidate.should_pass and run.failures:
            first = run.failures[0]
            return (
                f"it gets {run.verdict} on {first.case.name}: {first.finding.message}"
            )
        if fault := _verdict_without_folder(run):
            return fault
    if len({run.verdict for run in runs}) > 1:
        both = (f"{run.verdict} as {run.submission.profile.name}" for run in runs)
        return "it gets " + " but ".join(both)
    if runs[0].verdict is Verdict.AC and not candidate.should_pass:
        return "built as graders build it, it passes on standard input"
    return ""


def _verdict_without_folder(run: RunResult) -> str:
    """Say why a verdict fits no folder: the format goes by the gravest failure."""
    gravity = list(FOLDERS)
    for failure in run.failures:
        verdict = failure.finding.verdict
        if verdict not in FOLDERS:
            return f"it gets {verdict} on {failure.case.name}, which has no folder"
        if gravity.index(verdict) > gravity.index(run.verdict):
            return f"it gets {run.verdict} first, but {verdict} on {failure.case.name}"
    return ""
