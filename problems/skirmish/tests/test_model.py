"""The model agrees with random sessions, and rejects a transcript that lies."""

import random
import tomllib

import pytest

from judge.tests.support import REPO
from problems.skirmish import generator, model, validator
from problems.skirmish.rules import referee, replay
from problems.skirmish.tests.console import configure, play, typed

CASES = REPO / "testdata" / "skirmish" / "secret"


def random_config(chance):
    size = chance.choice([10, 11, 12, 17, 27, 37])
    return referee.Config(
        x=chance.randint(5001, 10000),
        y=chance.randint(5001, 10000),
        z=chance.randint(0, 2499),
        p=chance.randint(2, 8),
        q=chance.randint(2, size),
        r=size,
        s=chance.randint(1, 4),
        quiet_turns=chance.choice([0, 9]),
    )


def random_session(chance, game):
    """Legal actions, mostly attacks, mixed with guesses and questions."""
    lines = []
    while not game.winner() and len(game.actions) < 40:
        own = chance.choice(referee.army(game.position, game.position.side))
        near = tuple(max(0, n + chance.randint(-4, 4)) for n in own)
        guess = f"{referee.format_square(own)} {referee.format_square(near)}"
        attacks = list(referee.attacks(game.config, game.position))
        actions = attacks or referee.actions(game.config, game.position)
        legal = referee.format_action(chance.choice(actions))
        lines.append(chance.choice([guess, guess.split()[0], "threats", legal, legal]))
        action = game.read(lines[-1])
        if action and game.allows(action):
            game.play(action)
            lines += chance.choice([[], [], ["undo", "redo"]])
    return lines


@pytest.mark.parametrize("seed", range(20))
def test_random_sessions_follow_the_rules(tmp_path, seed):
    chance = random.Random(seed)
    config = random_config(chance)
    files = configure(tmp_path, config)
    lines = random_session(chance, replay.Game(config, seed, {}))
    args = ["--north", "human", "--seed", str(seed)]
    text = play(tmp_path, args, lines)
    model.check(typed(lines), text.encode(), args, files)
    assert max(map(len, text.splitlines())) < 80


@pytest.mark.parametrize("seed", range(5))
def test_generated_scripts_are_valid_and_follow_the_rules(tmp_path, seed):
    data = generator.generate(random.Random(seed).randint, 20)
    validator.validate(data)
    args = ["--seed", str(seed), "--level", "easy"]
    text = play(tmp_path, args, data.decode().splitlines())
    model.check(data, text.encode(), args, {})


@pytest.mark.parametrize(
    ("case", "truth", "lie"),
    [
        ("fight_spearman_on_cavalry_kills", "73% to kill", "70% to kill"),
        ("shot_at_spearman_misses", "the arrow misses", "North's archer on e10 dies"),
        ("shot_at_spearman_kills", "Rolled ", "Rolled 1"),
        ("end_two_passes_north_larger", "North wins", "South wins"),
        ("end_quiet_draw", "Game over", "Not over"),
        ("end_of_input", "South plays e3-e4: cavalryman.", "Refused: no."),
        ("end_of_input", "plays e3-e4", "plays e3-e5"),
        ("end_of_input", "X = 70%", "X = 71%"),
        ("move_has_no_way_in", "Refused: nobody", "South plays h3-j1: cavalryman.\n"),
        ("move_cavalry_cannot_jump", " * ", " . "),
        ("board_after_each_turn", " S ", " C "),
        ("board_after_each_turn", "Ends in 8 turns", "Ends in 9 turns"),
        ("threats", "20% to kill", "60% to kill"),
        ("undo_and_redo", "Took back North's e8-e7.\n", ""),
        ("review_lucky_shot", "at 20% to kill", "at 30% to kill"),
        ("square_shows_risks", " ! ", " * "),
        ("square_shows_risks", "70% to die on", "30% to die on"),
        ("hint_rescue_comes_first", "rescues the archer from", "threatens"),
        ("hint_rescue_comes_first", "safe for now", "at a 20% risk"),
        (
            "review_says_what_was_allowed",
            "leaves the archer on c3",
            "leaves the spearman on f2",
        ),
        ("hint_on_the_board", "1A", " A"),
        ("hint_on_the_board", "\n  e3-e4 ", "\ne3-e4 "),
        ("hint_reasons", "advances", "pulls back"),
        ("chance_100_kills_on_highest_roll", "For certain", "Rolled 100"),
        ("history", "2. North e8-e7", "2. North e8-e6"),
        ("new_game_at_another_level", "North (easy)", "North (hard)"),
        ("terminal_full_screen", "mS\x1b", "mC\x1b"),
        ("terminal_full_screen", "1. South e3-e6", "1. South e3-e5"),
        ("engine_odds", " 62.5 0\n", " 62.5 37.5\n"),
        ("engine_start", "pass\n", ""),
    ],
)
def test_a_lie_is_rejected(case, truth, lie):
    setup = tomllib.loads((CASES / f"{case}.toml").read_text())
    files = {name: text.encode() for name, text in setup["files"].items()}
    data = (CASES / f"{case}.in").read_bytes()
    answer = (CASES / f"{case}.ans").read_text()
    model.check(data, answer.encode(), setup["args"], files)
    with pytest.raises(ValueError):
        model.check(data, answer.replace(truth, lie, 1).encode(), setup["args"], files)


@pytest.mark.parametrize("line", [b"pass", b"pass\r\n", b"\xff\n", b"a" * 8001 + b"\n"])
def test_the_validator_names_an_untidy_line(line):
    with pytest.raises(ValueError, match="line 2: "):
        validator.validate(b"help\n" + line)
