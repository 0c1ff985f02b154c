"""`make fuzz` is outside CI, so this keeps its harness in step with the game."""

import subprocess

from problems.skirmish.tools import fuzz


def test_the_harness_compiles():
    flags = ["-std=c11", "-fsyntax-only", "-Werror=implicit-function-declaration"]
    subprocess.run(["cc", *flags, fuzz.HARNESS], check=True)


def test_the_cases_seed_every_parser():
    assert {parser for parser, _, _ in fuzz.seeds()} == set(fuzz.PARSERS)
