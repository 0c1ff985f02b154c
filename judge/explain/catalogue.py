"""Judge a problem's known mistakes once, and compare users' files with them."""

import contextlib
import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from zlib import crc32

from ..base.cache import cache_path
from ..base.console import progress_line
from ..base.errors import JudgeError
from ..base.files import MIB, PACKAGE, write_whole
from ..base.text import decode, escape, plural
from ..base.verdict import Verdict
from ..compiling.solution import compiler_for
from ..judging.results import Resemblance, RunResult
from ..judging.schedule import judge_all
from ..judging.submission import mistaken, user_submission
from ..judging.symptoms import Symptom
from ..problem.mistakes import Mistake, load_mistakes
from ..problem.model import Case, Checker, Exact, Interactor, Limits, Problem, Solution
from ..problem.profiles import DEFAULT
from .likeness import Failures, Suspect, resembled
from .reruns import Laboratory

_SMALL_INPUT = 4096  # bytes; to run out of time on so few is to hang
_TIME_SHARE = 0.25  # a mistake edits a good solution, so a slower run is hopeless
_SPARE_OUTPUT_MIB = 0.25  # beyond twice the longest answer
_WORTH_A_NOTICE = 5  # mistakes to be judged

Cases = tuple[Case, ...]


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


def _usual_cases(problem: Problem) -> Cases:
    return user_submission(problem, Solution("", Path())).cases


def _is_comparable(run: RunResult) -> bool:
    """Tell a run on all the usual cases. On fewer, too many faults look alike."""
    problem = run.submission.problem
    if run.submission.solution.is_own or problem.set_root is None:
        return False
    judged = {result.case for result in run.cases}
    return bool(problem.cases) and judged.issuperset(_usual_cases(problem))


def _failures(run: RunResult) -> Failures:
    failures = run.failures
    is_slow = bool(failures) and all(
        f.finding.verdict is Verdict.TLE and f.input_bytes > _SMALL_INPUT
        for f in failures
    )
    return Failures(
        {failure.case.name: failure.symptom for failure in failures},
        failures[0].finding.signature if failures else "",
        run.diagnosis.cure,
        is_slow,
    )


class _Catalogue:
    """One problem's known mistakes, and how each fails."""

    def __init__(self, problem: Problem, jobs: int | None) -> None:
        self._problem = problem
        self._jobs = jobs
        self._cases = _usual_cases(problem)
        self._has_dialogues = isinstance(problem.comparison, Interactor)
        self._names = {case.name for case in self._cases}
        mistakes = load_mistakes(problem, stale=[])
        self._flags = mistakes.flags
        self._known = {
            mistake.name: mistake
            for mistake in mistakes.known
            if mistake.caught_by in ("", *self._names) and mistake.profile == DEFAULT
        }
        self._key = cache_path(*self._ingredients()).name if self._known else None

    def look_up(self, run: RunResult) -> tuple[Resemblance, ...]:
        mine = _failures(run).on(self._names)
        wanted = self._shortlist(mine) if self._has_dialogues else self._known
        found = self._results(dict.fromkeys(wanted, self._cases))
        suspects = [Suspect(n, self._known[n].caught_by, f) for n, f in found.items()]
        return tuple(
            Resemblance(name, self._known[name].why, self._place(name))
            for name in resembled(mine, suspects, self._names)
        )

    def _shortlist(self, mine: Failures) -> list[str]:
        """Keep the mistakes that match on their own case, since dialogues are slow."""
        own_cases = {
            name: tuple(c for c in self._cases if mistake.caught_by in ("", c.name))
            for name, mistake in self._known.items()
            if mistake.caught_by in ("", *mine.symptoms)
        }
        return [
            name
            for name, theirs in self._results(own_cases).items()
            if theirs.symptoms.items() & mine.symptoms.items()
        ]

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

    def _ingredients(self) -> Iterator[object]:
        """Yield what can change every mistake's results, our own code included."""
        problem = self._problem
        yield self._flags, problem.limits
        for case in self._cases:
            yield case.setup, crc32(case.read_input()), crc32(case.read_answer())
        code = [
            path
            for path in PACKAGE.rglob("*.py")
            if "tests" not in path.relative_to(PACKAGE).parts
        ]
        if isinstance(problem.comparison, Checker):
            files = problem.folder.rglob("*")
            code += (path for path in files if path.suffix not in (".md", ".pyc"))
        yield [crc32(path.read_bytes()) for path in sorted(code) if path.is_file()]

    def _cache_path(self, mistake: Mistake, cases: Cases) -> Path:
        solution, names = mistake.solution, [case.name for case in cases]
        build = compiler_for(DEFAULT, solution.language), solution.flags, mistake.source
        return cache_path(self._key, build, names).with_suffix(".json")

    def _results(self, wanted: Mapping[str, Cases]) -> dict[str, Failures]:
        paths = {n: self._cache_path(self._known[n], c) for n, c in wanted.items()}
        found = {name: f for name, path in paths.items() if (f := _load(path))}
        if missing := {name: wanted[name] for name in wanted if name not in found}:
            for name, run in zip(missing, self._judge(missing), strict=True):
                found[name] = _failures(run)
                with contextlib.suppress(OSError):
                    write_whole(paths[name], json.dumps(found[name]).encode())
        return {name: found[name] for name in wanted}

    def _judge(self, wanted: Mapping[str, Cases]) -> list[RunResult]:
        """They are the set's own code, so like the reference they need no sandbox."""
        problem = self._problem
        if len(wanted) >= _WORTH_A_NOTICE or self._has_dialogues:
            count = plural(len(wanted), "known mistake")
            print(f"judging {count} to compare with, only this once", file=sys.stderr)
        seconds, memory, output = problem.limits
        if isinstance(problem.comparison, Exact):  # end a flood early
            longest = max(len(case.read_answer()) for case in self._cases)
            output = min(output, _SPARE_OUTPUT_MIB + 2 * longest / MIB)
        problem = problem._replace(limits=Limits(seconds * _TIME_SHARE, memory, output))
        submissions = [
            mistaken(problem, self._known[name], cases, self._flags)
            for name, cases in wanted.items()
        ]
        with progress_line("cases") as progress:
            runs = judge_all(submissions, self._jobs, progress=progress)
        return Laboratory(self._jobs, None).with_cures(runs)


def _load(path: Path) -> Failures | None:
    try:
        symptoms, *rest = json.loads(path.read_bytes())
    except (OSError, ValueError):  # not there yet, or cut off
        return None
    return Failures({name: Symptom(*row) for name, row in symptoms.items()}, *rest)
