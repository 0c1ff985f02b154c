"""The make targets that need more than one command."""

import importlib.util
import os
import subprocess
import sys
import tarfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .. import cli
from ..base.errors import JudgeError, UnavailableError
from ..base.text import indent
from ..judging.schedule import judge_all
from ..judging.submission import own_submissions
from ..problem.load import load_problems
from ..problem.profiles import PROFILES
from ..process.toolchain import require_compiler
from ..report.failures import explain_run
from ..report.scoreboard import scoreboard
from . import REPO, toolbox
from .lint import lint

# These groups and the rest of the tests run side by side. The first fills the
# cache and has all that run make in this checkout; the second mostly waits.
_JUDGE_TEST_GROUPS = (
    ("solutions", "profiles", "docs", "make", "audit"),
    ("verdicts", "machine", "compile", "sandbox", "case_setup", "checkers"),
)
# The scoreboard explains failures better than pytest's tracebacks do.
_QUICK_PYTEST = (
    "-q",
    "--tb=no",
    "-rN",
    "--capture=no",
    "--assert=plain",
    "-p",
    "no:logging",
)
_DIST_ENTRIES = (
    *("Makefile", "README.md", "pyproject.toml", "judge", "problems", "solutions"),
    *(
        "testdata",
        ".ci",
        ".clang-format",
        ".clang-tidy",
        ".gitattributes",
        ".gitignore",
    ),
)


def judge(arguments: list[str]) -> int:
    require_compiler()
    words = [*_QUICK_PYTEST, "judge/tests/test_solutions.py::test_case", *arguments]
    if importlib.util.find_spec("pytest"):  # to look for it would take half a second
        return int(importlib.import_module("pytest").main(words))
    try:
        pytest = toolbox.find_tool(toolbox.PYTEST, retry=False)
    except toolbox.MissingToolError as error:
        print(f"{error}\njudging without it: python3 -m judge run", file=sys.stderr)
        return cli.main(["run"])
    return os.execvp(pytest[0], [*pytest, *words])


def test(arguments: list[str]) -> int:
    require_compiler()
    pytest = toolbox.find_tool(toolbox.PYTEST)
    for tool in (toolbox.BUBBLEWRAP, toolbox.GDB) if sys.platform == "linux" else ():
        try:
            folder = Path(toolbox.find_tool(tool)[0]).parent
            os.environ["PATH"] += os.pathsep + str(folder)
        except toolbox.MissingToolError as error:
            print(f"{error}; its tests will be skipped", file=sys.stderr)
    if arguments:
        return subprocess.call([*pytest, "-q", *arguments])
    groups = [[f"judge/tests/test_{n}.py" for n in g] for g in _JUDGE_TEST_GROUPS]
    rest = ["judge/tests", *(f"--ignore={path}" for group in groups for path in group)]
    return _side_by_side(*([*pytest, "-q", *g] for g in (rest, ["problems"], *groups)))


def _side_by_side(first: list[str], *others: list[str]) -> int:
    """Run the commands at once, and show their output one after the other."""
    with ThreadPoolExecutor(len(others)) as pool:
        results = pool.map(_captured, others)
        status = subprocess.call(first)
        for done in results:
            sys.stdout.buffer.write(done.stdout)
            status = status or done.returncode
    return status


def _captured(command: list[str]) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def portability(_arguments: list[str]) -> int:
    """Judge under every profile. One that is unavailable is no success."""
    problems = load_problems(REPO)
    failed, unavailable = [], []
    for name, profile in PROFILES.items():
        print(name, flush=True)
        try:
            runs = judge_all([s for p in problems for s in own_submissions(p, profile)])
        except UnavailableError as error:
            print(indent(str(error)))
            unavailable.append(name)
            continue
        for run in runs:
            if not run.as_expected:
                print(indent(explain_run(run)))
                failed.append(f"{run.submission.solution.name} under {name}")
        print(indent(scoreboard(runs)))
    print(f"failed: {', '.join(failed) or 'none'}")
    print(f"unavailable: {', '.join(unavailable) or 'none'}")
    return 1 if failed else 2 if unavailable else 0


def dist(_arguments: list[str]) -> int:
    project = tomllib.loads((REPO / "pyproject.toml").read_text())["project"]
    name = f"{project['name']}-{project['version']}"
    path = REPO / "build" / f"{name}.tar.gz"
    path.parent.mkdir(exist_ok=True)
    with tarfile.open(path, "w:gz") as tarball:
        for entry in _DIST_ENTRIES:
            tarball.add(REPO / entry, f"{name}/{entry}", filter=_for_anyone)
    print(f"wrote {path.relative_to(REPO)}")
    return 0


def _for_anyone(member: tarfile.TarInfo) -> tarfile.TarInfo | None:
    if "__pycache__" in member.name:
        return None
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def main(name: str, *arguments: str) -> int:
    tasks = {task.__name__: task for task in (judge, test, lint, portability, dist)}
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"  # we need none of the user's
    try:
        return tasks[name](list(arguments))
    except JudgeError as error:
        print(error, file=sys.stderr)
        return 2
