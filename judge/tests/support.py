"""Helpers that the judge's tests and the problems' tests share."""

import functools
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from judge.base.errors import JudgeError
from judge.compiling.solution import compile_solution
from judge.dev import REPO
from judge.judging.submission import own_submissions
from judge.problem.load import load_problem, load_problems
from judge.problem.profiles import PROFILES
from judge.process.sandbox import open_sandbox
from judge.process.toolchain import is_portable
from judge.process.workspace import open_workspace

JUDGE = [sys.executable, "-m", "judge"]
VERDICTS_ONLY = [sys.executable, "-m", "judge.tests.verdicts_only"]

HEADERS = "errno fcntl pthread signal stdio stdlib string time unistd sys/stat sys/wait"
PRELUDE = "".join(f"#include <{name}.h>\n" for name in HEADERS.split())
ANSWER = 'int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d\\n", a + b);'


def _why_no_sandbox():
    """bubblewrap may be missing, or present but forbidden to start."""
    try:
        open_sandbox(REPO)
    except JudgeError as error:
        return str(error)
    return ""


_NO_SANDBOX = _why_no_sandbox()
needs_sandbox = pytest.mark.skipif(bool(_NO_SANDBOX), reason=_NO_SANDBOX)
needs_linux = pytest.mark.skipif(is_portable(), reason="needs Linux's /proc")


@functools.cache
def our_problems():
    return load_problems(REPO)


def for_each_pair(profile):
    """Give a test each of our solutions with each of its cases, as `pair`."""
    pairs = {
        f"{s.problem.id}/{s.solution.name}/{case.name}": (s, case)
        for problem in our_problems()
        for s in own_submissions(problem, PROFILES[profile])
        for case in s.cases
    }
    return pytest.mark.parametrize("pair", pairs.values(), ids=pairs.keys())


@functools.cache
def build_solution(problem_id, name, profile="default"):
    """Return the path of one of our solutions, compiled through the cache."""
    problem = load_problem(REPO, problem_id)
    with open_workspace() as workspace:
        build = compile_solution(
            workspace, problem, problem.solution(name), PROFILES[profile]
        )
    assert not build.error, build.error
    return Path(build.binary)


def program(body=ANSWER, top=""):
    """A C program that ends by itself, even if the judge fails to stop it."""
    return f"{PRELUDE}{top}\nint main(void) {{\nalarm(20);\n{body}\nreturn 0;\n}}\n"


def judge_environment(**changes):
    return os.environ | {"PYTHONPATH": str(REPO)} | changes


def user_environment(**changes):
    """As in a user's shell: not inside make, and python3 is new enough."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("MAKE")}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return inherited | {"PATH": path} | changes


def copy_of_repo(folder, *entries):
    for entry in entries:
        copy = shutil.copytree if (REPO / entry).is_dir() else shutil.copyfile
        folder.mkdir(exist_ok=True)
        copy(REPO / entry, folder / entry)
    return folder


def judge(*words, cwd=REPO, stdin=b"", explains=True, **environment):
    """Run the judge as a user does. No run may end in a traceback."""
    done = subprocess.run(
        [*(JUDGE if explains else VERDICTS_ONLY), *map(str, words)],
        cwd=cwd,
        input=stdin,
        capture_output=True,
        env=judge_environment(**environment),
        timeout=120,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    return done


def snapshot(folder):
    """Everything under a folder, to show that nothing has changed."""
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


class TinySet:
    """A problem set with one problem, sum, one solution and one case."""

    def __init__(self, root):
        self.root = root
        self.configure()
        self.write("solutions/sum/sum.c", program())
        self.case("sample/1", "1 2\n", "3\n")

    def configure(self, more="", input="stdin", time=2.0, memory=64, output=1):
        self.write(
            "problems/sum/problem.toml",
            f'title = "Sum"\ninput = "{input}"\ntime_limit = {time}\n'
            f"memory_limit = {memory}\noutput_limit = {output}\n{more}\n",
        )

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def case(self, name, data, answer, setup=None):
        self.write(f"testdata/sum/{name}.in", data)
        self.write(f"testdata/sum/{name}.ans", answer)
        if setup is not None:
            self.write(f"testdata/sum/{name}.toml", setup)

    def judge(self, *words, **keywords):
        return judge(*words, cwd=self.root, **keywords)

    def runs(self, *words, explains=False, **keywords):
        """Return the runs of the JSON report of `judge run sum WORDS`."""
        words = ("run", "sum", *words, "--json", "../report.json")
        done = self.judge(*words, explains=explains, **keywords)
        assert done.returncode in (0, 1), done.stderr
        return json.loads((self.root.parent / "report.json").read_text())["runs"]

    def try_source(self, source, *words, **keywords):
        """Judge a user's file, and return its first case from the JSON report."""
        self.write("mine.c", source)
        (run,) = self.runs("mine.c", *words, **keywords)
        assert run["cases"], run["message"]
        return run["cases"][0]


def running(binary_folder):
    """List the live processes that were started from a folder."""
    listing = subprocess.run(
        ["ps", "-A", "-ww", "-o", "stat=,args="], capture_output=True, text=True
    ).stdout
    return [
        line
        for line in listing.splitlines()
        if str(binary_folder) in line and not line.lstrip().startswith("Z")
    ]


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
