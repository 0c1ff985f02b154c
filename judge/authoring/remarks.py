"""What a check of the audit says."""

from enum import StrEnum
from typing import NamedTuple


class Status(StrEnum):
    OK = "ok"
    FAILED = "FAILED"
    UNCHECKED = "not checked"  # never to be read as a pass


class Remark(NamedTuple):
    status: Status
    text: str
    details: tuple[str, ...] = ()


def verdict_on(text: str, faults: list[str]) -> Remark:
    return Remark(Status.FAILED if faults else Status.OK, text, tuple(faults))
