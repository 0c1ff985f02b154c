"""What a real terminal emulator shows after keys, clicks, resizes and signals.

Two people play in most tests, so that nothing rests on a machine's choices.
"""

import contextlib
import os
import re
import signal

import pytest

from judge.dev import toolbox
from problems.skirmish.rules import referee, screen
from problems.skirmish.rules.referee import Config
from problems.skirmish.tests.console import binary, configure, play
from problems.skirmish.tools import tmux

HUMANS = ["--north", "human", "--seed", "1"]
ARCHER_IN_DANGER = ["d1-c2", "e8-e7", "c2-c3", "e7-e6", "c3-c4", "e6-c5"]


@pytest.fixture(autouse=True)
def needs_tmux():
    try:
        tmux.program()
    except toolbox.MissingToolError as error:
        pytest.skip(str(error))


@contextlib.contextmanager
def game(folder, args=HUMANS, settings=(), **size):
    with tmux.open_window(folder, [*settings, str(binary()), *args], **size) as window:
        window.wait_for(r"^South>")
        yield window


@contextlib.contextmanager
def shell(folder):
    """A shell that does not mend the terminal's modes, and the game on its PATH."""
    (folder / "skirmish").symlink_to(binary())
    command = [f"PATH={folder}:{os.environ['PATH']}", "PS1=$ ", "sh", "-i"]
    with tmux.open_window(folder, command) as window:
        window.wait_for(r"^\$$")
        window.type("stty -g > modes; echo earlier''-text")
        window.wait_for(r"earlier-text\n\$$")
        yield window


def start(window, *lines):
    window.type("sh -c 'echo $$ > pid; exec skirmish --north human --seed 1'")
    window.wait_for(r"^South>")
    enter(window, lines)


def enter(window, actions):
    for action in actions:
        window.type(action)
    return window.wait_for(rf"Last: \w+, {actions[-1]}$")


def check_given_back(window):
    assert "earlier-text" in window.wait_for(r"^\$\n*\Z")
    states = "alternate_on", "mouse_any_flag", "mouse_sgr_flag", "cursor_flag"
    assert list(map(window.state, states)) == ["0", "0", "0", "1"]
    window.type("stty -g | cmp - modes; echo same=$?")
    assert "same=0" in window.wait_for(r"same=\d")


def letters(text):
    return {referee.format_square(at): c for at, c in screen.read_letters(text).items()}


def click_square(window, name, button=0):
    """Find a square by its labels, as a person does."""
    lines = window.text().splitlines()
    x = re.search(rf" {name[0]}\b", lines[0]).start() + 1
    y = next(y for y, line in enumerate(lines) if line[:2].strip() == name[1:])
    window.click(x, y, button)


def click_word(window, word):
    lines = window.wait_for(re.escape(word)).splitlines()
    y = max(y for y, line in enumerate(lines) if word in line)
    window.click(lines[y].index(word) + 1, y)


def test_a_click_chooses_and_a_second_acts(tmp_path):
    with game(tmp_path) as window:
        enter(window, ARCHER_IN_DANGER)
        click_square(window, "c4")
        text = window.wait_for("archer on c4 has 6 moves")
        marks = {name: c for name, c in letters(text).items() if c in "*?!"}
        assert marks == dict.fromkeys(["b4", "d4", "b5", "d5"], "!") | {
            "b3": "*",
            "c3": "*",
        }
        assert "[c]" in text
        assert "c4xc5: archer on cavalryman, 0% to kill, 100% to die" in text
        click_square(window, "a1")
        window.wait_for("Refused: an archer moves 1 step")
        click_square(window, "b3")
        text = window.wait_for(r"7\. South c4-b3")
        assert re.search(r"^ 4  :  : \( \) .*\n 3  : \(A\) ", text, re.M)


def test_an_attack_by_mouse_asks_and_is_answered_by_mouse(tmp_path):
    with game(tmp_path) as window:
        enter(window, ARCHER_IN_DANGER)
        click_square(window, "c4")
        for answer, result in ("[no]", r"^South>"), ("[yes]", "archer on c4 dies"):
            click_square(window, "c5")
            click_word(window, answer)
            text = window.wait_for(result)
        assert (letters(text)["c4"], letters(text)["c5"]) == ("+", "c")
        click_word(window, "[undo]")
        window.wait_for("Took back South's c4xc5")


def test_the_arrow_keys_choose_and_act_and_escape_lets_go(tmp_path):
    with game(tmp_path) as window:
        window.press("Left", "Left", "Enter")
        assert "*" in letters(window.wait_for("cavalryman on d3 has")).values()
        window.press("Escape")
        assert "*" not in letters(window.wait_for("^d3: South's")).values()
        window.press("Enter", "Up", "Up", "Up")
        window.wait_for("^d3-d6: safe for now")
        window.press("Enter", "Enter", "Down", "Enter")
        window.wait_for(r"1\. South d3-d6\n.* 2\. North e8-e7")
        window.press("Enter", "Tab")
        window.wait_for("^d6xe7: cavalryman on cavalryman, 50% to kill")
        window.press("Enter")
        assert "^[" not in window.wait_for(r"3\. South d6xe7")


