"""Who can play in a match: any engine, a casual player, or one that never fights."""

import contextlib
import shlex
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..rules import referee
from ..rules.referee import Action, Config, Position
from ..tools.paths import GAME
from . import casual
from .engine import Engine, LimitedEngine

MACHINES = ("random", "greedy", "counter", "beginner", "easy", "normal", "hard")

Player = Callable[[Config, Position], Action]


class Passer:
    """Only ever passes."""

    def __call__(self, config: Config, position: Position) -> Action:
        return referee.PASS


class Shuffler:
    """Takes its last move back if it can, and else makes the first legal one."""

    def __init__(self) -> None:
        self.last = referee.PASS

    def __call__(self, config: Config, position: Position) -> Action:
        self.last = Action("-", self.last.target, self.last.source)
        if not referee.is_legal(config, position, self.last):
            actions = referee.actions(config, position)
            self.last = next(action for action in actions if action.verb != "x")
        return self.last


DUMMIES: dict[str, Callable[[], Player]] = {"passer": Passer, "shuffler": Shuffler}


def command_for(name: str) -> list[str]:
    """The command that a name stands for; ValueError if it cannot be run."""
    ours = [str(GAME), "{config}", "--engine", "--seed", "{seed}"]
    if name == "ai" or name in MACHINES:
        if not GAME.exists():
            raise ValueError(f"{GAME} is missing; run make")
        return ours if name == "ai" else [*ours, "--player", name]
    try:
        command = shlex.split(name)
    except ValueError as error:
        raise ValueError(f"cannot read the command {name!a}: {error}") from None
    if not command or not shutil.which(command[0]):
        names = ", ".join(("ai", *MACHINES, *DUMMIES, *casual.NAMES))
        raise ValueError(f"{name!a} is neither a program nor one of {names}")
    return command


@dataclass(frozen=True)
class Terms:
    """What is the same for both sides in every game of a match."""

    config: Config
    config_file: Path
    budget: str  # what follows `go`
    patience: float  # seconds for an answer
    opening: int = 0  # turns that are played at random


@contextlib.contextmanager
def seated(name: str, terms: Terms, seed: int) -> Iterator[Player]:
    """A contestant for one game. An engine gets a new process each time."""
    if name in DUMMIES:
        yield DUMMIES[name]()
        return
    if name in casual.NAMES:
        yield casual.named(name, seed)
        return
    command = [
        word.replace("{seed}", str(seed)).replace("{config}", str(terms.config_file))
        for word in command_for(name)
    ]
    kind = Engine if name == "ai" or name in MACHINES else LimitedEngine
    with kind(command, terms.patience) as engine:

        def choose(config: Config, position: Position) -> Action:
            engine.set_position(config, position)
            return engine.go(terms.budget)[0]

        yield choose
