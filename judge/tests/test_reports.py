"""What `judge run` tells a person, a script and a spreadsheet."""

import csv
import io
import json
import os
import pty
import random
import shlex
import subprocess
from xml.etree import ElementTree

import pytest

from judge.base.text import escape, shell_word
from judge.checking import difference
from judge.cli import COMMANDS
from judge.tests.support import ANSWER, JUDGE, REPO, judge, judge_environment, program

WRONG_FROM_TEN = program(ANSWER.replace("a + b", "(a + b) % 10"))


def add_cases(tiny):
    tiny.case("secret/a_long", "1000 2000\n", "3000\n")
    tiny.case("secret/b_short", "5 5\n", "10\n")
    tiny.case("secret/c_fine", "2 2\n", "4\n")


def test_a_kind_of_failure_is_shown_once_on_its_smallest_case(tiny):
    add_cases(tiny)
    tiny.write("mine.c", WRONG_FROM_TEN)
    shown = tiny.judge("run", "sum", "mine.c").stdout
    assert shown.count("WA on") == 1
    assert "WA on secret/b_short, and on 1 more case like it" in shown
    assert "input:\n    5 5\n" in shown
    assert '1 "10\\n"\n          ^\n' in shown


def test_the_repeat_command_repeats_the_run(tiny):
    add_cases(tiny)
    path = tiny.write("it's mine.c", WRONG_FROM_TEN)
    shown = judge("run", "sum", path, "--root", tiny.root, "--profile=golf").stdout
    words = shlex.split(shown.split("repeat: ")[1].split("\n")[0])
    assert words[:3] == ["python3", "-m", "judge"]
    again = judge(*words[3:]).stdout
    assert "WA on secret/b_short\n" in again
    assert "0 of 1 cases" in again
    assert "bytes" in again


def test_a_long_input_is_cut(tiny):
    tiny.case("sample/1", ("9" * 500 + "\n") * 500, "none\n")
    assert len(tiny.judge("run").stdout) < 3000


def test_pictures_are_shown_side_by_side(tiny):
    tiny.configure('output = "picture"')
    tiny.case("sample/1", "", "a-+-b\n  |  \n")
    tiny.write("solutions/sum/sum.c", program(r'puts("a-|-b\n  | x");'))
    shown = tiny.judge("run").stdout
    assert "1 |a-+-b|    |a-|-b|     ..#..\n" in shown
    assert "2 |  |  |    |  | x|     ....#\n" in shown


def test_stop_ends_at_the_first_failure_in_name_order(tiny):
    add_cases(tiny)
    tiny.write("mine.c", WRONG_FROM_TEN)
    (run,) = tiny.runs("mine.c", "--stop")
    assert [case["name"] for case in run["cases"]] == ["sample/1", "secret/a_long"]
    assert (run["verdict"], run["passed"], run["total"]) == ("WA", 1, 4)


def test_a_class_gets_one_table_and_all_reports_agree(tiny):
    add_cases(tiny)
    escapes = program(r'fwrite("\0\377\033[2J]]>&", 1, 10, stdout);')
    expected = {
        "=class/@a;=b.c": (program(), "AC", 4),
        "=class/ann/sum.c": (WRONG_FROM_TEN, "WA", 2),
        "=class/bob/SUM.C": (program(), "AC", 4),
        '=class/é <&">.c': ("\033[2J\377", "CE", 0),
        "=class/two\nlines\033[2J.c": (escapes, "WA", 0),
        "=class/z.c": (program("return 1;"), "RE", 0),
    }
    for name, (source, _, _) in expected.items():
        tiny.write(name, source)
    reports = ["--json", "r.json", "--junit", "r.xml", "--csv", "r.csv"]
    done = tiny.judge("run", "sum", "=class", *reports)
    assert done.returncode == 1
    assert "\033" not in done.stdout
    runs = json.loads((tiny.root / "r.json").read_text())["runs"]
    suites = ElementTree.parse(tiny.root / "r.xml").getroot()
    text = (tiny.root / "r.csv").read_text("utf-8-sig")
    rows = csv.DictReader(io.StringIO(text))
    lines = done.stdout.splitlines()[1:7]
    for name, run, suite, row, line in zip(
        sorted(expected), runs, suites, rows, lines, strict=True
    ):
        _, verdict, passed = expected[name]
        failure = suite.find("testcase/failure")
        assert (run["solution"], run["verdict"], run["passed"]) == (
            name,
            verdict,
            passed,
        )
        assert ("AC" if failure is None else failure.get("type")) == verdict
        assert int(suite.get("tests")) - int(suite.get("failures")) == passed
        assert (row["verdict"], row["passed"], row["total"]) == (
            verdict,
            str(passed),
            "4",
        )
        assert row["solution"].startswith("'=class/")
        assert ";=" not in row["solution"]
        assert line.split(escape(name))[1].split()[:2] == [verdict, f"{passed}/4"]


