"""Judge a class: the reference first, then the hand-ins, then fresh cases."""

from collections.abc import Sequence
from pathlib import Path

from ..base.console import progress_line
from ..base.errors import JudgeError
from ..base.text import plural
from ..explain.diagnosis import diagnose
from ..judging.programs import without_libraries, without_modules
from ..judging.results import RunResult
from ..judging.schedule import judge_all
from ..judging.submission import Submission
from ..problem.hooks import Hooks
from ..problem.model import Solution
from ..problem.profiles import DEFAULT
from ..process.sandbox import Sandbox
from .fresh import fresh_cases, fresh_failure
from .marks import Mark
from .sources import HandIn


class Examiner:
    """`blank` is a submission without a file, with everybody's cases and profile."""

    def __init__(
        self, blank: Submission, jobs: int | None, sandbox: Sandbox | None
    ) -> None:
        self._blank, self._jobs, self._sandbox = blank, jobs, sandbox
        self._problem = blank.problem

    def require_sound_set(self) -> None:
        if (reference := self._problem.right_reference) is None:
            return
        submission = self._blank._replace(solution=reference, profile=DEFAULT)
        with progress_line("the reference's cases") as progress:
            (run,) = judge_all([submission], self._jobs, stop=True, progress=progress)
        if not run.as_expected:
            causes = (f" on {f.case.name}: {f.finding.message}" for f in run.failures)
            raise JudgeError(
                f"nobody was marked, since the reference {reference.name} gets "
                f"{run.verdict}{next(causes, ': ' + run.build.error)}"
            )

    def runs_of(self, handins: Sequence[HandIn]) -> list[list[RunResult]]:
        """Return the runs of each hand-in's programs."""
        programs = [without_modules(self._problem, h.sources) for h in handins]
        submissions = [
            self._blank._replace(solution=s) for own in programs for s in own
        ]
        runs = iter(self._judge(submissions, "cases", stop=False))
        return [without_libraries([next(runs) for _ in own]) for own in programs]

    def on_fresh_cases(
        self, runs: Sequence[RunResult], seed: int, folder: Path
    ) -> tuple[dict[Solution, str], str]:
        """Return a note for each program that passed, and a line for the summary."""
        problem = self._problem
        passed = [run.submission for run in runs if run.as_expected]
        hooks = Hooks(problem.folder, problem.generated_group)
        if not (passed and hooks.has("generator")):
            return {}, ""
        if problem.right_reference is None:
            return {}, "No fresh cases were run, since the problem has no reference."
        if not (cases := fresh_cases(problem, self._blank.cases, seed, folder)):
            cause = f"from --seed {seed}, none was like the set's"
            return {}, f"No fresh cases were run: {cause}."
        submissions = [submission._replace(cases=cases) for submission in passed]
        again = self._judge(submissions, "fresh cases", stop=True)
        notes = {run.submission.solution: fresh_failure(run) for run in again}
        needed = plural(len(cases), "fresh case")
        return notes, f"Full marks needed {needed} too, from --seed {seed}."

    def diagnosed(self, marks: Sequence[Mark]) -> list[Mark]:
        runs = iter(
            diagnose([m.run for m in marks if m.run], self._jobs, self._sandbox)
        )
        return [mark._replace(run=next(runs)) if mark.run else mark for mark in marks]

    def _judge(
        self, submissions: list[Submission], label: str, stop: bool
    ) -> list[RunResult]:
        with progress_line(label) as progress:
            return judge_all(
                submissions, self._jobs, stop, self._sandbox, progress, keep_going=True
            )
