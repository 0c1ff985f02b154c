"""Play a match between two skirmish engines, with the referee rolling the dice.

A contestant is a command that speaks engine mode, in which {config} and {seed}
are filled in, or a name: ai (our engine within the budget), random, greedy,
easy, normal, hard, passer or shuffler. With no contestants, play every match
in the editorial's table.
"""

import argparse
import math
import random
import sys
import threading
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from . import referee
from .contestants import DUMMIES, Player, Terms, command_for, seated
from .engine import Forfeit
from .referee import Config, Position

SHIPPED = Path(__file__).resolve().parents[2] / "solutions/skirmish/skirmish.cfg"
ENDLESS = 1000  # quiet turns that draw a game whose config sets no limit
GAMES = 200
TABLE = (
    ("ai", "greedy", 1000),  # it takes many games to tell 98% from 97%
    ("ai", "passer", GAMES),
    ("ai", "shuffler", GAMES),
    ("normal", "easy", GAMES),
    ("hard", "normal", 60),
)


@dataclass(frozen=True)
class Game:
    winner: str  # SOUTH, NORTH or DRAW
    remark: str = ""  # set if the rules alone did not end the game


def roll(outcomes: Sequence[tuple[int, Position]], dice: random.Random) -> Position:
    chances, positions = zip(*outcomes, strict=True)
    position: Position = dice.choices(positions, chances)[0]
    return position


def play_game(
    config: Config, south: Player, north: Player, dice: random.Random
) -> Game:
    position = referee.start(config)
    while not (winner := referee.result(config, position)):
        if not config.quiet_turns and position.quiet >= ENDLESS:
            return Game(referee.DRAW, f"drawn after {ENDLESS} turns without a death")
        player = south if position.side == referee.SOUTH else north
        try:
            action = player(config, position)
            if not referee.is_legal(config, position, action):
                raise Forfeit(f"played the illegal {referee.format_action(action)}")
        except Forfeit as fault:
            remark = f"{position.side} loses: it {fault}"
            return Game(referee.opponent(position.side), remark)
        position = roll(referee.outcomes(config, position, action), dice)
    return Game(winner)


def play_match(
    names: Sequence[str], terms: Terms, games: int, seed: int, jobs: int
) -> list[float]:
    """The first contestant's points in each game. He is South in the odd ones."""
    stop = threading.Event()

    def until_stopped(player: Player) -> Player:
        def choose(config: Config, position: Position) -> referee.Action:
            if stop.is_set():
                raise InterruptedError
            return player(config, position)

        return choose

    def points(number: int) -> float:
        dice = random.Random(f"{seed}/{number}")
        south, north = names if number % 2 else reversed(names)
        with (
            seated(south, terms, dice.getrandbits(31)) as first,
            seated(north, terms, dice.getrandbits(31)) as second,
        ):
            players = until_stopped(first), until_stopped(second)
            game = play_game(terms.config, *players, dice)
        if game.remark:
            sides = f"south {south!a}, north {north!a}"
            print(f"game {number} ({sides}): {game.remark}", file=sys.stderr)
        own_side = referee.SOUTH if number % 2 else referee.NORTH
        return 0.5 if game.winner == referee.DRAW else float(game.winner == own_side)

    with ThreadPoolExecutor(jobs) as pool:
        try:
            return list(pool.map(points, range(1, games + 1)))
        finally:
            stop.set()  # so that Ctrl-C need not wait for whole games


def interval(score: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval. It holds near 100%; draws only make it cautious."""
    spread = 1.96**2 / games
    middle = score + spread / 2
    radius = math.sqrt(spread * score * (1 - score) + spread**2 / 4)
    return max(0, middle - radius) / (1 + spread), (middle + radius) / (1 + spread)


def summary(points: Sequence[float]) -> str:
    score = sum(points) / len(points)
    low, high = interval(score, len(points))
    count = Counter(points)
    return (
        f"{score:.1%} (95% interval {low:.1%} to {high:.1%}); "
        f"won {count[1]}, drew {count[0.5]}, lost {count[0]}"
    )


def positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < int(text) < 10**9):
        raise argparse.ArgumentTypeError(f"{text!a} is not from 1 to 999999999")
    return int(text)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="match", description=__doc__)
    add = parser.add_argument
    add("contestants", nargs="*", metavar="CONTESTANT", help="two of them, or none")
    add("--config", type=Path, default=SHIPPED, help="default: the shipped one")
    add("--games", type=positive, help=f"in each match (default {GAMES})")
    add("--seed", type=int, default=1, help="of the dice and {seed} (default 1)")
    add("--timeout", type=positive, default=10, help="seconds of grace (default 10)")
    add("-j", "--jobs", type=positive, default=1, help="games at once (default 1)")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--nodes", type=positive, default=2000, help="for a turn (default 2000)")
    add("--movetime", type=positive, help="milliseconds for a turn")
    return parser


def read_terms(options: argparse.Namespace) -> Terms:
    try:
        with options.config.open("rb") as file:
            config = referee.read_config(file.read(1 << 20))
    except ValueError as error:
        raise ValueError(f"{options.config}: {error}") from None
    movetime = options.movetime
    budget = f"movetime {movetime}" if movetime else f"nodes {options.nodes}"
    patience = options.timeout + (movetime or 0) / 1000
    return Terms(config, options.config.resolve(), budget, patience)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = make_parser()
    options = parser.parse_intermixed_args(arguments)
    if len(options.contestants) not in (0, 2):
        parser.error("name two contestants or none; put each command in quotes")
    rows = [(*options.contestants, GAMES)] if options.contestants else TABLE
    try:
        terms = read_terms(options)
        for name in options.contestants:
            if name not in DUMMIES:
                command_for(name)
        for *names, games in rows:
            count = options.games or games
            points = play_match(names, terms, count, options.seed, options.jobs)
            print(f"{names[0]} against {names[1]}: {summary(points)}", flush=True)
    except (OSError, ValueError) as error:
        parser.exit(2, f"match: {error}\n")
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
