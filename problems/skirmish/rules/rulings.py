"""Say in words which rule an engine broke, and draw where.

The referee decides what is legal. This module only explains its decisions.
"""

from dataclasses import replace

from . import referee
from .referee import ARCHER, CAVALRY, SPEARMAN, Action, Config, Position, Square
from .referee import format_square as name_of

KINDS = {ARCHER: "archer", SPEARMAN: "spearman", CAVALRY: "cavalryman"}
WINDOW = 16  # of a larger board, only the part round the action is drawn
OPENING = (
    "'position start' sets up a wrong opening position\n"
    "From each side's back row come archers, spearmen and cavalry, with (R - S) / 2\n"
    "columns, rounded down, empty on the left. The right one is drawn below."
)


def why_illegal(config: Config, position: Position, action: Action) -> str:
    """The rule that forbids an action."""
    if referee.result(config, position):
        return "the game is over, so there are no actions: " + why_over(
            config, position
        )
    for square in action.source, action.target:
        if max(square) >= config.r:
            return f"{name_of(square)} is off the board (R = {config.r})"
    if action.source not in position.soldiers:
        return f"there is no soldier on {name_of(action.source)}"
    who = _soldier(position, action.source)
    if action.source not in referee.army(position, position.side):
        return f"{who} is the enemy's: it is {position.side.title()}'s turn"
    if action.verb == "-":
        why = _obstacle(config, position, action)
        return f"{who} cannot reach {name_of(action.target)}: {why}"
    if action.target not in position.soldiers:
        return f"{who} cannot attack {name_of(action.target)}: nobody stands there"
    refusal = f"{who} cannot attack {_soldier(position, action.target)}"
    if action.target in referee.army(position, position.side):
        return f"{refusal}: they are on the same side"
    return f"{refusal}: {_range(config, position, action)}"


def why_legal(config: Config, position: Position, action: Action) -> str:
    """The rule that allows an action."""
    if action == referee.PASS:
        return "a player may always pass"
    who = _soldier(position, action.source)
    if action.verb == "x":
        hopeless = (referee.odds(config, position, action) or (0, 0))[0] == 0
        return (
            f"{who} can attack {_soldier(position, action.target)}"
            + (", even though he cannot kill" if hopeless else "")
            + f": {_range(config, position, action)}"
        )
    steps = _steps_needed(config, position, action)
    if steps == 1:
        why = "a step goes to any of the eight neighbours that is empty"
    else:
        why = f"it takes {steps} steps, he has up to P = {config.p}, and he may turn"
    return f"{who} can reach {name_of(action.target)}: {why}"


def why_not_over(config: Config, position: Position) -> str:
    """Why the game goes on, for an engine that has listed no action."""
    reasons = ["both sides have soldiers"]
    if position.passes:
        reasons.append("one pass is no end")
    if not config.quiet_turns:
        reasons.append("this config sets no quiet limit")
    else:
        limit = f"quiet_turns = {config.quiet_turns}"
        reasons.append(f"the count of quiet turns, {position.quiet}, is below {limit}")
    return "the game is not over: " + "; ".join(reasons)


def why_these_odds(config: Config, position: Position, attack: Action) -> str:
    """The line of the statement's table that gives an attack its odds."""
    attacker, target = (_soldier(position, at) for at in (attack.source, attack.target))
    return f"{attacker} attacks {target}: {_fight(config, position, attack)}"


def what_follows(config: Config, position: Position, action: Action) -> str:
    """What a legal action does to the board."""
    if action.verb == "-":
        return (
            "a move takes one soldier from his square to the other, and changes no more"
        )
    if action.verb == "x":
        return f"{_fight(config, position, action)}; the survivor stays where he stood"
    return "a pass leaves the board as it is"


