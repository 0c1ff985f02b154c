"""Run a compiler under limits, through a cache that knows every file that it read."""

import contextlib
import json
import os
import re
import shutil
import signal
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..base.cache import cache_path, is_intact, store_program
from ..base.errors import JudgeError, NoVerdictError
from ..base.files import MIB, no_room, remove_tree, require_room, write_whole
from ..base.text import decode, escape_lines, excerpt
from ..problem.languages import PROGRAM
from ..process.request import Confinement, Limit, Outcome, Request
from ..process.toolchain import Compiler
from ..process.workspace import Workspace
from . import surroundings
from .messages import errors_first, machines_fault

COMPILE_SECONDS = 15
LIST_HEADERS = ("-MD", "-MF", "-")  # on standard output, as a rule for make
_LEAST_MEMORY_MIB, _LEAST_FILES_MIB = 1024, 256
_WARNING_BYTES = 64 * 1024
_DATE_PRECISION_NS = 2 * 10**9  # of the coarsest file system
_NO_ROOM = re.compile(
    rb"No space left|[Qq]uota exceeded|File ?size limit|File too large|Bus error"
)


class Job(NamedTuple):
    """One call of a compiler, in a fresh folder. It must write the file PROGRAM."""

    compiler: Compiler
    flags: tuple[str, ...]
    operands: tuple[str, ...]
    files: Mapping[str, bytes]
    places: tuple[str, ...] = ()  # outside files and folders that the flags name
    data_mib: float = 0  # how much initialised data the program may have
    seconds: float = 0  # 0: COMPILE_SECONDS


class Compiled(NamedTuple):
    binary: str  # in the cache; empty after an error
    messages: str  # the error, or else the warnings
    said: bytes = b""  # after an error, all of the compiler's words


def cached(workspace: Workspace, job: Job) -> Compiled | None:
    """Return the job's result, if no file that went into it has changed since."""
    binary = _entry(workspace, job)
    with contextlib.suppress(OSError, ValueError):  # not there yet, or cut off
        warnings, states = json.loads(binary.with_suffix(".json").read_bytes())
        if all(_state(path) == state for path, state in states.items()) and is_intact(
            binary
        ):
            return Compiled(str(binary), warnings)
    return None


def compile_job(
    workspace: Workspace, job: Job, shortcut: Job | None = None
) -> Compiled:
    """Carry out a job, or `shortcut`, a quicker way to the same program."""
    if done := cached(workspace, job):
        return done
    binary, started = _entry(workspace, job), time.time_ns()
    with _carried_out(workspace, shortcut or job) as (outcome, folder):
        if error := _compile_error(outcome, folder / PROGRAM):
            return Compiled("", error, outcome.errors)
        record = binary.with_suffix(".json")
        record.unlink(missing_ok=True)
        store_program(folder / PROGRAM, binary)
        listing = folder / "-"  # as tcc takes that name
        headers = _headers(
            listing.read_bytes() if listing.is_file() else outcome.output
        )
    others = surroundings.could_matter(_places(job), headers)
    states = {path: _state(path) for path in (*headers, *others)}
    warnings = escape_lines(decode(outcome.errors[:_WARNING_BYTES]))
    # A date may hide a second edit, and the assembler does not say what it reads.
    is_settled = all(s[0] < started - _DATE_PRECISION_NS for s in states.values() if s)
    if is_settled and not any(b".incbin" in text for text in job.files.values()):
        write_whole(record, json.dumps([warnings, states]).encode())
    return Compiled(str(binary), warnings)


def _entry(workspace: Workspace, job: Job) -> Path:
    files, paths = sorted(job.files.items()), surroundings.search_paths()
    return cache_path(
        job.compiler, job.flags, job.operands, files, paths, workspace.is_sandboxed
    )


def _places(job: Job) -> list[str]:
    searched = surroundings.search_paths().values()
    return [*job.places, *(folder for folders in searched for folder in folders)]


