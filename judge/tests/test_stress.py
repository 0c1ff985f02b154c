"""judge stress, and the shrinker behind it."""

import math
import random
import re

import pytest

from judge.authoring.shrink import shrink
from judge.problem.examples import random_example
from judge.problem.load import load_problem
from judge.problem.mistakes import load_mistakes
from judge.tests.support import REPO, judge, program

SUM = 'long long a, b; scanf("%lld %lld", &a, &b); FAULT printf("%lld\\n", a + b);'
# Searching and shrinking end by themselves here, so the clock must not end them.
PATIENT = "--seconds=110"


def stress(fresh, fault, *words):
    fresh.write("mine.c", program(SUM.replace("FAULT", fault)))
    return fresh.judge("stress", "sum", "mine.c", PATIENT, *words)


@pytest.mark.parametrize(
    ("fault", "verdict"), [("b++;", "WA"), ("abort();", "RE"), ("for (;;) {}", "TLE")]
)
def test_it_finds_and_shrinks_each_kind_of_failure(fresh, fault, verdict):
    toml = fresh.root / "problems/sum/problem.toml"
    toml.write_text(toml.read_text().replace("= 1.0", "= 0.2"))
    done = stress(
        fresh, f"if (a >= 5) {fault}", "--seed=1", "--out=in.txt", "--save=found"
    )
    assert done.returncode == 1
    assert f"mine.c: {verdict} on an input" in done.stdout
    assert (fresh.root / "in.txt").read_text() == "5 0\n"
    assert (fresh.root / "testdata/sum/secret/found.ans").read_text() == "5\n"


def test_a_correct_file_passes(fresh):
    done = stress(fresh, "", "--seconds=0.3", "--out=in.txt")
    assert done.returncode == 0
    assert "no failure" in done.stdout
    assert "2 stored cases" in done.stdout
    assert not (fresh.root / "in.txt").exists()


def test_the_seed_shown_repeats_the_search(fresh):
    def finds(*words):
        shown = stress(fresh, "if (a % 4 == 0 && b % 2 == 0) b++;", *words).stdout
        return re.match(r"(?s)seed (\d+)[^\n]*\n(input \d+ fails .*)", shown).groups()

    seed, failure = finds()
    assert finds("--seed", seed) == (seed, failure)


def test_large_inputs_are_tried_too(fresh):
    generator = 'def generate(choose, size):\n    return b"%d 0\\n" % size\n'
    fresh.write("problems/sum/generator.py", generator)
    assert stress(fresh, "if (a == 100) b++;").returncode == 1


def test_a_generator_that_breaks_the_rules_is_named(fresh):
    fresh.write("problems/sum/generator.py", 'def generate(c, s):\n    return b"x"\n')
    done = stress(fresh, "")
    assert done.returncode == 2
    assert "generator.py: made an invalid input" in done.stderr


def test_a_stored_case_is_never_missed(fresh):
    fresh.case("secret/needle", "123456789 1\n", "123456790\n")
    done = stress(fresh, "if (a == 123456789) b++;", "--seconds=0.01", "--out=in.txt")
    assert done.returncode == 1
    assert "no failure" not in done.stdout
    assert "WA on secret/needle" in done.stdout
    assert (fresh.root / "in.txt").read_text() == "123456789 1\n"


def test_undefined_behaviour_is_found_where_it_does_no_harm(fresh):
    fault = "static volatile char t[64][5]; if (a >= 0 && a < 9) b += t[1][a];"
    done = stress(fresh, fault, "--seed=1", "--out=in.txt")
    assert "under the sanitizers" in done.stdout
    assert "index 5 out of bounds" in done.stdout
    assert (fresh.root / "in.txt").read_text() == "5 0\n"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "a, b = map(int, input().split())\nprint(a + b + (a >= 5))\n"),
        ("a.cpp", program(SUM.replace("FAULT", "b += static_cast<int>(a >= 5);"))),
    ],
)
def test_other_languages_are_searched_too(fresh, name, source):
    fresh.write(name, source)
    fresh.judge("stress", "sum", name, PATIENT, "--seed=1", "--out=in.txt")
    assert (fresh.root / "in.txt").read_text() == "5 0\n"


def shrunk_input(tmp_path, problem, mistake_name):
    mistakes = load_mistakes(load_problem(REPO, problem)).known
    source = next(m.source for m in mistakes if m.name == mistake_name)
    (tmp_path / "mine.c").write_bytes(source)
    words = ("mine.c", "--seed=1", "--out=in.txt", PATIENT)
    done = judge("stress", problem, *words, cwd=tmp_path)
    assert done.returncode == 1, done.stderr
    return (tmp_path / "in.txt").read_text()


def test_never_stepping_up_shrinks_to_one_small_block(tmp_path):
    height, width, *rest = shrunk_input(tmp_path, "dante", "never_steps_up").split()
    assert int(height) <= 5
    assert int(width) <= 5
    assert rest[int(height) :] == ["0", "0"]


def test_a_missing_plus_shrinks_to_five_letters(tmp_path):
    assert len("".join(shrunk_input(tmp_path, "connector", "no_plus").split())) <= 5


def counted_list(choose, size):
    return bytes(choose(0, 255) for _ in range(choose(0, size)))


@pytest.mark.parametrize("seed", range(20))
def test_shrinking_reaches_the_minimum_of_a_counted_list(seed):
    def fails(data):
        return sum(byte >= 200 for byte in data) >= 2

    chance = random.Random(seed)
    examples = (random_example(counted_list, 60, chance) for _ in range(100))
    start = next(example for example in examples if fails(example.data))
    assert shrink(start, counted_list, fails, math.inf).data == bytes([200, 200])
