"""Make valid inputs for judge stress."""

from collections.abc import Callable

from .validator import LARGEST


def generate(choose: Callable[[int, int], int], size: int) -> bytes:
    """Take all chance from choose(low, high); size runs from 1 to 100."""
    n = choose(1, LARGEST * size // 100)
    return b"%d %d\n" % (n, choose(0, n - 1))
