"""Take submissions through the stages, on several cores at once."""

import contextlib
import math
import os
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..base.console import Progress
from ..base.errors import CancelledError, NoVerdictError
from ..base.verdict import Verdict
from ..compiling.solution import Build
from ..process.sandbox import Sandbox
from ..process.workspace import Workspace, open_workspace
from .results import CaseResult, RunResult, case_result
from .run import PendingRun, Program, run, trial_of
from .spoilt import cleaned, refuse_broken_checker, refuse_spoilt_case
from .submission import Submission
from .verdicts import compare

_COMPILE = -1


def core_count() -> int:
    """Count the cores that we may use, which a container can restrict."""
    cores = os.cpu_count() or 1
    if hasattr(os, "sched_getaffinity"):
        cores = len(os.sched_getaffinity(0))
    with contextlib.suppress(OSError, ValueError):  # no file, or no quota in it
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, math.ceil(quota / period))
    return cores


def judge_all(
    submissions: Sequence[Submission],
    jobs: int | None = None,
    stop: bool = False,
    sandbox: Sandbox | None = None,
    progress: Progress | None = None,
    keep_going: bool = False,
) -> list[RunResult]:
    """Judge each submission; with `stop`, only up to its first failing case.

    With `keep_going`, a NoVerdictError ends only the submission that met it.
    """
    with judging(submissions, jobs, stop, sandbox, keep_going) as board:
        while board.is_busy(0.1):
            if progress:
                progress(board.done, board.total, board.news())
    return [entry.result() for entry in board.entries]


@contextlib.contextmanager
def judging(
    submissions: Sequence[Submission],
    jobs: int | None = None,
    stop: bool = False,
    sandbox: Sandbox | None = None,
    keep_going: bool = False,
) -> Iterator["Board"]:
    """Judge in the background. On leaving, whatever still runs is stopped."""
    # More runs than cores would wait for one, and that must not become TLE.
    workers = min(jobs or core_count(), core_count())
    board = Board(submissions, stop, workers, keep_going)
    threads = [
        threading.Thread(target=_work, args=(board, sandbox)) for _ in range(workers)
    ]
    try:
        for thread in threads:
            thread.start()
        yield board
    finally:
        board.cancel()
        for thread in threads:
            if thread.ident is not None:
                thread.join()


class _Entry:
    """The results of one submission so far."""

    def __init__(self, submission: Submission) -> None:
        self.submission = submission
        self.program = Program(Build(), submission.profile, submission.problem.limits)
        self.results: dict[int, CaseResult] = {}
        self.last_wanted = len(submission.cases) - 1
        self.fault: NoVerdictError | None = None
        self.gates: set[int] = set()  # the cases that the others still wait for
        self._smallest_of_kind: dict[str, int] = {}

    def record(self, index: int, result: CaseResult, stop: bool) -> None:
        self.results[index] = result
        if result.passed:
            return
        if stop:
            self.last_wanted = min(self.last_wanted, index)
        elif not result.case.is_sample:  # feedback explains those
            self._keep_one_detail(index, result.finding.signature)

    def _keep_one_detail(self, index: int, kind: str) -> None:
        """Drop the evidence of all but a kind's smallest case, to save memory."""
        rival = self._smallest_of_kind.setdefault(kind, index)
        if rival != index:
            self._smallest_of_kind[kind], larger = sorted(
                (index, rival), key=lambda i: (self.results[i].size, i)
            )
            result = self.results[larger]
            finding = result.finding._replace(detail="")
            self.results[larger] = result._replace(
                finding=finding, beginning=b"", output=b"", errors=b""
            )

    def result(self) -> RunResult:
        wanted = sorted(index for index in self.results if index <= self.last_wanted)
        cases = tuple(self.results[index] for index in wanted)
        return RunResult(self.submission, self.program.build, cases, self.fault)


def _source_size(entry: _Entry) -> int:
    path = entry.submission.solution.path
    return os.path.getsize(path) if os.path.exists(path) else 0


class _Task(NamedTuple):
    entry: _Entry
    number: int  # of a case, or _COMPILE


