"""A case as people save it gives the clean case's verdict, unless it is meant."""

import os

import pytest

from judge.tests.support import ANSWER, program

ECHO = program("for (int c; (c = getchar()) != EOF;) putchar(c);")
ECHO_LINES = program('for (char s[99]; scanf(" %98[^\\r\\n]", s) == 1;) puts(s);')
# It is right for every clean input.
FUSSY = program(
    'int a, b; scanf("%d %d", &a, &b);if (getchar() == 10) printf("%d\\n", a + b);'
)
WRONG = program(ANSWER.replace("a + b", "a - b"))
ON_WINDOWS = [("1 2\r\n", "3\r\n"), ("1 2", "3"), ("1 2\n", "3"), ("1\r\n2", "3")]


def verdicts(tiny, *sources):
    names = [tiny.write(f"{n}.c", source).name for n, source in enumerate(sources)]
    return [run["verdict"] for run in tiny.runs(*names)]


@pytest.mark.parametrize(("data", "answer"), ON_WINDOWS)
def test_a_case_from_windows_is_judged_as_the_clean_case(tiny, data, answer):
    tiny.case("secret/win", data, answer)
    assert verdicts(tiny, program(), FUSSY, WRONG) == ["AC", "AC", "WA"]


def test_so_it_is_where_the_reference_does_not_mind(tiny):
    tiny.configure('compare = "tokens"')
    tiny.case("secret/win", "1 2\r\n", "3\r\n")
    assert verdicts(tiny, FUSSY, WRONG) == ["AC", "WA"]


def test_so_it_is_where_the_validator_objects(fresh):
    fresh.case("secret/largest", "1 2\r\n", "3\r\n")
    assert verdicts(fresh, FUSSY, WRONG) == ["AC", "WA"]


@pytest.mark.parametrize("text", ["a\r\nb\r\n", "a\nb"])
def test_line_ends_that_a_solution_prints_are_meant(tiny, text):
    tiny.write("solutions/sum/sum.c", ECHO)
    tiny.case("sample/1", text, text)
    assert verdicts(tiny, ECHO, ECHO_LINES) == ["AC", "WA"]


def test_without_a_solution_a_missing_newline_is_named(tiny):
    (tiny.root / "solutions/sum/sum.c").unlink()
    tiny.case("sample/1", "1 2", "3")
    done = tiny.judge("run", "sum", tiny.write("mine.c", program()))
    assert done.returncode == 2
    assert "1.ans: has no final newline" in done.stderr


@pytest.mark.parametrize("command", ["run sum", "test --tests testdata/sum"])
@pytest.mark.parametrize("file", ["1.in", "1.ans"])
def test_a_huge_case_is_refused(tiny, command, file):
    os.truncate(tiny.root / "testdata/sum/sample" / file, 3 * 2**30)  # takes no room
    done = tiny.judge(*command.split(), "solutions/sum/sum.c")
    assert done.returncode == 2
    assert f"{file}: is larger than 1024 MiB" in done.stderr
