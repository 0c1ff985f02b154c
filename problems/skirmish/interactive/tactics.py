"""Choose what the referee types: actions that bring a fight about, or any at all."""

import itertools
import random
from collections.abc import Sequence

from ..rules import referee
from ..rules.referee import CAVALRY, PASS, Action, Config, Position, Square, distance


def well_formed(position: Position, action: Action) -> Action:
    """Spell an action with x if it aims at an enemy, and else with a dash."""
    if action == PASS:
        return action
    letter = position.soldiers.get(action.target)
    is_enemy = letter and referee.owner(letter) != position.side
    return action._replace(verb="x" if is_enemy else "-")


def any_attempt(config: Config, position: Position, dice: random.Random) -> Action:
    """Return an action that is legal, or that narrowly is not. It ends no game."""
    own = referee.army(position, position.side)
    enemies = referee.army(position, referee.opponent(position.side))
    source = dice.choice(own if dice.random() < 0.9 else enemies)
    nearest = min(enemies, key=lambda enemy: distance(source, enemy))
    kind = dice.choice(
        ["pass", "attack", "attack", "stray", "stray", "stray", *["advance"] * 4]
    )
    if kind == "pass" and not position.passes:
        return PASS
    if kind == "attack":
        return Action(
            "x", source, nearest if dice.random() < 0.7 else dice.choice(enemies)
        )
    if (
        kind == "advance"
        and source in own
        and (step := _closer(config, position, source, nearest))
    ):
        return step
    reach = (config.p if position.soldiers[source].upper() == CAVALRY else 1) + 1
    column, row = (
        min(max(at + dice.randint(-reach, reach), 0), config.r - 1) for at in source
    )
    return Action("-", source, (column, row))


def towards_fight(
    config: Config,
    position: Position,
    pairs: Sequence[str],
    from_afar: bool,
    dice: random.Random,
) -> Action | None:
    """Return the attack that the first of the pairs makes, or a step to any of them.

    Shots need no turn-taking. None means that no pair is left.
    """
    squares: dict[str, list[Square]] = {}
    for square, letter in position.soldiers.items():
        squares.setdefault(letter, []).append(square)
    pairs = [pair for pair in pairs if squares.keys() >= set(pair)]
    if not pairs:
        return None
    gaps = range(2, config.q + 1) if from_afar else range(1, 2)
    own = [pair for pair in pairs if referee.owner(pair[0]) == position.side]
    for pair in own if from_afar else [pair for pair in own if pair == pairs[0]]:
        for source, target in itertools.product(squares[pair[0]], squares[pair[1]]):
            if distance(source, target) in gaps:
                return Action("x", source, target)
    # A horse that is to be attacked rides there, since that is quicker.
    rides = [
        pair[::-1] for pair in pairs if pair not in own and pair[1].upper() == CAVALRY
    ]
    for pair in ([] if from_afar else rides) + own:
        if step := _approach(config, position, squares[pair[0]], squares[pair[1]]):
            return step
    is_stuck = pairs[0] in own or position.passes
    return _waiting_move(config, position, dice) if is_stuck else PASS


def _approach(
    config: Config, position: Position, movers: list[Square], goals: list[Square]
) -> Action | None:
    """Move the mover with the shortest way to a goal, unless one has arrived."""
    rings, seen = [set(goals)], set(position.soldiers)
    while rings[-1]:
        nearby = set[Square]().union(
            *(referee.neighbours(config.r, at) for at in rings[-1])
        )
        if reached := nearby.intersection(movers):
            mover = min(reached)
            ends = referee.destinations(config, position, mover)
            best = next((ring & ends for ring in rings if ring & ends), None)
            return Action("-", mover, min(best)) if best else None
        rings.append(nearby - seen)
        seen |= nearby
    return None


def _closer(
    config: Config, position: Position, source: Square, goal: Square
) -> Action | None:
    ends = sorted(referee.destinations(config, position, source))
    best = min(ends, key=lambda end: distance(end, goal), default=None)
    return best and Action("-", source, best)


def _waiting_move(config: Config, position: Position, dice: random.Random) -> Action:
    """Move anybody, which in time also clears the way for those behind."""
    army = referee.army(position, position.side)
    for source in dice.sample(army, len(army)):
        if targets := sorted(referee.destinations(config, position, source)):
            return Action("-", source, dice.choice(targets))
    return PASS
