"""Gather all that can be found out about a user's file."""

from collections.abc import Sequence

from ..base.errors import JudgeError
from ..compiling.messages import brief_warnings
from ..judging.results import RunResult
from ..judging.schedule import judge_all
from ..judging.submission import Submission, spread
from ..problem.languages import C
from ..problem.profiles import with_sanitizers
from ..process.sandbox import Sandbox

_SMALL_BYTES, _QUICK_MS = 4096, 100  # a passing case that is worth a second run
_MOST_CASES, _MOST_DIALOGUES = 24, 6


def diagnose(
    runs: Sequence[RunResult], jobs: int | None = None, sandbox: Sandbox | None = None
) -> list[RunResult]:
    """Return the same runs, each with its `diagnosis`."""
    done = [run.diagnosed(warnings=brief_warnings(run.build.warnings)) for run in runs]
    failed = {
        number: run
        for number, run in enumerate(done)
        if run.failures and not (run.fault or run.as_expected)
    }
    if failed:  # a passing file must not even pay for the imports
        from .catalogue import with_resemblances
        from .reruns import Laboratory

        laboratory = Laboratory(jobs, sandbox)
        examined = laboratory.with_cures(laboratory.rerun(list(failed.values())))
        for number, run in zip(failed, with_resemblances(examined, jobs), strict=True):
            done[number] = run
    return done


def with_lucky_passes(
    runs: Sequence[RunResult], jobs: int | None, sandbox: Sandbox | None
) -> list[RunResult]:
    """Run passing C files under the sanitizers, and note the first line at fault."""
    done = list(runs)
    plans = {n: _on_small_cases(run) for n, run in enumerate(runs) if _is_doubted(run)}
    plans = {number: plan for number, plan in plans.items() if plan.cases}
    try:
        seconds = judge_all([*plans.values()], jobs, True, sandbox) if plans else []
    except JudgeError:  # no sanitizers here; the verdicts stand without them
        return done
    for number, second in zip(plans, seconds, strict=True):
        for failure in second.failures:
            if failure.finding.source_line:
                done[number] = done[number].diagnosed(sanitized=failure)
    return done


def _is_doubted(run: RunResult) -> bool:
    """Tell a user's passing C file. Golf breaks the language's rules on purpose."""
    solution, profile = run.submission.solution, run.submission.profile
    is_exempt = solution.is_own or profile.sanitizes or profile.golfs
    return run.as_expected and solution.language is C and not is_exempt


def _on_small_cases(run: RunResult) -> Submission:
    small = [
        result.case
        for result in run.cases
        if result.input_bytes <= _SMALL_BYTES and result.cpu_ms <= _QUICK_MS
    ]
    has_dialogues = any(case.setup.is_dialogue for case in small)
    cases = spread(small, _MOST_DIALOGUES if has_dialogues else _MOST_CASES)
    profile = with_sanitizers(run.submission.profile)
    return run.submission._replace(cases=cases, profile=profile)
