"""Where the game's files are in a checkout."""

from pathlib import Path

PROBLEM = Path(__file__).resolve().parents[1]
REPO = PROBLEM.parents[1]
BUILD = REPO / "build"
CASES = REPO / "testdata/skirmish"
SOLUTIONS = REPO / "solutions/skirmish"
SOURCE = SOLUTIONS / "skirmish.c"
SHIPPED_CONFIG = SOLUTIONS / "skirmish.cfg"
GAME = BUILD / "bin/skirmish"