@pytest.mark.parametrize(
    ("source", "expect", "failures"),
    [
        (WRONG_FROM_TEN, "WA", []),
        ("not C", "CE", []),
        (WRONG_FROM_TEN, "RE", ["WA", "WA"]),
        (program(), "WA", ["AC"]),
    ],
    ids=["expected WA", "expected CE", "another verdict", "passes but must not"],
)
def test_junit_fails_just_when_the_run_does(tiny, source, expect, failures):
    add_cases(tiny)
    tiny.write("solutions/sum/v1.2.c", source)
    tiny.configure(f'[solutions."v1.2.c"]\nexpect = "{expect}"')
    done = tiny.judge("run", "sum", "--solution", "v1.2.c", "--junit", "r.xml")
    (suite,) = ElementTree.parse(tiny.root / "r.xml").getroot()
    assert done.returncode == bool(failures)
    assert [failure.get("type") for failure in suite.iter("failure")] == failures
    assert suite.get("failures") == str(len(failures))
    assert {case.get("classname") for case in suite} == {"sum.v1_2_c"}


def test_a_folder_keeps_its_rows_and_names_what_it_left_out(tiny):
    tiny.write("class/a/main.c", program())
    tiny.write("class/b/main.cpp", program())
    done = tiny.judge("run", "sum", "class")
    assert done.returncode == 0
    assert "1 file, all as expected" in done.stdout
    assert done.stdout.endswith(":\n  class/b/main.cpp\n")


def test_json_keeps_every_field_of_version_1(tiny):
    def shape(value):
        if isinstance(value, dict):
            return {(k, *part) for k, v in value.items() for part in shape(v)}
        is_filled_list = isinstance(value, list) and value
        return shape(value[0]) if is_filled_list else {(type(value),)}

    tiny.runs()
    report = json.loads((tiny.root / "../report.json").read_text())
    fixture = json.loads((REPO / "judge/tests/fixtures/report-v1.json").read_text())
    assert report["format"] == 1
    assert shape(fixture) <= shape(report)


def on_a_terminal(tiny, **environment):
    ours, theirs = pty.openpty()
    variables = judge_environment(**{"TERM": "xterm", "NO_COLOR": ""} | environment)
    command = [*JUDGE, "run"]
    subprocess.run(command, cwd=tiny.root, env=variables, stdout=theirs, stderr=theirs)
    os.write(theirs, b"END")
    shown = b""
    while not shown.endswith(b"END"):
        shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    return shown.decode()


def test_colour_and_progress_only_on_a_terminal(tiny):
    tiny.write("solutions/sum/sum.c", program(f"usleep(800000); {ANSWER}"))
    shown = on_a_terminal(tiny)
    assert "\033[32mAC" in shown
    assert "cases: 0 of 1\r" in shown
    assert "\033" not in on_a_terminal(tiny, NO_COLOR="1")
    piped = tiny.judge("run")
    assert ("\033" in piped.stdout, piped.stderr) == (False, "")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ([], "COMMAND"),
        (["walk"], "invalid choice"),
        (["run", "sun"], "did you mean 'sum'"),
        (["run", "mine.c"], "name the problem before the file"),
        (["run", "sum", "gone.c"], "gone.c: no such file"),
        (["run", "sum", "testdata"], "holds no C files"),
        (["run", "--case", "nothing*"], "no case matches"),
        (["run", "-j0"], "above 0"),
        (["run", "--profile", "fast"], "invalid choice"),
        (["run", "--root", "nowhere"], "not a problem set"),
        (["run", "--json", "nowhere/r.json"], "does not exist"),
        (["run", "sum", "--json", "mine.c"], "would replace a source file"),
        (["run", "sum", "--solution", "other.c"], "no solution 'other.c'"),
    ],
)
def test_bad_usage(tiny, words, complaint):
    done = tiny.judge(*words)
    assert done.returncode == 2
    assert complaint in done.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(command):
    done = judge(command, "--help")
    assert done.returncode == 0
    assert f"  judge {command} " in done.stdout
    assert max(map(len, done.stdout.splitlines())) <= 80


def random_bytes(chance):
    pieces = [
        b"a",
        b"b",
        b"\n",
        b" ",
        b"\r",
        b"\0",
        b"\xff",
        b"'",
        "é".encode(),
        b"\x1b",
    ]
    return b"".join(chance.choices(pieces, k=chance.randrange(12)))


def test_first_difference_agrees_with_a_plain_scan():
    chance = random.Random(1)
    for _ in range(3000):
        start = random_bytes(chance)
        a, b = start + random_bytes(chance), start + random_bytes(chance)
        if a == b:
            continue
        same = os.path.commonprefix([x.decode(errors="replace") for x in (a, b)])
        place = difference.first_difference(a, b)
        assert place.line == same.count("\n") + 1
        assert place.column == len(same.rpartition("\n")[2]) + 1
        for show in (
            difference.describe,
            difference.show_text,
            difference.show_pictures,
        ):
            assert show(a, b, place).replace("\n", "").isprintable()


def test_quoted_words_survive_a_shell():
    chance = random.Random(2)
    words = [random_bytes(chance).replace(b"\0", b"$") for _ in range(200)]
    quoted = " ".join(shell_word(os.fsdecode(word)) for word in words)
    assert quoted.isprintable()
    printed = subprocess.check_output(["bash", "-c", rf"printf '%s\0' {quoted}"])
    assert printed.split(b"\0")[:-1] == words
