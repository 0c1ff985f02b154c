"""Tokens, checkers and interactors, as every command sees them."""

import os
import random
from fractions import Fraction

import pytest

from judge.base.errors import CheckerError
from judge.checking import programs
from judge.checking.outputs import objection_to
from judge.judging.schedule import judge_all
from judge.judging.submission import own_submissions
from judge.problem.load import load_problem
from judge.problem.model import Exact, Tokens
from judge.process import dialogue
from judge.tests.support import REPO, judge, needs_linux, needs_sandbox, program

ANY_SPELLING = """
def check(data, output, answer):
    print("this must do no harm")
    if int(output) != int(answer):
        raise ValueError(f"{int(output)} is not the sum\\n\\x1b[2J")
"""
ASKS_TWICE = """
def interact(data, program):
    for _ in range(2):
        program.send(data.decode().strip())
        if int(program.receive()) != sum(map(int, data.split())):
            raise ValueError("that is not the sum")
"""
PLAYER = """
char role[20];
int a, b;
scanf("%19s", role);
#define AS(name) if (!strcmp(role, name))
AS("peeks") if (fopen("case-input.txt", "r")) return 0;
AS("crashes") abort();
AS("leaves") return 0;
while (scanf("%d %d", &a, &b) == 2) {
    printf("%d\\n", strncmp(role, "errs", 4) ? a + b : 0);
    if (strcmp(role, "forgets")) fflush(stdout);
    AS("errs_and_spins") for (;;) {}
}
AS("errs_and_crashes") abort();
AS("crashes_late") abort();
"""


@pytest.mark.parametrize(
    ("output", "answer", "rules", "is_right"),
    [
        (" 1\t2\r\n\v\f", "1 2\n", {}, True),
        ("12", "1 2", {}, False),
        ("1 2 3", "1 2", {}, False),
        ("", "1", {}, False),
        ("1\xa02", "1 2", {}, False),
        ("1.0", "1", {}, False),
        ("yes", "YES", {}, False),
        ("yes", "YES", {"ignore_case": True}, True),
        ("3.14000000e-2", "0.0314", {"tolerance": 0}, True),
        ("+.5", "0.5", {"tolerance": 0}, True),
        ("1009", "1000", {"tolerance": 0.01}, True),
        ("1011", "1000", {"tolerance": 0.01}, False),
        ("-0.009", "0", {"tolerance": 0.01}, True),
        ("nan", "0", {"tolerance": 1000}, False),
        ("0", "nan", {"tolerance": 1000}, False),
        ("5", "1e999", {"tolerance": 1000}, False),
        ("inf", "1e308", {"tolerance": 1000}, False),
        ("1_0", "10", {"tolerance": 0.1}, False),
        ("no 1.0", "no 1", {"tolerance": 0.1}, True),
    ],
)
def test_tokens(output, answer, rules, is_right):
    objection = objection_to(Tokens(**rules), b"", output.encode(), answer.encode())
    assert (objection is None) == is_right


def test_tolerance_is_absolute_or_relative():
    chance = random.Random(1)
    for _ in range(2000):
        right = chance.uniform(-1, 1) * 10 ** chance.randint(-5, 5)
        found = right + chance.uniform(-1, 1) * 10 ** chance.randint(-5, 2)
        error = abs(Fraction(found) - Fraction(right)) * 1000
        texts = (repr(found).encode(), repr(right).encode())
        accepted = objection_to(Tokens(tolerance=0.001), b"", *texts) is None
        assert accepted == (error <= 1 or error <= abs(right))


def test_a_wrong_token_is_shown_where_it_stands():
    objection = objection_to(Tokens(tolerance=0.1), b"", b"1\n\n 2.5\n", b"1 2\n")
    assert objection.message.startswith('line 3, column 2: expected "2", got "2.5"')
    assert "off by 0.5" in objection.message


@pytest.mark.parametrize(
    ("output", "only_whitespace"),
    [(b"1  2\n", True), (b"1\t2\n", True), (b"1 2", True), (b"12\n", False)],
)
def test_only_whitespace_differs(output, only_whitespace):
    message = objection_to(Exact(), b"", output, b"1 2\n").message
    assert message.startswith("only whitespace differs") == only_whitespace


