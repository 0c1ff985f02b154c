"""The match runner and the referee's own reading of config files."""

import random
import re
import shlex
import sys
from collections import Counter

import pytest

from problems.skirmish.arena import casual, match
from problems.skirmish.arena.contestants import Passer, Shuffler
from problems.skirmish.rules import referee
from problems.skirmish.rules.referee import Config
from problems.skirmish.tests import engines
from problems.skirmish.tools import paths


def run(capsys, *words):
    try:
        status = match.main([str(word) for word in words])
    except SystemExit as stop:
        status = stop.code
    return status, *capsys.readouterr()


def fake_engine(on_go):
    """An engine that accepts every position, and runs `on_go` for each go."""
    source = (
        "import sys, time\n"
        "for line in sys.stdin:\n"
        "    if line.startswith('position'): print('ok', flush=True)\n"
        f"    else: {on_go}; sys.stdout.flush()\n"
    )
    return shlex.join([sys.executable, "-c", source])


@pytest.mark.parametrize(
    ("on_go", "remark"),
    [
        ("print('bestmove a1-a2')", "played the illegal a1-a2"),
        ("print('bestmove d3xd8')", "played the illegal d3xd8"),
        ("print('bestmove d8-d7')", "played the illegal d8-d7"),
        ("print('bestmove \\x1b[2J')", "answered 'bestmove \\x1b[2J' to go"),
        ("sys.exit(3)", "stopped running"),
        ("time.sleep(60)", "gave no answer within 1 s"),
        ("[print('info') for _ in iter(int, 1)]", "gave no answer within 1 s"),
        ("print('x' * 10**6)", "wrote a line of more than"),
    ],
)
def test_a_faulty_engine_loses(on_go, remark, capsys):
    timeout = 1 if "within" in remark else 60
    words = fake_engine(on_go), "passer", "--games", 1, "--timeout", timeout
    status, out, err = run(capsys, *words)
    assert status == 0
    assert out.endswith("won 0, drew 0, lost 1\n")
    assert f"south loses: it {remark}" in err


def test_sides_alternate(capsys):
    """d3-d4 is legal once for South, and never for North."""
    once = "print('bestmove', 'pass' if 'moved' in dir() else 'd3-d4'); moved = 1"
    _, out, err = run(capsys, fake_engine(once), "passer", "--games", 4)
    assert out.endswith("won 0, drew 2, lost 2\n")
    assert [line[:6] for line in err.splitlines()] == ["game 2", "game 4"]


def test_the_seed_alone_fixes_a_match(tmp_path):
    config = Config(s=2)
    words = engines.command(tmp_path, config, "--player", "greedy")
    greedy = shlex.join(words)
    terms = match.Terms(config, tmp_path / "test.cfg", "nodes 1", 60)

    def points(seed, jobs):
        return match.points_of(
            match.play_games([greedy, greedy], terms, 12, seed, jobs)
        )

    assert points(seed=1, jobs=1) == points(seed=1, jobs=3) != points(seed=2, jobs=1)


def test_an_endless_game_is_drawn():
    config = Config(s=1, quiet_turns=0)
    game = match.play_game(config, Shuffler(), Passer(), random.Random(1))
    assert game == match.Game("draw", "drawn after 1000 turns without a death")


def test_a_game_knows_its_length_and_how_it_ended():
    config = Config(s=1)
    passed = match.play_game(config, Passer(), Passer(), random.Random(1), opening=3)
    assert (passed.turns, passed.destroyed) == (5, False)
    rushers = casual.named("armed-rusher", 1), casual.named("armed-rusher", 2)
    games = [match.play_game(config, *rushers, random.Random(n)) for n in range(5)]
    assert any(game.destroyed for game in games)
    games = [match.Game("south", "", turns, turns < 90) for turns in (90, 10, 30, 70)]
    assert match.pace(games) == "median 30 turns, longest 90; 75% ended by destruction"


