"""Turn a submission, with the files that it needs, into a command."""

import json
import os
import re
import shutil
import site
from pathlib import Path
from typing import NamedTuple

from ..base.errors import JudgeError, UnavailableError
from ..base.files import MIB
from ..base.text import BOM
from ..problem.languages import CPP, C, Language, known_endings, language_of
from ..problem.model import Problem, Solution
from ..problem.profiles import DEFAULT, Profile, with_sanitizers
from ..process.toolchain import Compiler, default_tool, find_compiler, prefixes_of
from ..process.workspace import Workspace
from . import parts, surroundings
from .compiler import LIST_HEADERS, Compiled, Job, cached, compile_job
from .messages import missing_symbols
from .parts import MAX_SOURCE_BYTES
from .precompiled import with_precompiled_header

_ENTRY_POINTS = ("__main__.py", "main.py")  # that a problem may supply


class Build(NamedTuple):
    """A binary in the cache or a script, or else the reason why there is none."""

    binary: str = ""
    error: str = ""
    is_unread: bool = False  # the error is that no compiler could be given the file
    file_name: str = ""  # as the compiler and sanitizers call the source
    size: int = 0  # of the source, in bytes
    warnings: str = ""  # for a user's file, all that the compiler said under -Wall
    parts: tuple[Path, ...] = ()  # the user's other files that went into it
    script: tuple[str, ...] = ()  # the command, if it is not the binary
    files: tuple[tuple[str, bytes], ...] = ()  # what it must find in the run's folder
    environment: tuple[str, ...] = ()
    places: tuple[str, ...] = ()  # the files and folders that a script needs

    @property
    def command(self) -> tuple[str, ...]:
        return self.script or (self.binary,)

    @property
    def needs(self) -> tuple[str, ...]:
        """What a sandbox must let a run see."""
        return (
            (*prefixes_of(self.script[0]), *self.places)
            if self.script
            else self.command
        )


def compile_solution(
    workspace: Workspace,
    problem: Problem,
    solution: Solution,
    profile: Profile = DEFAULT,
    source: bytes | None = None,
) -> Build:
    """Compile the solution's file, or `source` in its place."""
    if solution.command:
        return _as_commanded(solution.command)
    if source is None:
        try:
            source = parts.read_source(solution.path)
        except OSError as error:
            return Build(
                error=f"cannot read the file: {error.strerror}", is_unread=True
            )
    if refusal := _refusal(solution, source):
        return Build(error=refusal, is_unread=True, size=len(source))
    build = _Builder(workspace, problem, solution, profile, source).build()
    if build.error:
        require_available(workspace, profile, solution.language)
        if language_of(solution.path) is None:
            note = f"it was compiled as C; the known endings are {known_endings()}"
            build = build._replace(error=f"{build.error}\n{note}")
    return build._replace(size=len(source))


def _refusal(solution: Solution, source: bytes) -> str:
    limit = solution.byte_limit
    if len(source) > MAX_SOURCE_BYTES:
        return f"the file is larger than {MAX_SOURCE_BYTES // MIB} MiB"
    if limit is not None and len(source) > limit:
        return f"the file has {len(source)} bytes, but its byte_limit is {limit}"
    if json.detect_encoding(source).startswith("utf-16"):
        return "the file is saved as UTF-16; save it as UTF-8"
    return ""


def _as_commanded(command: tuple[str, ...]) -> Build:
    """Let a command find, from a fresh folder, what it finds from the user's."""
    if not (tool := shutil.which(command[0])):
        raise JudgeError(f"--command: there is no program {command[0]}")
    words, places = surroundings.anchored(command[1:])
    tool = os.path.abspath(tool)
    inherited = {"CLASSPATH": os.getcwd()} | dict(os.environ)
    for key in ("HOME", "TMPDIR"):  # only the run's own folder can be written
        inherited.pop(key, None)
    return Build(
        script=(tool, *words),
        environment=tuple(f"{key}={value}" for key, value in inherited.items()),
        places=(tool, *places),
    )


