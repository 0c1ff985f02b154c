"""An input is for the interactor: n, and then the number that it thinks of."""

import re

LARGEST = 1000


def validate(data: bytes) -> None:
    if not re.fullmatch(rb"[1-9]\d{0,9} (0|[1-9]\d{0,9})\n", data):
        raise ValueError("line 1: expected two whole numbers, a space apart, alone")
    n, secret = map(int, data.split())
    if not secret < n <= LARGEST:
        raise ValueError(f"line 1: n must be above {secret} and at most {LARGEST}")
