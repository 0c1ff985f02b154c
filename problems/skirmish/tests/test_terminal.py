"""The game on a terminal, beyond what a stored transcript can show."""

import contextlib
import os
import pty
import re
import resource
import select
import signal
import subprocess
import termios

import pytest

from judge.tests.support import REPO
from problems.skirmish.rules.referee import Config, parse_square
from problems.skirmish.rules.screen import FULL_SCREEN, read_frames, read_letters
from problems.skirmish.tests.console import TWO_HUMANS, binary, configure, play

COLOUR = re.compile(r"\x1b\[[0-9;]*m")


class Terminal:
    def __init__(self, keyboard, process):
        self.keyboard, self.process = keyboard, process

    def read(self):
        """What is shown up to the next prompt, or up to the program's exit."""
        shown = b""
        while not shown.endswith(b"> "):
            assert select.select([self.keyboard], [], [], 60)[0], shown
            try:
                more = os.read(self.keyboard, 4096)
            except OSError:  # how Linux says that the other end is closed
                more = b""
            if not more:
                break
            shown += more
        return shown.decode().replace("\r\n", "\n")

    def type(self, line):
        os.write(self.keyboard, f"{line}\n".encode())
        return self.read()


@contextlib.contextmanager
def terminal(folder, args, environment=(), size=None, **options):
    """The game as scrolling text, or on the full screen if given rows and columns."""
    keyboard, screen = pty.openpty()
    termios.tcsetwinsize(screen, size or (0, 0))
    with subprocess.Popen(
        [binary(), "--seed", "1", *(["--plain"] if size is None else []), *args],
        stdin=screen,
        stdout=screen,
        cwd=folder,
        env={"TERM": "xterm", "HOME": str(folder), **dict(environment)},
        **options,
    ) as process:
        os.close(screen)
        try:
            yield Terminal(keyboard, process)
        finally:
            process.kill()
            os.close(keyboard)


def test_colour_adds_nothing_that_the_text_does_not_say(tmp_path):
    with terminal(tmp_path, []) as game:
        coloured = game.read() + game.type("d3")
    assert COLOUR.search(coloured)
    assert COLOUR.sub("", coloured) + "\n" == play(tmp_path, ["--seed", 1], ["d3"])


def test_an_empty_no_color_counts_as_unset(tmp_path):
    with terminal(tmp_path, [], {"NO_COLOR": ""}) as game:
        assert COLOUR.search(game.read())


@pytest.mark.parametrize("setting", [{"NO_COLOR": "1"}, {"TERM": "dumb"}])
def test_colour_can_be_declined(tmp_path, setting):
    with terminal(tmp_path, [], setting) as game:
        assert game.read() + "\n" == play(tmp_path, ["--seed", 1])


def test_each_screen_of_the_shipped_game_fits_80_by_24(tmp_path):
    with terminal(tmp_path, ["--level", "easy"], {"NO_COLOR": "1"}) as game:
        screens = [game.read()]
        screens += map(game.type, ["help", "rules", "d3", "d3-d6", "hint", "resign"])
    for screen in screens:
        assert len(screen.splitlines()) <= 24
        assert max(map(len, screen.splitlines())) < 80


def test_no_stored_transcript_is_wider_than_80_columns():
    answers = list((REPO / "testdata" / "skirmish").glob("*/*.ans"))
    assert answers
    for answer in answers:
        text = COLOUR.sub("", answer.read_text(encoding="utf-8"))
        if not text.startswith(FULL_SCREEN):
            assert all(len(line) < 80 for line in text.splitlines()), answer


