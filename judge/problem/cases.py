"""Find the cases of a problem: NAME.in, NAME.ans and the optional NAME.toml."""

import os
from pathlib import Path
from typing import Any

from ..base.errors import error_in
from ..base.litter import visible_files
from . import schema
from .model import (
    INPUT_FILE,
    Case,
    Group,
    InputMode,
    Interactor,
    Problem,
    Setup,
    require_modest_size,
)

INPUT_MODE = schema.one_of(InputMode)
TIME_LIMIT = schema.number(0.001, 3600)
MAX_ARGUMENT_BYTES = 8192  # so that a whole request fits the launcher's pipe

_ROLES = {"in": "input", "ans": "answer", "out": "answer", "toml": "setup"}
_SETUP_KEYS = {
    "args": schema.list_of(schema.TEXT),
    "input": INPUT_MODE,
    "status": schema.integer(0, 255),
    "stderr": schema.TEXT,
    "piece_size": schema.integer(1, 4096),
    "terminal": schema.FLAG,
    "prompt": schema.Values(
        "a text of 1 to 200 characters",
        lambda value: schema.TEXT.accepts(value) and 0 < len(value) <= 200,
    ),
    "files": schema.TABLE,
    "time_limit": TIME_LIMIT,
    "hint": schema.TEXT,
    "gate": schema.FLAG,
    "optional": schema.FLAG,
}


def _role(file_name: str) -> str | None:
    _, dot, suffix = file_name.rpartition(".")
    return _ROLES.get(suffix.lower()) if dot else None


def load_cases(problem: Problem) -> tuple[Case, ...]:
    """Return the cases under testdata/ID, in name order."""
    setups = {group: problem.setup_in(group) for group in groups_in(problem)}
    if not problem.testdata.is_dir():
        return ()
    return tuple(
        _make_case(problem, name, paths, setups)
        for name, paths in sorted(_files_by_case(problem).items())
    )


def groups_in(problem: Problem) -> list[Group]:
    has_interactor = isinstance(problem.comparison, Interactor)
    return [g for g in Group if has_interactor or g is not Group.INTERACTIVE]


def _files_by_case(problem: Problem) -> dict[str, dict[str, str]]:
    """Map each case's name to its files, by their role."""
    found: dict[str, dict[str, str]] = {}
    groups = tuple(f"{group}/" for group in groups_in(problem))
    for name, entry in visible_files(problem.testdata):
        role = _role(entry.name)
        if role is None or not name.startswith(groups):
            _refuse_stray_case(entry)
            continue
        if not entry.is_file():
            raise error_in(entry.path, "is not a plain file")
        require_modest_size(entry.path, entry.stat().st_size)
        paths = found.setdefault(name.rpartition(".")[0], {})
        if role in paths:
            other = os.path.basename(paths[role])
            raise error_in(entry.path, f"{other} is this case's {role} too")
        paths[role] = entry.path
    # A subfolder may hold just the TOML files that cases refer to.
    folders = {os.path.dirname(n) for n in found if found[n].keys() != {"setup"}}
    folders.update(Group)
    return {name: found[name] for name in found if os.path.dirname(name) in folders}


def _refuse_stray_case(entry: os.DirEntry[str]) -> None:
    """Raise for a file that looks like a case, since it would silently never run."""
    if _role(entry.name) in ("input", "answer"):
        groups = "sample/, secret/ or robustness/"
        raise error_in(entry.path, f"a case must lie under {groups}")
    if entry.name.endswith(".txt") and _role(entry.name.removesuffix(".txt")):
        raise error_in(entry.path, "remove '.txt' from the name")


def _make_case(
    problem: Problem, name: str, paths: dict[str, str], setups: dict[Group, Setup]
) -> Case:
    group, stem = Group(name.partition("/")[0]), os.path.basename(name)
    setup = setups[group]
    if "input" not in paths:
        raise error_in(min(paths.values()), f"has no input; add {stem}.in")
    if "answer" not in paths and not setup.is_dialogue:
        raise error_in(paths["input"], f"has no answer; add {stem}.ans")
    case = Case(name, group, paths["input"], paths.get("answer", os.devnull), setup)
    if "setup" in paths:
        setup, borrowed = with_keys(setup, problem.root, Path(paths["setup"]))
        return case._replace(setup=setup, borrowed_paths=borrowed)
    return case


def with_keys(
    setup: Setup, root: Path, path: Path, text: str | None = None
) -> tuple[Setup, tuple[Path, ...]]:
    """Apply the keys of a NAME.toml. Also return the files that they borrow."""
    table = schema.check_table(path, schema.read_toml(path, text), _SETUP_KEYS)
    if setup.is_dialogue and any(map(table.get, ("terminal", "piece_size", "input"))):
        cause = "a dialogue cannot have the keys terminal, piece_size and input"
        raise error_in(path, cause)
    if not arguments_fit(table.get("args", ())):
        raise error_in(path, f"args may hold at most {MAX_ARGUMENT_BYTES} bytes")
    table["input"] = InputMode(table.get("input", setup.input))
    files = {
        name: _file_source(root, path, name, source)
        for name, source in table.get("files", {}).items()
    }
    table["files"] = tuple(
        (name, file.read_bytes() if isinstance(file, Path) else file)
        for name, file in files.items()
    )
    borrowed = tuple(file for file in files.values() if isinstance(file, Path))
    return setup._replace(**table), borrowed


def arguments_fit(args: tuple[str, ...]) -> bool:
    return sum(len(os.fsencode(arg)) + 1 for arg in args) <= MAX_ARGUMENT_BYTES


def _file_source(root: Path, path: Path, name: str, source: Any) -> bytes | Path:
    where = f"files: '{name}' "
    if name in ("", ".", "..", INPUT_FILE) or "/" in name or "\0" in name:
        raise error_in(path, f"{where}must be a plain file name, not {INPUT_FILE}")
    match source:
        case str():
            return source.encode()
        case {"hex": str(digits)} if len(source) == 1:
            try:
                return bytes.fromhex(digits)
            except ValueError:
                raise error_in(path, f"{where}needs pairs of hex digits") from None
        case {"path": str(relative)} if len(source) == 1 and "\0" not in relative:
            target = Path(os.path.normpath(path.parent / relative))
            if not (target.is_relative_to(root) and target.is_file()):
                raise error_in(path, f"{where}must name a file inside the set")
            require_modest_size(target, target.stat().st_size)
            return target
    raise error_in(path, where + 'must be a text, { hex = "" } or { path = "" }')
