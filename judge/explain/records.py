"""Judge known mistakes on cases, and keep each result until something changes."""

import contextlib
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
from zlib import crc32

from ..base.cache import cache_path
from ..base.console import progress_line
from ..base.files import MIB, PACKAGE, write_whole
from ..base.verdict import Verdict
from ..compiling.solution import compiler_for
from ..judging.results import CaseResult, RunResult
from ..judging.schedule import judge_all
from ..judging.submission import mistaken
from ..judging.symptoms import Symptom
from ..problem.mistakes import Mistake
from ..problem.model import Case, Checker, Exact, Problem
from ..problem.profiles import DEFAULT
from .likeness import Failures
from .reruns import Laboratory

_SMALL_INPUT = 4096  # bytes; to run out of time on so few is to hang
_TIME_SHARE = 0.25  # a mistake edits a good solution, so a slower run is hopeless
_SPARE_OUTPUT_MIB = 0.25  # beyond twice the longest answer
Row = list[Any]  # a failure's symptom, kind and slowness, for JSON; empty for a pass


def failures_of(run: RunResult) -> Failures:
    rows = {result.case.name: _row(result) for result in run.cases}
    return _failures(rows)._replace(cure=run.diagnosis.cure)


def _row(result: CaseResult) -> Row:
    is_slow = (
        result.finding.verdict is Verdict.TLE and result.input_bytes > _SMALL_INPUT
    )
    return [] if result.passed else [result.symptom, result.finding.signature, is_slow]


def _failures(rows: Mapping[str, Row]) -> Failures:
    failed = {name: row for name, row in sorted(rows.items()) if row}
    return Failures(
        symptoms={name: Symptom(*row[0]) for name, row in failed.items()},
        kind=next((row[1] for row in failed.values()), ""),
        is_slow=bool(failed) and all(row[2] for row in failed.values()),
    )


class Records:
    """One file in the cache for each mistake, with a row for each case that it met."""

    def __init__(
        self,
        problem: Problem,
        cases: Sequence[Case],
        flags: Sequence[str],
        jobs: int | None,
    ) -> None:
        self._flags, self._jobs = flags, jobs
        self._problem = _impatient(problem, cases)
        self._keys = {
            c: (
                f"{crc32(ascii(c.setup).encode()):x} {crc32(c.read_input()):x} "
                f"{crc32(c.read_answer()):x}"
            )
            for c in cases
        }
        self._common = [flags, problem.limits, *_code_checksums(problem)]
        self._rows: dict[Mistake, dict[str, Any]] = {}

    def failures(
        self, wanted: Mapping[Mistake, Sequence[Case]]
    ) -> dict[Mistake, Failures]:
        missing = {
            mistake: unmet
            for mistake, cases in wanted.items()
            if (
                unmet := [c for c in cases if self._keys[c] not in self._known(mistake)]
            )
        }
        for mistake, run in zip(missing, self._judge(missing), strict=True):
            rows = map(_row, run.cases) if run.cases else ([] for _ in missing[mistake])
            self._keep(
                mistake,
                dict(
                    zip(
                        map(self._keys.__getitem__, missing[mistake]), rows, strict=True
                    )
                ),
            )
        return {
            mistake: _failures(
                {c.name: self._known(mistake)[self._keys[c]] for c in cases}
            )
            for mistake, cases in wanted.items()
        }

    def cures(self, mistakes: Sequence[Mistake], witness: Case) -> dict[Mistake, str]:
        """Say where each looks for its input, if that is the wrong place."""
        key = f"cure {self._keys[witness]}"
        missing = {m: [witness] for m in mistakes if key not in self._known(m)}
        runs = Laboratory(self._jobs, None).with_cures(self._judge(missing))
        for mistake, run in zip(missing, runs, strict=True):
            self._keep(mistake, {key: run.diagnosis.cure})
        return {mistake: self._known(mistake)[key] for mistake in mistakes}

    def _path(self, mistake: Mistake) -> Path:
        solution = mistake.solution
        compiler, supplied = (
            compiler_for(DEFAULT, solution.language),
            self._problem.supplied(solution.language),
        )
        return cache_path(
            self._common, compiler, solution.flags, mistake.source, supplied
        )

    def _known(self, mistake: Mistake) -> dict[str, Any]:
        if mistake not in self._rows:
            self._rows[mistake] = {}
            with contextlib.suppress(OSError, ValueError):  # not there yet, or cut off
                self._rows[mistake] = json.loads(self._path(mistake).read_bytes())
        return self._rows[mistake]

    def _keep(self, mistake: Mistake, rows: dict[str, Any]) -> None:
        self._known(mistake).update(rows)
        with contextlib.suppress(OSError):
            write_whole(self._path(mistake), json.dumps(self._known(mistake)).encode())

    def _judge(self, wanted: Mapping[Mistake, Sequence[Case]]) -> list[RunResult]:
        """They are the set's own code, so like the reference they need no sandbox."""
        submissions = [
            mistaken(self._problem, mistake, tuple(map(_ungated, cases)), self._flags)
            for mistake, cases in wanted.items()
        ]
        with progress_line("comparing with known mistakes", logged=False) as progress:
            return (
                judge_all(submissions, self._jobs, progress=progress) if wanted else []
            )


def _ungated(case: Case) -> Case:
    return case._replace(setup=case.setup._replace(gate=False))


def _impatient(problem: Problem, cases: Sequence[Case]) -> Problem:
    """Return the problem with limits that end a loop or a flood early."""
    seconds, _, output = problem.limits
    if isinstance(problem.comparison, Exact):
        longest = max(len(case.read_answer()) for case in cases)
        output = min(output, _SPARE_OUTPUT_MIB + 2 * longest / MIB)
    limits = problem.limits._replace(
        cpu_seconds=seconds * _TIME_SHARE, output_mib=output
    )
    return problem._replace(limits=limits)


def _code_checksums(problem: Problem) -> Iterator[int]:
    """Yield what can change every mistake's results: our code, and a checker's."""
    code = [
        p for p in PACKAGE.rglob("*.py") if "tests" not in p.relative_to(PACKAGE).parts
    ]
    if isinstance(problem.comparison, Checker):
        code += (
            p for p in problem.folder.rglob("*") if p.suffix not in (".md", ".pyc")
        )
    return (crc32(path.read_bytes()) for path in sorted(code) if path.is_file())
