"""plain.c's config, console game and search. The interactive cases test its rules."""

import random
import re
import subprocess

import pytest

from judge.process.toolchain import require_compiler
from judge.tests.support import REPO, build_solution
from problems.skirmish.rules import referee
from problems.skirmish.rules.referee import Config
from problems.skirmish.tests import console, engines

SHIPPED = (REPO / "solutions/skirmish/skirmish.cfg").read_text()
CLEAN = "X = 70\nY = 60\nZ = 20\nP = 3\nQ = 3\nR = 10\nS = 4\nquiet_turns = 60\n"
WIN, DRAW = 10**8, -(10**6)


def run(folder, config, args=(), lines=()):
    (folder / "a.cfg").write_bytes(config.encode())
    program = build_solution("skirmish", "plain.c")
    done = console.run(folder, ["a.cfg", *args], lines, program)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("X = 70", "X = 50", ":1: X must be a whole percentage from 51 to 100"),
        ("X = 70", "X = 70.5", ":1: X must be a whole percentage from 51 to 100"),
        ("Y = 60", "Y = 101", ":2: Y must be a whole percentage from 51 to 100"),
        ("Z = 20", "Z = 25", ":3: Z must be a whole percentage from 0 to 24"),
        ("Z = 20", "Z = 0.205", ":3: Z must be a whole percentage from 0 to 24"),
        ("Z = 20", "Z =", ":3: Z must be a whole percentage from 0 to 24"),
        ("P = 3", "P = 1", ":4: P must be a whole number from 2 to 64"),
        ("P = 3", "P = 3%", ":4: P must be a whole number from 2 to 64"),
        ("Q = 3", "Q = 4294967299", ":5: Q must be a whole number from 2 to 64"),
        ("R = 10", "R = 65", ":6: R must be a whole number from 10 to 64"),
        ("S = 4", "S = 0", ":7: S must be a whole number from 1 to 63"),
        ("S = 4", "S = 10", ": S must be less than R"),
        ("Q = 3", "P = 3", ":5: P is given twice"),
        ("Q = 3", "range = 3", ":5: there is no key 'range'"),
        ("Q = 3", "Q 3", ":5: expected KEY = VALUE"),
        ("Z = 20", "# Z = 20", ": Z is missing"),
    ],
)
def test_a_bad_config_is_refused(old, new, message, tmp_path):
    assert run(tmp_path, CLEAN.replace(old, new)) == (1, "", f"a.cfg{message}\n")


@pytest.mark.parametrize(
    "text",
    [
        SHIPPED,
        "\ufeff" + CLEAN.replace("\n", "\r\n").strip(),
        CLEAN.replace(" = ", "\t=").replace("70", "70%"),
        CLEAN.replace("70", "0.7").replace("Z = 20", "Z = .20"),
    ],
    ids=["shipped", "notepad", "tabs and percent", "fractions"],
)
def test_an_untidy_config_gives_the_same_game(text, tmp_path):
    lines = ["d3-d6", "pass", "pass", "pass"]
    game = run(tmp_path, CLEAN, ["--seed", 1], lines)
    assert "The chance to kill is 70%" in game[1]
    assert run(tmp_path, text, ["--seed", 1], lines) == game


def test_the_opening_gives_the_parameters_and_a_legal_move(tmp_path):
    config = CLEAN.replace("R = 10", "R = 31").replace("P = 3", "P = 2")
    screen = run(tmp_path, config)[1]
    assert "X = 70  Y = 60  Z = 20  P = 2  Q = 3  R = 31  S = 4" in screen
    move = re.search(r"such as (\S+),", screen)[1]
    assert f"South: {move}" in run(tmp_path, config, [], [move])[1]


def test_a_bad_command_line_is_refused(tmp_path):
    status, _, errors = run(tmp_path, CLEAN, ["--level", "hard"])
    assert (status, errors[:6]) == (1, "usage:")
    done = console.run(tmp_path, ["b.cfg"], [], build_solution("skirmish", "plain.c"))
    assert (done.returncode, done.stderr) == (
        1,
        b"b.cfg: cannot open the config file\n",
    )


def test_a_refused_action_costs_no_turn(tmp_path):
    lines = ["d1-d2", "d8-d7", "d3xd8", "actions", "d3-d4", "quit", "pass"]
    status, screen, _ = run(tmp_path, CLEAN, [], lines)
    assert status == 0
    assert screen.count("not a legal action") == 3
    assert len(re.findall(r"^(?:\w+-\w+|pass)$", screen, re.M)) == 123
    assert re.findall("^South: (.*)", screen, re.M) == ["d3-d4"]


def boards(screen, size):
    rows = re.findall(r"^[ \d]\d((?:  [.ASCasc])+)$", screen, re.M)
    rows = [row.replace(" ", "") for row in rows]
    for top in range(0, len(rows), size):
        text = "/".join(rows[top : top + size])
        yield referee.parse_position(f"{text} south 0 0").soldiers


