"""Compile a source file under limits, through a cache keyed by content."""

import functools
import os
import re
import signal
from pathlib import Path
from typing import NamedTuple

from ..base.cache import cache_path, is_intact, store_program
from ..base.errors import JudgeError, UnavailableError
from ..base.files import MIB, remove_tree, require_room, write_whole
from ..base.text import BOM, UTF16_MARKS, decode, escape_lines, excerpt
from ..problem.languages import PROGRAM, C, Language, known_endings, language_of
from ..problem.model import Solution
from ..problem.profiles import DEFAULT, Profile
from ..process.request import Limit, Outcome, Request
from ..process.toolchain import Compiler, default_tool, find_compiler
from ..process.workspace import Workspace
from .messages import errors_first

COMPILE_SECONDS = 15
MAX_SOURCE_BYTES = 4 * MIB
_COMPILER_MEMORY = 1024 * MIB
_COMPILER_FILES = 256 * MIB
_WARNING_BYTES = 64 * 1024
_NO_ROOM = re.compile(
    rb"No space left|[Qq]uota exceeded|File ?size limit|File too large|Bus error"
)
# What a compiler may need to find its own parts.
_PASSED_ON = ("PATH", "HOME", "SDKROOT", "DEVELOPER_DIR", "LD_LIBRARY_PATH")
# Such a file can change while the source does not, so the cache cannot tell.
_OUTSIDE_INCLUDE = re.compile(rb'#\s*include\s*(["<](/|[^">\n]*\.\.)|[A-Za-z_])')


class Build(NamedTuple):
    """A binary in the cache, or else the reason why there is none."""

    binary: str = ""
    error: str = ""
    file_name: str = ""  # as the compiler and sanitizers call the source
    size: int = 0  # of the source, in bytes
    warnings: str = ""  # for a user's file, all that the compiler said under -Wall
    interpreter: tuple[str, ...] = ()
    script: bytes = b""  # what the interpreter must find in the run's folder

    @property
    def command(self) -> tuple[str, ...]:
        return (
            (*self.interpreter, self.file_name) if self.interpreter else (self.binary,)
        )

    @property
    def files(self) -> dict[str, bytes]:
        return {self.file_name: self.script} if self.interpreter else {}

    @property
    def needs(self) -> list[str]:
        """What a sandbox must let a run see."""
        return _prefixes(self.interpreter[0]) if self.interpreter else [self.binary]


def compile_solution(
    workspace: Workspace,
    solution: Solution,
    profile: Profile = DEFAULT,
    source: bytes | None = None,
) -> Build:
    """Compile the solution's file, or `source` in its place."""
    if source is None:
        try:
            source = _read_source(solution.path)
        except OSError as error:
            return Build(error=f"cannot read the file: {error.strerror}")
    if refusal := _refusal(solution, source):
        return Build(error=refusal, size=len(source))
    flags = profile.flags
    if profile.takes_own_flags and solution.flags is not None:
        flags = solution.flags
    language = solution.language
    if not solution.is_own:
        flags = _with_warnings(flags, profile, language)
    name = _plain_name(solution.path, language)
    build = _compile(workspace, profile, flags, name, source.removeprefix(BOM))
    if build.error:
        require_available(workspace, profile, language)
        if language_of(solution.path) is None:
            note = f"it was compiled as C; the known endings are {known_endings()}"
            build = build._replace(error=f"{build.error}\n{note}")
    return build._replace(size=len(source))


def _with_warnings(
    flags: tuple[str, ...], profile: Profile, language: Language
) -> tuple[str, ...]:
    """Ask for warnings, unless they could change the verdict."""
    words = (*compiler_for(profile, language).command, *flags, *profile.extra_flags)
    return flags if "-Werror" in words else ("-Wall", *flags)


def require_available(
    workspace: Workspace, profile: Profile, language: Language = C
) -> None:
    """Raise if even an empty program fails: that is the machine's fault."""
    name = "empty" + language.endings[0]
    if error := _compile(workspace, profile, profile.flags, name, language.empty).error:
        raise _unavailable(profile, error.split("\n")[0])


def _unavailable(profile: Profile, cause: str) -> UnavailableError:
    return UnavailableError(f"profile {profile.name} is unavailable here: {cause}")


def _read_source(path: Path) -> bytes:
    if path.exists() and not path.is_file():  # reading a pipe could take for ever
        raise OSError(0, "not a plain file")
    with path.open("rb") as file:
        return file.read(MAX_SOURCE_BYTES + 1)


def _refusal(solution: Solution, source: bytes) -> str:
    limit = solution.byte_limit
    if len(source) > MAX_SOURCE_BYTES:
        return f"the file is larger than {MAX_SOURCE_BYTES // MIB} MiB"
    if limit is not None and len(source) > limit:
        return f"the file has {len(source)} bytes, but its byte_limit is {limit}"
    if source.startswith(UTF16_MARKS):
        return "the file is saved as UTF-16; save it as UTF-8"
    return ""


