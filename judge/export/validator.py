"""The input validator: the problem's own Python, as a program that stands alone."""

import ast
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..base.errors import error_in
from ..base.files import scratch_folder
from ..base.text import decode
from ..problem.hooks import Hooks
from ..problem.journal import write_together
from ..problem.model import Case, Problem
from . import Part, text_validator, validator_main

_FOLDER = "input_validators/validate"
# With these two scripts a grader uses its python3, not its PyPy, which may be older.
_SCRIPTS = {
    "build": b"#!/bin/sh\n# Python needs no building.\n",
    "run": b'#!/bin/sh\nexec python3 -B "$(dirname "$0")/main.py"\n',
}
_NO_VALIDATOR = "there is no validator.py: the package checks only that inputs are text"


def validator_part(problem: Problem, cases: Sequence[Case]) -> Part:
    hooks = Hooks(problem.folder)
    is_own = hooks.has("validator")
    fault_of = hooks.input_fault if is_own else _text_fault
    for case in cases:
        if fault := fault_of(case.read_input()):
            raise error_in(case.input_path, f"invalid input: {fault}")
    files = {
        **_SCRIPTS,
        "main.py": Path(validator_main.__file__).read_bytes(),
        "problem/__init__.py": b"",
        "problem/validator.py": Path(text_validator.__file__).read_bytes(),
    }
    if is_own:
        modules = with_imports(problem.folder / "validator.py")
        files |= {f"problem/{path.name}": path.read_bytes() for path in modules}
        _require_standalone(problem, files, cases[0])
    packed = {f"{_FOLDER}/{path}": content for path, content in files.items()}
    return Part(packed, () if is_own else (_NO_VALIDATOR,))


def _text_fault(data: bytes) -> str:
    try:
        text_validator.validate(data)
    except ValueError as error:
        return str(error)
    return ""


def with_imports(path: Path) -> list[Path]:
    """Return a module and what it imports from beside it, however indirectly."""
    modules = [path]
    for module in modules:  # which grows meanwhile
        for name in _imports(module):
            if (other := path.parent / f"{name}.py").is_file() and other not in modules:
                modules.append(other)
    return modules


def _imports(path: Path) -> Iterator[str]:
    try:
        tree = ast.parse(path.read_bytes())
    except (SyntaxError, ValueError) as error:
        raise error_in(path, f"not valid Python: {error}") from None
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
        elif isinstance(node, ast.ImportFrom | ast.Import):
            yield from (alias.name for alias in node.names)


def _require_standalone(problem: Problem, files: dict[str, bytes], case: Case) -> None:
    """Try the copy as a grader will: far from the set, with a bare Python."""
    with scratch_folder() as folder:
        write_together({folder / path: files[path] for path in files})
        done = subprocess.run(
            [sys.executable, "-E", "-S", "main.py"],
            cwd=folder,
            input=case.read_input(),
            capture_output=True,
        )
    if done.returncode != validator_main.VALID:
        complaint = decode(done.stderr).rstrip().rpartition("\n")[2]
        raise error_in(
            problem.folder / "validator.py",
            "may use only the standard library and, by 'from . import NAME', "
            f"the modules beside it; on its own it fails: {complaint}",
        )
