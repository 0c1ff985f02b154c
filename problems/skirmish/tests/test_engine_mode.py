"""Engine mode against the referee, which was written apart from it."""

import random
import sys

import pytest

from problems.skirmish.arena.engine import Forfeit, LimitedEngine
from problems.skirmish.rules import referee
from problems.skirmish.rules.referee import Config
from problems.skirmish.tests import engines

CONFIGS = {
    "shipped": (Config(), 1000),
    "least": (Config(5001, 5001, 0, 2, 2, 10, 1, 0), 700),
    "crowded": (Config(10000, 10000, 2499, 5, 9, 10, 9, 7), 500),
    "fractions": (Config(6250, 7777, 5, 4, 4, 13, 3, 20), 500),
    "two_letter_columns": (Config(9000, 8000, 500, 3, 12, 30, 5, 100), 300),
    "largest": (Config(7000, 6000, 2000, 64, 64, 64, 63, 60), 3),
}


def listed(engine):
    engine.send("actions")
    return sorted(iter(engine.receive, "end"))


@pytest.mark.parametrize("name", CONFIGS)
def test_actions_and_odds_are_the_referees(name, tmp_path):
    config, count = CONFIGS[name]
    dice = random.Random(name)
    with engines.start(tmp_path, config) as engine:
        if config.p < config.r:  # the referee needs seconds for the largest start
            assert listed(engine) == engines.listing(config, referee.start(config))
        for _ in range(count):
            position = engines.random_position(config, dice)
            engine.set_position(config, position)
            text = referee.format_position(config, position)
            assert listed(engine) == engines.listing(config, position), text


@pytest.mark.parametrize("name", CONFIGS)
def test_go_answers_legally_on_any_budget(name, tmp_path):
    config, _ = CONFIGS[name]
    dice = random.Random(name)
    positions = [engines.random_position(config, dice, most=63) for _ in range(15)]
    with engines.start(tmp_path, config, profile="sanitize") as engine:
        for position in [referee.start(config), *positions]:
            if referee.result(config, position):
                continue
            engine.set_position(config, position)
            budget = dice.choice(["nodes 0", "nodes 30", "nodes 3000", "movetime 1"])
            assert referee.is_legal(config, position, engine.go(budget)[0])


EMPTY_ROWS = "........../" * 9


@pytest.mark.parametrize(
    "line",
    [
        "fly",
        "go",
        "go nodes",
        "go nodes -1",
        "go depth 3",
        "go movetime 99999999999999999999",
        "position",
        "position start now",
        f"position {EMPTY_ROWS}A.......a south 0 0",
        f"position {EMPTY_ROWS}A.......Ka south 0 0",
        f"position {EMPTY_ROWS}AAAAA....a south 0 0",
        f"position {EMPTY_ROWS}A........a east 0 0",
        f"position {EMPTY_ROWS}A........a south 2 0",
        f"position {EMPTY_ROWS}A........a south 0",
        pytest.param("x" * 20_000, id="overlong"),
    ],
)
def test_a_bad_command_gets_one_error_and_changes_nothing(line, tmp_path):
    position = engines.position(c3="C", d4="s")
    with engines.start(tmp_path, Config()) as engine:
        engine.set_position(Config(), position)
        engine.send(line)
        assert engine.receive().startswith("error ")
        assert listed(engine) == engines.listing(Config(), position)


@pytest.mark.parametrize(
    "position", [engines.position(a1="A"), engines.position(a1="A", j9="s", quiet=60)]
)
def test_go_is_an_error_in_a_finished_position(position, tmp_path):
    with engines.start(tmp_path, Config()) as engine:
        engine.set_position(Config(), position)
        engine.send("go nodes 100")
        assert engine.receive().startswith("error ")


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ("hog = b'x' * 400_000_000; input()", "used more than 256 MiB of memory"),
        ("while True: print('info', 'x' * 999)", "wrote more than 64 MiB"),
        ("exit('\\x1bno config')", "stopped running, after saying '\\x1bno config'"),
    ],
    ids=["memory", "output", "crash"],
)
def test_a_limited_engine_forfeits_with_the_reason(source, why):
    command = [sys.executable, "-c", f"input()\n{source}"]
    with LimitedEngine(command, 120) as engine, pytest.raises(Forfeit) as forfeit:
        engine.go("nodes 1")
    assert str(forfeit.value) == why


def test_a_limited_engine_plays_like_any_other(tmp_path):
    with LimitedEngine(engines.command(tmp_path, Config()), 120) as engine:
        engine.set_position(Config(), engines.position(a1="S", b2="a"))
        assert referee.format_action(engine.go("nodes 100")[0]) == "a1xb2"
