"""Submissions of several files, what a problem supplies, and the cache's memory."""

import os
import subprocess
import time

import pytest

from judge.base.cache import trim
from judge.compiling.parts import files_used, has_main
from judge.tests.support import (
    JUDGE,
    judge_environment,
    needs_sandbox,
    program,
    wait_until,
)

MAIN = program('printf("%d\\n", add(1, 2));', '#include "lib/add.h"')
PROJECT = {
    "main.c": MAIN,
    "lib/add.h": "int add(int, int);",
    "add.c": "int one(void);\nint add(int a, int b) { return (a + b) * one(); }",
    "one.c": "int one(void) { return 1; }",
}
either_way = pytest.mark.parametrize(
    "more", [[], pytest.param(["--sandbox"], marks=needs_sandbox)]
)


def verdicts(tiny, *words, **environment):
    return {run["solution"]: run["verdict"] for run in tiny.runs(*words, **environment)}


def lay_out(tiny, folder, files):
    for name, text in files.items():
        tiny.write(f"{folder}/{name}", text)


@either_way
def test_a_project_is_one_program(tiny, more):
    lay_out(tiny, "p", PROJECT | {"typo.c": "int mian(void) { return 0; }"})
    assert verdicts(tiny, "p", *more) == {"p/main.c": "AC", "p/typo.c": "CE"}
    assert (
        "some graders take only one"
        in tiny.judge("run", "sum", "p/main.c", *more).stdout
    )


def test_only_what_is_named_or_beside_it_is_linked(tiny):
    lay_out(
        tiny, "class/ann", {name: PROJECT[name] for name in ("main.c", "lib/add.h")}
    )
    tiny.write("class/bo/add.c", "int add(int a, int b) { return a + b; }")
    assert set(verdicts(tiny, "class").values()) == {"CE"}
    assert verdicts(tiny, "class/ann/main.c", "class/bo/add.c") == {
        "class/ann/main.c": "AC"
    }


def test_the_sets_own_solution_is_compiled_alone(tiny):
    tiny.write("solutions/sum/sum.c", '#include "mine.h"\n' + program())
    tiny.write("solutions/sum/mine.h", "")
    assert verdicts(tiny) == {"sum.c": "CE"}


@either_way
@pytest.mark.parametrize("other", ["testdata/sum/sample/1.ans", "bo.c"])
def test_no_case_and_no_other_program_is_taken_along(tiny, other, more):
    tiny.write("bo.c", program())
    tiny.write("ann.c", f'#include "{other}"\n')
    (run,) = tiny.runs("ann.c", *more)
    assert "No such file" in run["message"] or "not found" in run["message"]


@either_way
def test_a_file_that_a_neighbour_imports_is_a_module(tiny, more):
    files = {
        "main.py": "from helper import three\nprint(three)",
        "helper.py": "import maths.small\nthree = maths.small.three",
        "maths/small.py": "three = 3",
    }
    lay_out(tiny, "p", files)
    assert verdicts(tiny, "p/main.py", "p/helper.py", *more) == {"p/main.py": "AC"}


def test_a_problem_may_ask_for_one_function(tiny):
    lay_out(
        tiny, "problems/sum/include/c", {n: PROJECT[n] for n in ("main.c", "lib/add.h")}
    )
    right = '#include "lib/add.h"\nint add(int a, int b) { return a + b; }\n'
    tiny.write("solutions/sum/sum.c", right)
    tiny.case("secret/1", "1 2\n", "3\n")
    lay_out(
        tiny,
        "class",
        {"main.c": right, "bo.c": right.replace("+", "-"), "cy.c": "int x;"},
    )
    assert verdicts(tiny) == {"sum.c": "AC"}
    assert list(verdicts(tiny, "class").values()) == ["WA", "CE", "AC"]
    assert tiny.judge("export", "sum", "--out", "sum.zip").returncode == 0
    assert tiny.judge("test", "class/main.c", "--tests", "sum.zip").returncode == 0


