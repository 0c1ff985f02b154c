"""Scrolling text on a terminal, beyond what a stored transcript can show."""

import contextlib
import os
import pty
import re
import resource
import select
import signal
import subprocess

import pytest

from judge.tests.support import REPO
from problems.skirmish.rules.referee import Config
from problems.skirmish.rules.screen import FULL_SCREEN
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
def terminal(folder, args, environment=(), **options):
    keyboard, screen = pty.openpty()
    with subprocess.Popen(
        [binary(), "--seed", "1", "--plain", *args],
        stdin=screen,
        stdout=screen,
        cwd=folder,
        env={"TERM": "xterm", **dict(environment)},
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


@pytest.mark.parametrize("cause", [signal.SIGINT, signal.SIGHUP, signal.SIGTERM])
def test_an_interrupted_game_can_be_loaded(tmp_path, cause):
    with terminal(tmp_path, TWO_HUMANS) as game:
        game.read()
        game.type("d3-d5")
        game.process.send_signal(cause)
        rescue = game.read().split()[-1]
        assert game.process.wait(60) == 0
    assert "Last: South, d3-d5" in play(tmp_path, ["--load", rescue])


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
