"""Players who look at no reply, as people do in their first games.

Each has one habit, and comes in two forms. The plain one never attacks. The
armed one, such as `armed-huddler`, first takes its best attack if the odds are
in its favour.
"""

import random
from collections.abc import Callable, Iterable

from ..rules import referee
from ..rules.referee import PASS, Action, Config, Position, Square, distance

Liking = Callable[[Action], float]
ARMED = "armed-"


class Casual:
    """Plays the move that its habit likes best, and passes if it likes none."""

    def __init__(self, armed: bool, seed: int) -> None:
        self.armed = armed
        self.dice = random.Random(seed)

    def habit(self, config: Config, position: Position) -> Liking:
        """Called once a turn. A move that it rates at 0 or less is not played."""
        raise NotImplementedError

    def __call__(self, config: Config, position: Position) -> Action:
        def edge(attack: Action) -> int:
            kills, dies = referee.odds(config, position, attack) or (0, 0)
            return kills - dies

        liking = self.habit(config, position)
        attacks = referee.attacks(config, position) if self.armed else ()
        moves = (a for a in referee.actions(config, position) if a.verb == "-")
        return self._best(attacks, edge) or self._best(moves, liking) or PASS

    def _best(self, actions: Iterable[Action], liking: Liking) -> Action | None:
        rated = [(liking(action), self.dice.random(), action) for action in actions]
        rating, _, action = max(rated, default=(0, 0, PASS))
        return action if rating > 0 else None


def _gap(position: Position) -> Callable[[Square], int]:
    """The distance from a square to the nearest enemy of the side to act."""
    enemies = referee.army(position, referee.opponent(position.side))
    return lambda square: min(distance(square, enemy) for enemy in enemies)


class Waiter(Casual):
    """Makes one to five short moves, and then only passes."""

    def __init__(self, armed: bool, seed: int) -> None:
        super().__init__(armed, seed)
        self.moves_left = self.dice.randint(1, 5)

    def habit(self, config: Config, position: Position) -> Liking:
        self.moves_left -= 1
        return lambda m: self.moves_left >= 0 and distance(m.source, m.target) == 1


class Huddler(Casual):
    """Crowds into a corner of its back row."""

    def habit(self, config: Config, position: Position) -> Liking:
        corner = 0, 0 if position.side == referee.SOUTH else config.r - 1
        return lambda m: distance(m.source, corner) - distance(m.target, corner)


class Wanderer(Casual):
    """Makes any move."""

    def habit(self, config: Config, position: Position) -> Liking:
        return lambda move: 1


class Mirror(Casual):
    """Moves so that its army is the enemy's mirror image."""

    def habit(self, config: Config, position: Position) -> Liking:
        def matches(square: Square, letter: str) -> bool:
            image = square[0], config.r - 1 - square[1]
            return position.soldiers.get(image) == letter.swapcase()

        def liking(move: Action) -> int:
            letter = position.soldiers[move.source]
            return matches(move.target, letter) - matches(move.source, letter)

        return liking


class Fleer(Casual):
    """Takes the soldier who is nearest to the enemy as far away as it can."""

    def habit(self, config: Config, position: Position) -> Liking:
        gap = _gap(position)

        def liking(move: Action) -> float:
            before, after = gap(move.source), gap(move.target)
            return config.r - before + after / config.r if after > before else 0

        return liking


class Rusher(Casual):
    """Makes the move that gains most ground, so that its horses arrive first."""

    def habit(self, config: Config, position: Position) -> Liking:
        gap = _gap(position)
        return lambda move: gap(move.source) - gap(move.target)


class Marcher(Casual):
    """Takes any soldier one step towards the enemy."""

    def habit(self, config: Config, position: Position) -> Liking:
        gap = _gap(position)
        return lambda move: gap(move.source) - gap(move.target) == 1


_HABITS = {
    habit.__name__.lower(): habit
    for habit in (Waiter, Huddler, Wanderer, Mirror, Fleer, Rusher, Marcher)
}
NAMES = tuple(prefix + name for name in _HABITS for prefix in ("", ARMED))


def named(name: str, seed: int) -> Casual:
    """A new player for one game, by one of NAMES."""
    return _HABITS[name.removeprefix(ARMED)](name.startswith(ARMED), seed)
