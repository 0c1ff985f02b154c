"""Run a failing file again in other ways, to see what the first run hid."""

import re
from collections.abc import Iterator, Sequence

from ..base.console import progress_line
from ..base.errors import JudgeError
from ..base.text import BOM, decode
from ..base.verdict import Verdict
from ..checking.finding import Kind
from ..judging.results import CaseResult, RunResult
from ..judging.run import trial_of
from ..judging.schedule import judge_all
from ..judging.submission import Submission
from ..problem.languages import PYTHON
from ..problem.model import INPUT_FILE, Case, InputMode, NamedFiles
from ..problem.profiles import with_sanitizers
from ..process.sandbox import Sandbox

_HANG_SECONDS = 0.1  # a second look at an endless loop needs no longer
_MOST_NAMES = 20
_LUCKY_SHARE = 1 / 6  # of the cases, that a file may pass without reading them
_FOLDERS = re.compile(rb"""(open\s*\(\s*["'])(?!/dev/)[^"'\n]{0,200}[/\\]""")
# What is in stdout's buffer dies with a program. This code goes after the
# user's, so that the line numbers stay.
_UNBUFFERED_C = b"""
#include <stdio.h>
#ifdef __cplusplus
#include <iostream>
static bool judge_unit_buffered = !(std::cout << std::unitbuf);
#endif
__attribute__((constructor)) static void judge_unbuffer(void) { setbuf(stdout, 0); }
"""
_UNBUFFERED_PYTHON = b"""
__import__("sys").stdout.reconfigure(line_buffering=True)
exec(compile(%a, __file__, "exec"))
"""


def unbuffered(submission: Submission) -> Submission:
    source = submission.read_source().removeprefix(BOM)
    if submission.solution.language is PYTHON:
        return submission._replace(source=_UNBUFFERED_PYTHON % source)
    return submission._replace(source=source + _UNBUFFERED_C)


def _is_timed(result: CaseResult) -> bool:
    return result.finding.verdict is Verdict.TLE


def was_cut_short(result: CaseResult) -> bool:
    return _is_timed(result) or result.finding.kind is Kind.SIGNAL


class Laboratory:
    """Runs a whole class at once, and only ever in the sandbox that it is given."""

    def __init__(self, jobs: int | None, sandbox: Sandbox | None) -> None:
        self._jobs = jobs
        self._sandbox = sandbox

    def rerun(self, runs: Sequence[RunResult]) -> list[RunResult]:
        """Add a sanitizer's report, and output that was lost in a crash."""
        done = list(runs)
        plans = {number: _reruns(run) for number, run in enumerate(runs)}
        while plans:
            tries = {n: s for n, plan in plans.items() if (s := next(plan, None))}
            results = dict(zip(tries, self._results([*tries.values()]), strict=True))
            plans = {n: plans[n] for n, result in results.items() if result is None}
            for number, result in results.items():
                if result is not None:
                    done[number] = _with_second_look(runs[number], result)
        return done

    def with_cures(self, runs: Sequence[RunResult]) -> list[RunResult]:
        """Find the files that look for their input in the wrong place."""
        plans = [_feedings(run) for run in runs]
        results = iter(self._results([s for plan in plans for s in plan.values()]))
        return [
            run.diagnosed(cure=_cure(run, {way: next(results) for way in plan}))
            for run, plan in zip(runs, plans, strict=True)
        ]

    def _results(self, submissions: Sequence[Submission]) -> list[CaseResult | None]:
        """Judge submissions of one case each; None for a run that cannot be made."""
        if not submissions:
            return []
        try:
            with progress_line("looking for causes", logged=False) as progress:
                runs = judge_all(
                    submissions,
                    self._jobs,
                    sandbox=self._sandbox,
                    progress=progress,
                    keep_going=True,
                )
        except JudgeError:  # no sanitizers here; the verdicts stand without them
            return [None] * len(submissions)
        return [run.cases[0] if run.cases else None for run in runs]


def _hurried(result: CaseResult) -> Case:
    if not _is_timed(result):
        return result.case
    setup = result.case.setup._replace(time_limit=_HANG_SECONDS)
    return result.case._replace(setup=setup)


