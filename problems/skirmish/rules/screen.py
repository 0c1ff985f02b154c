"""Reads a drawn board or a full screen back, and compares it with a position."""

import re

from . import referee
from .referee import Action, Square
from .replay import Game, counted

SIGNS = ["*", "?", "!"]
FULL_SCREEN = "\x1b[?1049h"
_CODE = re.compile(r"\x1b\[([0-9;?]*)([A-Za-z])|(.)", re.S)


def read_board(size: int, text: str) -> dict[Square, str]:
    """Each square's drawing, without blanks: ".", "C", "(C)", "*" and so on."""
    width = 3 if size <= 11 else 2 if size <= 36 else 1
    cells = {}
    for row in range(size):
        label = f"{row + 1:2}"
        match = re.search(rf"^{label} (.{{{size * width}}}) {label}", text, re.M)
        if not match:
            raise ValueError(f"the board lacks row {row + 1}")
        for column in range(size):
            cells[column, row] = match[1][column * width :][:width].strip()
    return cells


def check_board(
    game: Game,
    text: str,
    moves: set[Square],
    targets: set[Square],
    source: Square | None = None,
) -> None:
    """The drawing must show the position, and mark just these moves and targets.

    Given the moves' `source`, each must have the sign for its risk.
    """
    for square, cell in read_board(game.config.r, text).items():
        letter = game.position.soldiers.get(square, ".")
        if square in moves:
            allowed = (
                [sign(game.risk(Action("-", source, square)))] if source else SIGNS
            )
        elif square in targets:
            allowed = [f"[{letter}]", "x"]
        else:
            allowed = [".", "+"] if letter == "." else [letter, f"({letter})"]
        if cell not in allowed:
            name = referee.format_square(square)
            raise ValueError(f"{name} is drawn as {cell!r}, not {allowed[0]!r}")
    _check_panel(game, text)


def check_hinted(game: Game, text: str, hints: list[Action]) -> None:
    """The drawing must show the position, and each hint's number at both its ends."""
    cells = read_board(game.config.r, text)
    for square, cell in cells.items():
        letter = "".join(filter(str.isalpha, cell))
        if letter not in (game.position.soldiers.get(square, ""), "x"):
            raise ValueError(f"{referee.format_square(square)} is drawn as {cell!r}")
    numbers = {
        end: str(number)
        for number, hint in reversed(list(enumerate(hints, 1)))
        for end in (hint.source, hint.target)
        if hint != referee.PASS
    }
    for square, number in numbers.items():
        is_hidden = game.config.r > 36 and square in game.position.soldiers
        if number not in cells[square] and not is_hidden:
            raise ValueError(f"hint {number} is not on the board")
    _check_panel(game, text)


def sign(risk: int) -> str:
    return SIGNS[(risk > 0) + (2 * risk > referee.CERTAIN)]


def read_frames(output: str) -> list[str]:
    """What an 80x24 window shows at each prompt of the full screen."""
    rows = [[" "] * 80 for _ in range(24)]
    frames = []
    for frame in output.split("\x1b[?25l")[1:]:
        drawing = frame.partition("\x1b[?25h")[0]
        x = y = 0
        for numbers, code, char in _CODE.findall(drawing):
            if code == "H":
                y, x = (int(n) - 1 for n in (numbers or "1;1").split(";"))
            elif code == "K":
                rows[y][x:] = " " * (80 - x)
            elif char:
                rows[y][x] = char
                x += 1
        frames.append("".join("".join(row).rstrip() + "\n" for row in rows))
    return frames


def read_letters(frame: str) -> dict[Square, str]:
    """The middle character of each square that a full screen has in sight."""
    lines = frame.splitlines()
    rows = [re.match(r"([ \d]\d)[ <](.+?)[ )\]}]\1\b", line) for line in lines]
    heading = r"[ ^]+([a-z] |\[hint)"  # which may be blank, beside the buttons
    top = next((y for y, line in enumerate(lines) if not re.match(heading, line)), 0)
    return {
        referee.parse_square(f"{name}{int(row[1])}"): line[x]
        for line, row in zip(lines, rows, strict=True)
        if row
        for x in range(3, row.end(2))
        if (name := "".join(names[x : x + 1] for names in lines[:top]).strip())
    }


def check_frame(game: Game, frame: str) -> None:
    """Whatever is in sight of the board and the panel must be true."""
    for square, shown in read_letters(frame).items():
        letter = game.position.soldiers.get(square)
        if shown not in (letter or ".:*?!+123 "):
            raise ValueError(f"{referee.format_square(square)} is drawn as {shown!r}")
    if "closes this" not in frame:
        _check_panel(game, frame)


def _check_panel(game: Game, text: str) -> None:
    for fact in _panel(game):
        if not re.search(rf"{fact}$", text, re.M):
            raise ValueError(f"the board lacks {fact!r}")


def _panel(game: Game) -> list[str]:
    letters = list(game.position.soldiers.values())
    facts = [
        f"{side} has {sum(map(letters.count, kinds))}: "
        + ", ".join(f"{letters.count(kind)} {kind}" for kind in kinds)
        for side, kinds in (("South", "ASC"), ("North", "asc"))
    ]
    if not game.winner():
        side = game.position.side.title()
        facts.append(f"Turn {len(game.actions) + 1}, {side} to act")
        if game.config.quiet_turns:
            left = game.config.quiet_turns - game.position.quiet
            facts.append(f"Ends in {counted(left, 'turn')} if nobody dies")
    return facts
