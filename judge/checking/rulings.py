"""Read how a checker or an interactor ended, in ICPC's convention or testlib's."""

import re
from pathlib import Path
from typing import NamedTuple

from ..base.errors import CheckerError
from ..base.text import display_path, excerpt, indent
from ..problem.model import Checker
from . import host

_TESTLIB_OK, _TESTLIB_POINTS = 0, 7
_TESTLIB_REJECTING = (1, 2, 4, 8)  # wrong, bad format, text after the end, too short
_NUMBER = rb" *+([-+]?\d++\.?\d*+(?:e[-+]?\d+)?)"
# Python ends with status 1 after a traceback, which testlib takes for "wrong".
_TRACEBACK = re.compile(
    rb'(?m)^(Traceback \(most recent call last\):|  File ".*", line \d+)$'
)


class Ruling(NamedTuple):
    reason: str = ""  # why it rejects; empty if it accepts or gives points
    points: float | None = None
    remark: str = ""  # that comes with the points
    has_scale: bool = True  # full points are 1 or 100, unless the answer says otherwise

    def against(self, jury: "Ruling | None") -> str:
        """Say why it falls short. Full points are those that the answer earns."""
        if self.points is None:
            return self.reason
        if jury is None or jury.reason:  # an answer need not be a valid output
            if not self.has_scale:
                return ""
            full: float | None = 1 if self.points <= 1 else 100
        else:
            full = jury.points
        if full is not None and self.points >= full:
            return ""
        most = "less than full" if full is None else f"of {full:g}"
        return f"{self.points:g} points, {most}: {self.remark}".removesuffix(": ")


def accepting_statuses(checker: Checker) -> tuple[int, ...]:
    return (_TESTLIB_OK, _TESTLIB_POINTS) if checker.testlib else (host.ACCEPTING,)


def ruling_of(checker: Checker, folder: str, status: int, errors: bytes) -> Ruling:
    """Return the ruling, or raise if there is none. A negative status is a signal."""

    def feedback(name: str) -> bytes:
        path = Path(folder, "feedback", name)
        return path.read_bytes().strip() if path.is_file() else b""

    words = (
        feedback("judgemessage.txt") or feedback("teammessage.txt") or errors.strip()
    )
    reason = excerpt(words.replace(b"\r\n", b"\n"), lines=40, width=300)
    if checker.testlib and (ruling := _testlibs(checker, status, errors, reason)):
        return ruling
    if not checker.testlib and status == host.ACCEPTING:
        if (Path(folder) / "feedback" / "nextpass.in").exists():
            raise fault(checker, "asks for another pass, which is not supported", b"")
        share = re.match(_NUMBER, feedback("score_multiplier.txt"))
        if share and float(share[1]) < 1:
            return Ruling(
                f"{float(share[1]):g} of the full points: {reason}".removesuffix(": ")
            )
        score = re.match(_NUMBER, feedback("score.txt"))
        return (
            Ruling("", float(score[1]), reason, has_scale=False) if score else Ruling()
        )
    if not checker.testlib and status == host.REJECTING:
        return Ruling(reason or f"the {checker.role} rejects it")
    raise fault(checker, _wrong_ending(checker, status), errors or words)


def _testlibs(
    checker: Checker, status: int, errors: bytes, reason: str
) -> Ruling | None:
    if status == 1 and _TRACEBACK.search(errors):
        raise fault(checker, "crashed", errors)
    points = re.search(rb"(?m)^(?:points)?" + _NUMBER + rb"(.*)", errors)
    if status == _TESTLIB_POINTS and points:
        return Ruling(points=float(points[1]), remark=excerpt(points[2].strip()))
    if status in _TESTLIB_REJECTING or errors.startswith(b"partially correct"):
        return Ruling(reason or f"the {checker.role} rejects it")
    return Ruling() if status == _TESTLIB_OK else None


def _wrong_ending(checker: Checker, status: int) -> str:
    if status < 0:
        return f"was killed by signal {-status}"
    if checker.function:
        return "crashed"
    if checker.testlib:
        return f"ended with status {status}, not 0, 1 or 2"
    wanted = f"{host.ACCEPTING} or {host.REJECTING}"
    return f"ended with status {status}, not {wanted} (is it written for testlib?)"


def fault(checker: Checker, cause: str, errors: bytes) -> CheckerError:
    errors = errors.replace(b"Traceback (most recent call last):\n", b"")
    said = indent(excerpt(errors, lines=6, width=200, tail=True))
    text = (
        f"{checker.shown_as or display_path(checker.path)}: the {checker.role} {cause}"
    )
    return CheckerError(f"{text}:\n{said}" if errors else text)
