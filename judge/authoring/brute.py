"""Search the inputs of a user's generator for one on which two programs disagree."""

import itertools
import os
import shlex
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..base.console import progress_line
from ..base.errors import JudgeError
from ..base.text import indent
from ..base.verdict import Verdict
from ..checking.finding import Finding
from ..compiling.solution import compile_solution
from ..judging.oracle import passing_output
from ..judging.run import Program, Trial, run
from ..judging.submission import Submission
from ..judging.verdicts import compare
from ..problem.keys import DEFAULT_LIMITS
from ..problem.languages import language_of
from ..problem.model import Exact, Setup, Solution
from ..problem.profiles import DEFAULT, with_flags
from ..process.workspace import Workspace

_HELPER_SECONDS = 20  # the least time limit of the brute force and the generator
_SECONDS_FOR_SMALLER = 2  # after the first failure
_SEEDS_FOR_A_SECOND_INPUT = 50


class Failure(NamedTuple):
    seed: int
    trial: Trial
    finding: Finding


class BruteSearch:
    def __init__(
        self, workspace: Workspace, submission: Submission, brute: str, generator: str
    ) -> None:
        self.tried = 0
        self._workspace, self._submission = workspace, submission
        self._setup = submission.problem.setup_in()
        self._programs = {name: self._built(name) for name in (brute, generator)}
        self._brute, self._generator = brute, generator

    def smallest_failure(
        self, program: Program, seed: int, seconds: float
    ) -> Failure | None:
        started, best = time.monotonic(), None
        deadline = started + seconds
        with progress_line("seconds") as progress:
            for number, data in self._inputs(seed):
                is_larger = best and data and len(data) >= len(best.trial.input)
                if data is not None and not is_larger:
                    best = self._failure(program, number, data) or best
                if best:
                    deadline = min(deadline, time.monotonic() + _SECONDS_FOR_SMALLER)
                if time.monotonic() >= deadline:
                    break
                progress(int(time.monotonic() - started), round(seconds))
        return best

    def _inputs(self, first: int) -> Iterator[tuple[int, bytes | None]]:
        """Yield each seed with its input, or with None if that was seen before."""
        seen: set[int] = set()
        for seed in itertools.count(first):
            trial = Trial(b"", None, Setup(Exact(), args=(str(seed),)))
            data = self._output(self._generator, trial, seed)
            yield seed, None if hash(data) in seen else data
            seen.add(hash(data))
            if len(seen) == 1 and seed - first == _SEEDS_FOR_A_SECOND_INPUT:
                cause = (
                    "prints the same for every seed; it gets the seed as its argument"
                )
                raise JudgeError(f"{self._generator}: {cause}")

    def _failure(self, program: Program, seed: int, data: bytes) -> Failure | None:
        self.tried += 1
        answer = self._output(self._brute, Trial(data, None, self._setup), seed)
        trial = Trial(data, answer, self._setup)
        finding = compare(program, trial, run(self._workspace, program, trial))
        return None if finding.verdict is Verdict.AC else Failure(seed, trial, finding)

    def _output(self, name: str, trial: Trial, seed: int) -> bytes:
        program, when = self._programs[name], f" with seed {seed}"
        return passing_output(self._workspace, program, trial, f"{name}:", when)

    def _built(self, name: str) -> Program:
        """Build a source. Any other file that can be run is run as it is."""
        problem, profile = self._submission.problem, self._submission.profile
        solution = Solution(name, Path(name))
        if not os.path.isfile(name):
            if not shutil.which((words := shlex.split(name) or [""])[0]):
                raise JudgeError(f"{name}: no such file or command")
            solution = solution._replace(command=tuple(words))
        elif not language_of(name) and os.access(name, os.X_OK):
            solution = solution._replace(command=(os.path.abspath(name),))
        elif name.endswith(".sh"):
            solution = solution._replace(command=("sh", name))
        elif not language_of(name):
            raise JudgeError(
                f"{name}: is not C, C++ or Python; give the command that runs it"
            )
        build = compile_solution(
            self._workspace, problem, solution, with_flags(DEFAULT, profile.added_flags)
        )
        if build.error:
            raise JudgeError(f"{name}: does not compile:\n{indent(build.error)}")
        seconds = max(_HELPER_SECONDS, problem.limits.cpu_seconds)
        memory = max(DEFAULT_LIMITS["memory_limit"], problem.limits.memory_mib)
        return Program(
            build,
            DEFAULT,
            problem.limits._replace(cpu_seconds=seconds, memory_mib=memory),
        )
