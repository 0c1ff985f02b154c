"""Draw inputs from a problem's generator, and record the choices that made them."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..base.errors import JudgeError, error_in
from ..base.text import plural
from .hooks import Choose, Hooks
from .model import Problem

LARGEST_SIZE = 100
_REPEATS_OF_A_SIZE = 10
_MOST_REPEATS = 2000  # in a row, before the generator counts as exhausted


Generate = Callable[[Choose, int], bytes]
Choices = tuple[int, ...]  # each as its distance from the lowest allowed


class ExhaustedError(JudgeError):
    """The generator gives no more new inputs."""


class Example(NamedTuple):
    data: bytes
    size: int
    choices: Choices

    @property
    def complexity(self) -> tuple[int, int, Choices]:
        return len(self.data), len(self.choices), self.choices


def _record(generate: Generate, size: int, draw: Callable[[int], int]) -> Example:
    choices = []

    def choose(low: int, high: int) -> int:
        if high < low:
            raise ValueError(f"choose({low}, {high}) has nothing to choose from")
        choices.append(draw(high - low))
        return low + choices[-1]

    data = generate(choose, size)
    return Example(data, size, tuple(choices))


def random_example(generate: Generate, size: int, chance: random.Random) -> Example:
    return _record(generate, size, lambda most: chance.randrange(most + 1))


def replay(generate: Generate, size: int, choices: Sequence[int]) -> Example:
    remaining = iter(choices)
    return _record(generate, size, lambda most: min(next(remaining, 0), most))


def new_inputs(
    problem: Problem, hooks: Hooks, count: int, size: int | None, seed: int
) -> Iterator[bytes]:
    """Yield inputs that no case has. Without a size, the sizes rise evenly."""
    generator = hooks.path("generator")
    if not hooks.has("generator"):
        raise error_in(generator, "is missing; --generate needs it")
    chance = random.Random(seed)
    seen = {case.read_input() for case in problem.cases}
    for done in range(count):
        wanted = size or max(1, LARGEST_SIZE * (done + 1) // count)
        for repeats in range(_MOST_REPEATS):
            # A small size may have few inputs, so a free choice moves on from it.
            tried = size or min(wanted + repeats // _REPEATS_OF_A_SIZE, LARGEST_SIZE)
            data = random_example(hooks.generate, tried, chance).data
            if data not in seen:
                break
        else:
            found = f"gave only {plural(done, 'new input')} at size {tried}"
            raise ExhaustedError(
                error_in(generator, f"{found}, not {count}; nothing was added")
            )
        seen.add(data)
        yield data
