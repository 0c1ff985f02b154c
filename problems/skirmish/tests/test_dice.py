"""The program's fights come out as often as the config says.

Each count must lie within four standard deviations of its mean. Fair dice miss
that bound once in 16,000 tries, and the seeds are fixed, so a test cannot flake.
"""

import math
import re

import pytest

from problems.skirmish.rules.referee import Config
from problems.skirmish.tests.console import TWO_HUMANS, configure, play

CONFIG = Config(x=7300, y=6250, z=1700, p=4, q=9, s=2, quiet_turns=0)
FIGHTS = 4000
# This leaves South's cavalryman on e7, next to North's spearman on d8.
APPROACH = ["e3-e7", "e9-d8"]


def assert_near(count, trials, chance):
    assert abs(count - trials * chance) <= 4 * math.sqrt(trials * chance * (1 - chance))


def repeat(opening, attack):
    """Try an attack on turn after turn, undoing it and marking time in between."""
    steps = [("f2-g2", "f9-g9"), ("g2-f2", "g9-f9")]
    lines = list(opening)
    for number in range(FIGHTS):
        south, north = steps[number % 2]
        lines += [attack, north, "undo", south, north]
    return lines


@pytest.mark.parametrize(
    ("opening", "attack", "kills", "dies"),
    [
        pytest.param(APPROACH, "e7xd8", 0.27, 0.73, id="X"),
        pytest.param([], "e1xe9", 0.625, 0, id="Y"),
        pytest.param([], "e1xe8", 0.17, 0, id="Z"),
        pytest.param([], "e1xe10", 0.5, 0.5, id="even, archers"),
        pytest.param(APPROACH, "e7xe8", 0.5, 0.5, id="even, cavalry"),
    ],
)
def test_fights_follow_the_odds(tmp_path, opening, attack, kills, dies):
    configure(tmp_path, CONFIG)
    text = play(tmp_path, [*TWO_HUMANS, "--seed", 1], repeat(opening, attack))
    ends = re.findall(r"or less: (North|South|the arrow)", text)
    assert len(ends) == FIGHTS
    assert_near(ends.count("North"), FIGHTS, kills)
    assert_near(ends.count("South"), FIGHTS, dies)
    # One fight must say nothing about the next.
    pairs = list(zip(ends[::2], ends[1::2], strict=True))
    assert_near(pairs.count(("North", "North")), len(pairs), kills**2)


def test_neighbouring_seeds_roll_independently(tmp_path):
    configure(tmp_path, CONFIG)
    games = [play(tmp_path, [*TWO_HUMANS, "--seed", n], ["e1xe10"]) for n in range(200)]
    assert_near(sum("North's archer on e10 dies" in game for game in games), 200, 0.5)