class _Builder:
    """Compiles copies in a fresh folder: a grader gets nothing else either."""

    def __init__(
        self,
        workspace: Workspace,
        problem: Problem,
        solution: Solution,
        profile: Profile,
        source: bytes,
    ) -> None:
        self._workspace, self._problem = workspace, problem
        self._solution, self._profile = solution, profile
        self._language = solution.language
        self._supplied = problem.supplied(self._language)
        self._files: dict[str, bytes] = {}
        self._sources: list[str] = []
        self._parts: dict[Path, None] = {}
        self._add(solution.path, source)

    def build(self) -> Build:
        done = self._compile()
        while not done.binary and self._add_providers(missing_symbols(done.said)):
            done = self._compile()
        build = Build(done.binary, file_name=self._sources[0], parts=tuple(self._parts))
        if not done.binary:
            return build._replace(error=done.messages)
        if self._language.is_interpreted:
            return self._as_script(build)
        return build._replace(warnings=done.messages)

    def _add(self, path: Path, source: bytes) -> None:
        """Take in a source with its headers. Each further one has a subfolder."""
        folder = f"part{len(self._sources)}/" if self._sources else ""
        name = folder + parts.plain_name(path, self._language)
        if not self._solution.is_own:
            for file, text in parts.own_files(self._problem, path, source).items():
                self._files[folder + os.path.relpath(file, path.parent)] = text
                self._parts[file] = None
        self._files |= {folder + n: text for n, text in self._supplied.items()}
        while name in self._files:  # the problem's main.c must not replace it
            name = f"{folder}_{name.removeprefix(folder)}"
        self._files[name] = source.removeprefix(BOM)
        self._sources.append(name)

    def _add_providers(self, symbols: set[bytes]) -> bool:
        """Add the user's other sources that may define the symbols, if any do."""
        asked_for = b" ".join(map(parts.bare_code, self._supplied.values()))
        is_no_program = b"main" in symbols or (
            parts.has_main(asked_for) and self._lacks_what(asked_for, symbols)
        )
        if self._solution.is_own or is_no_program or not symbols:
            return False
        unused = {
            path: source
            for path, source in parts.libraries(self._solution).items()
            if path not in self._parts
        }
        chosen = parts.providers(symbols, unused, list(self._files))
        for path in sorted(chosen):
            self._parts[path] = None
            self._add(path, unused[path])
        return bool(chosen)

    def _lacks_what(self, code: bytes, symbols: set[bytes]) -> bool:
        """Tell whether the first source lacks a function that the problem calls."""
        return len(self._sources) == 1 and not symbols.isdisjoint(
            re.findall(rb"\w+", code)
        )

    def _compile(self) -> Compiled:
        job = self._job(self._profile)
        shortcut = None
        if self._language is CPP and not (
            self._sources[1:] or cached(self._workspace, job)
        ):
            # A failure is explained under the sanitizers, so that header is due too.
            jobs = (
                [job]
                if self._profile.sanitizes
                else [job, self._job(with_sanitizers(self._profile))]
            )
            source = self._files[self._sources[0]]
            shortcut = with_precompiled_header(self._workspace, jobs, source)
        return compile_job(self._workspace, job, shortcut)

    def _job(self, profile: Profile) -> Job:
        solution, language = self._solution, self._language
        flags = profile.flags
        if profile.takes_own_flags and solution.flags is not None:
            flags = solution.flags
        words = (*compiler_for(profile, language).command, *flags, *profile.extra_flags)
        if not solution.is_own and "-Werror" not in words:  # no verdict may change
            flags = ("-Wall", *flags)
        linked = (name for name in self._supplied if language_of(name) is language)
        sources = [*self._sources, *(() if language.is_interpreted else linked)]
        job = _job(profile, language, flags, sources, self._files)
        return job._replace(data_mib=self._problem.limits.memory_mib)

    def _as_script(self, build: Build) -> Build:
        language = self._language
        entry = next((n for n in _ENTRY_POINTS if n in self._supplied), build.file_name)
        paths = {}
        if self._profile.has_user_site:
            paths = surroundings.search_paths(["PYTHONPATH"])
            paths["PYTHONUSERBASE"] = [site.getuserbase()]
        places = [
            *paths.get("PYTHONPATH", ()),
            *(f"{p}/lib" for p in paths.get("PYTHONUSERBASE", ())),
        ]
        return build._replace(
            script=(
                *compiler_for(self._profile, language).command,
                *language.run_flags,
                entry,
            ),
            files=tuple(self._files.items()),
            environment=surroundings.as_settings(paths),
            places=tuple(places),
        )


def _job(
    profile: Profile,
    language: Language,
    flags: tuple[str, ...],
    sources: list[str],
    files: dict[str, bytes],
) -> Job:
    compiler = compiler_for(profile, language)
    if language.is_interpreted:
        return Job(compiler, language.check_flags, (*sources, *language.after), files)
    spelling = {
        **language.spelling,
        **dict(profile.spelling if language is CPP else ()),
    }
    ours = (*flags, *profile.extra_flags)
    ours = ours[: len(ours) - len(profile.added_flags)]
    users, places = surroundings.anchored(profile.added_flags)
    # A linker takes from a library only what the files before it lack.
    libraries = [w for w in users if w.startswith("-l") or w.endswith((".a", ".so"))]
    return Job(
        compiler,
        flags=(*(spelling.get(flag, flag) for flag in ours), *users, *LIST_HEADERS),
        operands=(*sources, *libraries, *language.after),
        files=files,
        places=tuple(places),
    )


def require_available(
    workspace: Workspace, profile: Profile, language: Language = C
) -> None:
    """Raise if even an empty program fails: that is the machine's fault."""
    name = "empty" + language.endings[0]
    job = _job(profile, language, profile.flags, [name], {name: language.empty})
    if not (done := compile_job(workspace, job)).binary:
        raise _unavailable(profile, done.messages.split("\n")[0])


def _unavailable(profile: Profile, cause: str) -> UnavailableError:
    return UnavailableError(f"profile {profile.name} is unavailable here: {cause}")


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