def _plain_name(path: Path, language: Language) -> str:
    """Return a name that no compiler takes for an option or for another language."""
    return re.sub(r"^\W|[^\w.-]", "_", path.stem)[:50] + language.endings[0]


def compiler_for(profile: Profile, language: Language = C) -> Compiler:
    if profile.name in language.unsuited_profiles:
        raise _unavailable(profile, f"it is not for {language.title}")
    if profile.compiler and not language.is_interpreted:
        name = language.spelling.get(profile.compiler, profile.compiler)
        missing = _unavailable(profile, f"{name} is not installed")
    else:
        name = default_tool(language)
        cause = f"{language.title} needs {name}, which is not installed"
        missing = UnavailableError(f"{cause}: {language.remedy}")
    compiler = find_compiler(name)
    if compiler is None:
        raise missing
    return compiler


def _compile(
    workspace: Workspace,
    profile: Profile,
    flags: tuple[str, ...],
    name: str,
    source: bytes,
) -> Build:
    """Compile a copy, alone in a folder: a grader gets nothing else either."""
    language = language_of(name) or C
    compiler = compiler_for(profile, language)
    flags = tuple(language.spelling.get(f, f) for f in (*flags, *profile.extra_flags))
    options = (*(language.check_flags or flags), name, *language.after)
    binary = cache_path(compiler, options, source, workspace.is_sandboxed)
    messages = binary.with_suffix(".txt")
    if not is_intact(binary) or _OUTSIDE_INCLUDE.search(source):
        folder = workspace.new_folder({name: source})
        try:
            outcome = _run_compiler(workspace, compiler, options, folder)
            _require_room(outcome, folder)
            program = Path(folder, PROGRAM)
            if error := _compile_error(outcome, program):
                return Build(error=error)
            if outcome.output or messages.exists():
                write_whole(messages, outcome.output[:_WARNING_BYTES])
            store_program(program, binary)
        finally:
            remove_tree(folder)
    said = messages.read_bytes() if messages.exists() else b""
    build = Build(str(binary), file_name=name, warnings=escape_lines(decode(said)))
    if language.is_interpreted:
        interpreter = (*compiler.command, *language.run_flags)
        return build._replace(interpreter=interpreter, script=source)
    return build


def _run_compiler(
    workspace: Workspace, compiler: Compiler, options: tuple[str, ...], folder: str
) -> Outcome:
    inherited = [f"{key}={os.environ[key]}" for key in _PASSED_ON if key in os.environ]
    request = Request(
        argv=(*compiler.command, *options),
        environment=(*inherited, "LC_ALL=C", "TMPDIR=."),
        folder=folder,
        merge_errors=True,
        cpu_ms=COMPILE_SECONDS * 1000,
        wall_ms=2 * COMPILE_SECONDS * 1000,
        memory_kib=_COMPILER_MEMORY // 1024,
        output_bytes=64 * MIB,
        folder_bytes=_COMPILER_FILES,
        keep_bytes=16 * MIB,  # the only error may follow thousands of warnings
    )
    workspace.launcher.send(request, _prefixes(compiler.command[0]))
    return workspace.launcher.receive()


@functools.cache
def _prefixes(tool: str) -> list[str]:
    """Return PREFIX for PREFIX/bin/cc, which keeps its headers and helpers there."""
    prefixes = {path.parent.parent for path in (Path(tool), Path(tool).resolve())}
    return [str(prefix) for prefix in prefixes if prefix != Path("/")]


def _require_room(outcome: Outcome, folder: str) -> None:
    """Raise if the compiler failed for lack of room.

    Its words prove nothing, since #error can say them, so we try the disk
    ourselves. A compiler that complains has deleted its files. One that does
    not, as tcc, has left the disk full.
    """
    complains = outcome.status and _NO_ROOM.search(outcome.output)
    was_cut_off = complains or outcome.signal in (signal.SIGXFSZ, signal.SIGBUS)
    require_room(folder, _COMPILER_FILES if was_cut_off else 1)


def _compile_error(outcome: Outcome, program: Path) -> str:
    messages = excerpt(errors_first(outcome.output), lines=20, width=200)
    if outcome.limit is Limit.LAUNCHER:
        raise JudgeError("the launcher was killed while compiling")
    if outcome.limit is not Limit.NONE:
        causes = {Limit.CPU: "time", Limit.WALL: "time", Limit.MEMORY: "memory"}
        cause = causes.get(outcome.limit, "room")
        stopped = f"the compiler was stopped: it needed too much {cause}"
        doubt = ", or the machine may be busy" if outcome.may_be_busy else ""
        return f"{stopped}{doubt}\n{messages}".strip()
    if outcome.status or outcome.signal or not program.is_file():
        return messages or "the compiler failed without a message"
    return ""
