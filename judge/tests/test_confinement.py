"""With no options, no judged code can change a file of the user's."""

import os
import resource
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from judge.process.toolchain import can_confine
from judge.tests.support import (
    ANSWER,
    JUDGE,
    REPO,
    judge_environment,
    needs_linux,
    needs_sandbox,
    program,
    running,
    wait_until,
)

needs_landlock = pytest.mark.skipif(not can_confine(), reason="needs Landlock")
CHANGES = {
    "empties": 'fopen(P, "w");',
    "appends": 'FILE *f = fopen(P, "a"); if (f) fputs("x", f), fclose(f);',
    "truncates": "truncate(P, 0); open(P, O_RDONLY | O_TRUNC);",
    "removes": "unlink(P);",
    "moves": 'rename(P, "mine");',
    "links": (
        'link(P, "mine"); symlink(P, "other"); fopen("mine", "w"); fopen("other", "w");'
    ),
    "locks": "chmod(P, 0);",
    "adds": 'mkdir(P ".d", 0700); creat(P ".new", 0600);',
}


@pytest.fixture
def precious():
    """A file outside the temporary folders, where a checkout may lie too."""
    is_temporary = REPO.is_relative_to("/tmp") or REPO.is_relative_to("/var/tmp")
    parent = Path.home() if is_temporary else REPO / "build"
    parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=parent) as folder:
        path = Path(folder, "essay")
        path.write_text("whole")
        before = path.stat().st_mode
        yield path
        assert (path.read_text(), path.stat().st_mode) == ("whole", before)
        assert os.listdir(folder) == ["essay"]


@needs_landlock
def test_a_program_changes_nothing_outside(tiny, precious):
    for name, change in CHANGES.items():
        tiny.write(
            f"class/{name}.c", program(change + ANSWER, f'#define P "{precious}"')
        )
    assert {run["verdict"] for run in tiny.runs("class", "--no-sandbox")} == {"AC"}


@needs_landlock
def test_nor_does_its_compiler(tiny, precious):
    compiler = tiny.write(
        "../cc",
        f'#!/bin/sh\ncase "$*" in *sum.c*) (: >"{precious}");; esac\nexec cc "$@"\n',
    )
    compiler.chmod(0o755)
    assert tiny.runs(CC=str(compiler))[0]["verdict"] == "AC"


@needs_landlock
@pytest.mark.parametrize("kind", ["custom", "custom interactive"])
def test_nor_does_a_downloads_validator(tiny, precious, kind):
    tries = f'#!/bin/sh\n(: >"{precious}")\n'
    tiny.write("p/problem.yaml", f"validation: {kind}\n")
    tiny.write("p/output_validators/v/build", f"{tries}exit 0\n")
    tiny.write("p/output_validators/v/run", f"{tries}exit 42\n")
    for ending in ("in", "ans"):
        tiny.write(f"p/data/secret/1.{ending}", "1 2\n")
    assert tiny.judge("test", "solutions/sum/sum.c", "--tests", "p").returncode == 0
    refused = tiny.judge(
        "test", "solutions/sum/sum.c", "--tests", "p", JUDGE_PORTABLE="1"
    )
    assert (refused.returncode, "--no-sandbox" in refused.stderr) == (2, True)


def test_where_nothing_confines_only_a_folder_needs_leave(tiny):
    def status(*words):
        return tiny.judge("run", "sum", *words, JUDGE_PORTABLE="1").returncode

    folder = "solutions/sum"
    assert [
        status(f"{folder}/sum.c"),
        status(folder),
        status(folder, "--no-sandbox"),
    ] == [0, 2, 0]


AT_HOME = {
    "temporary.c": program(
        'char name[] = "/tmp/judge-test-XXXXXX";'
        "if (!tmpfile() || mkstemp(name) < 0 || unlink(name)) return 1;"
        'if (!fopen("/dev/null", "w") || !freopen("/dev/stdout", '
        '"w", stdout)) return 2;'
        f'if (mkdir("a", 0700) || creat("b", 0600) < 0 || '
        f'rename("b", "a/b")) return 3;{ANSWER}'
    ),
    "pool.py": "import multiprocessing as m\nif __name__ == '__main__':\n"
    "    print(sum(m.Pool(2).map(int, input().split())))",
    "stack.py": "import resource as r\nhard = r.getrlimit(r.RLIMIT_STACK)[1]\n"
    f"assert hard == {resource.getrlimit(resource.RLIMIT_STACK)[1]}\n"
    "r.setrlimit(r.RLIMIT_STACK, (hard, hard))\nprint(3)",
    "locale.c": program(
        (
            'setlocale(LC_ALL, ""); printf("%d\\n", '
            '(int)mbstowcs(NULL, "\\303\\251ab", 0));'
        ),
        "#include <locale.h>",
    ),
    "a/random.py": "import random\nprint(random.randint(3, 3))",
}


@needs_linux
@pytest.mark.parametrize("more", [[], pytest.param(["--sandbox"], marks=needs_sandbox)])
def test_what_is_right_at_home_is_right_here(tiny, more):
    for name, source in AT_HOME.items():
        tiny.write(name, source)
    runs = tiny.runs(*AT_HOME, *more)
    assert {r["solution"]: r["verdict"] for r in runs} == dict.fromkeys(AT_HOME, "AC")


def test_a_large_initialised_array_compiles(tiny, tmp_path):
    tiny.configure(memory=1024)
    source = program('printf("%d\\n", 4 + memo[0]);', "int memo[40000000] = {-1};")
    assert tiny.try_source(source, JUDGE_CACHE=str(tmp_path / "c"))["verdict"] == "AC"
    shutil.rmtree(tmp_path / "c")


def test_the_users_own_packages_count_outside_mark(tiny, tmp_path):
    tiny.configure('languages = ["python"]')
    tiny.write("../lib/three.py", "VALUE = 3")
    tiny.write("class/ann.py", "import three\nprint(three.VALUE)")
    assert tiny.runs("class/ann.py", PYTHONPATH=f"{REPO}:../lib")[0]["verdict"] == "AC"
    marked = tiny.judge(
        "mark", "sum", "class", "--no-sandbox", PYTHONPATH=f"{REPO}:../lib"
    )
    assert "ann.py  RE" in marked.stdout


TALK = 'program.send("1 2")\n    assert program.receive() == "3"\n'


@needs_linux
def test_an_interactors_sleep_is_not_the_submissions(tiny):
    tiny.write(
        "problems/sum/i.py",
        f"import time\ndef talk(_, program):\n    time.sleep(1.6)\n    {TALK}",
    )
    tiny.configure('interactor = "i.py:talk"', time=0.1)
    assert tiny.runs()[0]["verdict"] == "AC"


@pytest.mark.parametrize("name", ["loops.py", "loops.py:talk"])
def test_an_interactor_ends_with_a_judge_that_is_killed(tiny, tmp_path, name):
    began = tmp_path / "began"
    loop = (
        f"def talk(*_):\n    open({str(began)!r}, 'w')\n "
        f"   for _ in range(10**9): pass\n"
    )
    tiny.write("problems/sum/loops.py", loop + ("" if ":" in name else "talk()"))
    tiny.configure(f'interactor = "{name}"')
    process = subprocess.Popen(
        [*JUDGE, "run"], cwd=tiny.root, env=judge_environment(TMPDIR=str(tmp_path))
    )
    wait_until(began.exists)
    assert running(tiny.root)
    process.kill()
    process.wait()
    wait_until(lambda: not running(tiny.root))
