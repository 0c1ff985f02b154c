"""The network's and the policy's fast paths against plain ones, and the fitter."""

import re
import subprocess
from pathlib import Path

import pytest

from problems.skirmish import fit
from problems.skirmish.tools import paths


@pytest.fixture(scope="module")
def checks(tmp_path_factory):
    binary = tmp_path_factory.mktemp("network") / "checks"
    source = Path(__file__).with_name("network_checks.c")
    subprocess.run(["cc", "-std=c11", "-O1", source, "-o", binary, "-lm"], check=True)
    return binary


# A step can cross a bend of the network, where no gradient predicts it. Two
# actions can have the same features, and then no policy tells them apart.
SHARE_ALLOWED = {
    "following": 0,
    "maps": 0,
    "twin": 0,
    "values": 0,
    "gradients": 0.05,
    "choices": 0.05,
}


@pytest.mark.parametrize("check", SHARE_ALLOWED)
def test_a_check_holds_in_random_games(checks, check):
    compared, failed = map(int, subprocess.check_output([checks, check]).split())
    assert compared > 300
    assert failed <= SHARE_ALLOWED[check] * compared


def numbers(table):
    return [int(number) for number in re.findall(r"-?\d+", table)]


def test_the_fitter_prints_a_table_that_can_replace_todays(monkeypatch):
    monkeypatch.setenv("CFLAGS", "-O1")
    source = paths.SOURCE.read_text(encoding="utf-8")
    start = source.index(fit.HEAD)
    today = source[start : source.index(fit.TAIL, start)] + fit.TAIL
    assert fit.table_of(numbers(today)) == today
    fresh = numbers(fit.fit(games=2, seed=1, afresh=True))
    assert len(fresh) == len(numbers(today))
    assert fresh != numbers(today)