@pytest.mark.parametrize("seed", [1, 2])
def test_a_console_game_follows_the_rules_to_its_end(seed, tmp_path):
    config = Config(s=1, quiet_turns=30)
    lines = ["e3-e5", *["pass"] * 200]
    _, screen, _ = run(tmp_path, referee.format_config(config), ["--seed", seed], lines)
    first, *later = boards(screen, config.r)
    position = referee.start(config)
    assert first == position.soldiers
    turns = re.findall(r"^(South|North): (\S+)\n(.*)", screen, re.M)
    for (side, text, told), board in zip(turns, later, strict=True):
        action, before = referee.parse_action(text), position
        assert side.lower() == position.side
        assert referee.is_legal(config, position, action)
        outcomes = referee.outcomes(config, position, action)
        (position,) = (end for _, end in outcomes if end.soldiers == board)
        assert told.endswith("dies.") == (len(board) < len(before.soldiers))
    assert referee.result(config, position) == referee.NORTH
    assert screen.endswith("North wins.\n")


def test_two_passes_or_the_quiet_limit_end_a_console_game(tmp_path):
    _, screen, _ = run(tmp_path, CLEAN.replace("s = 60", "s = 2"), [], ["d3-d4"])
    assert screen.endswith("death: 2.\nThe game is a draw.\n")
    _, screen, _ = run(tmp_path, CLEAN.replace("S = 4", "S = 1"), [], ["pass"] * 200)
    assert re.findall(r"^\w+: (.*)", screen, re.M)[-2:] == ["pass", "pass"]
    assert screen.endswith("North wins.\n")


def test_engine_mode_keeps_its_position_after_a_bad_line(tmp_path):
    position = referee.format_position(Config(), engines.position(a1="S", b2="a"))
    bad = ["go", "go nodes -1", "position " + position.replace("S", "K"), "position ."]
    lines = ["position " + position, *bad, "go nodes 50", "go movetime 0"]
    _, answers, _ = run(tmp_path, CLEAN, ["--engine"], lines)
    words = [line.split()[0] for line in answers.splitlines()]
    assert words == ["ok", *["error"] * 4, "bestmove", "bestmove"]
    assert answers.splitlines()[5] == "bestmove a1xb2"


# The search

PRINT_VALUES = """
#define main plain_main
#include "solutions/skirmish/plain.c"
#undef main
int main(int argc, char **argv) {
    char line[MAX_LINE];
    struct game game;
    read_config(argv[1]);
    while (fgets(line, sizeof line, stdin) && parse_position(line + 2, &game)) {
        struct search search = {game.side, INT_MAX, 0};
        printf("%f\\n", game_value(&search, &game, atoi(line), -WIN, WIN));
    }
}
"""


def evaluation(config, position, side):
    """As the editorial describes it."""
    if winner := referee.result(config, position):
        return {side: WIN, referee.DRAW: DRAW}.get(winner, -WIN)
    own, enemies = (referee.army(position, s) for s in (side, referee.opponent(side)))
    return 1000 * (len(own) - len(enemies)) - sum(
        min(referee.distance(at, enemy) for enemy in enemies)
        * (1 if position.soldiers[at] in "Cc" else 10)
        for at in own
    )


def unpruned(config, position, side, depth):
    if depth == 0 or referee.result(config, position):
        return evaluation(config, position, side)
    return (max if position.side == side else min)(
        sum(
            chance * unpruned(config, end, side, depth - 1)
            for chance, end in referee.outcomes(config, position, action)
        )
        / referee.CERTAIN
        for action in referee.actions(config, position)
    )


def test_pruning_changes_no_value(tmp_path):
    config, dice = Config(s=1), random.Random(1)
    example = engines.position(a1="A", j1="C", a4="s", j10="c")  # the editorial's
    questions = [(0, example), (1, example)]
    questions += [(2, engines.random_position(config, dice)) for _ in range(30)]
    questions += [(3, engines.position(a1="A", b1="S", a3="s", c4="a"))]
    questions += [(4, engines.position(a1="S", a2="s", c1="a", quiet=57))]
    console.configure(tmp_path, config)
    (tmp_path / "values.c").write_text(PRINT_VALUES)
    compiler = [*require_compiler().command, "-w", f"-I{REPO}"]
    subprocess.run([*compiler, "values.c", "-o", "values"], cwd=tmp_path, check=True)
    lines = [f"{d} position {referee.format_position(config, p)}" for d, p in questions]
    output = console.play(tmp_path, ["skirmish.cfg"], lines, program="./values")
    values = [float(word) for word in output.split()]
    assert values[:2] == [-39, 525]
    expected = [unpruned(config, p, p.side, depth) for depth, p in questions]
    assert values == pytest.approx(expected, abs=1e-3)
