"""Fit the network's and the policy's weights by self-play: tools/fit.c tells how.

It starts from today's weights, or with --afresh from random ones, and prints
the table to put in place of `fitted` at the end of skirmish.c. CC and CFLAGS
choose the compiler. One build, games and seed always give the same table.
"""

import argparse
import os
import shlex
import subprocess
import sys

from judge.base.errors import JudgeError
from judge.process.toolchain import require_compiler

from .arena.match import positive
from .tools.paths import BUILD, PROBLEM

BINARY = BUILD / "fit"
HEAD = "static const union weights fitted = {.all = {\n"
TAIL = "\n}};"


def table_of(weights: list[int]) -> str:
    lines = [""]
    for weight in weights:
        if len(f"{lines[-1]}{weight},") > 80:
            lines.append("")
        lines[-1] += f"{weight},"
    return HEAD + "\n".join(lines) + TAIL


def fit(games: int, seed: int, afresh: bool = False) -> str:
    BINARY.parent.mkdir(exist_ok=True)
    compiler = require_compiler().command
    flags = shlex.split(os.environ.get("CFLAGS") or "-O2")
    files = [str(PROBLEM / "tools/fit.c"), "-o", str(BINARY), "-lm"]
    subprocess.run([*compiler, "-std=c11", *flags, *files], check=True)
    command = [str(BINARY), str(games), str(seed), *["afresh"] * afresh]
    return table_of([int(word) for word in subprocess.check_output(command).split()])


def main() -> None:
    parser = argparse.ArgumentParser(prog="fit", description=__doc__)
    parser.add_argument("--games", type=positive, default=20_000, help="default 20000")
    parser.add_argument("--seed", type=positive, default=1, help="default 1")
    parser.add_argument("--afresh", action="store_true", help="start from nothing")
    options = parser.parse_args()
    try:
        print(fit(options.games, options.seed, options.afresh))
    except (JudgeError, OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"fit: {error}")


if __name__ == "__main__":
    main()
