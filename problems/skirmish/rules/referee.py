"""The rules of skirmish in Python, written apart from the C program.

Everything here is a pure function of frozen values. The dice belong to the
caller: `outcomes` lists what an action can lead to, and with what chance.
"""

import functools
import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

CERTAIN = 10_000  # chances are whole hundredths of a percent
SOUTH, NORTH, DRAW = "south", "north", "draw"
ARCHER, SPEARMAN, CAVALRY = KINDS = ("A", "S", "C")

Square = tuple[int, int]  # column and row, both counted from 0


@dataclass(frozen=True)
class Config:
    """The game's parameters. The defaults are the shipped ones."""

    x: int = 7000
    y: int = 6000
    z: int = 2000
    p: int = 3
    q: int = 3
    r: int = 10
    s: int = 4
    quiet_turns: int = 60  # 0 means no limit


@dataclass(frozen=True)
class Position:
    """A moment in a game. South's letters are capitals, North's are small."""

    soldiers: Mapping[Square, str]
    side: str = SOUTH
    passes: int = 0  # in a row, just before this turn
    quiet: int = 0  # turns since the last death


class Action(NamedTuple):
    """A move ("-"), an attack ("x") or a pass ("pass")."""

    verb: str
    source: Square = (0, 0)
    target: Square = (0, 0)


PASS = Action("pass")


# Config files

