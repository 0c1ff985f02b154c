"""What the AI must know. Its strength is measured by `make match`."""

import contextlib
import functools
import random
import subprocess

import pytest

from problems.skirmish import endings
from problems.skirmish.arena import casual, match
from problems.skirmish.arena.contestants import Passer, Shuffler
from problems.skirmish.arena.engine import Engine
from problems.skirmish.rules import referee
from problems.skirmish.rules.referee import PASS, Config
from problems.skirmish.tests import console, engines
from problems.skirmish.tools import paths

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
    """Guards the weights: `counter` has the same search, and more nodes."""
    with (
        engines.start(tmp_path, config) as ours,
        engines.start(tmp_path, config, "--player", "counter") as counter,
    ):
        players = [functools.partial(choice, e, nodes=150) for e in (ours, counter)]
        games = [match.play_game(config, *players, random.Random(n)) for n in range(8)]
    assert games.count(match.Game("south")) >= 6


@contextlib.contextmanager
def machine(folder, config, who, nodes=300):
    args = [] if who == "ai" else ["--player", who]
    with engines.start(folder, config, *args) as engine:
        yield functools.partial(choice, engine, nodes=nodes)


@pytest.mark.parametrize("who", ["ai", "normal"])
def test_comes_to_fight_casual_players_on_a_large_board(who, tmp_path):
    config = Config(r=18, s=3)
    names = "waiter", "armed-waiter", "armed-huddler", "mirror", "armed-fleer"
    with machine(tmp_path, config, who) as ours:
        games = [
            match.play_game(config, ours, casual.named(name, 1), random.Random(1))
            for name in names
        ]
    assert games.count(match.Game("south")) >= len(names) - 1


def test_hard_beats_a_person_who_moves_three_horses_and_waits(tmp_path):
    console.configure(tmp_path, Config(r=16))
    lines = ["g3-g4", "h3-h4", "i3-i4", *["pass"] * 200]
    told = console.play(tmp_path, ["--level", "hard", "--seed", 2, "--terse"], lines)
    assert "North wins" in told


@pytest.mark.parametrize("who", ["ai", "beginner", "easy", "normal"])
@pytest.mark.parametrize("seed", [1, 2])
def test_a_game_ends_without_a_quiet_limit(who, seed, tmp_path):
    """Here each kind is sure to beat another, and can be sure to get away."""
    config = Config(x=10000, y=10000, z=0, p=2, q=2, s=1, quiet_turns=0)
    with machine(tmp_path, config, who) as both:
        game = match.play_game(config, both, both, random.Random(seed))
    assert not game.remark
    assert game.turns < 600


@pytest.mark.parametrize("who", ["beginner", "normal"])
def test_a_horse_with_hundreds_of_safe_moves_ends_a_long_lull(who, tmp_path):
    """He can only die. But nothing else can end a game without a quiet limit."""
    config = Config(x=10000, p=19, r=20, s=2, quiet_turns=0)
    soldiers = {(3, 3): "C", (15, 4): "C", (9, 10): "s"}
    position = referee.Position(soldiers, "south", 0, 300)
    with machine(tmp_path, config, who) as both:
        for _ in range(6):
            action = both(config, position)
            position = referee.outcomes(config, position, action)[0][1]
            if len(position.soldiers) < 3:
                break
    assert len(position.soldiers) < 3


def test_normal_plays_short_games_to_the_death(tmp_path):
    with machine(tmp_path, Config(), "normal") as both:
        games = [
            match.play_game(Config(), both, both, random.Random(n)) for n in range(5)
        ]
    assert sum(game.destroyed for game in games) >= 4
    assert sorted(game.turns for game in games)[2] < 180


def test_beginner_mostly_loses_to_greedy(tmp_path):
    config = Config()
    with (
        machine(tmp_path, config, "beginner") as beginner,
        machine(tmp_path, config, "greedy") as greedy,
    ):
        games = [
            match.play_game(config, beginner, greedy, random.Random(n))
            for n in range(16)
        ]
    assert games.count(match.Game("north")) > 8


def test_hints_depend_on_neither_seed_nor_level(tmp_path):
    console.configure(tmp_path, Config())
    hints = {
        console.play(
            tmp_path, ["--level", level, "--seed", seed, "--terse"], ["hint"]
        ).partition("South> hint")[2]
        for seed, level in enumerate(["easy", "normal", "hard"])
    }
    assert len(hints) == 1
    assert "%" in hints.pop()


@pytest.fixture(scope="module")
def style_checks(tmp_path_factory):
    binary = tmp_path_factory.mktemp("style") / "checks"
    source = paths.PROBLEM / "tests/style_checks.c"
    subprocess.run(["cc", "-std=c11", "-O2", source, "-o", binary, "-lm"], check=True)
    return binary


TRAITS = {
    "ai": "contempt optimism pressure patience noise",
    "hard": "pressure pursuit",
    "normal": "pressure pursuit",
    "easy": "noise",
}


@pytest.mark.parametrize(
    ("who", "trait"), [(who, trait) for who in TRAITS for trait in TRAITS[who].split()]
)
def test_each_trait_does_its_job(style_checks, who, trait):
    with_it, without = map(
        int, subprocess.check_output([style_checks, who, trait]).split()
    )
    assert with_it > without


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


def test_the_documented_player_compiles_and_plays(tmp_path):
    page = (paths.PROBLEM / "full-game.md").read_text()
    section = page[page.index("## Add a player") :]
    player = section.split("```c\n")[1].split("```")[0]
    assert len(player.splitlines()) <= 20
    table = "static const struct player *const machines[] = {"
    source = paths.SOURCE.read_text().replace(table, f"{player}{table}&sniper,")
    (tmp_path / "mine.c").write_text(source)
    build = "cc -std=c11 -Wall -Wextra -pedantic -Werror mine.c -o mine"
    subprocess.run(build.split(), cwd=tmp_path, check=True)
    command = [
        tmp_path / "mine",
        paths.SHIPPED_CONFIG,
        "--engine",
        "--player",
        "sniper",
    ]
    with Engine(command, patience=60) as engine:
        shots = engines.position(e5="A", e7="c", g5="s", d4="a")
        assert choice(engine, Config(), shots) == referee.parse_action("e5xg5")
        start = referee.start(Config())
        assert referee.is_legal(Config(), start, choice(engine, Config(), start))
