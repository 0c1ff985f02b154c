"""The problem's name, its limits, and how its output is compared."""

import math
import uuid

from ..problem.model import Checker, Comparison, Interactor, Problem, Tokens
from ..problem.schema import toml_string
from . import Part

_NAMESPACE = uuid.UUID("5d0c1a4e-7b39-4c52-9f06-e2a8b1d47c63")  # any fixed one will do


def title_of(problem: Problem) -> str:
    return " ".join(problem.title.split()) or problem.id


def metadata_part(problem: Problem) -> Part:
    title = title_of(problem)
    seconds, *sizes = problem.limits
    memory, output = map(math.ceil, sizes)
    lines = [
        "problem_format_version: legacy",
        f"name: {toml_string(title)}",  # YAML has all of TOML's escapes
        f"uuid: {uuid.uuid5(_NAMESPACE, ascii((problem.id, title)))}",
        *_validation(problem.comparison),
        "limits:",
        f"  memory: {memory}",
        f"  output: {output}",
    ]
    # This version of problem.yaml has no time limit; each tool has its own file.
    files = {
        "problem.yaml": "\n".join(lines) + "\n",
        "domjudge-problem.ini": f"timelimit = {seconds:g}\n",
        ".timelimit": f"{seconds:g}\n",
    }
    notes = []
    if [memory, output] != sizes:
        notes.append(f"limits are whole MiB: memory {memory}, output {output}")
    if problem.points:
        notes.append("left out [points]: a submission passes or fails as a whole")
    return Part({path: text.encode() for path, text in files.items()}, tuple(notes))


def _validation(way: Comparison) -> list[str]:
    if isinstance(way, Checker):
        kind = " interactive" if isinstance(way, Interactor) else ""
        return [f"validation: custom{kind}"]
    flags = ["case_sensitive", "space_change_sensitive"]
    if isinstance(way, Tokens):
        flags = [] if way.ignore_case else ["case_sensitive"]
        if way.tolerance is not None:
            flags.append(f"float_tolerance {way.tolerance!r}")
    listed = [f"validator_flags: {' '.join(flags)}"] if flags else []
    return ["validation: default", *listed]