def test_a_script_with_squares_and_empty_lines_only_does_what_it_says(tmp_path):
    with game(tmp_path) as window:
        text = enter(window, ["", "d3", "", "", "d5", "# note", "e3\te4", "e8-e7"])
        assert "Turn 3, South" in text


def test_the_line_can_be_edited(tmp_path):
    with game(tmp_path) as window:
        window.send("nonsense")
        window.press("C-u", "F5", "Home", "DC")
        window.send("d3-dệ")
        window.wait_for("^South> d3-dệ$")
        window.press("BSpace")
        window.send("5 oops")
        window.press("C-w", "Enter")
        window.wait_for("South plays d3-d5")
        window.send("x" * 200 + "end")
        assert window.wait_for("^North> x+end$").startswith("    a  b")


def test_a_long_answer_covers_the_board_and_scrolls(tmp_path):
    with game(tmp_path, height=14) as window:
        window.type("?")
        assert "leave the program" not in window.wait_for("move a soldier")
        window.press("NPage")
        window.wait_for("leave the program")
        click_word(window, "Esc ")
        window.press("Up")
        text = window.wait_for("^e3: ")
        assert len(letters(text)) == 100
        assert "Best first" not in text


@pytest.mark.parametrize("size", [11, 13, 14, 20])
def test_the_whole_board_fits_80_by_24(tmp_path, size):
    configure(tmp_path, Config(r=size, s=size - 1, q=size))
    with game(tmp_path) as window:
        click_square(window, "b3")
        window.wait_for("on b3 has")
        click_square(window, "b5")
        window.wait_for(r"1\. South b3-b5")
        click_square(window, f"a{size}")  # he has many targets to list
        text = window.wait_for(f"a{size}x")
        assert len(letters(text)) == size * size
        assert "Ends in 59 turns" in text


def test_a_large_board_follows_the_action_the_cursor_and_the_window(tmp_path):
    configure(tmp_path, Config(r=40, s=2))
    with game(tmp_path) as window:
        text = window.text()
        assert letters(text)["t3"] == "C"
        assert re.search(r"^ \^.*^ 3<.* 3>", text, re.M | re.S)
        assert not re.search("^ v ", text, re.M)
        text = enter(window, ["t3-t6", "t38-w35"])
        assert (letters(text)["t38"], letters(text)["w35"]) == (" ", "c")
        assert re.search("^ v ", text, re.M)
        window.press(*["Left"] * 30)
        assert "a3" in letters(window.wait_for("^a3 is empty"))
        window.click(9, 9, button=64)
        assert "a3" not in letters(window.wait_for("^21 "))
        window.resize(130, 50)
        assert len(letters(window.wait_for(r"^40 (.*\n)+ 1 "))) == 1600
        window.resize(30, 5)
        window.wait_for(r"too small(.*\n)+South>")
        window.resize(80, 24)
        window.wait_for(r"Turn 3, South(.*\n){19}South>")


@pytest.mark.parametrize(("setting", "coloured"), [("1", False), ("", True)])
def test_no_color_takes_away_only_the_colour(tmp_path, setting, coloured):
    with game(tmp_path, settings=[f"NO_COLOR={setting}"]) as window:
        window.press("Up", "Enter", "Up")
        assert "(C)" in window.wait_for(r"\{\*\}")
        assert bool(re.search(r"\x1b\[[34][0-8][;m]", window.text("-e"))) == coloured


@pytest.mark.parametrize(
    ("args", "settings"), [(["--plain"], []), (["--terse"], []), ([], ["TERM=dumb"])]
)
def test_scrolling_text_can_be_had(tmp_path, args, settings):
    with game(tmp_path, [*HUMANS, *args], settings) as window:
        assert window.text().strip() == play(tmp_path, [*HUMANS, *args]).strip()
        assert window.state("alternate_on") == "0"


def test_two_machines_can_be_watched_and_leave_their_result(tmp_path):
    configure(tmp_path, Config(s=1, quiet_turns=500))
    with shell(tmp_path) as window:
        args = ["--south", "greedy", "--north", "greedy", "--seed", "1"]
        window.send(f"skirmish {' '.join(args)}\r ")  # the blank pauses at once
        window.wait_for("Turn 1, South(.*\n)+Space pauses")
        window.send("x ")
        window.wait_for("Turn 2, North")
        window.send("x" * 200)
        window.wait_for(re.escape(play(tmp_path, args).splitlines()[-1]))


