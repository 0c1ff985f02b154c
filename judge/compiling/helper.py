"""Turn a checker or an interactor into a command, compiling it if need be."""

import functools
import json
import os
import shutil
import tempfile
import threading
from pathlib import Path
from typing import NamedTuple

from ..base.cache import cache_path
from ..base.errors import error_in
from ..base.files import remove_tree
from ..base.litter import visible_entries
from ..base.text import excerpt
from ..problem.languages import Language, known_endings, language_of
from ..problem.profiles import DEFAULT
from ..process.request import Limit
from ..process.workspace import open_workspace
from .compiler import LIST_HEADERS, Job, building_request, compile_job
from .messages import errors_first
from .parts import files_used
from .solution import compiler_for

_BUILD_SECONDS, _DATA_MIB = 300, 1024
_SIZES = ".sizes.json"  # of the files that a build script left
_lock = threading.Lock()


class Sources(NamedTuple):
    """What a checker or an interactor is made of."""

    path: Path  # a file, or the folder that holds its files
    files: list[Path]  # none, if it brings scripts or is built already
    language: Language | None

    @property
    def has_scripts(self) -> bool:
        return _has_scripts(self.path)

    def main_file(self) -> Path:
        mains = [file for file in self.files if file.stem in ("main", "__main__")]
        if not mains and len(self.files) > 1:
            raise error_in(self.path, "has no main.py; name the file to run")
        return (mains or self.files)[0]


def sources_of(path: Path) -> Sources:
    if _has_scripts(path):
        return Sources(path, [], None)
    files = sorted(map(Path, visible_entries(path))) if path.is_dir() else [path]
    if path.is_dir() and len(files) == 1:  # such as output_validators/NAME/
        return sources_of(files[0])
    files = [file for file in files if language_of(file)]
    language = language_of(files[0]) if files else None
    if any(language_of(file) is not language for file in files):
        raise error_in(path, "holds files in several languages; name one of them")
    return Sources(path, files, language)


def _has_scripts(path: Path) -> bool:
    return (path / "build").is_file() or (path / "run").is_file()


def helper_command(path: Path) -> tuple[str, ...]:
    """Return the words that start a program, which is built on the first call."""
    with _lock:
        return _command(path)


@functools.cache
def _command(given: Path) -> tuple[str, ...]:
    path, files, language = sources = sources_of(given)
    if sources.has_scripts:
        return (str(_built_by_script(path)),)
    if language is None:
        if path.is_file() and os.access(path, os.X_OK):
            return (str(path),)
        raise error_in(path, f"is no program; the endings are {known_endings()}")
    if language.is_interpreted:
        tool = compiler_for(DEFAULT, language).command
        return (*tool, "-B", str(sources.main_file()))
    return (_compiled(path, language, files),)


def _compiled(path: Path, language: Language, sources: list[Path]) -> str:
    """Compile copies of it and its headers, laid out as they are."""
    used: dict[Path, bytes] = {}
    for source in map(Path, map(os.path.abspath, sources)):
        used[source] = source.read_bytes()
        used |= files_used(source, used[source])
    top = os.path.commonpath([file.parent for file in used])
    names = [os.path.join(".", os.path.relpath(source, top)) for source in sources]
    flags = [language.spelling.get(flag, flag) for flag in DEFAULT.flags]
    # As in #include <testlib.h>. With -I, a program named queue would hide <queue>.
    if any(
        os.fsencode(f"<{file.name}>") in text for file in used for text in used.values()
    ):
        flags.append(f"-idirafter{os.path.dirname(names[0])}")  # which tcc lacks
    flags += ["-w", *LIST_HEADERS, "-x", language.spelling.get("c", "c")]
    job = Job(
        compiler_for(DEFAULT, language),
        tuple(flags),
        (*names, *language.after),
        {os.path.relpath(file, top): text for file, text in used.items()},
        data_mib=_DATA_MIB,
        seconds=_BUILD_SECONDS,
    )
    with open_workspace() as workspace:
        done = compile_job(workspace, job)
    if not done.binary:
        raise error_in(path, f"does not compile:\n{done.messages}")
    return done.binary


def _built_by_script(path: Path) -> Path:
    """Build a folder that brings its own scripts, build and run, as ICPC allows."""
    files = sorted(file for file in path.rglob("*") if file.is_file())
    built = cache_path([(file.relative_to(path), file.read_bytes()) for file in files])
    if built.exists() and not _is_complete(built):
        remove_tree(built)
    if not built.exists():
        with tempfile.TemporaryDirectory(dir=built.parent) as scratch:
            folder = Path(scratch, "copy")
            shutil.copytree(path, folder, copy_function=shutil.copyfile)
            for file in (folder, *folder.rglob("*")):
                file.chmod(0o755)  # a zip keeps no modes
            if (folder / "build").exists():
                _run_build_script(path, folder)
            sizes = {
                str(file.relative_to(folder)): file.stat().st_size
                for file in folder.rglob("*")
                if file.is_file()
            }
            (folder / _SIZES).write_text(json.dumps(sizes))
            if not built.exists():  # another judge may have been quicker
                folder.rename(built)
    return built / "run"


def _is_complete(built: Path) -> bool:
    try:
        sizes = json.loads((built / _SIZES).read_text())
        return all((built / name).stat().st_size >= sizes[name] for name in sizes)
    except (OSError, ValueError):
        return False


def _run_build_script(path: Path, folder: Path) -> None:
    command = ("/bin/sh", "-c", "./build")  # which also runs one without "#!"
    request = building_request(command, str(folder), _BUILD_SECONDS, _DATA_MIB)
    with open_workspace() as workspace:
        workspace.launcher.send(request)
        outcome = workspace.launcher.receive()
    if outcome.status or outcome.signal or outcome.limit is not Limit.NONE:
        words = excerpt(errors_first(outcome.errors or outcome.output), width=200)
        raise error_in(path, f"does not compile:\n{words}")
