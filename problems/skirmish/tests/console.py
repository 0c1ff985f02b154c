"""Runs the game from a script, for the tests in this folder."""

import re
import subprocess

from judge.tests.support import build_solution
from problems.skirmish.rules import referee

TWO_HUMANS = ["--north", "human", "--terse"]


def binary():
    return build_solution("skirmish", "skirmish.c")


def typed(lines):
    return "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape")


def run(folder, args, lines=(), program=None, **options):
    return subprocess.run(
        [program or binary(), *map(str, args)],
        input=typed(lines),
        cwd=folder,
        capture_output=True,
        timeout=120,
        **options,
    )


def play(folder, args, lines=(), **options):
    """The transcript of a run that must end cleanly."""
    done = run(folder, args, lines, **options)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


def configure(folder, config):
    """Put a config where the game finds it, and return it as the model's files."""
    data = referee.format_config(config).encode()
    (folder / "skirmish.cfg").write_bytes(data)
    return {"skirmish.cfg": data}


def story(transcript):
    """The lines that tell what happened in the game."""
    told = r"^(?:(?:South|North) (?:plays|passes)|  Rolled|Game over).*"
    return re.findall(told, transcript, re.M)


def script_against(folder, north, seed):
    """South's lines for a whole game: those that `greedy` would play."""
    game = play(folder, ["--south", "greedy", "--north", north, "--seed", seed])
    return re.findall(r"^South (?:plays )?(pass|\w+[-x]\w+)", game, re.M)