def test_an_input_may_have_a_byte_order_mark_on_purpose(tiny):
    tiny.case("sample/1", "\ufeff1 2\n", "3\n")
    tiny.write("mine.c", program())
    tiny.write("solutions/sum/sum.c", program('puts("3");'))
    assert tiny.runs("mine.c")[0]["verdict"] == "WA"
    tiny.write("problems/sum/validator.py", "def validate(data): int(data[:1])")
    assert "1.in: has a byte-order mark" in tiny.judge("run", "sum", "mine.c").stderr


# ---- Checkers ----


def with_checker(tiny, text=ANY_SPELLING):
    tiny.write("problems/sum/checker.py", text)
    tiny.configure('checker = "checker.py:check"')


def test_a_function_accepts_other_right_answers(tiny):
    with_checker(tiny)
    assert tiny.try_source(program('printf("%100000s\\n", "+03");'))["verdict"] == "AC"
    tiny.write("mine.c", program('puts("4");'))
    done = tiny.judge("run", "sum", "mine.c")
    assert done.returncode == 1
    assert "4 is not the sum" in done.stdout
    assert "\x1b" not in done.stdout


def test_add_audit_and_stress_ask_the_checker(fresh):
    with_checker(fresh)
    padded = 'long long a, b; scanf("%lld %lld", &a, &b); printf(" %lld", a + b);'
    fresh.write("solutions/sum/sum.c", program(padded))
    (fresh.root / "solutions/sum/solution.c").unlink()
    (fresh.root / "problems/sum/mistakes.toml").unlink()
    for words in (
        ["add", "sum", "more"],
        ["audit", "sum"],
        ["stress", "sum", "solutions/sum/sum.c", "--seconds", "0.1"],
    ):
        done = fresh.judge(*words, stdin=b"5 6\n")
        assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("def check(*_): 1 / 0", "ZeroDivisionError"),
        ("def check(*_): return False", "must return nothing"),
        ("def check(*_): exit(0)", "crashed"),
        ("int('x')", "ValueError"),
        ("", "'check'"),
    ],
)
def test_a_broken_checker_gives_no_verdict(tiny, text, words):
    with_checker(tiny, text)
    done = tiny.judge("run")
    assert (done.returncode, done.stdout) == (2, "")
    assert all(word in done.stderr for word in ("sample/1", "checker.py", words))


@pytest.mark.parametrize("role", ["checker", "interactor"])
@pytest.mark.parametrize("body", ["while True: pass", "__import__('time').sleep(60)"])
def test_a_hang_gives_no_verdict(tiny, monkeypatch, role, body):
    monkeypatch.setattr(programs, "CHECKER_SECONDS", 0.2)
    monkeypatch.setattr(programs, "_SECONDS_TO_END", 0.1)
    tiny.write("problems/sum/stuck.py", f"def stuck(*_):\n {body}")
    tiny.configure(f'{role} = "stuck.py:stuck"', time=0.05)
    with pytest.raises(CheckerError, match=f"the {role} hangs"):
        judge_all(own_submissions(load_problem(tiny.root, "sum")))


def test_a_checker_in_c_finds_its_header_and_is_rebuilt(tiny):
    main = """#include <stdio.h>
    #include "status.h"
    int main(int count, char **words) {
        char path[99];
        sprintf(path, "%sjudgemessage.txt", words[3]);
        fprintf(fopen(path, "w"), "%c %c %c %s\\n", getc(fopen(words[1], "r")),
                getc(fopen(words[2], "r")), getchar(), words[4]);
        return STATUS;
    }"""
    tiny.write("problems/sum/checkers/one/main.c", main)
    tiny.configure('checker = "checkers"\nchecker_args = ["more"]')
    tiny.case("sample/1", "1 2\n", "7\n")
    tiny.write("problems/sum/checkers/one/status.h", "#define STATUS 43")
    assert tiny.runs()[0]["cases"][0]["message"] == "1 7 3 more"
    tiny.write("problems/sum/checkers/one/status.h", "#define STATUS 0")
    assert "status 0, not 42 or 43" in tiny.judge("run").stderr


