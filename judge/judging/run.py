"""Run a binary on one input, in a fresh folder, under the limits."""

import os
import signal
import struct
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..base.files import MIB
from ..checking.outputs import bytes_to_keep
from ..compiling.solution import Build
from ..problem.model import (
    INPUT_FILE,
    Case,
    Exact,
    InputMode,
    Interactor,
    Limits,
    Setup,
)
from ..problem.profiles import Profile
from ..process.request import Outcome, Request
from ..process.workspace import Workspace

if TYPE_CHECKING:
    from ..checking.programs import Interaction

ENVIRONMENT = ("PATH=/usr/bin:/bin", "LC_ALL=C.UTF-8", "HOME=.", "TMPDIR=.")
_FILE_OVERHEAD = 512  # what the launcher charges for a file, however empty


class Program(NamedTuple):
    """A built submission, with the profile and the limits that it runs under."""

    build: Build
    profile: Profile
    limits: Limits  # the problem's

    def limits_on(self, setup: Setup) -> Limits:
        """Return one run's limits, with the case's time and the profile's leeway."""
        seconds = setup.time_limit or self.limits.cpu_seconds
        return self.limits._replace(cpu_seconds=seconds).scaled(self.profile.leeway)


class Trial(NamedTuple):
    """An input, how to feed it, and the answer if there is one yet."""

    input: bytes
    answer: bytes | None
    setup: Setup
    keeps_all: bool = False  # of the output and of standard error

    @property
    def files(self) -> dict[str, bytes]:
        """What the program finds in its folder. An interactor keeps its input."""
        name = self.setup.io.input or INPUT_FILE
        given = {} if self.setup.is_dialogue else {name: self.input}
        return dict(self.setup.files) | given


def as_graded(setup: Setup, profile: Profile) -> Setup:
    return setup._replace(input=InputMode.STDIN) if profile.feeds_stdin else setup


def trial_of(case: Case, profile: Profile) -> Trial:
    # A grader has only valid cases.
    setup = as_graded(case.setup, profile) if case.is_valid_input else case.setup
    return Trial(case.read_input(), case.read_answer(), setup)


def run(workspace: Workspace, program: Program, trial: Trial) -> Outcome:
    return PendingRun(workspace, program, trial).finish()


class PendingRun:
    """A queued run. The runs of one workspace must be finished in their order."""

    def __init__(self, workspace: Workspace, program: Program, trial: Trial) -> None:
        self.program, self.trial = program, trial
        self._workspace = workspace
        self._interaction: Interaction | None = None
        files = trial.files | dict(program.build.files)
        self._folder = workspace.new_folder(files)
        own_bytes = sum(len(content) + _FILE_OVERHEAD for content in files.values())
        request = _request(program, trial, self._folder, own_bytes)
        if isinstance(way := trial.setup.comparison, Interactor):
            from ..checking import programs  # most runs are short, and do without

            answer = trial.answer or b""
            self._interaction = programs.Interaction(
                workspace, way, trial.input, answer
            )
            request = self._interaction.join(request)
        workspace.launcher.send(request, program.build.needs)

    def finish(self) -> Outcome:
        outcome = self._workspace.launcher.receive()
        if name := self.trial.setup.io.output:
            outcome = _with_written_file(
                outcome, Path(self._folder, name), self.program.limits
            )
        self._workspace.remove_folder(self._folder, INPUT_FILE)
        if self._interaction:
            outcome = self._interaction.finish(outcome)
        binary = self.program.build.binary
        if outcome.signal == signal.SIGSEGV and binary and _too_big_to_load(binary):
            return outcome._replace(memory_refused=True)
        return outcome


def _with_written_file(outcome: Outcome, path: Path, limits: Limits) -> Outcome:
    """Take a file as the output. Not a link, which could lead to the answer."""
    if path.is_symlink() or not path.is_file() or not os.access(path, os.R_OK):
        return outcome._replace(lacks_output_file=True)
    with path.open("rb") as file:
        return outcome._replace(output=file.read(int(limits.output_mib * MIB)))


def _request(program: Program, trial: Trial, folder: str, own_bytes: int) -> Request:
    setup, limits = trial.setup, program.limits_on(trial.setup)
    as_file = setup.input is InputMode.FILE
    on_stdin = not (as_file or setup.io.input)
    output_bytes = keep_bytes = int(limits.output_mib * MIB)
    is_exact = isinstance(setup.comparison, Exact)
    if is_exact and trial.answer is not None and not trial.keeps_all:
        keep_bytes = bytes_to_keep(trial.answer)
    terminal = ("TERM=xterm",) if setup.terminal else ()
    return Request(
        argv=(*program.build.command, *setup.args, *([INPUT_FILE] if as_file else [])),
        environment=(
            *program.build.environment,
            *ENVIRONMENT,
            *program.profile.environment,
            *terminal,
        ),
        folder=folder,
        cpu_ms=round(limits.cpu_seconds * 1000),
        wall_ms=round(limits.wall_seconds * 1000),
        memory_kib=round(limits.memory_mib * 1024),
        output_bytes=output_bytes,
        folder_bytes=output_bytes + own_bytes,
        keep_bytes=keep_bytes,
        input_path=f"{folder}/{INPUT_FILE}" if on_stdin else os.devnull,
        prompt=setup.prompt if setup.terminal else "",
        piece_size=setup.piece_size,
        whole_errors=trial.keeps_all,
    )


def _too_big_to_load(binary: str) -> bool:
    """Tell a program whose static arrays exceed the machine: it dies before main()."""
    machine_bytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    with Path(binary).open("rb") as file:
        header = file.read(4096)
    if not header.startswith(b"\x7fELF\x02\x01"):  # 64-bit, little-endian; see elf(5)
        return False
    start, entry_size, entries = struct.unpack_from("<Q14xHH", header, 32)
    offsets = range(start, min(start + entries * entry_size, 4000), entry_size)
    segment_sizes = (struct.unpack_from("<Q", header, at + 40)[0] for at in offsets)
    return any(size > machine_bytes for size in segment_sizes)
