"""Find this machine's compilers, and build the launcher."""

import functools
import os
import shlex
import shutil
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..base.cache import cache_path, is_intact, store_program
from ..base.errors import JudgeError
from ..base.files import MIB, require_room, scratch_folder
from ..base.text import excerpt
from ..problem.languages import C, Language

NO_COMPILER = (
    "no C compiler found; install one: 'sudo apt install build-essential' "
    "on Debian or Ubuntu, 'xcode-select --install' on a Mac"
)
PORTABLE_NOTICE = (
    "note: using plain POSIX only. Memory is checked only after a run, "
    "children's time may be missed, a child that leaves its process group is "
    "not stopped, and the stack may be smaller than the memory limit."
)
_build_lock = threading.Lock()


class Compiler(NamedTuple):
    command: tuple[str, ...]  # begins with an absolute path
    identity: str  # changes whenever the compiler does

    @property
    def prefixes(self) -> tuple[str, ...]:
        """PREFIX for PREFIX/bin/cc, which keeps its headers and helpers there."""
        return prefixes_of(self.command[0])


@functools.cache
def prefixes_of(tool: str) -> tuple[str, ...]:
    prefixes = {path.parent.parent for path in (Path(tool), Path(tool).resolve())}
    return tuple(sorted(str(prefix) for prefix in prefixes if prefix != Path("/")))


def default_tool(language: Language = C) -> str:
    """Return the compiler that the user chose, or else the first one installed."""
    return os.environ.get(language.variable, "").strip() or _system_tool(language)


def _system_tool(language: Language) -> str:
    return next(filter(shutil.which, language.tools), language.tools[0])


@functools.cache
def find_compiler(name: str) -> Compiler | None:
    """Look up a command such as 'gcc -m32'; None if it is not installed."""
    try:
        program, *options = [name] if shutil.which(name) else shlex.split(name)
    except ValueError as error:
        raise JudgeError(f"CC={name}: {error}") from None
    found = shutil.which(program)
    if found is None:
        return None
    path = Path(found).absolute()
    command = (str(path), *options)
    # The file alone is not enough: it may be a wrapper, as on a Mac.
    version = subprocess.run(
        [*command, "--version"], stdin=subprocess.DEVNULL, capture_output=True
    ).stdout
    status = path.stat()
    return Compiler(command, repr((version, status.st_size, status.st_mtime_ns)))


def require_compiler() -> Compiler:
    """Return the default compiler, once it has proved to work."""
    compiler = find_compiler(default_tool())
    if compiler is None:
        raise JudgeError(f"{default_tool()}: {NO_COMPILER}")
    launcher_binary()
    return compiler


def is_portable() -> bool:
    """Tell whether the launcher must do without Linux's help."""
    forced = os.environ.get("JUDGE_PORTABLE", "") not in ("", "0")
    has_proc = Path(f"/proc/self/task/{os.getpid()}/children").exists()
    return forced or sys.platform != "linux" or not has_proc


@functools.cache
def can_confine() -> bool:
    """Tell whether the system can keep a run from changing the user's files."""
    return subprocess.run([launcher_binary(), "--confine"]).returncode == 0


def confined(command: Sequence[str]) -> tuple[str, ...]:
    """Return the words that confine a command to the folder that it starts in."""
    return (str(launcher_binary()), "--confine", *command)


def launcher_binary() -> Path:
    with _build_lock:
        return _build_launcher(is_portable())


@functools.cache
def _build_launcher(portable: bool) -> Path:
    # The system's compiler comes first: $CC may build for another machine.
    compiler = find_compiler(_system_tool(C)) or find_compiler(default_tool())
    if compiler is None:
        raise JudgeError(NO_COMPILER)
    files = sorted(Path(__file__).with_name("launcher").glob("*.[ch]"))
    flags = ["-std=gnu11", "-O0", *(["-DPORTABLE"] if portable else [])]
    binary = cache_path(compiler, flags, [path.read_bytes() for path in files])
    if not is_intact(binary):
        _compile_launcher([*compiler.command, *flags], files, binary)
    return binary


def _compile_launcher(command: list[str], files: list[Path], binary: Path) -> None:
    """Compile it as one unit and unoptimised, since a first verdict waits for it."""
    with scratch_folder() as folder:
        lines = (f'#include "{path}"\n' for path in files if path.suffix == ".c")
        (folder / "launcher.c").write_bytes(os.fsencode("".join(lines)))
        done = subprocess.run(
            [*command, "launcher.c", "-o", "launcher"],
            cwd=folder,
            env=os.environ | {"TMPDIR": str(folder)},
            capture_output=True,
        )
        if done.returncode != 0:
            require_room(folder, MIB)
            cause = excerpt(done.stderr, lines=1, width=200).split("\n")[0]
            raise JudgeError(f"{command[0]} does not work ({cause}): {NO_COMPILER}")
        store_program(folder / "launcher", binary)