class Board:
    """The tasks that are left. Workers share it, so it is under a lock."""

    def __init__(
        self,
        submissions: Sequence[Submission],
        stop: bool,
        workers: int,
        keep_going: bool,
    ) -> None:
        self.entries = [_Entry(submission) for submission in submissions]
        self.total = sum(len(submission.cases) for submission in submissions)
        self.done = 0
        self.error: BaseException | None = None
        self.cancelled = threading.Event()
        self.all_left = threading.Event()
        self._stop = stop
        self._keep_going = keep_going
        self._workers = workers
        # The longest source first, or one core would be left to compile it at the end.
        longest = sorted(self.entries, key=_source_size)[-1:]
        ordered = dict.fromkeys([*longest, *self.entries])
        self._tasks = deque(_Task(entry, _COMPILE) for entry in ordered)
        self._unopened = len(self.entries)  # these may still bring more tasks
        self._changed = threading.Condition()

    def is_busy(self, seconds: float) -> bool:
        """Wait at most so long for the end, and raise what stopped a worker."""
        has_ended = self.all_left.wait(seconds)
        if self.error:
            raise self.error
        return not has_ended

    def news(self) -> str:
        """Give a lone file's verdict, once no case that is left can change it."""
        results = self.entries[0].results if len(self.entries) == 1 else {}
        number = 0
        while (result := results.get(number)) and result.passed:
            number += 1
        return f"; the verdict is {result.finding.verdict}" if result else ""

    def wait_for(self, submission: int, case: int) -> CaseResult | None:
        """Wait for one result, both by their numbers. None if that case is not run."""
        entry = self.entries[submission]
        while case not in entry.results and self.is_busy(0.02):
            pass
        return entry.results.get(case)

    def take(self) -> _Task | None:
        """Wait for a task; None means that there will be no more."""
        with self._changed:
            while not self.cancelled.is_set():
                if self._next_wanted():
                    return self._tasks.popleft()
                if not self._unopened:
                    break
                self._changed.wait()
            return None

    def take_ahead(self) -> _Task | None:
        """Take a case to queue behind a running one, if no core goes without."""
        with self._changed:
            task = self._next_wanted()
            if task and task.number != _COMPILE and len(self._tasks) > self._workers:
                return self._tasks.popleft()
            return None

    def _next_wanted(self) -> _Task | None:
        while self._tasks and self._tasks[0].number > self._tasks[0].entry.last_wanted:
            self._tasks.popleft()
            self.done += 1
        return self._tasks[0] if self._tasks else None

    def compiled(self, entry: _Entry, build: Build) -> None:
        entry.program = entry.program._replace(build=build)
        gates = [n for n, case in enumerate(entry.submission.cases) if case.setup.gate]
        with self._changed:
            if gates and not build.error:
                entry.gates = set(gates)
                self._queue(entry, gates)
            else:
                self._open(entry, goes_on=not build.error)

    def judged(self, task: _Task, result: CaseResult) -> None:
        entry = task.entry
        with self._changed:
            entry.record(task.number, result, self._stop)
            self.done += 1
            if task.number in entry.gates:
                entry.gates.remove(task.number)
                if not (entry.gates and result.passed):
                    self._open(entry, goes_on=result.passed)

    def abandon(self, task: _Task, error: NoVerdictError) -> None:
        entry, is_unbuilt = task.entry, task.number == _COMPILE
        where = (
            entry.submission.solution
            if is_unbuilt
            else entry.submission.cases[task.number]
        )
        error = type(error)(f"{where.name}: {error}")
        if not self._keep_going:
            raise error
        with self._changed:
            entry.fault = entry.fault or error
            entry.last_wanted = -1
            if entry.gates or is_unbuilt:
                self._open(entry, goes_on=False)

    def _open(self, entry: _Entry, goes_on: bool) -> None:
        """Queue the cases behind the gates, or count them as done."""
        rest = [n for n, c in enumerate(entry.submission.cases) if not c.setup.gate]
        entry.gates = set()
        self._unopened -= 1
        self.done += 0 if goes_on else len(rest)
        self._queue(entry, rest if goes_on else [])

    def _queue(self, entry: _Entry, numbers: list[int]) -> None:
        self._tasks.extendleft(_Task(entry, n) for n in reversed(numbers))
        self._changed.notify_all()

    def cancel(self, error: BaseException | None = None) -> None:
        with self._changed:
            self.error = self.error or error
            self.cancelled.set()
            self._changed.notify_all()

    def leave(self) -> None:
        with self._changed:
            self._workers -= 1
            if not self._workers:
                self.all_left.set()


def _work(board: Board, sandbox: Sandbox | None) -> None:
    try:
        with open_workspace(sandbox, board.cancelled) as workspace:
            while task := board.take():
                if task.number == _COMPILE:
                    _compile(board, workspace, task)
                else:
                    _run_cases(board, workspace, task)
    except CancelledError:
        pass
    except BaseException as error:  # judge_all() raises it in the main thread
        board.cancel(error)
    finally:
        board.leave()


def _compile(board: Board, workspace: Workspace, task: _Task) -> None:
    try:
        board.compiled(task.entry, task.entry.submission.build(workspace))
    except NoVerdictError as error:
        board.abandon(task, error)


def _run_cases(board: Board, workspace: Workspace, first: _Task) -> None:
    """Keep one run queued ahead, so that the launcher never waits for Python."""

    def start(task: _Task) -> tuple[_Task, PendingRun]:
        submission = task.entry.submission
        trial = trial_of(submission.cases[task.number], submission.profile)
        return task, PendingRun(workspace, task.entry.program, trial)

    started = deque([start(first)])
    while started:
        if ahead := board.take_ahead():
            started.append(start(ahead))
        task, pending = started.popleft()
        try:
            board.judged(task, _finish(task, pending, workspace))
        except NoVerdictError as error:
            board.abandon(task, error)


def _finish(task: _Task, pending: PendingRun, workspace: Workspace) -> CaseResult:
    trial, outcome = pending.trial, pending.finish()
    case = task.entry.submission.cases[task.number]
    program, cancelled = pending.program, workspace.launcher.cancelled
    finding = compare(program, trial, outcome, cancelled)
    if finding.verdict is not Verdict.AC:
        problem = task.entry.submission.problem
        refuse_spoilt_case(problem, case, trial, outcome, finding)
        if clean := cleaned(problem, case, trial, outcome.output):
            with open_workspace(workspace.sandbox, cancelled) as idle:
                trial, outcome = clean, run(idle, program, clean)
            finding = compare(program, trial, outcome, cancelled)
        refuse_broken_checker(task.entry.submission, trial, outcome, finding)
    return case_result(case, trial, outcome, finding)