def _reruns(run: RunResult) -> Iterator[Submission]:
    """Yield ways to run it again. Each is for when those before cannot be built."""
    shown = run.shown_failure
    plain = run.submission._replace(cases=(_hurried(shown),))
    is_dialogue = shown.case.setup.is_dialogue
    if shown.finding.verdict is Verdict.MLE or (is_dialogue and _is_timed(shown)):
        return
    if not plain.solution.language.is_interpreted:
        sanitized = plain._replace(profile=with_sanitizers(plain.profile))
        yield unbuffered(sanitized)
        yield sanitized
    if was_cut_short(shown) and not plain.solution.command:
        yield unbuffered(plain)


def _with_second_look(run: RunResult, second: CaseResult) -> RunResult:
    first = run.shown_failure
    if second.finding.source_line:
        run = run.diagnosed(sanitized=second)
    was_stopped = was_cut_short(first) or first.finding.source_line
    if was_stopped and len(second.beginning) >= len(first.beginning):
        fuller = first._replace(beginning=second.beginning, output=second.output)
        run = run._replace(cases=tuple(fuller if c is first else c for c in run.cases))
    return run


def gets_no_input(passed: int, cases: int) -> bool:
    """Tell a file that passes so few cases that it may never see them."""
    return passed <= max(1, cases * _LUCKY_SHARE)


def _witness(run: RunResult) -> CaseResult | None:
    """Pick a case to try again, if the file passes so few that it may get no input."""
    if not gets_no_input(run.passed, len(run.cases)):
        return None
    failures = (f for f in run.failures if not f.case.setup.is_dialogue)
    return min(  # a sample, since the smallest input may call for no output
        (f for f in failures if f.case.is_valid_input and not f.case.setup.terminal),
        key=lambda f: (not f.case.is_sample, f.input_bytes),
        default=None,
    )


def _feedings(run: RunResult) -> dict[str, Submission]:
    """Offer the input in one more place at a time; "" is the control."""
    witness, submission = _witness(run), run.submission
    if witness is None or any(witness.case.setup.io):
        return {}
    case = _hurried(witness)
    data, setup = case.read_input(), trial_of(case, submission.profile).setup
    both = setup._replace(input=InputMode.STDIN, args=(*setup.args, INPUT_FILE))
    way = "stdin" if setup.input is InputMode.FILE else "argument"
    plans = {"": (setup, submission), way: (both, submission)}
    # A path such as C:/in.txt cannot be laid out, so it loses its folders.
    source = _FOLDERS.sub(rb"\1", submission.read_source())
    if names := _file_names(decode(source)):
        copies = tuple((name, data) for name in names)
        with_copies = setup._replace(files=copies + setup.files)
        if written := [name for name in names if re.search(r"out(put)?\b", name)]:
            io = NamedFiles(output=written[0])
            others = tuple(file for file in with_copies.files if file[0] != io.output)
            plans["io"] = setup._replace(files=others, io=io), submission
        plans["fixed name"] = with_copies, submission._replace(source=source)
    return {
        way: variant._replace(cases=(case._replace(setup=setup),))
        for way, (setup, variant) in plans.items()
    }


def _file_names(source: str) -> list[str]:
    if not re.search(r"open|fstream", source):
        return []
    names = re.findall(r"""["'](?:\./)?(\w[\w.-]{1,60})["']""", source, re.ASCII)
    return sorted(set(names), key=lambda name: ("." not in name, name))[:_MOST_NAMES]


def _cure(run: RunResult, results: dict[str, CaseResult | None]) -> str:
    """Name the place that the file reads, since it acts on what is put there."""

    def behaviour(result: CaseResult) -> object:
        return result.finding.signature, None if _is_timed(result) else result.symptom

    witness, control = _witness(run), results.pop("", None)
    if witness is None or control is None or control.passed:
        return ""
    is_steady = behaviour(control) == behaviour(witness)
    for way, result in results.items():
        reacts = result and is_steady and behaviour(result) != behaviour(control)
        if way == "io":  # a file that it never wrote is a change too
            reacts = reacts and result and result.finding.kind is Kind.OUTPUT
        # To an argument it may react with no more than a message on its usage.
        if result and (result.passed or (reacts and way != "argument")):
            return way
    return ""
