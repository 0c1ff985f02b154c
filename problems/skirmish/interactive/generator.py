"""Makes a case that any right game passes: a console game, or engine questions."""

from collections.abc import Callable, Iterator

from ..rules import referee
from ..rules.referee import Config, Position
from .script import config_line, question_line

Choose = Callable[[int, int], int]
PAIRS = [own + enemy for own in "ASC" for enemy in "asc"]


def generate(choose: Choose, size: int) -> bytes:
    side = choose(10, 10 + size // 10)
    config = Config(
        x=100 * (100 - choose(0, 49)),  # the lowest choices give certain odds
        y=100 * (100 - choose(0, 49)),
        z=100 * choose(0, 24),
        p=choose(2, 6),
        q=choose(2, side),
        r=side,
        s=choose(1, min(side - 1, 2 + size // 5)),
        quiet_turns=0,
    )
    lines = _questions if choose(0, 3) == 3 else _game
    return "".join(
        f"{x}\n" for x in (config_line(config), *lines(choose, config, size))
    ).encode()


def _game(choose: Choose, _config: Config, size: int) -> Iterator[str]:
    yield "north human"
    for _ in range(2 + size):
        kind = choose(0, 5)
        if kind == 0:
            yield "pass"
        elif kind <= 2:
            yield f"random {choose(1, 30)} {choose(0, 999)}"
        else:
            verb, pairs = ("shoot", PAIRS[:3]) if kind == 3 else ("fight", PAIRS)
            pair = pairs[choose(0, len(pairs) - 1)]
            yield f"{verb} {pair.swapcase() if choose(0, 1) else pair} 1"
        if not choose(0, 7):
            break
    yield from ["pass"] * choose(0, 2)


def _questions(choose: Choose, config: Config, size: int) -> Iterator[str]:
    soldiers: dict[referee.Square, str] = {}
    for letter in "ASCasc":
        for _ in range(config.s):
            if (letter == "A" and not soldiers) or choose(0, 2):
                soldiers[choose(0, config.r - 1), choose(0, config.r - 1)] = letter
    position = Position(soldiers, (referee.SOUTH, referee.NORTH)[choose(0, 1)])
    yield question_line("actions", position)
    if size > 1 and not referee.result(config, position):
        yield question_line("go", position)
