"""Judge a package's own submissions: against their labels, or for its time limit."""

import contextlib
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from ..base.cache import cache_path
from ..base.console import table
from ..base.errors import CheckerError
from ..base.files import write_whole
from ..base.litter import visible_files
from ..base.text import escape, plural
from ..base.verdict import Verdict
from ..compiling.parts import has_main, read_source
from ..judging.programs import without_modules
from ..judging.results import RunResult
from ..judging.submission import Submission
from ..problem.languages import PYTHON, language_of
from ..problem.model import Problem, Solution
from ..problem.profiles import DEFAULT, Profile
from .package import Labelled, Package

Judge = Callable[[Sequence[Submission], bool], list[RunResult]]  # True: stop early
_SECONDS_TO_MEASURE = 30  # for each case of an accepted submission


def solution_of(problem: Problem, labelled: Labelled) -> Solution | str:
    """Return the program that a file or a folder is, or else why it is not judged."""
    name, path = labelled.name, labelled.path
    files = sorted(Path(f) for _, f in visible_files(path)) if path.is_dir() else [path]
    sources = tuple(file for file in files if language_of(file) and file.is_file())
    if not labelled.verdicts:
        return "it has no label"
    if not sources:
        return "it is not C, C++ or Python"
    choices = without_modules(problem, [Solution(name, file) for file in sources])

    def merit(choice: Solution) -> tuple[bool, bool]:
        is_main = has_main(read_source(choice.path)) and choice.language is not PYTHON
        return (
            choice.path.name == labelled.entry_point,
            is_main or "main" in choice.path.stem,
        )

    solution = max(choices, key=merit)
    if b"python2" in read_source(solution.path).partition(b"\n")[0]:
        return "it is Python 2"
    expect = min(labelled.verdicts, key=list(Verdict).index)
    return solution._replace(companions=sources, expect=expect)


def derived_time_limit(package: Package, problem: Problem, judge: Judge) -> float:
    """Derive the limit from the accepted submissions, as the format does; else 0.

    The measurement is kept, so that the limit is the same from run to run.
    """
    accepted = (s for s in package.submissions if s.name.startswith("accepted/"))
    solutions = [
        s for a in accepted if isinstance(s := solution_of(problem, a), Solution)
    ]
    if not (package.time_rule and solutions):
        return 0
    sizes = [(case.name, os.path.getsize(case.input_path)) for case in problem.cases]
    record = cache_path("slowest", sizes, [read_source(s.path) for s in solutions])
    with contextlib.suppress(OSError, ValueError):
        return package.time_rule(float(record.read_bytes()))
    patient = problem._replace(
        limits=problem.limits._replace(cpu_seconds=_SECONDS_TO_MEASURE)
    )
    runs = judge(
        [Submission(patient, s, problem.cases, DEFAULT) for s in solutions], True
    )
    times = [
        run.cpu_ms / 1000 for run in runs if run.verdict is Verdict.AC and not run.fault
    ]
    if not times:
        return 0
    write_whole(record, b"%f" % max(times))
    return package.time_rule(max(times))


def judge_labelled(
    package: Package, problem: Problem, profile: Profile, judge: Judge
) -> tuple[list[RunResult], str]:
    """Return the runs, each expecting what its label allows, and the report."""
    found = {
        labelled: solution_of(problem, labelled) for labelled in package.submissions
    }
    chosen = {
        labelled: Submission(problem, solution, problem.cases, profile)
        for labelled, solution in found.items()
        if isinstance(solution, Solution)
    }
    runs = dict(zip(chosen, judge([*chosen.values()], True), strict=True))
    # The first failure is the verdict, but a label may speak of any of them.
    doubtful = [s for s, run in runs.items() if run.failures and not _fits(s, run)]
    runs |= zip(doubtful, judge([chosen[s] for s in doubtful], False), strict=True)
    for run in runs.values():
        if isinstance(run.fault, CheckerError):
            raise CheckerError(f"{run.submission.solution.name}: {run.fault}")
    found |= {labelled: str(run.fault) for labelled, run in runs.items() if run.fault}
    runs = {s: _expecting(s, run) for s, run in runs.items() if not run.fault}
    rows = [("submission", "verdict", "time", "")]
    for labelled, solution in found.items():
        cells = (
            _cells(runs[labelled])
            if labelled in runs
            else ("-", "", f"not judged: {solution}")
        )
        rows.append((escape(labelled.name), cells[0], cells[1], escape(cells[2])))
    missed = sum(not run.as_expected for run in runs.values())
    counts = f"{len(runs) - missed} got their label, {missed} did not"
    summary = (
        f"{plural(len(found), 'submission')}: {counts}, "
        f"{len(found) - len(runs)} not judged"
    )
    return list(runs.values()), f"{table(rows, right_aligned=[2])}\n{summary}"


def _fits(labelled: Labelled, run: RunResult) -> bool:
    got = {run.verdict, *(failure.finding.verdict for failure in run.failures)}
    return not labelled.verdicts.isdisjoint(got)


def _expecting(labelled: Labelled, run: RunResult) -> RunResult:
    if not _fits(labelled, run):
        return run
    solution = run.submission.solution._replace(expect=run.verdict)
    return run._replace(submission=run.submission._replace(solution=solution))


def _cells(run: RunResult) -> tuple[str, str, str]:
    remark = ""
    if not run.as_expected:
        remark = f"MISSED its label, {run.submission.solution.expect}"
        for failure in run.failures[:1]:
            remark += f"; {failure.case.name}: {failure.finding.message[:80]}"
    return run.verdict, f"{run.cpu_ms} ms" if run.cases else "", remark
