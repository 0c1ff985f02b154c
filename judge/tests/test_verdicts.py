"""Every behaviour gets its verdict, however the judge is started."""

import subprocess
import sys
from typing import NamedTuple

import pytest

from judge.process.toolchain import is_portable
from judge.tests.behaviours import QUICK, SLOW
from judge.tests.support import (
    ANSWER,
    JUDGE,
    TinySet,
    judge_environment,
    needs_linux,
    program,
    running,
)

BEHAVIOURS = QUICK | SLOW
MODES = {
    "j1": (["-j1"], {}),
    "j8": (["-j8"], {}),
    "portable": (["--no-sandbox"], {"JUDGE_PORTABLE": "1"}),
}


class Judged(NamedTuple):
    cases: dict
    survivors: list
    litter: list


def applies(mode, behaviour):
    return not (behaviour.needs_linux and (mode == "portable" or is_portable()))


@pytest.fixture(scope="module")
def judge_in_mode(tmp_path_factory):
    """Judge all the behaviours once for each mode, in a cache of their own."""
    home = tmp_path_factory.mktemp("verdicts")
    done = {}

    def judge_all(mode):
        words, environment = MODES[mode]
        tiny, scratch = TinySet(home / mode / "set"), home / mode / "tmp"
        scratch.mkdir()
        places = {"JUDGE_CACHE": str(home / "cache"), "TMPDIR": str(scratch)}
        cases = {}
        for folder, group, seconds in (("quick", QUICK, 5), ("slow", SLOW, 0.2)):
            tiny.configure(time=seconds)
            for name, behaviour in group.items():
                if applies(mode, behaviour):
                    tiny.write(f"{folder}/{name}.c", behaviour.source)
            explains = mode == "j8"  # once, so that second runs leave nothing either
            for run in tiny.runs(
                folder, *words, explains=explains, **environment, **places
            ):
                assert run["cases"], run["message"]
                cases[run["solution"].split("/")[1][:-2]] = run["cases"][0]
        return Judged(cases, running(home / "cache"), list(scratch.iterdir()))

    def once(mode):
        if mode not in done:
            done[mode] = judge_all(mode)
        return done[mode]

    return once


@pytest.mark.parametrize(
    ("mode", "name"),
    [(m, name) for m in MODES for name, b in BEHAVIOURS.items() if applies(m, b)],
)
def test_verdict(judge_in_mode, mode, name):
    case = judge_in_mode(mode).cases[name]
    assert case["verdict"] == BEHAVIOURS[name].verdict, case
    assert BEHAVIOURS[name].message in case["message"]


@pytest.mark.parametrize("mode", MODES)
def test_nothing_outlives_a_run(judge_in_mode, mode):
    assert judge_in_mode(mode).survivors == []
    assert judge_in_mode(mode).litter == []


@pytest.mark.parametrize("mode", MODES)
def test_memory_is_the_submissions_own(judge_in_mode, mode):
    cases = judge_in_mode(mode).cases
    assert 300 < cases["right"]["memory_kib"] < 4000
    assert 58 * 1024 < cases["memory_just_under"]["memory_kib"] < 62 * 1024


def test_portable_path_says_once_what_is_off(tiny):
    tiny.case("secret/2", "2 2\n", "4\n")
    done = tiny.judge("run", JUDGE_PORTABLE="1")
    assert done.returncode == 0
    assert done.stderr.count("plain POSIX") == 1


def test_megabytes_of_right_output_and_a_large_unread_input(tiny):
    tiny.configure(output=8)
    tiny.case("sample/1", b"x" * 5_000_000, b"ab\n" * 2_000_000)
    source = program('for (int i = 0; i < 2000000; i++) puts("ab");')
    assert tiny.try_source(source)["verdict"] == "AC"


def test_output_limit_is_exact(tiny):
    tiny.case("sample/1", "", b"a" * 2**20)
    loop = "for (int i = 0; i < %d; i++) putchar('a');"
    assert tiny.try_source(program(loop % 2**20))["verdict"] == "AC"
    assert tiny.try_source(program(loop % (2**20 + 1)))["verdict"] == "OLE"


@needs_linux
def test_judge_stays_small_under_a_flood(tiny):
    tiny.configure(output=300, time=10)
    tiny.write("solutions/sum/sum.c", QUICK["floods_output"].source)
    spy = (
        "import sys; from judge import cli; cli.main(['run']);"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    shown = subprocess.check_output(
        [sys.executable, "-c", spy], cwd=tiny.root, env=judge_environment(), text=True
    )
    assert "OLE" in shown
    assert int(shown.split()[-1]) < 50 * 1024


def test_a_run_starts_alone_in_a_fresh_folder_with_a_fixed_environment(tiny):
    for name in ("sample/1", "secret/2", "secret/3"):
        tiny.case(name, "", "case-input.txt\nunset\n")
    body = 'system("ls -A; echo ${PRIVATE-unset}; touch litter");'
    tiny.write("solutions/sum/sum.c", program(body))
    assert tiny.judge("run", "-j1", PRIVATE="mine").returncode == 0


def test_signals_ignored_by_the_judges_parent_are_not_inherited(tiny):
    tiny.write("solutions/sum/sum.c", program(f"{ANSWER} raise(SIGHUP);"))
    command = ["sh", "-c", 'trap "" HUP; exec "$@"', "sh", *JUDGE, "run"]
    done = subprocess.run(
        command, cwd=tiny.root, env=judge_environment(), capture_output=True
    )
    assert b"SIGHUP" in done.stdout


@pytest.mark.parametrize(
    ("sent", "verdict"), [("SIGKILL", "RE"), ("SIGSTOP", "AC"), ("SIGUSR1", "AC")]
)
def test_signalling_the_launcher_spoils_no_other_case(tiny, sent, verdict):
    for number in range(2, 6):
        tiny.case(f"secret/{number}", f"{number} 0\n", f"{number}\n")
    body = f"{ANSWER} if (a == 1) kill(getppid(), {sent});"
    tiny.write("mine.c", program(body))
    (run,) = tiny.runs("mine.c", "-j1")
    assert [case["verdict"] for case in run["cases"]] == [verdict] + ["AC"] * 4


def test_sanitizer_report_shows_the_source_line(tiny):
    faults = {
        "char *p = malloc(2); volatile int n = 2; p[n] = 1; puts(p);": "",
        "volatile int big = 2147483647; big += 1;": "signed integer overflow",
        "int *volatile none = 0; *none = 1;": "null pointer",
    }
    for fault, words in faults.items():
        tiny.write("mine.c", program(f"{ANSWER}\n{fault}"))
        done = tiny.judge("run", "sum", "mine.c", "--profile", "sanitize")
        assert done.returncode == 1
        assert "RE on sample/1" in done.stdout
        assert f"| {fault}" in done.stdout
        assert words in done.stdout


def test_a_leak_is_no_fault_under_the_sanitizers(tiny):
    source = program(f"void *volatile p = malloc(9); p = 0; {ANSWER}")
    assert tiny.try_source(source, "--profile", "sanitize")["verdict"] == "AC"
