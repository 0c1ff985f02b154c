"""Make valid inputs for judge stress."""

from collections.abc import Callable

from .validator import LARGEST


def generate(choose: Callable[[int, int], int], size: int) -> bytes:
    """Take all chance from choose(low, high); size runs from 1 to 100."""
    largest = min(10**size, LARGEST)
    return b"%d %d\n" % (choose(0, largest), choose(0, largest))
