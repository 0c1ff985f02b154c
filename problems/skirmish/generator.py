"""Makes a script for South in a game with the shipped config.

The script cannot know North's replies or the dice. It plays as if North stood
still and nobody died, so some of its actions are refused, which tests those too.
"""

from collections.abc import Callable
from dataclasses import replace

from .rules import referee

Choose = Callable[[int, int], int]

CONFIG = referee.Config()
COMMANDS = (
    *("board", "threats", "undo", "redo", "rules", "help", "hlep", "hint"),
    *("history", "new", "?"),
)


def generate(choose: Choose, size: int) -> bytes:
    """Return up to `size` typed lines."""
    position = referee.start(CONFIG)
    lines: list[str] = []
    while len(lines) < size and choose(0, size):
        kind = choose(0, 9)
        if kind < 7:
            actions = referee.actions(CONFIG, position)[::-1]  # the pass is simplest
            action = actions[choose(0, len(actions) - 1)]
            position = replace(
                position, soldiers=referee.play(position, action).soldiers
            )
            lines.append(_spell(choose, action))
        elif kind == 7:
            lines.append(COMMANDS[choose(0, len(COMMANDS) - 1)])
        else:
            lines.append(" ".join(_any_square(choose) for _ in range(kind - 7)))
    return "".join(line + "\n" for line in lines).encode()


def _spell(choose: Choose, action: referee.Action) -> str:
    text = referee.format_action(action)
    spellings = text, text.upper(), text.replace("-", " "), text.replace("-", "")
    return spellings[choose(0, len(spellings) - 1)]


def _any_square(choose: Choose) -> str:
    """A square on the board or just off it."""
    return referee.format_square((choose(0, CONFIG.r), choose(0, CONFIG.r)))
