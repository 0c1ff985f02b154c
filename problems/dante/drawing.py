"""Draw the block in which an output first goes wrong, for the judge's report."""

import re
from collections.abc import Iterator

from .grid import Cell

_MOST_ROWS = 16  # of a taller grid, those around the fault are drawn
_CELL = re.compile(rb"\((-?\d{1,10}),(-?\d{1,10})\)")


def draw(data: bytes, output: bytes, answer: bytes) -> bytes:
    printed = iter(output.split(b"\n")[:-1])
    expected = iter(answer.split(b"\n"))
    blocks = list(_blocks(data))
    for number, (first_line, rows) in enumerate(blocks, 1):
        walked: list[bytes] = []
        while (wanted := next(expected)) == (got := next(printed, None)) and wanted:
            walked.append(wanted)
        if wanted == got:
            continue
        if number == 1 and not walked and not _cell(got):
            break  # the fault is in how it prints, and not in where it goes
        title = (
            f"block {number} of {len(blocks)}, {len(rows)} by {len(rows[0])}, "
            f"from line {first_line} of the input:"
        )
        return "\n".join([title, *_picture(rows, walked, wanted, got)]).encode()
    return b""


def _blocks(data: bytes) -> Iterator[tuple[int, list[bytes]]]:
    """Yield the number of each block's first line, and its rows."""
    lines, at = data.splitlines(), 0
    while height := int(lines[at].split()[0]):
        yield at + 1, lines[at + 1 : at + 1 + height]
        at += 1 + height


def _cell(line: bytes | None) -> Cell | None:
    match = _CELL.fullmatch(line or b"")
    return (int(match[1]), int(match[2])) if match else None


def _picture(
    rows: list[bytes], walked: list[bytes], wanted: bytes, got: bytes | None
) -> Iterator[str]:
    marks = {_cell(line): "o" for line in walked}
    marks |= {_cell(wanted): "E", _cell(got): "!"}
    columns = range(len(rows[0]))
    if len(columns) > 10:
        yield "     " + "".join(f"{column:<10}" for column in columns[::10]).rstrip()
    else:
        yield "     " + "".join(map(str, columns))
    middle, _ = _cell(wanted) or (len(rows), 0)
    top = max(0, min(middle - _MOST_ROWS // 2, len(rows) - _MOST_ROWS))
    for row, text in enumerate(rows[top : top + _MOST_ROWS], top):
        cells = (marks.get((row, column), chr(text[column])) for column in columns)
        yield f"{row:4} {''.join(cells)}"
    if walked:
        yield f"  o  the path so far, up to {walked[-1].decode()}"
    if wanted:
        yield f"  E  the expected step, {wanted.decode()}"
    else:
        yield "  The path is complete, so an empty line must follow."
    yield "  " + _instead(got, len(rows), len(columns))


def _instead(got: bytes | None, height: int, width: int) -> str:
    """Say what came in place of the expected line."""
    if cell := _cell(got):
        row, column = cell
        if 0 <= row < height and 0 <= column < width:
            return f"!  the step taken, ({row},{column})"
        return f"The step taken, ({row},{column}), is outside the grid."
    if got is None:
        return "The output has no further whole line."
    return "The next line is no cell." if got else "The output ends the path here."
