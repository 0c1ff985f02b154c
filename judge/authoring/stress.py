"""Search generated inputs for one that fails a program, and make it small."""

import functools
import itertools
import random
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from typing import NamedTuple

from ..base.errors import UnavailableError, error_in
from ..base.verdict import Verdict
from ..checking.finding import Finding
from ..compiling.solution import compile_solution
from ..judging.oracle import Oracle
from ..judging.run import PendingRun, Program, Trial, as_graded, run
from ..judging.submission import Submission
from ..judging.verdicts import compare
from ..problem.examples import Example, random_example
from ..problem.profiles import with_sanitizers
from ..process.workspace import Workspace, open_workspace
from .shrink import shrink

SMALL_SIZES = range(1, 11)
LARGE_SIZES = (25, 100, 50, 100)
SMALL_BETWEEN_LARGE = 400
SANITIZED_FIRST = 30  # inputs; after those, the large ones and every so many
SANITIZED_EVERY = 13
RUNS_AHEAD = 8  # so that generating and running never wait for each other
INPUTS_VALIDATED = 100  # to vet the generator; after those, only failing ones
SHRINK_SECONDS = 6
HANG_SHARE = 0.05  # of the time limit; a hang is as plain after a short wait
START_SECONDS, SCRIPT_START_SECONDS = 0.04, 0.2
FRESH_STARTS = 5
TRIES_FOR_A_FRESH_START = 300


class Attempt(NamedTuple):
    example: Example
    finding: Finding


def _sizes() -> Iterator[int]:
    """Yield mostly small sizes: they are quick, and their failures easy to read."""
    small = itertools.cycle(SMALL_SIZES)
    for large in itertools.cycle(LARGE_SIZES):
        yield from itertools.islice(small, SMALL_BETWEEN_LARGE)
        yield large


def _hurried(program: Program, verdict: Verdict) -> Program:
    """Return a quicker way to the verdict, which shrinking needs hundreds of times."""
    if verdict is not Verdict.TLE:  # to look up a report's source lines is slow
        options = tuple(f"{s}:symbolize=0" for s in program.profile.environment)
        return program._replace(profile=program.profile._replace(environment=options))
    limit = program.limits.cpu_seconds
    to_start = SCRIPT_START_SECONDS if program.build.script else START_SECONDS
    short = min(limit, max(limit * HANG_SHARE, to_start))
    return program._replace(limits=program.limits._replace(cpu_seconds=short))


def sanitized_program(workspace: Workspace, submission: Submission) -> Program | None:
    problem, solution, _, profile, _ = submission
    # Golfed code lives on what the standard leaves undefined.
    is_unsuited = profile.golfs or "sanitize" not in solution.profiles
    if is_unsuited or profile.sanitizes or solution.language.is_interpreted:
        return None
    profile = with_sanitizers(profile)
    try:
        build = compile_solution(workspace, problem, solution, profile)
    except UnavailableError:
        return None
    return None if build.error else Program(build, profile, problem.limits)


class Search:
    """A search for a failing input. The same seed gives the same inputs.

    Undefined behaviour seldom shows on a small input, so a share of the inputs
    also goes to `sanitized`, a slower build of the same program.
    """

    def __init__(
        self,
        workspace: Workspace,
        program: Program,
        oracle: Oracle,
        seed: int,
        sanitized: Program | None = None,
    ) -> None:
        self._sanitized = sanitized
        self._workspace = workspace
        self._program = program
        self._oracle = oracle
        self._generate = oracle.hooks.generate
        self._chance = random.Random(seed)

    def attempts(self) -> Generator[Attempt, None, None]:
        """Try inputs without end. Closing this drops the runs that are queued."""
        started: deque[tuple[Example, PendingRun]] = deque()
        with open_workspace() as workspace:
            for count, size in enumerate(_sizes()):
                example = random_example(self._generate, size, self._chance)
                if count < INPUTS_VALIDATED:
                    self._validate(example.data)
                trial = self.trial(example.data)
                for program in self._programs(count, size):
                    started.append((example, PendingRun(workspace, program, trial)))
                while len(started) > RUNS_AHEAD:
                    example, pending = started.popleft()
                    finding = compare(pending.program, pending.trial, pending.finish())
                    if pending.program is self._program or finding.source_line:
                        yield Attempt(example, finding)

    def _programs(self, count: int, size: int) -> Iterator[Program]:
        yield self._program
        is_due = count < SANITIZED_FIRST or count % SANITIZED_EVERY == 0
        if self._sanitized and (is_due or size not in SMALL_SIZES):
            yield self._sanitized

    def minimise(self, failure: Attempt, seconds: float = SHRINK_SECONDS) -> Attempt:
        """Shrink within one verdict, lest one fault turn into another."""
        data = failure.example.data
        self._validate(data)
        if (setup := self._oracle.setup_of(data)).is_dialogue:
            self._oracle.output("a generated input", data, setup)  # the set may err
        program, verdict = self._program, failure.finding.verdict
        if self._sanitized and verdict is not Verdict.TLE:
            # A sanitizer's report lasts down to inputs that would pass by luck.
            report = self._finding(self._sanitized, data)
            if report.source_line:
                program, verdict = self._sanitized, report.verdict
        hurried = _hurried(program, verdict)
        deadline = time.monotonic() + seconds

        @functools.lru_cache(maxsize=1000)
        def fails(data: bytes) -> bool:
            return self._finding(hurried, data).verdict is verdict

        starts = itertools.chain([failure.example], self._fresh_starts(fails, deadline))
        ends = [shrink(start, self._generate, fails, deadline) for start in starts]
        best = min(ends, key=lambda example: example.complexity)
        confirmed = self._finding(program, best.data)
        return Attempt(best, confirmed) if confirmed.verdict is verdict else failure

    def _fresh_starts(
        self, fails: Callable[[bytes], bool], deadline: float
    ) -> Iterator[Example]:
        """Yield other failing inputs, which may shrink further than the first."""
        for _ in range(FRESH_STARTS):
            sizes = itertools.cycle(SMALL_SIZES)
            for size in itertools.islice(sizes, TRIES_FOR_A_FRESH_START):
                if time.monotonic() > deadline:
                    return
                example = random_example(self._generate, size, self._chance)
                if fails(example.data):
                    yield example
                    break

    def _validate(self, data: bytes) -> None:
        if fault := self._oracle.hooks.input_fault(data):
            generator = self._oracle.hooks.path("generator")
            raise error_in(generator, f"made an invalid input: {fault}")

    def trial(self, data: bytes) -> Trial:
        hooks, setup = self._oracle.hooks, self._oracle.setup_of(data)
        if hooks.solves(data):
            answer = hooks.solve(data)
        elif setup.is_dialogue:
            answer = b""
        else:
            answer = self._oracle.output("a generated input", data, setup)
        return Trial(data, answer, as_graded(setup, self._program.profile))

    def _finding(self, program: Program, data: bytes) -> Finding:
        self._validate(data)
        trial = self.trial(data)
        return compare(program, trial, run(self._workspace, program, trial))
