"""Limit the time of a problem's Python, which runs inside the judge."""

import contextlib
import signal
import threading
import time
from collections.abc import Iterator

from ..base.console import progress_line

_TICK_SECONDS = 0.5


class OutOfTime(BaseException):
    """The time is up. No Exception, or a careless `except` would swallow it."""


@contextlib.contextmanager
def time_limit(seconds: float, label: str) -> Iterator[None]:
    """Show the seconds pass, and raise OutOfTime after the last."""
    if threading.current_thread() is not threading.main_thread():
        yield  # Python gives signals to the main thread alone
        return
    started = time.monotonic()

    def tick(*_: object) -> None:
        elapsed = time.monotonic() - started
        if elapsed >= seconds:
            raise OutOfTime
        progress(int(elapsed), round(seconds))

    with progress_line(f"{label}, seconds") as progress:
        before = signal.signal(signal.SIGALRM, tick)
        signal.setitimer(signal.ITIMER_REAL, min(seconds, _TICK_SECONDS), _TICK_SECONDS)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, before)