def luminance(colour):
    """WCAG's relative luminance of one of xterm's colours from 16 to 231."""
    assert 16 <= colour <= 231
    steps = [(colour - 16) // place % 6 for place in (36, 6, 1)]
    levels = [(55 + 40 * step) / 255 if step else 0 for step in steps]
    red, green, blue = (x and ((x + 0.055) / 1.055) ** 2.4 for x in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_every_sign_stands_on_a_colour_of_the_board_with_enough_contrast(tmp_path):
    lines = [
        "d1-c2",
        "e8-e7",
        "c2-c3",
        "e7-e6",
        "c3-c4",
        "e6-c5",
        "c4",
        "hint",
        "d3",
        "e3-e6",
        "c5xc4",
        "e6",
    ]
    many = {"TERM": "xterm-256color"}
    with terminal(tmp_path, ["--north", "human"], many, (24, 80)) as game:
        shown = game.read() + "".join(map(game.type, lines))
    codes = set(COLOUR.findall(shown)) - {"\x1b[0m"}
    assert len(codes) > 15
    for code in codes:
        pair = re.fullmatch(r"\x1b\[[01];38;5;(\d+);48;5;(\d+)m", code)
        dark, light = sorted(luminance(int(colour)) for colour in pair.groups())
        assert (light + 0.05) / (dark + 0.05) >= 4.5, code


def test_a_terminal_with_eight_colours_gets_no_others(tmp_path):
    with terminal(tmp_path, []) as game:
        codes = set(COLOUR.findall(game.read() + game.type("d3")))
    assert codes == {"\x1b[0m", "\x1b[1;37;44m", "\x1b[1;37;41m"}


def test_the_enemy_acts_in_stages_that_typing_ahead_skips(tmp_path):
    with terminal(tmp_path, [], size=(24, 80)) as game:
        game.read()
        frames = read_frames(game.type("d3-d4"))
        hurried = game.type("e3-e4\nf3-f4")
    source, target = re.search(r"North plays (\w+)-(\w+)", frames[-1]).groups()
    boards = [read_letters(frame) for frame in frames]
    start, end = parse_square(source), parse_square(target)
    soldier = boards[0][start]
    assert [(f"({soldier})" in frame, "[.]" in frame) for frame in frames[:3]] == [
        (False, False),
        (True, False),
        (True, True),
    ]
    assert [board[end] == soldier for board in boards] == [False, False, False, True]
    assert hurried.count("Turn 4, North") <= 1
    assert "Turn 7, South" in hurried


@pytest.mark.parametrize(
    "cause", [signal.SIGINT, signal.SIGHUP, signal.SIGTERM, signal.SIGKILL]
)
def test_an_interrupted_game_is_offered_at_the_next_start(tmp_path, cause):
    with terminal(tmp_path, TWO_HUMANS) as game:
        assert "continue" not in game.read()
        game.type("d3-d5")
        game.process.send_signal(cause)
        assert game.process.wait(60) == (-cause if cause == signal.SIGKILL else 0)
    with terminal(tmp_path, []) as game:
        assert "type continue" in game.read()
        assert "Last: South, d3-d5" in game.type("continue")


def kept_games(folder):
    games = (path.read_text() for path in folder.glob("skirmish/game-*.txt"))
    return sorted(game.split("actions")[1].split()[:-1] for game in games)


def test_no_game_destroys_another(tmp_path):
    state = {"XDG_STATE_HOME": str(tmp_path)}
    with terminal(tmp_path, TWO_HUMANS, state) as first:
        first.read()
        first.type("d3-d5")
        with terminal(tmp_path, TWO_HUMANS, state) as second:
            assert "continue" not in second.read()
            assert "Refused" in second.type("continue")
            for line in "e3-e5", "new", "yes", "f3-f5":
                second.type(line)
        first.type("d8-d7")
        assert kept_games(tmp_path) == [["d3-d5", "d8-d7"], ["e3-e5"], ["f3-f5"]]
        for action in "f3-f5", "e3-e5", "d3-d5":
            first.type("continue")
            assert f"1. South {action}" in first.type("history")
        first.type("resign")
    assert kept_games(tmp_path) == [["e3-e5"], ["f3-f5"]]


def test_a_damaged_kept_game_is_left_alone(tmp_path):
    damaged = tmp_path / ".local/state/skirmish/game-1.txt"
    damaged.parent.mkdir(parents=True)
    damaged.write_text("skirmish save 1\n")
    with terminal(tmp_path, TWO_HUMANS) as game:
        assert "continue" not in game.read()
        game.type("d3-d5")
    assert damaged.read_text() == "skirmish save 1\n"
    assert "d3-d5" in damaged.with_stem("game-2").read_text()


def test_an_interrupted_game_is_printed_if_it_cannot_be_saved(tmp_path):
    def forbid_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    with terminal(tmp_path, TWO_HUMANS, preexec_fn=forbid_files) as game:
        game.read()
        game.type("d3-d5")
        game.process.send_signal(signal.SIGINT)
        shown = game.read()
    (tmp_path / "copied.txt").write_text(shown[shown.index("skirmish save 1") :])
    assert "Last: South, d3-d5" in play(tmp_path, ["--load", "copied.txt"])


def test_the_tutor_starts_from_the_outlook_of_the_first_hint(tmp_path):
    configure(tmp_path, Config(s=2))
    with terminal(tmp_path, TWO_HUMANS) as game:
        game.read()
        for line in [
            "e2-d3",
            "e8-h6",
            "e1-e2",
            "f10-g9",
            "f2-g3",
            "f8-e6",
            "f1-f2",
            "e6-g4",
            "tutor",
        ]:
            game.type(line)
        best = re.search(r"\n  \S+ +(\d+%)", game.type("hint"))[1]
        assert f"fall from {best} to" in " ".join(game.type("d3-d4").split())


@pytest.mark.parametrize(
    ("args", "before", "asks"),
    [
        (["--level", "beginner"], [], True),
        (["--level", "beginner"], ["tutor off"], False),
        (["--level", "easy"], [], False),
        (["--level", "easy"], ["new beginner"], True),
        (["--level", "beginner"], ["new easy"], False),
        (["--level", "easy"], ["tutor", "new"], True),
    ],
)
def test_the_tutor_is_on_at_the_lowest_level(tmp_path, args, before, asks):
    # The horse rides up to a spearman who will win 9,999 times in 10,000.
    configure(tmp_path, Config(x=9999, y=10000, p=7, s=1))
    with terminal(tmp_path, args) as game:
        game.read()
        for line in before:
            game.type(line)
        reply = game.type("e3-d8")
        assert ("Tutor: e3-d8" if asks else "South plays e3-d8") in reply