def test_a_checker_is_rebuilt_whatever_it_includes(tiny):
    tiny.write("problems/sum/check.c", "#include <a.h>\nint main(void) { return X; }")
    tiny.write("problems/sum/a.h", '#include "../common/status.inc"')
    tiny.configure('checker = "check.c"')
    for status, verdict in ((42, "AC"), (43, "WA")):
        tiny.write("problems/common/status.inc", f"#define X {status}")
        assert tiny.runs()[0]["verdict"] == verdict


def test_a_checker_may_be_a_lone_run_script_that_lost_its_mode(tiny):
    tiny.write("problems/sum/own/run", "#!/bin/sh\nexit 43\n")
    tiny.configure('checker = "own"')
    assert tiny.runs()[0]["verdict"] == "WA"


def test_a_checker_may_bring_its_own_build_script(tiny):
    tiny.write("problems/sum/own/build", "#!/bin/sh\necho 'exit 42' >>run\n")
    tiny.write("problems/sum/own/run", "#!/bin/sh\n")
    tiny.configure('checker = "own"')
    tiny.case("sample/1", "1 2\n", "anything\n")
    assert tiny.runs()[0]["verdict"] == "AC"


@pytest.mark.parametrize(("status", "ours"), [(0, 0), (1, 1), (2, 1), (3, 2), (42, 2)])
def test_testlib_takes_the_output_second(tiny, status, ours):
    script = (
        "import sys\nprint(*(open(p).read(1) for p in sys.argv[1:]), file=sys.stderr)"
    )
    tiny.write("problems/sum/check.py", f"{script}\nexit({status})")
    tiny.configure('checker = "check.py"\ntestlib = true')
    tiny.case("sample/1", "1 2\n", "7\n")
    done = tiny.judge("run")
    assert done.returncode == ours
    assert ("1 3 7" in done.stdout + done.stderr) == (status != 0)


# ---- Interactors ----


@pytest.fixture
def talking(tiny):
    """The first line of a case's input tells the solution how to behave."""
    first = "def interact(data, program):\n    role, data = data.split(b'\\n', 1)\n"
    text = ASKS_TWICE.replace("def interact(data, program):\n", first)
    text = text.replace("    for _", "    program.send(role.decode())\n    for _")
    tiny.write("problems/sum/interactor.py", text)
    tiny.write("solutions/sum/sum.c", program(PLAYER))
    tiny.configure('interactor = "interactor.py:interact"')
    tiny.case("sample/1", "right\n1 2\n", "")
    return tiny


@pytest.mark.parametrize("more", [[], pytest.param(["--sandbox"], marks=needs_sandbox)])
def test_verdicts_of_a_dialogue(talking, more):
    verdicts = {
        "peeks": "AC",
        "errs": "WA",
        "errs_and_spins": "WA",
        "errs_and_crashes": "WA",
        "leaves": "WA",
        "crashes": "RE",
        "crashes_late": "RE",
    }
    for role in verdicts:
        talking.write(f"testdata/sum/secret/{role}.in", f"{role}\n1 2\n")
    cases = talking.runs("--case", "secret/*", *more)[0]["cases"]
    assert {c["name"].removeprefix("secret/"): c["verdict"] for c in cases} == verdicts


def test_a_deadlock_gets_the_hint_and_the_last_lines(talking):
    talking.case("sample/1", "forgets\n1 2\n", "", "time_limit = 0.05")
    shown = talking.judge("run").stdout
    assert all(words in shown for words in ("TLE", "after 1.1 s", "fflush", "< 1 2"))


def test_a_crash_on_the_interactors_last_word_is_a_wrong_answer(talking, monkeypatch):
    monkeypatch.setattr(dialogue, "_SECONDS_TO_REJECT", 30)
    last_word = "p.send('crashes'); __import__('time').sleep(0.1); raise ValueError"
    talking.write("problems/sum/interactor.py", f"def interact(_, p): {last_word}")
    (run,) = judge_all(own_submissions(load_problem(talking.root, "sum")))
    assert run.verdict == "WA"


def test_a_crashing_interactor_gives_no_verdict(talking):
    talking.write("problems/sum/interactor.py", "def interact(*_): 1 / 0")
    done = talking.judge("run")
    assert (done.returncode, done.stdout) == (2, "")
    assert "ZeroDivisionError" in done.stderr


