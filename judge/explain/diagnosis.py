"""Gather all that can be found out about a user's failing file."""

from collections.abc import Sequence

from ..compiling.messages import brief_warnings
from ..judging.results import RunResult
from ..process.sandbox import Sandbox


def diagnose(
    runs: Sequence[RunResult], jobs: int | None = None, sandbox: Sandbox | None = None
) -> list[RunResult]:
    """Return the same runs, each with its `diagnosis`."""
    done = [
        run.diagnosed(warnings=brief_warnings(run.build.file_name, run.build.warnings))
        for run in runs
    ]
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
