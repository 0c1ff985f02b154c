"""Play a match between two skirmish engines, with the referee rolling the dice.

A contestant is a command that speaks engine mode, in which {config} and {seed}
are filled in, or a name. Our machines are ai (engine mode within the budget),
beginner, easy, normal, hard, random, greedy and counter. Passer and shuffler
never fight. The casual players are waiter, huddler, wanderer, mirror, fleer,
rusher and marcher; as armed-waiter and so on, they also take a favourable
attack. The name casual, as the second contestant, stands for each of these in
turn. With no contestants, play the matches between levels in full-game.md.
"""

import argparse
import math
import random
import statistics
import sys
import threading
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from ..rules import referee
from ..rules.referee import Config, Position
from ..tools.paths import SHIPPED_CONFIG
from . import casual
from .contestants import DUMMIES, Player, Terms, command_for, seated
from .engine import Forfeit

ENDLESS = 1000  # quiet turns that draw a game whose config sets no limit
GAMES = 200
TABLE = (
    ("beginner", "greedy", GAMES),
    ("easy", "beginner", GAMES),
    ("normal", "easy", GAMES),
    ("normal", "normal", GAMES),
    ("normal", "greedy", GAMES),
    ("hard", "normal", 40),
)


@dataclass(frozen=True)
class Game:
    winner: str  # SOUTH, NORTH or DRAW
    remark: str = ""  # set if the rules alone did not end the game
    turns: int = field(default=0, compare=False)
    destroyed: bool = field(default=False, compare=False)  # an army was


def roll(outcomes: Sequence[tuple[int, Position]], dice: random.Random) -> Position:
    chances, positions = zip(*outcomes, strict=True)
    position: Position = dice.choices(positions, chances)[0]
    return position


def play_game(
    config: Config, south: Player, north: Player, dice: random.Random, opening: int = 0
) -> Game:
    """The first `opening` turns are random moves, so that the games differ."""

    def at_random(config: Config, position: Position) -> referee.Action:
        moves = [a for a in referee.actions(config, position) if a.verb == "-"]
        return dice.choice(moves or [referee.PASS])

    position, turns = referee.start(config), 0
    while not (winner := referee.result(config, position)):
        if not config.quiet_turns and position.quiet >= ENDLESS:
            remark = f"drawn after {ENDLESS} turns without a death"
            return Game(referee.DRAW, remark, turns)
        player = south if position.side == referee.SOUTH else north
        try:
            action = (at_random if turns < opening else player)(config, position)
            if not referee.is_legal(config, position, action):
                raise Forfeit(f"played the illegal {referee.format_action(action)}")
        except Forfeit as fault:
            remark = f"{position.side} loses: it {fault}"
            return Game(referee.opponent(position.side), remark, turns)
        position = roll(referee.outcomes(config, position, action), dice)
        turns += 1
    sides = {referee.owner(letter) for letter in position.soldiers.values()}
    return Game(winner, turns=turns, destroyed=len(sides) < 2)


def play_games(
    names: Sequence[str], terms: Terms, games: int, seed: int, jobs: int
) -> list[Game]:
    """The first contestant is South in the first game, and then sides alternate."""
    stop = threading.Event()

    def until_stopped(player: Player) -> Player:
        def choose(config: Config, position: Position) -> referee.Action:
            if stop.is_set():
                raise InterruptedError
            return player(config, position)

        return choose

    def play(number: int) -> Game:
        dice = random.Random(f"{seed}/{number}")
        south, north = names if number % 2 else reversed(names)
        with (
            seated(south, terms, dice.getrandbits(31)) as first,
            seated(north, terms, dice.getrandbits(31)) as second,
        ):
            players = until_stopped(first), until_stopped(second)
            game = play_game(terms.config, *players, dice, terms.opening)
        if game.remark:
            sides = f"south {south!a}, north {north!a}"
            print(f"game {number} ({sides}): {game.remark}", file=sys.stderr)
        return game

    with ThreadPoolExecutor(jobs) as pool:
        try:
            return list(pool.map(play, range(1, games + 1)))
        finally:
            stop.set()  # so that Ctrl-C need not wait for whole games


def points_of(games: Sequence[Game]) -> list[float]:
    """The first contestant's points in each game of a match."""
    sides = referee.SOUTH, referee.NORTH
    return [
        0.5 if game.winner == referee.DRAW else float(game.winner == sides[number % 2])
        for number, game in enumerate(games)
    ]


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


def pace(games: Sequence[Game]) -> str:
    turns = [game.turns for game in games]
    destroyed = statistics.mean(game.destroyed for game in games)
    return (
        f"median {statistics.median_low(turns)} turns, longest {max(turns)}; "
        f"{destroyed:.0%} ended by destruction"
    )


def positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < int(text) < 10**9):
        raise argparse.ArgumentTypeError(f"{text!a} is not from 1 to 999999999")
    return int(text)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="match", description=__doc__)
    add = parser.add_argument
    add("contestants", nargs="*", metavar="CONTESTANT", help="two of them, or none")
    add("--config", type=Path, default=SHIPPED_CONFIG, help="default: the shipped one")
    add("--games", type=positive, help=f"in each match (default {GAMES})")
    add("--seed", type=int, default=1, help="of the dice and {seed} (default 1)")
    add("--opening", type=positive, default=0, help="turns played at random first")
    add("--pace", action="store_true", help="also tell how long the games were")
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
    return Terms(config, options.config.resolve(), budget, patience, options.opening)


def report(options: argparse.Namespace) -> None:
    """Play the matches that the options ask for, and print their results."""
    terms = read_terms(options)
    rows: Sequence[tuple[str, str, int]] = TABLE
    family = options.contestants[1:] == ["casual"]
    if options.contestants:
        first, second = options.contestants
        rows = [(first, name, GAMES) for name in (casual.NAMES if family else [second])]
        for name in rows[0][:2]:
            if name not in (*DUMMIES, *casual.NAMES):
                command_for(name)
    points = []
    for first, second, usual in rows:
        count = options.games or usual
        games = play_games((first, second), terms, count, options.seed, options.jobs)
        points += points_of(games)
        print(f"{first} against {second}: {summary(points_of(games))}", flush=True)
        if options.pace:
            print(f"  {pace(games)}", flush=True)
    if family:
        print(f"{first} against all of these: {summary(points)}")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = make_parser()
    options = parser.parse_intermixed_args(arguments)
    if len(options.contestants) not in (0, 2):
        parser.error("name two contestants or none; put each command in quotes")
    try:
        report(options)
    except (OSError, ValueError) as error:
        parser.exit(2, f"match: {error}\n")
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
