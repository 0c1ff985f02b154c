"""The checker or interactor, as one flat folder with the scripts build and run."""

import os
import shlex
import subprocess
import venv
from pathlib import Path

from ..base.errors import JudgeError, error_in
from ..base.files import scratch_folder
from ..base.litter import visible_entries
from ..base.text import excerpt, indent
from ..checking import host
from ..compiling.helper import Sources, sources_of
from ..problem.journal import write_together
from ..problem.languages import language_of
from ..problem.model import Case, Checker, Interactor, Problem
from . import Part, legal_name
from .validator import with_imports

_FOLDER = "output_validators/validate"
_HEADERS = (".h", ".hh", ".hpp")
_COMPILERS = {"c": "gcc -std=gnu17 -x c", "cpp": "g++ -std=gnu++20 -x c++"}
_HOST, _BINARY = "judge-host.py", "judge-binary"
_NOTHING_TO_BUILD = b"#!/bin/sh\n# There is nothing to build.\n"
_RUN = '#!/bin/sh\nhere=$(dirname "$0")\nexec {program} "$1" "$2" "$3"{arguments}\n'
_RUN_TESTLIB = """\
#!/bin/sh
# testlib reads the output from a file, and has exit statuses of its own.
here=$(dirname "$0")
cat > "$3/output" || exit 1
{program} "$1" "$3/output" "$2"{arguments} 2> "$3/judgemessage.txt"
status=$?
rm "$3/output"
case $status in
    0) exit 42 ;;
    1 | 2) exit 43 ;;
    *) exit 1 ;;
esac
"""
_TRIAL_SECONDS = 300


def output_validator_part(problem: Problem, case: Case) -> Part:
    if not isinstance(checker := problem.comparison, Checker):
        return Part({})
    if checker.testlib and isinstance(checker, Interactor):
        raise error_in(
            checker.path, "a package needs an interactor in ICPC's convention"
        )
    sources = sources_of(checker.path)
    path = sources.path
    files = {member.name: _content(member) for member in _members(path)}
    if not sources.has_scripts:
        files |= _scripts(checker, sources)
    elif checker.testlib or checker.args:
        cause = "its own build or run cannot be given testlib or checker_args"
        raise error_in(path, cause)
    files.setdefault("build", _NOTHING_TO_BUILD)  # problemtools goes by this file
    _require_standalone(path, files, case)
    return Part({f"{_FOLDER}/{name}": content for name, content in files.items()})


def _members(path: Path) -> list[Path]:
    if path.is_dir():
        return sorted(map(Path, visible_entries(path)))
    if (language := language_of(path)) and language.is_interpreted:
        return with_imports(path)
    beside = _members(path.parent)
    return [path, *(file for file in beside if file.suffix in _HEADERS)]


def _content(path: Path) -> bytes:
    if path.is_dir():
        raise error_in(path, "DOMjudge flattens subfolders; move its files up")
    if path.name != legal_name(path.name, (_HOST, _BINARY)):
        raise error_in(path, "rename it, with only a-z, A-Z, 0-9, '_', '.' and '-'")
    return path.read_bytes()


def _scripts(checker: Checker, sources: Sources) -> dict[str, bytes]:
    """Write build and run. Every name is legal by now, so none needs quoting."""
    path, language = sources.path, sources.language
    if language is None:
        raise error_in(path, "a package needs its source, in C, C++ or Python")
    files = {}
    if checker.function:
        role, function = checker.role, checker.function
        files[_HOST] = Path(host.__file__).read_bytes()
        program = f'python3 -I -B "$here/{_HOST}" {role} "$here/{path.name}" {function}'
    elif language.is_interpreted:
        program = f'python3 -B "$here/{sources.main_file().name}"'
    else:
        names = " ".join(source.name for source in sources.files)
        flags = "-O2 -w -idirafter ."  # as in #include <testlib.h>
        command = f"{_COMPILERS[language.name]} {flags} {names} -o {_BINARY} -lm"
        files["build"] = f"#!/bin/sh\nexec {command}\n".encode()
        program = f'"$here/{_BINARY}"'
    # They are not validator_flags, which DOMjudge keeps from an interactor.
    arguments = "".join(" " + shlex.quote(word) for word in checker.args)
    run = _RUN_TESTLIB if checker.testlib else _RUN
    return files | {"run": run.format(program=program, arguments=arguments).encode()}


def _require_standalone(path: Path, files: dict[str, bytes], case: Case) -> None:
    """Try the copy as a grader will: far from the set, with a bare Python."""
    with scratch_folder() as folder:
        copies = {folder / "copy" / name: files[name] for name in files}
        given = {folder / "in": case.read_input(), folder / "ans": case.read_answer()}
        write_together(copies | given)
        for copy in copies:
            copy.chmod(0o755)
        venv.create(folder / "python", symlinks=True)
        trial = "(cd copy && ./build) >&2 && mkdir said && copy/run in ans said/ < ans"
        try:
            done = subprocess.run(
                ["sh", "-c", trial],
                cwd=folder,
                env={"PATH": f"{folder}/python/bin:{os.getenv('PATH', os.defpath)}"},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_TRIAL_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise JudgeError(f"{path.name} hangs when it stands alone") from None
    if done.returncode not in (host.ACCEPTING, host.REJECTING):
        complaint = indent(excerpt(done.stderr, lines=6, width=200, tail=True))
        raise error_in(
            path,
            "may use only the standard library and the headers or modules beside it; "
            f"on its own it ends with status {done.returncode}:\n{complaint}",
        )