@pytest.mark.parametrize(
    ("name", "soldiers", "action"),
    [
        ("huddler", {"b2": "S", "j10": "s"}, "b2-a1"),
        ("mirror", {"d3": "C", "f6": "c"}, "d3-f5"),
        ("mirror", {"d3": "C", "d8": "c"}, "pass"),
        ("fleer", {"b2": "A", "j9": "S", "c3": "s"}, "b2-a[123]|b2-[bc]1"),
        ("rusher", {"a1": "C", "j1": "S", "j10": "s"}, "a1-d4"),
        ("marcher", {"a1": "S", "j10": "s"}, "a1-b2"),
        ("wanderer", {"a1": "S", "a2": "a", "b1": "a"}, "a1-b2"),
        ("armed-wanderer", {"a1": "S", "a2": "c", "b1": "a"}, "a1xb1"),
        ("armed-wanderer", {"a1": "C", "a2": "c", "b1": "s", "b2": "s"}, "pass"),
    ],
)
def test_a_casual_player_keeps_its_habit(name, soldiers, action):
    chosen = casual.named(name, 1)(Config(), engines.position(**soldiers))
    assert re.fullmatch(action, referee.format_action(chosen))


def test_the_waiter_soon_only_passes():
    waiter, start = casual.named("waiter", 1), referee.start(Config())
    verbs = [waiter(Config(), start).verb for _ in range(7)]
    assert (verbs[0], verbs[5:]) == ("-", ["pass", "pass"])


def test_casual_stands_for_the_whole_family(capsys, tmp_path):
    path = tmp_path / "short.cfg"
    path.write_text(referee.format_config(Config(s=1, quiet_turns=10)))
    words = "passer", "casual", "--games", 1, "--config", path, "--pace"
    status, out, err = run(capsys, *words)
    assert (status, err) == (0, "")
    assert re.findall("against (.*):", out) == [*casual.NAMES, "all of these"]
    assert out.count("  median ") == len(casual.NAMES)


def test_the_dice_follow_the_odds():
    position = engines.position(a1="S", b2="c")
    outcomes = referee.outcomes(Config(), position, referee.parse_action("a1xb2"))
    dice = random.Random(1)
    ends = (match.roll(outcomes, dice) for _ in range(4000))
    wins = Counter(referee.result(Config(), end) for end in ends)["south"]
    assert abs(wins - 2800) < 4 * 29  # four standard deviations


def test_summary():
    # Wilson's interval for 81 of 263 is 0.2553 to 0.3662.
    assert match.interval(81 / 263, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert match.summary([1, 1, 0.5, 0]).startswith("62.5% (")
    assert "(95% interval 98.1% to 100.0%)" in match.summary([1] * 200)
    assert "(95% interval 0.0% to 1.9%)" in match.summary([0] * 200)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["passer"], "name two contestants or none"),
        (["passer", "pazzer"], "'pazzer' is neither a program nor one of"),
        (["passer", "'open"], "cannot read the command"),
        (["passer", "passer", "--games", "0"], "'0' is not from 1"),
        (["passer", "passer", "--config", "absent.cfg"], "absent.cfg"),
        (["passer", "passer", "--config", __file__], "line 1: unknown key"),
    ],
)
def test_bad_arguments_are_explained(words, message, capsys):
    status, out, err = run(capsys, *words)
    assert (status, out) == (2, "")
    assert message in err


def test_the_referee_reads_configs_as_people_save_them():
    assert referee.read_config(paths.SHIPPED_CONFIG.read_bytes()) == Config()
    untidy = (
        '\ufeff[game]\r\ns 4\r\nx:\xa00,625 ; hm\r\n\r\nY=1\rZ = "1"\nP=2\nq=5\nr=12'
    )
    assert referee.read_config(untidy.encode()) == Config(
        6250, 10000, 100, 2, 5, 12, 4, 0
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("X = 70%", "X = 50", "line 1: x is out of range"),
        ("Z = 20%", "Z = 2.001", "line 3: z is finer"),
        ("P = 3", "Q = 3", "line 5: q is given twice"),
        ("P = 3", "", "p is missing"),
        ("S = 4", "S = 10", "s must be less than r"),
    ],
)
def test_the_referee_refuses_bad_configs(old, new, message):
    text = referee.format_config(Config()).replace(old, new)
    with pytest.raises(ValueError, match=message):
        referee.read_config(text.encode())
