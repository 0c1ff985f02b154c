"""Decide whether an output is right, since several may be."""

import re


def check(data: bytes, output: bytes, answer: bytes) -> None:
    """Raise ValueError to reject. The output can be any bytes at all.

    `answer` is the case's .ans file, for a task that asks for the best of something.
    """
    low, high = sorted(map(int, data.split()))
    if not re.fullmatch(rb"-?\d{1,18}", output.strip()):
        raise ValueError("expected one whole number")
    if not low <= int(output) <= high:
        raise ValueError(f"{int(output)} is not between {low} and {high}")
