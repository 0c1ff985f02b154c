"""The game's rolls, computed as manual.md defines them."""

from .referee import CERTAIN, Action, Square

MASK = 2**64 - 1


def mix(number: int) -> int:
    """The first output of SplitMix64 for a seed."""
    bits = (number + 0x9E3779B97F4A7C15) & MASK
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & MASK
    return bits ^ bits >> 31


def roll(seed: int, turns_before: int, attack: Action) -> int:
    """A number from 1 to CERTAIN. The target dies if it is at most the odds."""
    for part in turns_before, _code(attack.source), _code(attack.target):
        seed = mix(mix(seed) ^ part)
    return mix(seed) % CERTAIN + 1


def _code(square: Square) -> int:
    column, row = square
    return 128 * (row + 1) + column + 1
