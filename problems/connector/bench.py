"""Time readable.c against cat on 100 MB grids of five shapes: `make bench`."""

import random
import sys
import tempfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from judge.dev.timing import BUILD, Command, Timing, by_turns, print_row

from . import generator, model
from .cases import to_and_fro

SIDE = 10_000
SEED = 1
# Heights and widths. In the last two, lines cover nearly every cell many times.
STRIPS = {
    "wide": (100, 1_000_000),
    "tall": (1_000_000, 100),
    "one row": (1, 100_000_000),
    "one column": (50_000_000, 1),
}
PROGRAM = BUILD / "bin" / "connector"


def choose_letters(side: int, seed: int) -> list[model.Cell]:
    """All 26 letters, joined by lines of random directions and lengths."""
    dice, walk = random.Random(seed), generator.Walk(side, side)
    while len(walk.letters) < 26:
        walk.go(dice.choice(generator.DIRECTIONS), dice.randint(1, side))
    top, left = walk.lowest
    return [(row - top, column - left) for row, column in walk.letters]


def expected_output(side: int, letters: list[model.Cell]) -> bytes:
    """The model's answer, without its look at each of 100 million spaces."""
    on_lines = {
        (row + (to_row - row) * i // steps, column + (to_column - column) * i // steps)
        for (row, column), (to_row, to_column) in pairwise(letters)
        for steps in [max(abs(to_row - row), abs(to_column - column))]
        for i in range(steps)
    }
    picture = bytearray(generator.draw(side, side, letters))
    spaces = list(on_lines - set(letters))
    for (row, column), kinds in model.kinds_over(spaces, letters).items():
        picture[row * (side + 1) + column] = ord(model.GLYPHS[kinds])
    return bytes(picture)


def strip(height: int, width: int) -> tuple[bytes, bytes]:
    """An input whose 25 lines run to and fro along its longer side, and its answer."""
    if width > height:
        letters = [(0, column) for column in to_and_fro(width)]
        covered, glyph = slice(0, width), b"-"
    else:
        letters = [(row, 0) for row in to_and_fro(height)]
        covered, glyph = slice(0, None, width + 1), b"|"
    data = generator.draw(height, width, letters)
    answer = bytearray(data)
    answer[covered] = data[covered].replace(b" ", glyph)
    return data, bytes(answer)


def pictures() -> Iterator[tuple[str, bytes, bytes]]:
    """Each shape's name, input and answer."""
    letters = choose_letters(SIDE, SEED)
    yield "square", generator.draw(SIDE, SIDE, letters), expected_output(SIDE, letters)
    for name, (height, width) in STRIPS.items():
        yield name, *strip(height, width)


def measure(grid: Path, answer: bytes, *, piped: bool) -> list[Timing]:
    """Time the connector and cat, each fed in the same way."""
    output = grid.with_suffix(".out")
    feed: list[str | Path] = ["sh", "-c", 'cat | "$0"'] if piped else []
    timings = by_turns(
        Command([*feed, PROGRAM], stdout=output, stdin=grid),
        Command([*feed, "cat"], stdout=grid.with_suffix(".copy"), stdin=grid),
    )
    if output.read_bytes() != answer:
        sys.exit(f"{output}: not the expected picture")
    return timings


def report(grid: Path, answer: bytes, source: str) -> None:
    ours, cat = measure(grid, answer, piped=source == "pipe")
    work = f"readable.c, {grid.stem} from a {source}"
    print_row(
        f"{work}: time",
        ours.seconds / cat.seconds,
        at_most=4 if grid.stem == "square" else None,
        detail=f"{ours.seconds:.3f} s against cat's {cat.seconds:.3f} s",
    )
    print_row(
        f"{work}: memory",
        ours.peak_kib * 1024 / len(answer),
        at_most=1.2,
        detail=f"{ours.peak_kib / 1024:.1f} MiB against {len(answer) / 2**20:.1f} MiB",
    )


def main() -> None:
    if not PROGRAM.exists():
        sys.exit("the solutions are not built yet: run make first")
    for name, data, answer in pictures():
        with tempfile.TemporaryDirectory(prefix="bench-", dir=BUILD) as folder:
            grid = Path(folder) / f"{name}.in"
            grid.write_bytes(data)
            for source in ("file", "pipe"):
                report(grid, answer, source)


if __name__ == "__main__":
    main()