def _fight(config: Config, position: Position, attack: Action) -> str:
    kinds = _kind(position, attack.source), _kind(position, attack.target)
    if kinds[0] == kinds[1]:
        return "of two of a kind one dies, each with the same chance"
    if referee.distance(attack.source, attack.target) > 1:
        key, chance = ("Y", config.y) if kinds[1] == SPEARMAN else ("Z", config.z)
        return (
            f"an arrow kills a {KINDS[kinds[1]]} with chance "
            f"{key} = {referee.percent(chance)}, and a miss has no effect"
        )
    if ARCHER in kinds:
        return "an archer beside another kind dies, whoever attacks"
    return (
        f"a spearman beats a cavalryman with chance X = {referee.percent(config.x)}, "
        "whoever attacks, and the loser dies"
    )


def draw(config: Config, position: Position, action: Action = referee.PASS) -> str:
    """The config and the board, with the action's (source) and [target] marked."""
    marks = {action.target: "[]", action.source: "()"} if action.verb != "pass" else {}
    focus = list(marks or position.soldiers)
    columns, rows = (_window(config, [at[axis] for at in focus]) for axis in (0, 1))
    lines = [
        referee.format_config(config)
        .strip()
        .replace("\n", ", ")
        .removesuffix(", quiet_turns = 0"),
        f"{position.side.title()} to act, PASSED = {position.passes}, "
        f"QUIET = {position.quiet}; South has the capitals",
    ]
    for row in reversed(rows):
        cells = (
            position.soldiers.get((column, row), ".").join(
                marks.get((column, row), "  ")
            )
            for column in columns
        )
        lines.append(f"{row + 1:2} " + "".join(cells))
    names = (name_of((column, 0))[:-1] for column in columns)
    lines.append("   " + "".join(f" {name:2}" for name in names))
    if config.r > WINDOW:
        lines.append(f"(a part of the {config.r} by {config.r} board)")
    return "\n".join(line.rstrip() for line in lines)


def _window(config: Config, places: list[int]) -> range:
    """WINDOW rows or columns that hold the last place, and if they can the first."""
    first, last = places[0], places[-1]
    middle = (first + last) // 2 if abs(first - last) < WINDOW - 1 else last
    start = max(0, min(middle - WINDOW // 2 + 1, config.r - WINDOW))
    return range(start, min(start + WINDOW, config.r))


def _kind(position: Position, square: Square) -> str:
    return position.soldiers[square].upper()


def _soldier(position: Position, square: Square) -> str:
    return f"the {KINDS[_kind(position, square)]} on {name_of(square)}"


def why_over(config: Config, position: Position) -> str:
    for side in referee.SOUTH, referee.NORTH:
        if not referee.army(position, side):
            return f"{side.title()} has no soldiers left"
    if position.passes >= 2:
        return "both sides have passed, one after the other"
    limit = f"quiet_turns = {config.quiet_turns}"
    return f"the count of quiet turns, {position.quiet}, has reached {limit}"


def _obstacle(config: Config, position: Position, move: Action) -> str:
    gap = referee.distance(move.source, move.target)
    if gap == 0:
        return "a move cannot end where it began"
    if move.target in position.soldiers:
        return "a soldier stands there"
    if _kind(position, move.source) != CAVALRY:
        return f"it is {gap} steps away, and only a cavalryman takes more than one"
    if gap > config.p:
        return f"it is {gap} steps away, and he has only P = {config.p}"
    return f"he may not jump, and no way round is within P = {config.p} steps"


def _range(config: Config, position: Position, attack: Action) -> str:
    gap = referee.distance(attack.source, attack.target)
    distance = f"the distance is {gap}"
    if _kind(position, attack.source) != ARCHER:
        return f"{distance}, and he fights his eight neighbours only"
    rule = f"{distance}, and his range is 1 to Q = {config.q}"
    return rule + (", whoever stands between" if 1 < gap <= config.q else "")


def _steps_needed(config: Config, position: Position, move: Action) -> int:
    return next(
        steps
        for steps in range(1, config.p + 1)
        if move.target
        in referee.destinations(replace(config, p=steps), position, move.source)
    )
