"""Checks each claim that a hint, the tutor or a review makes about an action.

A sentence that fits none of the known forms is rejected, so no claim goes unchecked.
"""

import re
from dataclasses import replace

from . import referee
from .referee import CERTAIN, Action, Position, Square
from .replay import KIND_NAMES, Game, name_of

SOLDIER = r"the \w+ on [a-z]+\d+"
ENDINGS = {"wins the game": 1, "is a draw": 0, "loses the game": -1}


def check_reason(game: Game, action: Action, reason: str) -> None:
    """Raise ValueError unless all that `reason` says for a legal action is true."""
    after = _after(game, action, lucky=True)
    if _tells_the_end(game, after, reason):
        return
    aim, _, caveat = reason.partition(", but ")
    if action.verb == "x":
        _check_attack(game, action, aim)
    elif action.verb == "-":
        _check_move(game, action, aim)
    else:
        _require(aim.startswith("holds every square"), aim)
    risks = _risks(game, after)
    mover = action.target if action.verb == "-" else None
    if caveat:
        victim = _check_left(game, after, caveat)
        _require(2 * risks[victim] > CERTAIN and victim != mover, caveat)
        _require(_soldier(after, victim) not in aim, reason)
    elif 2 * max(risks.values()) > CERTAIN:
        _require(
            mover and risks[mover] == max(risks.values()), f"{reason}, and no more"
        )


def check_harm(game: Game, action: Action, better: Action, harm: str) -> None:
    """Raise ValueError unless `harm` is true of an action, and not of the better."""
    after = _after(game, action, lucky=True)
    kills, dies = _odds(game, game.position, action)
    if _tells_the_end(game, after, harm):
        return
    if harm.startswith("leaves"):
        risk = _risks(game, after)[_check_left(game, after, harm)]
        ideal = _after(game, better, lucky=False)
        _require(risk > max(_risks(game, ideal).values()), harm)
    elif harm.startswith("stakes"):
        own = _soldier(game.position, action.source)
        odds = f"{referee.percent(kills)}% to win"
        _require(harm == f"stakes {own} on a fight with {odds}", harm)
        _require(dies > _odds(game, game.position, better)[1], harm)
    elif harm.startswith("misses"):
        _require(
            better.verb == "x" and (action.verb, action.target) != ("x", better.target),
            harm,
        )
        _require(harm.endswith(_soldier(game.position, better.target)), harm)
    else:
        _require(harm == f"is weaker than {name_of(better)}", harm)


def idea_of(game: Game, action: Action) -> str | Square:
    """What hints must differ in: the enemy attacked, or the kind that moves."""
    if action.verb == "x":
        return action.target
    return game.kind(action.source) if action.verb == "-" else action.verb


def ideas(game: Game) -> set[str | Square]:
    """The ideas of all legal actions, but for attacks that cannot kill."""
    return {
        idea_of(game, action)
        for action in referee.actions(game.config, game.position)
        if action.verb != "x" or _odds(game, game.position, action)[0]
    }


def _require(condition: object, claim: str) -> None:
    if not condition:
        raise ValueError(f"{claim!r} is untrue")


def _odds(game: Game, position: Position, action: Action) -> tuple[int, int]:
    is_attack = action.verb == "x"
    return (is_attack and referee.odds(game.config, position, action)) or (0, 0)


def _after(game: Game, action: Action, *, lucky: bool) -> Position:
    """The position after an action, in which an attacker never dies."""
    kills = _odds(game, game.position, action)[0] >= (1 if lucky else CERTAIN)
    return referee.play(game.position, action, action.target if kills else None)


def _soldier(position: Position, square: Square) -> str:
    kind = KIND_NAMES[position.soldiers[square].upper()]
    return f"the {kind} on {referee.format_square(square)}"


def _find(position: Position, words: str) -> Square:
    square = referee.parse_square(words.split()[-1])
    _require(square in position.soldiers and words == _soldier(position, square), words)
    return square


def _chance(game: Game, position: Position, source: Square, target: Square) -> int:
    """The chance that one soldier would kill another, were it his turn."""
    position = replace(position, side=referee.owner(position.soldiers[source]))
    return _odds(game, position, Action("x", source, target))[0]


def _risks(game: Game, position: Position) -> dict[Square, int]:
    """For each soldier of the side that is advised, the enemy's best chance."""
    side = game.position.side
    enemies = referee.army(position, referee.opponent(side))
    return {
        own: max((_chance(game, position, foe, own) for foe in enemies), default=0)
        for own in referee.army(position, side)
    }


def _tells_the_end(game: Game, after: Position, words: str) -> bool:
    lead = referee.lead(after, game.position.side)
    if words == "lets the enemy win by passing":
        ended = referee.play(after, referee.PASS)
        _require(referee.result(game.config, ended) == after.side, words)
        return True
    if words in ENDINGS:
        _require(referee.result(game.config, after), words)
        _require(ENDINGS[words] == (lead > 0) - (lead < 0), words)
    return words in ENDINGS


def _check_left(game: Game, after: Position, words: str) -> Square:
    """Return the soldier who is rightly said to be left to his worst enemy."""
    claim = re.fullmatch(f"leaves ({SOLDIER}) to ({SOLDIER})", words)
    if not claim:
        raise ValueError(f"{words!r} is no known claim")
    victim, foe = _find(after, claim[1]), _find(after, claim[2])
    chance = _chance(game, after, foe, victim)
    _require(0 < chance == _risks(game, after).get(victim), words)
    return victim


def _check_attack(game: Game, attack: Action, words: str) -> None:
    fight, _, saved = words.partition(", to save ")
    kills, dies = _odds(game, game.position, attack)
    foe = _soldier(game.position, attack.target)
    verb = "fights" if dies else "shoots at"
    gamble = f"{verb} {foe}, with {referee.percent(kills)}% to kill"
    _require(
        fight == (f"kills {foe} for certain" if kills == CERTAIN else gamble), fight
    )
    if saved:
        own = _find(game.position, saved)
        before = _chance(game, game.position, attack.target, own)
        later = _risks(game, _after(game, attack, lucky=True))[own]
        _require(later < before and 2 * later <= CERTAIN, words)


def _check_move(game: Game, move: Action, words: str) -> None:
    aim, _, safety = words.partition(", ")
    after = _after(game, move, lucky=True)
    kind, risk = game.kind(move.source), game.risk(move)
    truth = f"at a {referee.percent(risk)}% risk" if risk else "safe for now"
    _require(safety == truth, words)
    before = _risks(game, game.position)[move.source]
    if claim := re.fullmatch(f"rescues the {kind} from ({SOLDIER})", aim):
        foe = _find(after, claim[1])
        _require(risk < before == _chance(game, game.position, foe, move.source), aim)
        _require(not _chance(game, after, foe, move.target), aim)
        return
    _require(not 2 * risk <= CERTAIN < 2 * before, f"{aim}, and rescues nobody")
    if claim := re.fullmatch(f"threatens ({SOLDIER})", aim):
        attack = Action("x", move.target, _find(after, claim[1]))
        kills, dies = _odds(game, replace(after, side=game.position.side), attack)
        _require(kills > dies, aim)
        return
    enemies = referee.army(after, after.side)
    was, now = (
        min(referee.distance(end, foe) for foe in enemies)
        for end in (move.source, move.target)
    )
    verb = "advances" if now < was else "pulls back" if now > was else "shifts"
    _require(aim == f"{verb} the {kind}", aim)
