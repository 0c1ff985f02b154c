"""What the launcher is asked to run, and what it says of the run."""

import os
from enum import IntEnum, StrEnum
from typing import NamedTuple


class Confinement(IntEnum):
    """What a run may change, where the system lets us say."""

    FREE = 0  # the user's own tools
    CONFINED = 1  # only files in its folder and the temporary ones
    BUILDING = 2  # the same, but it may set a file's mode, as a linker must


class Request(NamedTuple):
    """What to run. The launcher reads the fields in this order."""

    argv: tuple[str, ...]
    environment: tuple[str, ...]
    folder: str
    cpu_ms: int
    wall_ms: int
    memory_kib: int
    output_bytes: int
    folder_bytes: int
    keep_bytes: int  # how much of the output we want to see
    input_path: str = os.devnull
    prompt: str = ""  # not empty: run on a terminal
    piece_size: int = 0
    merge_errors: bool = False  # standard error joins the output
    whole_errors: bool = False  # keep all of standard error, not only its end
    confinement: Confinement = Confinement.CONFINED
    peer_cpu_ms: int = 0
    # Not empty: the program holds a dialogue with a peer. These descriptors are
    # the peer's input, its output, a pipe on which "+" excuses a wait and all
    # else stops the run, and if possible the peer's /proc/PID/schedstat. Keep them
    # open until the outcome has come.
    peer: tuple[int, ...] = ()

    def encode(self) -> bytes:
        argv, environment, *plain, peer = self
        fields = (len(argv), *argv, len(environment), *environment, *plain, len(peer))
        texts = (str(int(f) if isinstance(f, int) else f) for f in fields)
        return os.fsencode("\0".join(texts) + "\0")


class Limit(StrEnum):
    """Why a run was cut short, as the launcher spells it."""

    NONE = "none"
    CPU = "cpu"
    WALL = "wall"
    MEMORY = "memory"
    OUTPUT = "output"
    FOLDER = "folder"  # the files that it wrote
    PROCESSES = "processes"
    LAUNCHER = "launcher"  # it killed the launcher
    STOPPED = "stopped"  # in a dialogue, on request
    PEER = "peer"  # the peer used up its CPU time


class Talk(NamedTuple):
    """How a dialogue went."""

    transcript: bytes = b""  # its end: "> " marks the program's lines, "< " the peer's
    is_cut: bool = False  # the transcript lacks its start, or a long line's end
    peer_ended_first: bool = False  # before the program ended or broke a limit
    # The launcher cannot see these, so Dialogue.finish() adds them.
    peer_status: int = 0  # negative: the signal that killed it
    peer_hung: bool = False
    peer_errors: bytes = b""  # the end of its standard error
    rejection: str = ""  # what an interactor's status and words come to


class Outcome(NamedTuple):
    """What a run did."""

    limit: Limit = Limit.NONE
    status: int = 0
    signal: int = 0
    memory_refused: bool = False  # it asked for more than the machine has
    cpu_us: int = 0
    wall_us: int = 0
    memory_kib: int = 0
    output: bytes = b""  # the first keep_bytes of it; in a dialogue, the unsent rest
    errors: bytes = b""  # the end of standard error
    may_be_busy: bool = False  # Limit.WALL, where a wait for a core looks like sleep
    talk: Talk | None = None
    lacks_output_file: bool = False  # the task names one, and it wrote none
    lacked_room: bool = False  # it made files, with less room than its limit allows
