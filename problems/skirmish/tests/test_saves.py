"""Saved games: exact, whole or not at all, and readable by later versions."""

import os
import re
import resource
import subprocess
from pathlib import Path

import pytest

from problems.skirmish import model
from problems.skirmish.rules.referee import Config
from problems.skirmish.tests.console import (
    TWO_HUMANS,
    binary,
    configure,
    play,
    run,
    script_against,
    story,
    typed,
)

VERSION_1 = Path(__file__).parent / "fixtures" / "save-version-1.txt"


def allow_only_tiny_files():
    resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))


@pytest.mark.parametrize("north", ["random", "easy"])
def test_a_loaded_game_goes_on_as_the_unbroken_one(tmp_path, north):
    configure(tmp_path, Config(x=5125, z=1, p=4, r=11, s=2, quiet_turns=20))
    args = ["--north", north, "--seed", 4]
    script = script_against(tmp_path, north, 4)
    whole = story(play(tmp_path, args, [*script, "save whole.txt"]))
    for cut in 0, 1, len(script) // 2, len(script) - 1:
        first = play(tmp_path, args, [*script[:cut], "save part.txt"])
        second = play(tmp_path, ["--load", "part.txt"], [*script[cut:], "save"])
        assert story(first + second) == whole
        saved = (tmp_path / "part.txt").read_bytes()
        assert saved == (tmp_path / "whole.txt").read_bytes()


def test_version_1_loads_and_is_written_back_unchanged(tmp_path):
    # Its comments hold the outcome of each fight, so the dice are pinned too.
    saved = VERSION_1.read_bytes()
    (tmp_path / "old.txt").write_bytes(saved)
    args, lines = ["--load", "old.txt"], ["save new.txt"]
    text = play(tmp_path, args, lines)
    model.check(typed(lines), text.encode(), args, {"old.txt": saved})
    assert (tmp_path / "new.txt").read_bytes() == saved


def test_a_file_cut_anywhere_is_refused_with_its_last_line(tmp_path):
    saved = VERSION_1.read_bytes().rstrip()
    for length in [*range(0, len(saved), 3), len(saved) - 1]:
        (tmp_path / "cut.txt").write_bytes(saved[:length])
        done = run(tmp_path, ["--load", "cut.txt"])
        last_line = max(1, len(saved[:length].splitlines()))
        assert (done.returncode, done.stdout) == (1, b"")
        assert done.stderr.startswith(b"cut.txt:%d: " % last_line)


def test_a_save_that_runs_out_of_room_leaves_the_old_file(tmp_path):
    (tmp_path / "game.txt").write_bytes(VERSION_1.read_bytes())
    text = play(
        tmp_path,
        [*TWO_HUMANS, "--seed", 1],
        ["save game.txt", "d3-d4"],
        preexec_fn=allow_only_tiny_files,
    )
    assert re.search(r"Cannot save to game.txt: .*\n.*\nSouth plays d3-d4", text)
    assert [path.name for path in tmp_path.iterdir()] == ["game.txt"]
    assert (tmp_path / "game.txt").read_bytes() == VERSION_1.read_bytes()


def test_output_that_cannot_be_written_is_an_error(tmp_path):
    with (tmp_path / "transcript").open("w") as transcript:
        done = subprocess.run(
            [binary(), "--seed", "1"],
            stdin=subprocess.DEVNULL,
            stdout=transcript,
            stderr=subprocess.PIPE,
            cwd=tmp_path,
            preexec_fn=allow_only_tiny_files,
        )
    assert done.returncode == 1
    assert b"could not be written" in done.stderr


def test_a_save_replaces_only_the_plain_file_that_it_names(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "link").symlink_to("pipe")
    (tmp_path / "game-1.tmp").write_text("not ours")
    text = play(tmp_path, ["--seed", 1], ["save pipe", "save link", "save game"])
    assert text.count("Cannot save") == 2
    assert (tmp_path / "pipe").is_fifo()
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "game-1.tmp").read_text() == "not ours"
    assert (tmp_path / "game").read_text().endswith("actions\nend\n")


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o750])
def test_a_save_keeps_the_mode_of_the_file_that_it_replaces(tmp_path, mode):
    (tmp_path / "game.txt").write_bytes(VERSION_1.read_bytes())
    (tmp_path / "game.txt").chmod(mode)
    play(tmp_path, ["--seed", 1], ["save game.txt"])
    assert (tmp_path / "game.txt").read_text().endswith("actions\nend\n")
    assert (tmp_path / "game.txt").stat().st_mode & 0o7777 == mode


@pytest.mark.parametrize("text", ["My essay\n", "skirmish save 1\nis my title\n"])
def test_a_script_replaces_nothing_but_a_saved_game(tmp_path, text):
    (tmp_path / "essay.txt").write_text(text)
    assert "Refused" in play(tmp_path, ["--seed", 1], ["save essay.txt"])
    assert (tmp_path / "essay.txt").read_text() == text


def test_load_goes_on_as_the_option_does_and_a_bare_save_takes_a_free_name(tmp_path):
    (tmp_path / "old.txt").write_bytes(VERSION_1.read_bytes())
    (tmp_path / "skirmish-game-1.txt").write_text("not ours")
    lines = ["pass", "history"]
    typed_in = play(tmp_path, ["--seed", 1], ["save", "load old.txt", *lines])
    given = play(tmp_path, ["--load", "old.txt"], lines)
    assert typed_in.partition("> pass")[2] == given.partition("> pass")[2] != ""
    assert (tmp_path / "skirmish-game-1.txt").read_text() == "not ours"
    assert "seed = 1" in (tmp_path / "skirmish-game-2.txt").read_text()


def test_a_tilde_and_a_slash_mean_the_home_folder(tmp_path):
    home = tmp_path / "my home"
    home.mkdir()
    lines = ["save ~/g.txt", "save ~g.txt"]
    text = play(tmp_path, ["--seed", 1], lines, env={"HOME": str(home)})
    assert f'--load "{home}/g.txt"\n' in text
    assert (home / "g.txt").exists()
    assert (tmp_path / "~g.txt").exists()


READABLE = ["it's.txt", "Việt.txt", "खेल.txt", "🐎", "-x", "a b " * 50 + "c", "*", "~"]
ESCAPED = ['$HOME `x` "y" \\', "a!b", "a;b#c", "a\x1b[2Jb", "\x9b\u202e", "caf\udce9"]


@pytest.mark.parametrize("name", READABLE + ESCAPED, ids=lambda name: ascii(name[:9]))
def test_the_command_to_go_on_can_be_pasted(tmp_path, name):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "skirmish").symlink_to(binary())
    text = play(tmp_path, [*TWO_HUMANS, "--seed", 1], ["d3-d4", f"save {name}"])
    (command,) = re.findall(r"To go on later: (.*)\n", text)
    assert command.isprintable()
    assert name in command or name in ESCAPED
    assert (tmp_path / name).is_file()
    shell = {"program": "/bin/sh", "env": {"PATH": f"{tmp_path}/bin:/usr/bin:/bin"}}
    assert "goes on after 1 turn" in play(tmp_path, ["-c", command], **shell)