_RANGES = {
    "x": (CERTAIN // 2 + 1, CERTAIN),
    "y": (CERTAIN // 2 + 1, CERTAIN),
    "z": (0, CERTAIN // 4 - 1),
    "p": (2, 64),
    "q": (2, 64),
    "r": (10, 64),
    "s": (1, 63),
    "quiet_turns": (0, 10**9),
}


def _read_value(key: str, text: str) -> int:
    if quoted := re.fullmatch(r'"(.*)"', text):
        text = quoted[1]
    if key in ("x", "y", "z"):
        match = re.fullmatch(r"([0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)\s*(%?)", text)
        if not match:
            raise ValueError(f"{key} must be a chance such as 70, 70% or 0.7")
        number = Fraction(match[1].replace(",", "."))
        is_fraction = not match[2] and (number < 1 or (number == 1 and key != "z"))
        value = number * (CERTAIN if is_fraction else 100)
        if value.denominator != 1:
            raise ValueError(f"{key} is finer than a hundredth of a percent")
    elif re.fullmatch(r"[0-9]+", text):
        value = Fraction(text)
    else:
        raise ValueError(f"{key} must be a whole number")
    low, high = _RANGES[key]
    if not low <= value <= high:
        raise ValueError(f"{key} is out of range")
    return int(value)


def read_config(data: bytes) -> Config:
    """Read a config file, or raise ValueError("line 3: what is wrong")."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")) or b"\0" in data:
        raise ValueError("line 1: the file is UTF-16; save it as UTF-8")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("latin-1")
    values: dict[str, int] = {}
    for number, raw in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        line = re.split(r"[#;]", raw)[0].strip()
        if not line or re.fullmatch(r"\[.*\]", line):
            continue
        key, value = [*re.split(r"\s*[=:]\s*|\s+", line.lower(), maxsplit=1), ""][:2]
        try:
            if key not in _RANGES:
                raise ValueError(f"unknown key {key!r}")
            if key in values:
                raise ValueError(f"{key} is given twice")
            values[key] = _read_value(key, value)
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None
    values.setdefault("quiet_turns", 0)
    if missing := [key for key in _RANGES if key not in values]:
        raise ValueError(f"line {number}: {missing[0]} is missing")
    if values["s"] >= values["r"]:
        raise ValueError(f"line {number}: s must be less than r")
    return Config(**values)


def format_config(config: Config) -> str:
    """The text of a file that reads back as `config`."""
    return (
        f"X = {percent(config.x)}%\nY = {percent(config.y)}%\n"
        f"Z = {percent(config.z)}%\nP = {config.p}\nQ = {config.q}\n"
        f"R = {config.r}\nS = {config.s}\nquiet_turns = {config.quiet_turns}\n"
    )


# Rules


def start(config: Config) -> Position:
    """The position in which every game begins."""
    first = (config.r - config.s) // 2
    soldiers = {}
    for column in range(first, first + config.s):
        for row, kind in enumerate(KINDS):
            soldiers[column, row] = kind
            soldiers[column, config.r - 1 - row] = kind.lower()
    return Position(soldiers)


def owner(letter: str) -> str:
    return SOUTH if letter.isupper() else NORTH


def opponent(side: str) -> str:
    return NORTH if side == SOUTH else SOUTH


def army(position: Position, side: str) -> list[Square]:
    """The squares on which `side` has a soldier."""
    letters = "ASC" if side == SOUTH else "asc"
    return [at for at, letter in position.soldiers.items() if letter in letters]


def lead(position: Position, side: str) -> int:
    """How many more soldiers `side` has than the other."""
    return 2 * len(army(position, side)) - len(position.soldiers)


def distance(a: Square, b: Square) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def result(config: Config, position: Position) -> str | None:
    """SOUTH, NORTH or DRAW once the game is over, and None until then."""
    south = sum(map(str.isupper, position.soldiers.values()))
    north = len(position.soldiers) - south
    too_quiet = 0 < config.quiet_turns <= position.quiet
    if south and north and position.passes < 2 and not too_quiet:
        return None
    return SOUTH if south > north else NORTH if north > south else DRAW


@functools.cache
def neighbours(size: int, square: Square) -> frozenset[Square]:
    """The squares of the board within one step, the square itself included."""
    spans = (range(max(at - 1, 0), min(at + 2, size)) for at in square)
    return frozenset((c, r) for c, r in itertools.product(*spans))


def destinations(config: Config, position: Position, source: Square) -> set[Square]:
    """Where the soldier on `source` can move."""
    steps = config.p if position.soldiers[source].upper() == CAVALRY else 1
    reached: set[Square] = set()
    frontier = {source}
    for _ in range(steps):
        nearby = (neighbours(config.r, square) for square in frontier)
        frontier = set().union(*nearby).difference(reached, position.soldiers)
        reached |= frontier
    return reached


def odds(config: Config, position: Position, attack: Action) -> tuple[int, int] | None:
    """The chances that target and attacker die, or None if out of reach."""
    attacker = position.soldiers[attack.source].upper()
    target = position.soldiers[attack.target].upper()
    gap = distance(attack.source, attack.target)
    if gap > (config.q if attacker == ARCHER else 1):
        return None
    if attacker == target:
        return CERTAIN // 2, CERTAIN // 2
    if gap > 1:
        return (config.y if target == SPEARMAN else config.z), 0
    if ARCHER in (attacker, target):
        wins = CERTAIN if target == ARCHER else 0
    else:
        wins = config.x if attacker == SPEARMAN else CERTAIN - config.x
    return wins, CERTAIN - wins


def attacks(config: Config, position: Position) -> Iterator[Action]:
    """Every attack within reach of the side to act."""
    enemies = army(position, opponent(position.side))
    for source in army(position, position.side):
        column, row = source
        reach = config.q if position.soldiers[source].upper() == ARCHER else 1
        for target in enemies:
            if abs(target[0] - column) <= reach and abs(target[1] - row) <= reach:
                yield Action("x", source, target)


def actions(config: Config, position: Position) -> list[Action]:
    """Every legal action; none in a finished position."""
    if result(config, position):
        return []
    moves = [
        Action("-", source, target)
        for source in army(position, position.side)
        for target in sorted(destinations(config, position, source))
    ]
    return [*attacks(config, position), *moves, PASS]


def is_legal(config: Config, position: Position, action: Action) -> bool:
    """The same as `action in actions(...)`, without listing them all."""
    if result(config, position):
        return False
    if action == PASS:
        return True
    source, target = (position.soldiers.get(square) for square in action[1:])
    if source is None or owner(source) != position.side:
        return False
    if action.verb == "-":
        return action.target in destinations(config, position, action.source)
    is_enemy = target is not None and owner(target) != position.side
    return is_enemy and odds(config, position, action) is not None


def play(position: Position, action: Action, dead: Square | None = None) -> Position:
    """The position after a legal action in which the soldier on `dead` died."""
    soldiers = dict(position.soldiers)
    if action.verb == "-":
        soldiers[action.target] = soldiers.pop(action.source)
    if dead is not None:
        del soldiers[dead]
    passes = position.passes + 1 if action == PASS else 0
    quiet = position.quiet + 1 if dead is None else 0
    return Position(soldiers, opponent(position.side), passes, quiet)


def outcomes(
    config: Config, position: Position, action: Action
) -> list[tuple[int, Position]]:
    """What a legal action can lead to: chances above 0 that sum to CERTAIN."""
    fight = odds(config, position, action) if action.verb == "x" else None
    kills, dies = fight or (0, 0)
    ends = (kills, action.target), (dies, action.source), (CERTAIN - kills - dies, None)
    return [(chance, play(position, action, dead)) for chance, dead in ends if chance]


# Notation


@functools.cache
def percent(chance: int) -> str:
    """A chance as engine mode writes it: 6250 is "62.5"."""
    return f"{chance // 100}.{chance % 100:02}".rstrip("0").rstrip(".")


@functools.cache
def format_square(square: Square) -> str:
    high, low = divmod(square[0], 26)
    prefix = chr(ord("a") + high - 1) if high else ""
    return f"{prefix}{chr(ord('a') + low)}{square[1] + 1}"


@functools.cache
def parse_square(text: str) -> Square:
    match = re.fullmatch(r"([a-z]{1,2})([1-9][0-9]?)", text)
    if not match:
        raise ValueError(f"{text!r} is not a square")
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("a") + 1
    return column - 1, int(match[2]) - 1


def format_action(action: Action) -> str:
    if action == PASS:
        return "pass"
    return format_square(action.source) + action.verb + format_square(action.target)


def parse_action(text: str) -> Action:
    """Read `c3-c5`, `c3xd4` or `pass`, legal or not; else raise ValueError."""
    if text == "pass":
        return PASS
    match = re.fullmatch(r"([a-z]+[0-9]+)([-x])([a-z]+[0-9]+)", text)
    if not match:
        raise ValueError(f"{text!r} is not an action")
    return Action(match[2], parse_square(match[1]), parse_square(match[3]))


def format_rows(config: Config, position: Position) -> str:
    """The board from its top row down, with / between the rows."""
    rows = [["."] * config.r for _ in range(config.r)]
    for (column, row), letter in position.soldiers.items():
        rows[row][column] = letter
    return "/".join(map("".join, reversed(rows)))


def format_position(config: Config, position: Position) -> str:
    """What follows the word `position` in engine mode."""
    rows = format_rows(config, position)
    return f"{rows} {position.side} {position.passes} {position.quiet}"


def parse_position(text: str) -> Position:
    """The inverse of `format_position`, for text that is known to be well formed."""
    rows, side, passes, quiet = text.split()
    soldiers = {
        (column, row): letter
        for row, line in enumerate(reversed(rows.split("/")))
        for column, letter in enumerate(line)
        if letter != "."
    }
    return Position(soldiers, side, int(passes), int(quiet))