def test_a_users_file_gets_transcripts_only_on_request(talking):
    talking.write("testdata/sum/interactive/a.in", "right\n1 2\n")
    talking.case("sample/1", "right 1 2\n", "3\n")
    talking.case("robustness/r", "right 1 2", "3\n")

    def groups(*words):
        (run,) = talking.runs(*words)
        assert run["verdict"] == "AC"
        return [case["name"].partition("/")[0] for case in run["cases"]]

    mine = "solutions/sum/sum.c"
    assert groups() == ["interactive", "sample"]
    assert groups(mine) == ["interactive"]
    assert groups(mine, "--case", "sample/1") == ["sample"]
    assert groups(mine, "--robustness") == ["robustness", "sample"]
    assert groups(mine, "--transcripts") == ["interactive", "robustness", "sample"]


def test_stress_says_that_a_transcript_suits_only_a_fork(talking):
    talking.case("sample/1", "right 1 2\n", "3\n")
    generator = "def generate(choose, size): return b'right 1 2\\n'"
    talking.write("problems/sum/generator.py", generator)
    talking.write("testdata/sum/interactive/a.in", "right\n1 2\n")
    talking.write("mine.py", "print('The sum is 3')")
    done = talking.judge("stress", "sum", "mine.py", "--seconds", "0.1")
    assert done.returncode == 1
    assert "only a fork of sum.c" in done.stdout and "run sum mine.py" in done.stdout


@pytest.mark.parametrize("more", [[], ["--stop"]])
def test_a_failed_gate_ends_the_run_with_its_hint(tiny, more):
    tiny.case("secret/gate", "1 1\n", "2\n", 'gate = true\nhint = "Read page 3."')
    assert tiny.runs(*more)[0]["passed"] == 2
    tiny.write("solutions/sum/sum.c", program('puts("3");'))
    assert [case["name"] for case in tiny.runs(*more)[0]["cases"]] == ["secret/gate"]
    assert "Read page 3." in tiny.judge("run", *more).stdout


def test_a_set_with_these_keys_keeps_opening():
    """The fixture must never be edited."""
    done = judge("run", "--root", REPO / "judge/tests/fixtures/set-v1-checkers")
    assert "4 files, all as expected; 5 of 5 cases passed" in done.stdout, done.stderr


@needs_linux
def test_only_a_dialogue_is_kept_on_one_core(talking):
    cores = "import os\nprint(len(os.sched_getaffinity(0)))"
    check = "def interact(_, program): assert program.receive() == '1'"
    talking.write("problems/sum/interactor.py", check)
    talking.write("testdata/sum/interactive/a.in", "")
    talking.case("sample/1", "", f"{len(os.sched_getaffinity(0))}\n")
    talking.write("mine.py", cores)
    assert talking.runs("mine.py", "--transcripts", "-j1")[0]["passed"] == 2


def test_a_checker_may_print_its_reason(tiny):
    tiny.write("problems/sum/check.py", "print('too small')\nexit(43)")
    tiny.configure('checker = "check.py"')
    assert tiny.runs()[0]["cases"][0]["message"] == "too small"


# ---- The set's fault is never the submission's ----


@pytest.mark.parametrize(
    ("keys", "text", "words"),
    [
        ('checker = "c.py"\ntestlib = true', "import no_such_module", "crashed"),
        ('checker = "c.py"\ntestlib = true', "print(", "crashed"),
        ('checker = "c.py:check"', "def check(data, *_): int(data)", "reference"),
        ('checker = "c.py"\ntestlib = true', "def check(*_): pass", "c.py:check"),
        ('interactor = "c.py:talk"', "def talk(data, _): int(data)", "reference"),
    ],
)
def test_a_broken_checker_costs_nobody_a_mark(tiny, keys, text, words):
    tiny.write("problems/sum/c.py", text)
    tiny.configure(keys)
    tiny.write("class/ann.c", program())
    for command in (
        ["run", "sum", "class/ann.c"],
        ["mark", "sum", "class", "--no-sandbox"],
    ):
        done = tiny.judge(*command)
        assert (done.returncode, done.stdout, words in done.stderr) == (2, "", True)