def _state(path: str) -> list[int] | None:
    """Return what changes with a file. Unlike its date, no program can set ctime."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return [status.st_ctime_ns, status.st_size, status.st_ino]


def _headers(rules: bytes) -> list[str]:
    """List the files outside the job's folder that rules for make name."""
    words = re.findall(r"(?:\\[ #]|\S)+", os.fsdecode(rules))
    paths = (re.sub(r"\\([ #])|\$(\$)", r"\1\2", word) for word in words)
    # The job's folder lies in a scratch folder, which "../.." may lead out of.
    beside = os.path.join(os.path.realpath(tempfile.gettempdir()), "scratch", "job")
    outside = (path for path in paths if path.startswith(("/", "..")))
    return sorted(
        {p if p[0] == "/" else os.path.normpath(f"{beside}/{p}") for p in outside}
    )


@contextlib.contextmanager
def _carried_out(workspace: Workspace, job: Job) -> Iterator[tuple[Outcome, Path]]:
    folder = workspace.new_folder(job.files)
    try:
        request = building_request(
            (*job.compiler.command, *job.flags, *job.operands),
            folder,
            job.seconds or COMPILE_SECONDS,
            job.data_mib,
        )
        workspace.launcher.send(request, [*job.compiler.prefixes, *_places(job)])
        outcome = workspace.launcher.receive()
        _require_room(outcome, folder, request.folder_bytes)
        yield outcome, Path(folder)
    finally:
        remove_tree(folder)


def building_request(
    command: Sequence[str], folder: str, seconds: float, data_mib: float
) -> Request:
    searched = surroundings.as_settings(surroundings.search_paths())
    return Request(
        argv=tuple(command),
        environment=(*surroundings.passed_on(), *searched, "LC_ALL=C", "TMPDIR=."),
        folder=folder,
        cpu_ms=round(seconds * 1000),
        wall_ms=round(2 * seconds * 1000),
        memory_kib=round(max(_LEAST_MEMORY_MIB, 2 * data_mib) * 1024),
        output_bytes=64 * MIB,
        # Data stands in an object file, and again in the program.
        folder_bytes=round((_LEAST_FILES_MIB + 2 * data_mib) * MIB),
        keep_bytes=16 * MIB,
        whole_errors=True,  # the only error may follow thousands of warnings
        confinement=Confinement.BUILDING,
    )


def _require_room(outcome: Outcome, folder: str, room: int) -> None:
    """Raise if the compiler failed for lack of room.

    Its words prove nothing, since #error can say them, so we try the disk
    ourselves. A compiler that complains has deleted its files. One that does
    not, as tcc, has left the disk full.
    """
    complains = outcome.status and _NO_ROOM.search(outcome.errors)
    was_cut_off = complains or outcome.signal in (signal.SIGXFSZ, signal.SIGBUS)
    require_room(folder, _LEAST_FILES_MIB * MIB if was_cut_off else 1)
    if was_cut_off and shutil.disk_usage(folder).free < room:
        raise no_room("less than a compiler may need")


def _compile_error(outcome: Outcome, program: Path) -> str:
    if outcome.limit is Limit.LAUNCHER:
        raise JudgeError("the launcher was killed while compiling")
    has_failed = outcome.status or outcome.signal or not program.is_file()
    if outcome.limit is Limit.NONE and not has_failed:
        return ""
    messages = excerpt(errors_first(outcome.errors), lines=20, width=200)
    if outcome.limit is not Limit.NONE:
        causes = {Limit.CPU: "time", Limit.WALL: "time", Limit.MEMORY: "memory"}
        cause = causes.get(outcome.limit, "room")
        stopped = f"the compiler was stopped: it needed too much {cause}"
        doubt = ", or the machine may be busy" if outcome.may_be_busy else ""
        return f"{stopped}{doubt}\n{messages}".strip()
    fault = machines_fault(outcome.errors, outcome.signal == signal.SIGKILL)
    if fault and not outcome.memory_refused:
        raise NoVerdictError(fault)
    return messages or "the compiler failed without a message"
