"""Sum up a wrong output, so that two programs' failures can be compared."""

from typing import NamedTuple
from zlib import crc32

from ..checking.difference import first_difference

_LINES_SEARCHED = 200


class Symptom(NamedTuple):
    """Equal fields mean a like failure. A field that is 0 says nothing."""

    output: int = 0  # a checksum of all of it
    place: int = 0  # where it first goes wrong
    added: int = 0  # a checksum of the stray text in an output that is else right


def symptom_of(data: bytes, answer: bytes, output: bytes) -> Symptom:
    """Sum up how an output differs from its answer."""
    # Too many faults print nothing, or just the input, for that to tell.
    checksum = 0 if output in (b"", data) else crc32(output)
    if output == answer:
        return Symptom(checksum)
    first = first_difference(answer, output)
    # Programs with one fault part from the answer on the same line, whatever
    # they print next. In a picture of the right size, it is the same cell.
    place = first.line - 1
    if len(output) == len(answer):
        place = -(first.line_offset + first.column)
    return Symptom(checksum, place, crc32(_added_text(answer, output)))


def symptom_of_rejection(reason: str) -> Symptom:
    """Sum up a dialogue by the interactor's words, which stand for the output."""
    return Symptom(crc32(reason.encode()), crc32(reason.partition("\n")[0].encode()))


def _added_text(answer: bytes, output: bytes) -> bytes:
    """Find the prompts or debugging prints among the answer's lines."""
    if len(output) <= len(answer):
        return b""
    added, start = set(), 0
    for line in answer.split(b"\n", _LINES_SEARCHED)[:-1]:
        found = output.find(line + b"\n", start)
        if found < 0:
            return b""
        added.update(output[start:found].split(b"\n"))
        start = found + len(line) + 1
    text = b"\n".join(sorted(added)).strip()
    # A line that is printed twice is another fault, and has no strange byte.
    return text if set(text) - set(answer) else b""
