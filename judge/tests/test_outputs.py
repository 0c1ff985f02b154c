"""No output of any command lands on a file of the user's."""

import os
import signal
import subprocess
import sys

import pytest

from judge.tests.support import judge_environment, program, snapshot
from judge.tests.zips import zipped


@pytest.fixture
def course(fresh):
    for name in ("a.py", "b.py", "bad.cpp", "lib.h", "Main.java", "no_ending"):
        fresh.write(name, "x")
    for name in ("good.c", "class/ann.c"):
        fresh.write(name, program())
    for name in ("test/1.in", "mine.txt", "class/bo/notes.txt", "data/a.cfg"):
        fresh.write(name, "1 2\n")
    fresh.write("test/1.ans", "3\n")
    fresh.write("checker", "#!/bin/sh\nexit 42\n").chmod(0o755)
    fresh.write("class/bo.zip", zipped({"main.c": program()}))
    fresh.write("cases.zip", zipped({"1.in": "1 2\n", "1.ans": "3\n"}))
    borrows = 'files = { "a.cfg" = { path = "../../../data/a.cfg" } }'
    fresh.write("testdata/sum/sample/1.toml", borrows)
    fresh.write("locked.csv", "old").chmod(0o444)
    (fresh.root / "link").symlink_to("a.py")
    os.link(fresh.root / "test/1.ans", fresh.root / "hard")
    return fresh


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("test --csv a.py b.py", "a source file"),
        ("test good.c --json lib.h", "a source file"),
        ("test good.c --junit Main.java", "a source file"),
        ("test good.c --csv link", "a source file"),
        ("stress sum bad.cpp --out bad.cpp", "a source file"),
        ("test no_ending --csv no_ending", "the command reads"),
        ("test good.c --csv test/1.ans", "the command reads"),
        ("test good.c --csv hard", "the command reads"),
        ("test good.c --tests cases.zip --csv cases.zip", "the command reads"),
        ("test good.c --checker checker --csv checker", "the command reads"),
        ("run sum --csv problems/sum/problem.toml", "the command reads"),
        ("run sum --csv testdata/sum/sample/1.toml", "the command reads"),
        ("run sum --csv data/a.cfg", "the command reads"),
        ("run sum class --csv class/bo/notes.txt", "the command reads"),
        ("run sum good.c --input mine.txt --json ./mine.txt", "the command reads"),
        ("stress sum good.c --out testdata/sum/sample/1.in", "the command reads"),
        ("stress sum good.c --save x --out testdata/sum/secret/x.in", "--save"),
        ("mark sum class --csv class/bo.zip", "the command reads"),
        ("run sum --json r --csv test/../r", "two outputs"),
        ("run sum --csv locked.csv", "read-only"),
    ],
)
def test_it_is_refused_and_nothing_changes(course, command, cause):
    before = snapshot(course.root)
    done = course.judge(*command.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert snapshot(course.root) == before


def test_a_report_is_written_again_and_keeps_its_mode(tiny):
    tiny.write("class/ann.c", program())
    reports = {
        f"--{kind}": tiny.root / "class" / kind for kind in ("csv", "json", "junit")
    }
    words = [
        "run",
        "sum",
        "class",
        *(word for item in reports.items() for word in item),
    ]
    assert tiny.judge(*words).returncode == 0
    for path in reports.values():
        path.chmod(0o640)
    tiny.write("class/bo.c", program())
    assert tiny.judge(*words).returncode == 0
    for path in reports.values():
        assert (path.stat().st_mode & 0o777, b"bo" in path.read_bytes()) == (
            0o640,
            True,
        )


INTERRUPTED_AT_AN_IMPORT = """
import os, runpy, signal, sys

def interrupt(event, arguments, module=sys.argv.pop()):
    if event == "import" and arguments[0] == module:
        os.kill(os.getpid(), signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(interrupt)
runpy.run_module("judge", run_name="__main__")
"""


@pytest.mark.parametrize("module", ["argparse", "judge.base.files", "tomllib"])
def test_an_early_ctrl_c_gives_no_traceback(tiny, module):
    done = subprocess.run(
        [sys.executable, "-c", INTERRUPTED_AT_AN_IMPORT, "run", module],
        cwd=tiny.root,
        env=judge_environment(),
        capture_output=True,
    )
    assert done.stderr == b"judge: interrupted\n"
    assert done.returncode == 128 + signal.SIGINT