@pytest.mark.parametrize("way", ["-Iinc", "-I inc", "-isystem inc", "CPATH"])
def test_the_cache_knows_every_header(tiny, monkeypatch, way):
    header = tiny.write("inc/value.h", "#define VALUE 3")
    tiny.write("mine/a.c", program('printf("%d\\n", VALUE);', "#include <value.h>"))
    words, environment = (
        ([], {way: "inc"}) if way.isupper() else ([f"--cflags={way}"], {})
    )
    if way == "-Iinc":
        time.sleep(2.1)  # only now is the first build kept
    assert verdicts(tiny, "mine/a.c", *words, **environment) == {"mine/a.c": "AC"}
    before = header.stat()
    header.write_text("#define VALUE 4")
    os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert verdicts(tiny, "mine/a.c", *words, **environment) == {"mine/a.c": "WA"}


@pytest.mark.parametrize(
    ("said", "words"),
    [
        (
            "gcc: fatal error: Killed signal terminated program cc1plus",
            "lack of memory",
        ),
        ("a.cpp:1:10: fatal error: 'bits/stdc++.h' file not found", "brew install gcc"),
    ],
)
def test_the_machines_fault_is_no_compile_error(tiny, said, words):
    compiler = tiny.write("../c++", f'#!/bin/sh\necho "{said}" >&2\nexit 1\n')
    compiler.chmod(0o755)
    tiny.write("a.cpp", "int main() {}")
    done = tiny.judge("run", "sum", "a.cpp", CXX=str(compiler))
    assert (done.returncode, done.stdout, words in done.stderr) == (2, "", True)


def test_the_header_is_precompiled_once_and_changes_no_meaning(tiny, tmp_path):
    """A small header of that name stands in for GCC's, which takes ten seconds."""
    tiny.write(
        "inc/bits/stdc++.h", "#include <cstdio>\n#ifndef N\n#define N 3\n#endif\n"
    )
    time.sleep(2.1)
    notices, statuses = [], []
    for top in ("", "// edited\n", "#define N 4\n"):
        tiny.write(
            "a.cpp",
            top + '#include <bits/stdc++.h>\nint main() { printf("%d\\n", N); }',
        )
        done = tiny.judge("run", "sum", "a.cpp", CPLUS_INCLUDE_PATH="inc")
        notices.append("precompiling" in done.stderr)
        statuses.append(done.returncode)
    assert (notices, statuses) == ([True, False, False], [0, 0, 1])


def test_the_least_recently_used_entries_go_first(tmp_path):
    for age, name in enumerate(
        ["a" * 32, "b" * 32, "c" * 32 + ".json", "c" * 32, "essay.txt"]
    ):
        (tmp_path / name).write_bytes(bytes(100))
        os.utime(tmp_path / name, (1000 - age, 1000 - age))
    trim(tmp_path, 350)
    assert sorted(os.listdir(tmp_path)) == ["a" * 32, "b" * 32, "essay.txt"]


def test_nothing_is_dropped_while_another_judge_runs(tiny, tmp_path):
    cache, began, go_on = tmp_path / "cache", tmp_path / "began", tmp_path / "go on"
    waits = f'creat("{began}", 0600); while (access("{go_on}", F_OK)) usleep(10000);'
    tiny.configure(time=10)
    tiny.write("waits.c", program(waits))
    environment = judge_environment(JUDGE_CACHE=str(cache))
    with subprocess.Popen(
        [*JUDGE, "run", "sum", "waits.c"], cwd=tiny.root, env=environment
    ):
        wait_until(began.exists)
        with (old := cache / ("0" * 32)).open("wb") as file:
            file.truncate(2**31)
        os.utime(old, (0, 0))
        assert tiny.judge("run", JUDGE_CACHE=str(cache)).returncode == 0
        assert old.exists()
        go_on.touch()
    assert not old.exists()


@pytest.mark.parametrize(
    "filler",
    [
        b"\n",
        b" ",
        b"/*",
        b'"',
        b"#",
        b"main ",
        b"import ",
        b"from a ",
        b"import (",
        b"#include <",
    ],
)
def test_no_text_makes_a_search_quadratic(tmp_path, filler):
    """A quadratic search of these would outlast any run of the tests."""
    source = filler * 300_000
    assert not has_main(source)
    assert (
        files_used(tmp_path / "a.c", source)
        == files_used(tmp_path / "a.py", source)
        == {}
    )


def test_a_header_is_not_called_left_out(tiny):
    tiny.write("p/main.c", '#include "all.h"\n')
    tiny.write("p/all.h", program())
    done = tiny.judge("run", "sum", "p")
    assert (done.returncode, "left out" in done.stdout + done.stderr) == (0, False)
