"""Nothing but the config, the seed, the players and the actions shapes a game."""

import shutil
import subprocess

import pytest

from judge.tests.support import REPO
from problems.skirmish.rules.referee import Config
from problems.skirmish.tests.console import configure, play, script_against, story

SOLUTION = REPO / "solutions" / "skirmish"
SMALL = Config(s=2, quiet_turns=20)


@pytest.mark.parametrize(("north", "seed"), [("random", 1), ("easy", 2)])
def test_questions_change_neither_dice_nor_machine(tmp_path, north, seed):
    configure(tmp_path, SMALL)
    args = ["--north", north, "--seed", seed]
    script = script_against(tmp_path, north, seed)
    questions = ["hint", "review", "threats", "history", "e1", "a1-j9", "save game.txt"]
    plain = story(play(tmp_path, args, script))
    curious = story(play(tmp_path, args, [*script[:2], *questions, *script[2:]]))
    assert plain[-1].startswith("Game over")
    assert curious == plain


@pytest.mark.parametrize("again", ["redo", "{}"])
def test_an_undone_round_comes_out_the_same(tmp_path, again):
    configure(tmp_path, SMALL)
    args = ["--level", "easy", "--seed", 3]
    script = script_against(tmp_path, "easy", 3)
    hesitant = [line for act in script for line in (act, "undo", again.format(act))]
    plain = play(tmp_path, args, script).split("South> ")[1:]
    replies = (
        play(tmp_path, args, hesitant).replace("End> ", "South> ").split("South> ")
    )
    assert list(map(story, replies[3::3])) == list(map(story, plain))


def test_the_clock_gives_a_seed_that_repeats_the_game(tmp_path):
    args = ["--south", "random", "--north", "random"]
    game = play(tmp_path, args)
    seed = game.splitlines()[0].split()[-1]
    assert play(tmp_path, [*args, "--seed", seed]) == game
    assert story(play(tmp_path, [*args, "--seed", int(seed) + 1])) != story(game)


def test_the_built_in_values_are_the_shipped_ones(tmp_path):
    shipped = play(tmp_path, [SOLUTION / "skirmish.cfg", "--seed", 1])
    built_in = play(tmp_path, ["--seed", 1])
    assert shipped.partition("X = ")[2] == built_in.partition("X = ")[2] != ""


# gcc and clang evaluate a call's arguments in opposite orders, and char is
# unsigned on ARM.
@pytest.mark.parametrize("compiler", ["clang", "cc -funsigned-char"])
def test_every_compiler_plays_the_same_game(tmp_path, compiler):
    command = [*compiler.split(), "-std=c11", "-o", "game"]
    if not shutil.which(command[0]):
        pytest.skip(f"{compiler} is not installed")
    subprocess.run([*command, SOLUTION / "skirmish.c"], cwd=tmp_path, check=True)
    configure(tmp_path, SMALL)
    seed = 2**64 - 5
    script = script_against(tmp_path, "easy", seed)
    lines = [*script[:3], "hint", "review", *script[3:]]
    args = ["--level", "easy", "--seed", seed]
    assert play(tmp_path, args, lines, program="./game") == play(tmp_path, args, lines)


def test_a_new_game_is_the_game_of_its_seed(tmp_path):
    configure(tmp_path, SMALL)
    first = ["--level", "normal", "--seed", 1]
    seed = play(tmp_path, first, ["new"]).split("seed ")[2].split()[0]
    script = script_against(tmp_path, "easy", seed)
    second = play(tmp_path, first, ["e3-e4", "new easy", *script]).split("new easy")[1]
    fresh = play(tmp_path, ["--level", "easy", "--seed", seed], script)
    assert story(second) == story(fresh) != []
