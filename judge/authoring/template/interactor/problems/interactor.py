"""Hold the dialogue with a submission, which never sees the case's input."""

import re
from typing import Any

MOST_GUESSES = 10


def interact(data: bytes, program: Any) -> None:
    """Return to accept, and raise ValueError to reject."""
    n, secret = map(int, data.split())
    program.send(str(n))
    for _ in range(MOST_GUESSES):
        line = program.receive().strip()
        if not re.fullmatch(r"-?[0-9]{1,9}", line):
            raise ValueError("expected a line with one whole number")
        if int(line) == secret:
            program.send("=")
            return
        program.send("<" if secret < int(line) else ">")
    raise ValueError(f"{MOST_GUESSES} guesses did not find {secret}")
