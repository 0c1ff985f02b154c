"""Make a problem of a folder of cases that follows no layout of ours."""

import os
import re
from pathlib import Path

from ..base.errors import JudgeError
from ..base.files import MIB
from ..base.litter import visible_entries, visible_files
from .keys import DEFAULT_LIMITS, limits_from, problem_from
from .model import Case, Group, Problem, Setup
from .schema import Table

_ANSWERS = (".ans", ".out")  # beside an .ans, ICPC's .out is only for show
# An ICPC package tests its own validators with the files in these folders.
_NO_CASES = re.compile(r"((in)?valid_(input|answer|output)s?|bad)/")
_LEAST_OUTPUT_MIB = 64  # contests allow less, but do not count standard error


def folder_problem(top: Path, shown_as: str, keys: Table) -> Problem:
    """Return the problem that a folder of cases and problem.toml's keys make."""
    problem = problem_from(keys, shown_as)
    cases = find_cases(top, shown_as, problem.setup_in())
    longest = max(os.path.getsize(case.answer_path) for case in cases)
    output_limit = max(_LEAST_OUTPUT_MIB, 2 * longest // MIB)
    limits = limits_from(DEFAULT_LIMITS | {"output_limit": output_limit} | keys)
    return problem._replace(limits=limits, cases=cases)


def find_cases(top: Path, shown_as: str, setup: Setup) -> tuple[Case, ...]:
    """Return each NAME.in with its answer, at any depth, in name order."""
    entries = visible_entries(top)  # a zip often wraps all in one folder
    inside = Path(entries[0].name if len(entries) == 1 else ".")
    if (top / inside / "problem.yaml").is_file() and (top / inside / "data").is_dir():
        top, shown_as = top / inside / "data", os.path.join(shown_as, inside / "data")
    cases = []
    for name, files in sorted(_files_by_name(top).items()):
        answer = next((files[end] for end in _ANSWERS if end in files), None)
        if ".in" in files and (answer or setup.is_dialogue):
            for path in filter(None, (files[".in"], answer)):
                if not os.path.isfile(path):  # reading a pipe could take for ever
                    file = os.path.relpath(path, top)
                    raise JudgeError(f"{shown_as}: {file} is not a plain file")
            group = Group.SAMPLE if "sample" in name else Group.SECRET
            cases.append(Case(name, group, files[".in"], answer or os.devnull, setup))
        elif ".in" in files or ".ans" in files:  # a lone .out may be a.out
            lacks = f"{name}.ans or {name}.out" if ".in" in files else f"{name}.in"
            raise JudgeError(f"{shown_as}: the case {name} lacks {lacks}")
    if not cases:
        raise JudgeError(f"{shown_as}: holds no NAME.in beside NAME.ans or NAME.out")
    return tuple(cases)


def _files_by_name(top: Path) -> dict[str, dict[str, str]]:
    """Map each NAME to its files, by their ending."""
    is_package = (top / "sample").is_dir() or (top / "secret").is_dir()
    found: dict[str, dict[str, str]] = {}
    for name, entry in visible_files(top):
        if not (is_package and _NO_CASES.match(name)):
            # Notepad adds .txt to whatever it saves.
            stem, ending = os.path.splitext(name.removesuffix(".txt"))
            found.setdefault(stem, {})[ending.lower()] = entry.path
    return found
