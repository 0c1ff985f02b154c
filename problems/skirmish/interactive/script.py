"""Read a case of interactive/. judging.md describes the format."""

import re
from typing import NamedTuple

from ..rules import referee
from ..rules.referee import Config, Position

FORMAT = 1
MOST_REPEATS = 1000
EXAMPLE = """A game is written like this; see problems/skirmish/judging.md:
  config X=70 Y=60 Z=20 P=3 Q=3 R=10 S=4
  north human
  d3-d5
  pass"""
Step = tuple[str, tuple[object, ...]]  # an exam's method, and its arguments


class Script(NamedTuple):
    config: Config
    north: str  # "human" or "ai" for a console game; empty for engine mode
    steps: list[Step]


def read_script(data: bytes) -> Script:
    """Raise ValueError, with the line and the format, if it cannot be read."""
    config, north = None, ""
    steps: list[Step] = []
    for number, line in enumerate(data.splitlines(), 1):
        try:
            words = line.decode("utf-8-sig").partition("#")[0].split()
            if not words or (config is None and words == ["format", str(FORMAT)]):
                continue
            if config is None:
                config = _config(words)
            elif words in (["north", "human"], ["north", "ai"]) and not (
                steps or north
            ):
                north = words[1]
            else:
                steps.append((_play if north else _question)(config, words))
        except ValueError as error:
            raise ValueError(f"line {number}: {error}\n{EXAMPLE}") from None
    if config is None or not steps:
        raise ValueError(
            f"line {len(data.splitlines()) + 1}: the case asks nothing\n{EXAMPLE}"
        )
    return Script(config, north, steps)


def _config(words: list[str]) -> Config:
    if words[0] != "config":
        raise ValueError("a case begins with its config")
    settings = re.sub(r" ?= ?", "=", " ".join(words[1:])).replace(" ", "\n")
    try:
        config = referee.read_config(settings.encode())
    except ValueError as error:
        raise ValueError(str(error).partition(": ")[2]) from None
    if config.x % 100 or config.y % 100 or config.z % 100:
        raise ValueError("a program is promised whole percentages")
    return config


def _count(word: str) -> int:
    if not (word.isascii() and word.isdigit() and int(word) <= MOST_REPEATS):
        raise ValueError(f"{word!a} is not a number from 0 to {MOST_REPEATS}")
    return int(word)


def _play(config: Config, words: list[str]) -> Step:
    match words:
        case ["random", turns, seed]:
            return "at_random", (_count(turns), _count(seed))
        case ["fight" | "shoot" as verb, *pairs, count] if pairs:
            form = "[ASC][asc]|[asc][ASC]" if verb == "fight" else "A[asc]|a[ASC]"
            if not all(re.fullmatch(form, pair) for pair in pairs):
                raise ValueError("expected an attacker and his enemy, such as As or aC")
            return "bring_about", (pairs, verb == "shoot", _count(count))
        case ["handshake"]:
            return "handshake", ()
        case ["count"]:
            return "count_dice", ()
        case [word] if word != "actions":
            action = referee.parse_action(word)
            if max(*action.source, *action.target) >= config.r:
                raise ValueError(f"{word} leaves the board")
            return "attempt", (action,)
    raise ValueError(f"cannot read {' '.join(words)!a} in a console game")


def _question(config: Config, words: list[str]) -> Step:
    match words:
        case ["handshake" | "opening" as verb]:
            return verb, ()
        case ["games", count, wins, seed]:
            return "games", (_count(count), _count(wins), int(seed))
        case ["actions" | "go" as verb, "south" | "north" as side, "0" | "1", _, *men]:
            position = Position(
                _soldiers(config, men), side, int(words[2]), int(words[3])
            )
            if verb == "go" and referee.result(config, position):
                raise ValueError("go needs a game that is not over")
            return verb, (position,)
    raise ValueError(f"cannot read {' '.join(words)!a} as a question for engine mode")


def _soldiers(config: Config, men: list[str]) -> dict[referee.Square, str]:
    soldiers = {referee.parse_square(man[1:]): man[0] for man in men}
    letters = list(soldiers.values())
    if not men or len(soldiers) < len(men) or set(letters) - set("ASCasc"):
        raise ValueError("expected soldiers such as Cc3, one to a square")
    if max(map(max, soldiers)) >= config.r:
        raise ValueError("a soldier is off the board")
    if max(map(letters.count, set(letters))) > config.s:
        raise ValueError("a side has more than S of a kind")
    return soldiers


def config_text(config: Config) -> str:
    """The file that a program gets: whole numbers, and no key that it need not know."""
    text = referee.format_config(config).replace("%", "")
    return text if config.quiet_turns else text.partition("quiet_turns")[0]


def config_line(config: Config) -> str:
    return "config " + " ".join(config_text(config).replace(" ", "").split())


def question_line(verb: str, position: Position) -> str:
    soldiers = sorted(
        letter + referee.format_square(square)
        for square, letter in position.soldiers.items()
    )
    return " ".join(
        [verb, position.side, str(position.passes), str(position.quiet), *soldiers]
    )
