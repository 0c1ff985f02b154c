"""What a download says of itself, whichever format it has."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..base.verdict import Verdict
from ..problem.model import Case
from ..problem.schema import Table


class Labelled(NamedTuple):
    """One of a package's own submissions."""

    name: str
    path: Path  # a file or a folder
    verdicts: frozenset[Verdict]  # any of these will do; empty if it has no label
    entry_point: str = ""


class Package(NamedTuple):
    format: str  # empty for a plain folder of cases
    cases: tuple[Case, ...]
    limits: Table  # those that it states, under the keys of problem.toml
    include: Path | None = None
    submissions: tuple[Labelled, ...] = ()
    # Turns the slowest accepted submission's seconds into a time limit.
    time_rule: Callable[[float], float] | None = None
    takes_bytes_as_they_are: bool = False  # its grader does not mend line ends
