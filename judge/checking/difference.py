"""Say where two outputs first differ, and show the place."""

from itertools import zip_longest
from typing import NamedTuple

from ..base.text import decode, escape, escape_character

_CONTEXT_LINES = 2
_PICTURE_LINES = 16
_TEXT_WIDTH = 60
_PICTURE_WIDTH = 30


class Place(NamedTuple):
    """The first difference. Lines and columns count characters, from 1."""

    line: int
    column: int
    line_offset: int  # where that line starts


def first_difference(expected: bytes, got: bytes) -> Place:
    return place_at(expected, _common_length(expected, got))


def place_at(data: bytes, offset: int) -> Place:
    start = data.rfind(b"\n", 0, offset) + 1
    # It may lie in the middle of a character that takes several bytes.
    while offset > start and b"\x80" <= data[offset : offset + 1] < b"\xc0":
        offset -= 1
    column = len(decode(data[start:offset])) + 1
    return Place(data.count(b"\n", 0, start) + 1, column, start)


def _common_length(a: bytes, b: bytes) -> int:
    """Count the equal bytes, by bisecting: slices compare far quicker than bytes."""
    low, high = 0, min(len(a), len(b))
    while low < high:
        middle = (low + high + 1) // 2
        if a[low:middle] == b[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low


def _lines_around(data: bytes, place: Place, before: int, after: int) -> list[str]:
    """Return the lines near a place, each with its line end."""
    start = place.line_offset
    for _ in range(before):
        start = data.rfind(b"\n", 0, start - 1) + 1
    lines: list[str] = []
    while start < len(data) and len(lines) <= before + after:
        end = data.find(b"\n", start) + 1 or len(data)
        lines.append(decode(data[start:end]))
        start = end
    return lines


def _left_edge(place: Place, width: int) -> int:
    return 0 if place.column <= width - 5 else place.column - width // 2


def _quote(line: str, left: int, width: int) -> str:
    before = "..." if left else ""
    after = "..." if line[left + width :] else ""
    return f'{before}"{escape(line[left : left + width])}"{after}'


def describe(expected: bytes, got: bytes, place: Place) -> str:
    """Say in one line the place, what was expected and what came."""

    def quote(data: bytes) -> str:
        lines = _lines_around(data, place, 0, 0)
        if not lines:
            return "the end of the output"
        return _quote(lines[0], _left_edge(place, _PICTURE_WIDTH), _PICTURE_WIDTH)

    where = f"line {place.line}, column {place.column}"
    return f"{where}: expected {quote(expected)}, got {quote(got)}"


def show_text(
    expected: bytes, got: bytes, place: Place, place_in_got: Place | None = None
) -> str:
    """Show each output around the difference, with a mark under it."""
    shown = ["expected:", *_marked(expected, place)]
    return "\n".join([*shown, "got:", *_marked(got, place_in_got or place)])


def _marked(data: bytes, place: Place) -> list[str]:
    before = min(_CONTEXT_LINES, place.line - 1)
    left = _left_edge(place, _TEXT_WIDTH)
    lines = _lines_around(data, place, before, _CONTEXT_LINES)
    shown = []
    for number, line in enumerate(lines, place.line - before):
        shown.append(f"{number:6} {_quote(line, left, _TEXT_WIDTH)}")
        if number == place.line:
            agreed = _quote(line[: place.column - 1], left, _TEXT_WIDTH)
            shown.append(" " * (6 + len(agreed)) + "^")
    if len(lines) <= before:
        shown.append(f"{place.line:6} (the output ends here)")
    return shown


def show_pictures(expected: bytes, got: bytes, place: Place) -> str:
    """Show both pictures side by side, and a third that marks the wrong cells."""
    before = min(_PICTURE_LINES // 2, place.line - 1)
    left = _left_edge(place, _PICTURE_WIDTH)

    def window(data: bytes) -> list[str]:
        lines = _lines_around(data, place, before, _PICTURE_LINES - before - 1)
        return [line.removesuffix("\n")[left : left + _PICTURE_WIDTH] for line in lines]

    rows = list(zip_longest(window(expected), window(got), fillvalue=""))
    width = max(8, *(len(side) for row in rows for side in row))
    origin = f" (from column {left + 1})" if left else ""
    shown = [f"{'':7}{'expected':{width + 3}}{'got':{width + 3}}wrong cells{origin}"]
    for number, (wanted, found) in enumerate(rows, place.line - before):
        marks = "".join("." if a == b else "#" for a, b in zip_longest(wanted, found))
        sides = (f"|{_cells(side)}|".ljust(width + 3) for side in (wanted, found))
        shown.append(f"{number:5} {''.join(sides)} {marks}".rstrip())
    return "\n".join(shown)


def _cells(row: str) -> str:
    """Show an unprintable cell as ?, since an escape would shift the picture."""
    return "".join(c if escape_character(c) == c else "?" for c in row)
