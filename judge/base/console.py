"""Write to a terminal: colour, tables and the progress line."""

import contextlib
import os
import sys
import time
from collections.abc import Collection, Iterator, Sequence
from typing import Protocol, TextIO

from .verdict import Verdict

_GREEN, _RED, _PLAIN = "\x1b[32m", "\x1b[1;31m", "\x1b[0m"
_QUIET_SECONDS = 0.5  # a shorter run needs no progress line
_LOG_SECONDS = 10  # between the progress lines that go to a file


def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def paint(word: str) -> str:
    """Colour a verdict, on a terminal only. Any other text stays as it is."""
    wanted = _is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")
    verdict = word.strip()
    if not wanted or verdict not in Verdict.__members__:
        return word
    return (_GREEN if verdict == Verdict.AC else _RED) + word + _PLAIN


def table(rows: Sequence[Sequence[str]], right_aligned: Collection[int] = ()) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]

    def cell(column: int, text: str) -> str:
        align = str.rjust if column in right_aligned else str.ljust
        return paint(align(text, widths[column]))

    lines = ("  ".join(cell(*item) for item in enumerate(row)) for row in rows)
    return "\n".join(line.rstrip() for line in lines)


class Progress(Protocol):
    def __call__(self, done: int, total: int, news: str = "", /) -> None: ...


@contextlib.contextmanager
def progress_line(label: str, logged: bool = True) -> Iterator[Progress]:
    """Yield a function that shows how much is done, on standard error.

    Without `logged`, a pipe gets nothing, so it gets the same text on every run.
    """
    in_place = _is_terminal(sys.stderr)
    due = time.monotonic() + (_QUIET_SECONDS if in_place else _LOG_SECONDS)
    shown = ""

    def show(done: int, total: int, news: str = "") -> None:
        nonlocal due, shown
        if time.monotonic() < due or not (in_place or logged):
            return
        shown = f"{label}: {done} of {total}{news}"
        print(shown, end="\r" if in_place else "\n", file=sys.stderr, flush=True)
        due = time.monotonic() + (0.1 if in_place else _LOG_SECONDS)

    try:
        yield show
    finally:
        if shown and in_place:
            print(" " * len(shown), end="\r", file=sys.stderr, flush=True)
