"""Exact values of small endings, by value iteration over the referee's rules.

A value is the score that the side to act can expect when both sides play
perfectly: 1 for a win, 0.5 for a draw, 0 for a loss. Run as a script, this
compares the engine's choices with perfect ones in every duel of two soldiers.
"""

import itertools
import random
import sys
import tempfile
from collections.abc import Iterable

from .arena.engine import Engine
from .rules import referee
from .rules.referee import CERTAIN, Action, Config, Position, Square
from .tools.paths import GAME

Key = tuple[tuple[tuple[Square, str], ...], str, int, int]
PRECISION = 1e-7


class Endings:
    """The values of the given positions and of all that they can lead to.

    The work grows with the positions in reach, so give it two soldiers, or a
    few with a small `quiet_turns`.
    """

    def __init__(self, config: Config, positions: Iterable[Position]) -> None:
        self.config = config
        self.numbers: dict[Key, int] = {}
        self.positions: list[Position] = []
        for position in positions:
            self._number(position)
        # For each position, for each action: (chance, next position's number).
        # The list of positions grows while it is read, as a search queue does.
        self.choices = [
            [self._edges(at, action) for action in referee.actions(config, at)]
            for at in self.positions
        ]
        self.values = [self._first_guess(at) for at in self.positions]
        while self._improve() > PRECISION:
            pass

    def value(self, position: Position) -> float:
        return self.values[self.numbers[self._key(position)]]

    def action_value(self, position: Position, action: Action) -> float:
        return sum(
            chance / CERTAIN * (1 - self.value(after))
            for chance, after in referee.outcomes(self.config, position, action)
        )

    def _key(self, position: Position) -> Key:
        """The same for all mirror images, which saves most of the work."""
        last = self.config.r - 1
        images = [
            [(c, r), (last - c, r), (c, last - r), (last - c, last - r)]
            for column, row in position.soldiers
            for c, r in ((column, row), (row, column))
        ]
        letters = position.soldiers.values()
        soldiers = min(
            sorted(zip(squares[turned::2], letters, strict=True))
            for squares in zip(*images, strict=True)
            for turned in (0, 1)
        )
        quiet = position.quiet if self.config.quiet_turns else 0
        return tuple(soldiers), position.side, position.passes, quiet

    def _number(self, position: Position) -> int:
        number = self.numbers.setdefault(self._key(position), len(self.positions))
        if number == len(self.positions):
            self.positions.append(position)
        return number

    def _edges(self, position: Position, action: Action) -> list[tuple[float, int]]:
        outcomes = referee.outcomes(self.config, position, action)
        return [(chance / CERTAIN, self._number(after)) for chance, after in outcomes]

    def _first_guess(self, position: Position) -> float:
        """A finished game's result. Any other starts as a draw."""
        winner = referee.result(self.config, position)
        return 0.5 if winner in (None, referee.DRAW) else float(winner == position.side)

    def _improve(self) -> float:
        """Look one turn further everywhere, and return the largest change."""
        values, change = self.values, 0.0
        for number in reversed(range(len(values))):
            if choices := self.choices[number]:
                best = 1 - min(sum(p * values[n] for p, n in c) for c in choices)
                change = max(change, abs(best - values[number]))
                values[number] = best
        return change


def placements(config: Config, letters: str, count: int, seed: int) -> list[Position]:
    """Seeded placements of the soldiers in `letters`, with South to act."""
    dice = random.Random(seed)
    squares = list(itertools.product(range(config.r), range(config.r)))
    return [
        Position(dict(zip(dice.sample(squares, len(letters)), letters, strict=True)))
        for _ in range(count)
    ]


def losses(
    engine: Engine, endings: Endings, positions: Iterable[Position], nodes: int
) -> list[float]:
    """How much of the exact value the engine's action gives away in each."""
    result = []
    for position in positions:
        engine.set_position(endings.config, position)
        action, _ = engine.go(f"nodes {nodes}")
        result.append(endings.value(position) - endings.action_value(position, action))
    return result


def main() -> None:
    config = Config(quiet_turns=0)
    with tempfile.NamedTemporaryFile("w", suffix=".cfg") as file:
        print(referee.format_config(config), file=file, flush=True)
        with Engine([str(GAME), file.name, "--engine", "--seed", "1"], 60) as engine:
            for south, north in itertools.product("ASC", "asc"):
                positions = placements(config, south + north, count=200, seed=1)
                lost = losses(engine, Endings(config, positions), positions, 20_000)
                print(
                    f"{south} against {north}: {sum(loss < 1e-4 for loss in lost)} of"
                    f" {len(lost)} actions perfect, the worst costs {max(lost):.0%}",
                    flush=True,
                )


if __name__ == "__main__":
    if not GAME.exists():
        sys.exit(f"endings: {GAME} is missing; run make")
    main()
