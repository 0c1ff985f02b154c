"""What the AI must know. Its strength is measured by `make match`."""

import functools
import random
import subprocess

import pytest

from problems.skirmish import endings, fit, match, referee
from problems.skirmish.contestants import Passer, Shuffler
from problems.skirmish.engine import Engine
from problems.skirmish.referee import PASS, Config
from problems.skirmish.tests import engines

SEARCHERS = {
    "full": [],
    "easy": ["--player", "easy"],
    "normal": ["--player", "normal"],
}


def choice(engine, config, position, nodes=2000):
    engine.set_position(config, position)
    return engine.go(f"nodes {nodes}")[0]


def unequal_positions(count):
    """Unfinished positions, each with the lead of the side to act."""
    dice = random.Random(1)
    for _ in range(count):
        position = engines.random_position(Config(), dice)
        lead = 2 * len(referee.army(position, position.side)) - len(position.soldiers)
        if lead and not referee.result(Config(), position):
            yield position, lead


@pytest.mark.parametrize("who", SEARCHERS)
@pytest.mark.parametrize("nodes", [1, 2000])
def test_passes_to_win_and_never_to_lose(who, nodes, tmp_path):
    wins = 0
    with engines.start(tmp_path, Config(), *SEARCHERS[who]) as engine:
        for position, lead in unequal_positions(120):
            action = choice(engine, Config(), position, nodes)
            if lead > 0 and position.passes and position.quiet < 50:
                ends = referee.outcomes(Config(), position, action)
                assert {referee.result(Config(), end) for _, end in ends} == {
                    position.side
                }
                wins += 1
            if lead < 0 and position.quiet < 50:
                assert action != PASS
    assert wins > 10


@pytest.mark.parametrize("who", SEARCHERS)
def test_the_last_quiet_turn(who, tmp_path):
    with engines.start(tmp_path, Config(), *SEARCHERS[who]) as engine:
        behind = engines.position(quiet=59, e5="C", a1="A", e6="s", j9="s", j10="s")
        assert choice(engine, Config(), behind) == referee.parse_action("e5xe6")
        ahead = engines.position(quiet=59, e5="S", a1="A", a2="A", e6="c", j10="s")
        assert choice(engine, Config(), ahead).verb != "x"


@pytest.mark.parametrize("dummy", [Passer, Shuffler])
@pytest.mark.parametrize("config", [Config(), Config(r=20, s=3), Config(quiet_turns=0)])
def test_beats_an_enemy_who_never_fights(dummy, config, tmp_path):
    with engines.start(tmp_path, config) as engine:

        def ours(config, position):
            return choice(engine, config, position)

        game = match.play_game(config, ours, dummy(), random.Random(1))
    assert game == match.Game("south")


@pytest.mark.parametrize(
    "config",
    [
        Config(),
        Config(x=5500, y=9500, z=2400, p=9, q=7, r=13, s=5),
        Config(p=2, q=2, r=11, s=10),
    ],
)
def test_the_network_outplays_counting_heads(config, tmp_path):
    """Guards the weights: `easy` has the same search, and as many nodes."""
    with (
        engines.start(tmp_path, config) as ours,
        engines.start(tmp_path, config, "--player", "easy") as easy,
    ):
        players = [functools.partial(choice, e, nodes=150) for e in (ours, easy)]
        games = [match.play_game(config, *players, random.Random(n)) for n in range(8)]
    assert games.count(match.Game("south")) >= 6


def test_openings_vary_with_the_seed(tmp_path):
    start = referee.start(Config())
    with engines.start(tmp_path, Config(), "--player", "normal") as engine:
        assert len({choice(engine, Config(), start) for _ in range(20)}) >= 4


def test_value_iteration_gives_values_known_on_paper():
    config = Config(quiet_turns=2)
    known = [
        (engines.position(a1="S", b2="c"), 0.7),
        (engines.position(a1="C", b2="s"), 0.5),  # he rides off to a draw
        (engines.position(a1="A", b2="c", side="north"), 1.0),
        (engines.position(a1="A", a4="s"), 0.6 + 0.4 * 0.5),  # one shot, or a draw
    ]
    exact = endings.Endings(config, [position for position, _ in known])
    for position, value in known:
        assert exact.value(position) == pytest.approx(value)


def test_archer_against_spearman_is_played_nearly_perfectly(tmp_path):
    """Some chases to the edge are longer than the search can see."""
    config = Config(quiet_turns=0)
    positions = endings.placements(config, "As", count=60, seed=1)
    exact = endings.Endings(config, positions)
    assert len({round(exact.value(position), 3) for position in positions}) > 1
    with engines.start(tmp_path, config) as engine:
        lost = endings.losses(engine, exact, positions, 20_000)
    assert sum(loss < 1e-4 for loss in lost) >= 0.9 * len(lost)


@pytest.mark.parametrize(
    "soldiers",
    [
        {"a1": "A", "c3": "s"},
        {"a1": "A", "a4": "c"},
        {"b1": "S", "d2": "a"},
        {"a1": "S", "a2": "c", "c1": "a"},
        {"a1": "A", "b1": "S", "c3": "s"},
        {"a1": "A", "a3": "s", "c3": "s"},
    ],
    ids=lambda soldiers: "".join(soldiers.values()),
)
def test_the_search_finds_exact_values_when_it_sees_the_end(soldiers, tmp_path):
    config = Config(p=2, quiet_turns=3)
    position = engines.position(**soldiers)
    exact = endings.Endings(config, [position])
    with engines.start(tmp_path, config) as engine:
        engine.set_position(config, position)
        action, info = engine.go("nodes 100000")
    assert exact.action_value(position, action) == pytest.approx(exact.value(position))
    assert float(info["value"]) / 100 == pytest.approx(exact.value(position), abs=1e-3)


def test_the_editorials_player_compiles_and_plays(tmp_path):
    editorial = (fit.HERE / "editorial.md").read_text()
    section = editorial[editorial.index("## Add a player") :]
    player = section.split("```c\n")[1].split("```")[0]
    assert len(player.splitlines()) <= 20
    table = "static const struct player *const machines[] = {"
    source = fit.SOURCE.read_text().replace(table, f"{player}{table}&sniper,")
    (tmp_path / "mine.c").write_text(source)
    build = "cc -std=c11 -Wall -Wextra -pedantic -Werror mine.c -o mine"
    subprocess.run(build.split(), cwd=tmp_path, check=True)
    command = [tmp_path / "mine", match.SHIPPED, "--engine", "--player", "sniper"]
    with Engine(command, patience=60) as engine:
        shots = engines.position(e5="A", e7="c", g5="s", d4="a")
        assert choice(engine, Config(), shots) == referee.parse_action("e5xg5")
        start = referee.start(Config())
        assert referee.is_legal(Config(), start, choice(engine, Config(), start))
