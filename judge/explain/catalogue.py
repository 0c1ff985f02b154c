"""Compare a user's file with those known mistakes that its failures leave open."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from ..base.errors import JudgeError
from ..base.text import decode, escape
from ..judging.results import Resemblance, RunResult
from ..judging.submission import spread, user_submission
from ..problem.mistakes import Mistake, load_mistakes
from ..problem.model import Case, Interactor, Problem, Solution
from ..problem.profiles import DEFAULT
from .likeness import Failures, Suspect, is_twin, may_resemble, resembled
from .records import Records, failures_of
from .reruns import gets_no_input

_BATCH = 6  # mistakes
_QUICK_MS = 60
_PROBES = 3  # failed cases, and as many passed ones, that each mistake meets first
_MOST_DIALOGUES = 8  # of either kind, since dialogues are slow


def with_resemblances(runs: Sequence[RunResult], jobs: int | None) -> list[RunResult]:
    catalogues: dict[str, _Catalogue] = {}
    done = []
    try:
        for run in runs:
            problem = run.submission.problem
            if _is_comparable(run):
                if problem.id not in catalogues:
                    catalogues[problem.id] = _Catalogue(problem, jobs)
                run = run.diagnosed(resembles=catalogues[problem.id].look_up(run))
            done.append(run)
    except JudgeError as error:  # the verdicts do not depend on them
        print(f"note: no known mistakes: {escape(str(error))}", file=sys.stderr)
        return list(runs)
    return done


def _usual_cases(problem: Problem) -> tuple[Case, ...]:
    return user_submission(problem, Solution("", Path())).cases


def _is_comparable(run: RunResult) -> bool:
    """Tell a run on all the usual cases. On fewer, too many faults look alike."""
    problem = run.submission.problem
    if run.submission.solution.is_own or problem.set_root is None:
        return False
    judged = {result.case for result in run.cases}
    return bool(problem.cases) and judged.issuperset(_usual_cases(problem))


class _Catalogue:
    """One problem's known mistakes."""

    def __init__(self, problem: Problem, jobs: int | None) -> None:
        self._problem = problem
        self._cases = {case.name: case for case in _usual_cases(problem)}
        self._has_dialogues = isinstance(problem.comparison, Interactor)
        mistakes = load_mistakes(problem, stale=[])
        self._known = [m for m in mistakes.known if m.profile == DEFAULT]
        self._records = Records(problem, [*self._cases.values()], mistakes.flags, jobs)

    def look_up(self, run: RunResult) -> tuple[Resemblance, ...]:
        """Go through the open mistakes in batches, until one fails just as the file."""
        mine = failures_of(run).on(self._cases.keys())
        unseen = [m for m in self._known if m.caught_by in ("", *mine.symptoms)]
        unseen.sort(key=lambda mistake: self._size_of(mistake.caught_by))
        shortlist: list[Mistake] = []
        for start in range(0, len(unseen), _BATCH):
            probed = self._probe(run, mine, unseen[start : start + _BATCH])
            shortlist += probed
            twins = [mistake for mistake, looks_equal in probed.items() if looks_equal]
            cases, suspects = self._suspects(run, twins)
            for suspect in suspects:
                if is_twin(mine.on(cases), suspect.failures, cases):
                    return (self._resemblance(suspect.name),)
        cases, suspects = self._suspects(run, shortlist)
        return tuple(map(self._resemblance, resembled(mine.on(cases), suspects, cases)))

    def _size_of(self, name: str) -> int:
        """A small case was made for few faults, so to fail it says the most."""
        case = self._cases.get(name)
        return (
            os.path.getsize(case.input_path)
            if case and not case.is_sample
            else sys.maxsize
        )

    def _probe(
        self, run: RunResult, mine: Failures, batch: list[Mistake]
    ) -> dict[Mistake, bool]:
        """Keep the mistakes that a few cases leave open, and say if all agree."""
        probes = {
            m: self._some_cases(
                run, 0 if self._has_dialogues and m.caught_by else _PROBES, [m]
            )
            for m in batch
        }
        kept = {}
        for mistake, theirs in self._records.failures(probes).items():
            names = {case.name for case in probes[mistake]}
            if may_resemble(mine, theirs, names, self._cases.keys()):
                kept[mistake] = mine.on(names).symptoms == theirs.symptoms
        return kept

    def _suspects(
        self, run: RunResult, mistakes: list[Mistake]
    ) -> tuple[set[str], list[Suspect]]:
        """Return the cases to compare on, and how the mistakes do there."""
        cases = [*self._cases.values()]
        if self._has_dialogues:
            cases = self._some_cases(run, _MOST_DIALOGUES, mistakes)
        found = self._records.failures(dict.fromkeys(mistakes, cases))
        passed = {
            m: len(cases) - len(failures.symptoms) for m, failures in found.items()
        }
        hopeless = [m for m in found if gets_no_input(passed[m], len(cases))]
        cures = {}
        if not self._has_dialogues:
            cures = self._records.cures(
                hopeless, min(cases, key=lambda c: not c.is_sample)
            )
        return {case.name for case in cases}, [
            Suspect(m.name, m.caught_by, failures._replace(cure=cures.get(m, "")))
            for m, failures in found.items()
        ]

    def _some_cases(
        self, run: RunResult, count: int, mistakes: list[Mistake]
    ) -> list[Case]:
        """Choose quick cases that the file failed and passed, and the mistakes' own."""
        quick = [
            r for r in run.cases if r.case.name in self._cases and r.cpu_ms <= _QUICK_MS
        ]
        names = {mistake.caught_by for mistake in mistakes}
        for has_passed in (False, True):
            names.update(
                spread([r.case.name for r in quick if r.passed == has_passed], count)
            )
        return [case for name, case in self._cases.items() if name in names]

    def _resemblance(self, name: str) -> Resemblance:
        why = next(mistake.why for mistake in self._known if mistake.name == name)
        return Resemblance(name, why, self._place(name))

    def _place(self, name: str) -> str:
        """Find the mistake in the editorial, or else in the full list."""
        for file, mention in ("editorial.md", "`{}`"), ("mistakes.toml", '"{}"'):
            path = self._problem.folder / file
            text = decode(path.read_bytes()) if path.is_file() else ""
            before, found, _ = text.partition(mention.format(name))
            if found:
                line = before.count("\n") + 1
                return f"{path.relative_to(self._problem.root)}:{line}"
        return ""
