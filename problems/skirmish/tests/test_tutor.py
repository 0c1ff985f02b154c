"""What hint and review say is true, and they agree with each other."""

import random
import re
import subprocess

import pytest

from problems.skirmish import model
from problems.skirmish.rules import referee, replay
from problems.skirmish.rules.referee import Config
from problems.skirmish.tests.console import (
    TWO_HUMANS,
    binary,
    configure,
    play,
    script_against,
    typed,
)
from problems.skirmish.tools.paths import SOURCE


def follow_hints(folder, command, rounds):
    """Play hint's first choice each time, and return the actions."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=folder, **pipes) as game:
        actions = []
        for _ in range(rounds):
            print(*actions[-1:], "hint", sep="\n", file=game.stdin, flush=True)
            line = next(x for x in game.stdout if x.startswith(("Best", "Game over")))
            if line.startswith("Game over"):
                break
            actions.append(next(game.stdout).split()[0])
        game.communicate()
    return actions


def test_review_never_blames_the_first_hint(tmp_path, hasty):
    # With hardly any time to think, review's own search often disagrees with hint.
    configure(tmp_path, Config(s=3, quiet_turns=30))
    for seed in "12":
        args = ["--north", "easy", "--seed", seed, "--terse"]
        actions = follow_hints(tmp_path, [hasty, *args], 20)
        assert len(actions) > 5
        text = play(tmp_path, args, [*actions, "review"], program=hasty)
        assert "none that mattered" in text


@pytest.mark.parametrize("seed", ["1", "2"])
def test_the_referee_agrees_with_hints_and_reviews(tmp_path, seed):
    files = configure(tmp_path, Config(s=3, quiet_turns=30))
    script = script_against(tmp_path, "easy", seed)[:16]
    lines = [*script[:5], "hint", *script[5:9], "hint", *script[9:], "review"]
    args = ["--level", "easy", "--seed", seed, "--terse"]
    text = play(tmp_path, args, lines)
    assert "\n  Turn " in text
    model.check(typed(lines), text.encode(), args, files)


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    """A copy of the game that hardly thinks, so that it advises all sorts."""
    source = SOURCE.read_text()
    for pattern, setting in (
        (r"(hint_budget = {.nodes =) \d+", 600),
        (r"(review_budget = {.nodes =) \d+", 20),
        (r"(LEAST_MISTAKE =) [^,]+", 100),
    ):
        source, count = re.subn(pattern, rf"\1 {setting}", source)
        assert count == 1
    folder = tmp_path_factory.mktemp("hasty")
    (folder / "game.c").write_text(source)
    subprocess.run(["cc", "-std=c11", "-o", "game", "game.c"], cwd=folder, check=True)
    return folder / "game"


@pytest.mark.parametrize("seed", range(12))
def test_every_claim_holds_in_a_wild_game(tmp_path, hasty, seed):
    chance = random.Random(seed)
    config = Config(p=chance.randint(2, 5), q=chance.randint(2, 5), s=2, quiet_turns=12)
    files = configure(tmp_path, config)
    game, lines = replay.Game(config, seed, {}), []
    while not game.winner() and len(game.actions) < 24:
        choices = referee.actions(config, game.position)
        attacks = [action for action in choices if action.verb == "x"]
        ahead = [a for a in choices if 3 <= a.target[1] <= 6] or choices
        action = chance.choice(attacks if attacks and chance.random() < 0.3 else ahead)
        lines += ["hint", replay.name_of(action)]
        game.play(action)
    lines.append("review")
    args = [*TWO_HUMANS, "--seed", str(seed)]
    text = play(tmp_path, args, lines, program=hasty)
    assert "\n  Turn " in text
    model.check(typed(lines), text.encode(), args, files)


def test_following_the_hints_makes_progress(tmp_path):
    configure(tmp_path, Config(s=2, quiet_turns=30))
    args = ["--north", "easy", "--seed", "1", "--terse"]
    text = play(tmp_path, args, follow_hints(tmp_path, [binary(), *args], 6))
    assert len(re.findall(r"South plays \S+ (archer|spearman)", text)) >= 4


def test_the_chart_falls_where_the_game_is_thrown_away(tmp_path):
    configure(tmp_path, Config(s=1))
    lines = ["e1-d2", "e8-e7", "d2-c3", "e7-c4", "e2-f2", "c4xc3", "resign", "review"]
    text = play(tmp_path, [*TWO_HUMANS, "--seed", 1], lines)
    rows = re.findall(r"^ +\d+% \|(.*)\|$", text, re.M)
    dots = [sum(map(" .:".index, column)) for column in zip(*rows, strict=True)]
    assert 4 <= dots[0] <= 6
    assert dots[0] > dots[-4] > dots[-1] == 0
    assert "e2-f2" in text.split("costliest")[1]
    assert "leaves the archer on c3 to the cavalryman on c4" in text