def test_quit_gives_the_terminal_back_with_the_command_to_go_on(tmp_path):
    with shell(tmp_path) as window:
        start(window, "d3-d5")
        window.type(f"save it's {'long ' * 20}ệ!")
        pattern = r"To go on later: (.*\")$"
        command = re.search(pattern, window.wait_for(pattern, "-J"), re.M)[1]
        click_word(window, "[quit]")
        check_given_back(window)
        assert command in window.text("-J")
        window.type(command)
        window.wait_for("Last: South, d3-d5")


@pytest.mark.parametrize("cause", ["C-c", "C-d", "C-\\", signal.SIGTERM, signal.SIGHUP])
def test_an_interruption_gives_the_terminal_back_and_keeps_the_game(tmp_path, cause):
    with shell(tmp_path) as window:
        start(window, "d3-d5")
        if isinstance(cause, str):
            window.press(cause)
        else:
            os.kill(int((tmp_path / "pid").read_text()), cause)
        check_given_back(window)
        assert "type continue" in window.text()
    assert "d3-d5" in (tmp_path / "state/skirmish/game-1.txt").read_text()


def test_ctrl_z_gives_the_terminal_back_until_fg(tmp_path):
    with shell(tmp_path) as window:
        start(window, "d3-d5")
        for square in "d8", "g8":
            window.press("C-z")
            check_given_back(window)
            window.type("clear; echo earlier''-text; fg")
            window.wait_for(r"^North>")
            click_square(window, square)
            window.wait_for(f"on {square} has")
        window.press("C-c")
        check_given_back(window)


def test_a_refused_file_leaves_the_terminal_alone(tmp_path):
    with shell(tmp_path) as window:
        window.type("skirmish --load modes")
        window.wait_for("^modes:1: ")
        check_given_back(window)


def test_the_game_of_a_closed_window_is_offered_and_a_click_takes_it_up(tmp_path):
    with game(tmp_path) as window:
        assert "continue" not in enter(window, ["d3-d5"])
    configure(tmp_path, Config(r=12))
    with game(tmp_path) as window:
        assert len(letters(window.wait_for("unfinished game"))) == 144
        click_word(window, "[continue]")
        assert len(letters(window.wait_for("Last: South, d3-d5"))) == 100


def test_the_opening_gives_the_goal_and_buttons_for_the_levels(tmp_path):
    with game(tmp_path, ["--seed", "1"]) as window:
        assert "Spearmen beat cavalry (70%)" in window.text()
        click_word(window, "[easy]")
        assert "Destroy the other army" in window.wait_for(r"North \(easy\)")
        window.type("d3-d4")
        window.wait_for("Turn 3, South")
        click_word(window, "[save]")
        window.wait_for("--load skirmish-game-1.txt")
        click_word(window, "[new]")
        window.wait_for("Turn 1, South")


@pytest.mark.parametrize(
    ("width", "height", "across", "down"),
    [(80, 24, 3, 1), (120, 40, 7, 3), (200, 50, 9, 4)],
)
def test_squares_grow_with_the_window(tmp_path, width, height, across, down):
    with game(tmp_path, width=width, height=height) as window:
        lines = window.text().splitlines()
        assert lines[0].index("b") - lines[0].index("a") == across
        assert lines[0].index("[hint]") == 10 * across + 8
        for column, row in (3, 2), (3, 4):  # each square's last character
            window.click(2 + (column + 1) * across, (10 - row) * down)
        assert letters(window.wait_for(r"1\. South d3-d5"))["d5"] == "C"


def test_the_squares_that_enemy_archers_cover_are_shown(tmp_path):
    with game(tmp_path) as window:
        shown = letters(enter(window, ["d3-d4", "d10-c9"]))
    archers = [referee.parse_square(name) for name in shown if shown[name] == "a"]
    for name in (name for name in shown if shown[name] in ".:"):
        gap = min(referee.distance(referee.parse_square(name), at) for at in archers)
        assert shown[name] == (":" if gap <= 3 else "."), name


def test_hints_and_the_review_are_drawn_on_the_board(tmp_path):
    with game(tmp_path) as window:
        enter(window, ARCHER_IN_DANGER)
        click_word(window, "[hint]")
        text = window.wait_for("Best first")
        assert letters(text)[re.search(r"^  c4-(\w+) .* rescues", text, re.M)[1]] == "1"
        enter(window, ["g3-g4", "c5xc4"])
        click_word(window, "[review]")
        window.wait_for("^Review>")
        window.press("Left", "Left")
        text = window.wait_for("Next comes g3-g4")
        assert letters(text)["c4"] == "A"
        assert "leaves the archer on c4 to the cavalryman on c5" in text
        click_word(window, "[done]")
        assert letters(window.wait_for("^South>"))["c4"] == "+"


def test_a_large_board_comes_back_from_the_enemy(tmp_path):
    configure(tmp_path, Config(r=40, s=2))
    with game(tmp_path, ["--seed", "1"]) as window:
        window.type("t3-t6")
        assert letters(window.wait_for(r"Turn 3, South(.*\n)+South>"))["t6"] == "C"
