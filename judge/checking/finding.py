"""What was found out about one run."""

from enum import StrEnum, auto
from typing import NamedTuple

from ..base.verdict import Verdict


class Kind(StrEnum):
    """What went wrong, more finely than the verdict says."""

    NONE = auto()
    OUTPUT = auto()
    WHITESPACE = auto()  # the output is right but for that
    REJECTED = auto()  # by a checker or an interactor
    COMPLAINT = auto()  # bad input did not get its status or its error text
    STATUS = auto()
    STRAY_STATUS = auto()  # after the right output
    SIGNAL = auto()
    SANITIZER = auto()
    CPU = auto()
    WALL = auto()
    MEMORY = auto()
    FLOOD = auto()
    FILES = auto()
    PROCESSES = auto()
    LAUNCHER = auto()


class Finding(NamedTuple):
    verdict: Verdict
    kind: Kind = Kind.NONE
    message: str = ""  # one line
    detail: str = ""
    source_line: int = 0  # where a sanitizer found the fault
    signal: int = 0

    @property
    def signature(self) -> str:
        """The same for failures that are alike, of which a report shows one."""
        return f"{self.kind}/{self.signal}/{self.source_line}"


ACCEPTED = Finding(Verdict.AC)


def rejection(reason: str) -> Finding | None:
    """Return the finding that a checker's words come to, if it gave any."""
    message, _, detail = reason.partition("\n")
    return Finding(Verdict.WA, Kind.REJECTED, message, detail) if reason else None
