"""Accept exactly the inputs that the statement allows."""

import re

LARGEST = 2_000_000_000


def validate(data: bytes) -> None:
    if not re.fullmatch(rb"(0|[1-9]\d{0,9}) (0|[1-9]\d{0,9})\n", data):
        raise ValueError("line 1: expected two whole numbers, a space apart, alone")
    for number in map(int, data.split()):
        if number > LARGEST:
            raise ValueError(f"line 1: {number} is larger than {LARGEST}")
