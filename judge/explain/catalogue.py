"""Compare a user's file with those known mistakes that its failures leave open."""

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
from .likeness import Failures, Suspect, may_resemble, resembled
from .records import Records, failures_of
from .reruns import gets_no_input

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
        mine = failures_of(run).on(self._cases.keys())
        shortlist = self._shortlist(mine)
        cases = [*self._cases.values()]
        if self._has_dialogues:
            cases = self._some_cases(mine, _MOST_DIALOGUES, shortlist)
        names = {case.name for case in cases}
        found = self._records.failures(dict.fromkeys(shortlist, cases))
        hopeless = [
            m
            for m in found
            if gets_no_input(len(cases) - len(found[m].symptoms), len(cases))
        ]
        witness = min(cases, key=lambda case: not case.is_sample)
        cures = {} if self._has_dialogues else self._records.cures(hopeless, witness)
        suspects = [
            Suspect(m.name, m.caught_by, failures._replace(cure=cures.get(m, "")))
            for m, failures in found.items()
        ]
        whys = {mistake.name: mistake.why for mistake in shortlist}
        return tuple(
            Resemblance(name, whys[name], self._place(name))
            for name in resembled(mine.on(names), suspects, names)
        )

    def _shortlist(self, mine: Failures) -> list[Mistake]:
        """Try each mistake whose own case the file fails on that and a few more."""
        count = 0 if self._has_dialogues else _PROBES
        probes = {
            mistake: self._some_cases(
                mine, count if mistake.caught_by else _PROBES, [mistake]
            )
            for mistake in self._known
            if mistake.caught_by in ("", *mine.symptoms)
        }
        return [
            mistake
            for mistake, theirs in self._records.failures(probes).items()
            if may_resemble(
                mine, theirs, {c.name for c in probes[mistake]}, self._cases.keys()
            )
        ]

    def _some_cases(
        self, mine: Failures, count: int, mistakes: list[Mistake]
    ) -> list[Case]:
        passed = [name for name in self._cases if name not in mine.symptoms]
        names = {*spread([*mine.symptoms], count), *spread(passed, count)}
        names.update(mistake.caught_by for mistake in mistakes)
        return [case for name, case in self._cases.items() if name in names]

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
