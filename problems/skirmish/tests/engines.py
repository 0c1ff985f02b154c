"""Starts our engine under a config, for the tests in this folder."""

from judge.tests.support import build_solution
from problems.skirmish.arena.engine import Engine
from problems.skirmish.rules import referee


def command(folder, config, *args, profile="default"):
    path = folder / "test.cfg"
    path.write_text(referee.format_config(config))
    binary = build_solution("skirmish", "skirmish.c", profile)
    return [str(word) for word in (binary, path, "--engine", "--seed", 1, *args)]


def start(folder, config, *args, **options):
    return Engine(command(folder, config, *args, **options), patience=120)


def position(side="south", passes=0, quiet=0, **soldiers):
    """For example position(a1="S", b2="c")."""
    placed = {referee.parse_square(name): letter for name, letter in soldiers.items()}
    return referee.Position(placed, side, passes, quiet)


def random_position(config, dice, most=8):
    """Up to `most` of each type, often crowded into a corner so that they meet."""
    letters = [
        letter
        for letter in "ASCasc"
        for _ in range(dice.randint(0, min(config.s, most)))
    ]
    width = dice.randint(int(len(letters) ** 0.5) + 1, config.r)
    top, left = (dice.choice([0, config.r - width]) for _ in range(2))
    spots = dice.sample(range(width * width), len(letters))
    squares = [(left + spot % width, top + spot // width) for spot in spots]
    return referee.Position(
        dict(zip(squares, letters, strict=True)),
        dice.choice(["south", "north"]),
        dice.randint(0, 1),
        dice.randint(0, config.quiet_turns or 500),
    )


def listing(config, position):
    """The referee's answer to `actions`, sorted and without its end."""
    lines = []
    for action in referee.actions(config, position):
        odds = referee.odds(config, position, action) if action.verb == "x" else ()
        words = [referee.format_action(action), *map(referee.percent, odds)]
        lines.append(" ".join(words))
    return sorted(lines)
