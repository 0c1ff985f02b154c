"""Shrink a failing input of any problem, by shrinking its generator's choices.

A generator draws all its chance from choose(). We record what it drew, simplify
that record, and generate again, so every candidate is valid by construction.
"""

import time
from collections.abc import Callable, Iterator, Sequence

from ..problem.examples import Choices, Example, Generate, replay

_SHORT_RUN = 8  # choices
_PARTNER_DISTANCE = 16
_PARTNER_RUN = 4


def shrink(
    example: Example,
    generate: Generate,
    fails: Callable[[bytes], bool],
    deadline: float,
) -> Example:
    """Simplify until nothing helps, or time.monotonic() passes the deadline."""
    shrinker = _Shrinker(example, generate, fails, deadline)
    before = None
    while shrinker.best != before:
        before = shrinker.best
        shrinker.delete_runs()
        shrinker.lower_choices()
        if shrinker.best == before:
            shrinker.change_two_things()
    return shrinker.best


def _lower_values(value: int) -> list[int]:
    """List smaller values, the boldest first: 0, then ever closer to the value."""
    return [value - (value >> shift) for shift in range(value.bit_length())]


class _Shrinker:
    def __init__(
        self,
        best: Example,
        generate: Generate,
        fails: Callable[[bytes], bool],
        deadline: float,
    ) -> None:
        self.best = best
        self._generate = generate
        self._fails = fails
        self._deadline = deadline

    def _try(self, choices: Sequence[int]) -> bool:
        if time.monotonic() > self._deadline:
            return False
        candidate = replay(self._generate, self.best.size, choices)
        if candidate.complexity < self.best.complexity and self._fails(candidate.data):
            self.best = candidate
            return True
        return False

    def _positions(self, step: int = 1) -> Iterator[int]:
        """Walk along the best record, which shortens while we do."""
        position = 0
        while position < len(self.best.choices) and time.monotonic() <= self._deadline:
            yield position
            position += step

    def delete_runs(self) -> None:
        """Delete runs of choices: long ones in halves, short ones at every position."""
        count = len(self.best.choices)
        halves = [count >> shift for shift in range(1, count.bit_length() - 3)]
        for length in (*halves, *range(_SHORT_RUN, 0, -1)):
            for start in self._positions(step=length if length > _SHORT_RUN else 1):
                while self._try(_without(self.best.choices, start, length)):
                    pass

    def lower_choices(self) -> None:
        for position in self._positions():
            while position < len(self.best.choices) and any(
                self._try(_with(self.best.choices, position, value))
                for value in _lower_values(self.best.choices[position])
            ):
                pass

    def change_two_things(self) -> None:
        """Change two choices, since a count and its items only shrink together."""
        for position in self._positions():
            if value := self.best.choices[position]:
                lowered = _with(self.best.choices, position, value - 1)
                if any(map(self._try, _partners(lowered, position))):
                    return


def _without(choices: Choices, start: int, length: int) -> Choices:
    return choices[:start] + choices[start + length :]


def _with(choices: Choices, position: int, value: int) -> Choices:
    return (*choices[:position], value, *choices[position + 1 :])


def _partners(choices: Choices, position: int) -> Iterator[Choices]:
    """Yield second changes to a record, shortly after a position."""
    for other in range(
        position + 1, min(position + 1 + _PARTNER_DISTANCE, len(choices))
    ):
        if choices[other]:
            yield _with(choices, other, choices[other] - 1)
        for length in range(1, _PARTNER_RUN + 1):
            yield _without(choices, other, length)
