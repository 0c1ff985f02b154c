"""The folders show the design: each package imports only from those below it."""

import ast
import importlib.util
import re
import subprocess
import sys

import pytest

from judge.base.files import PACKAGE
from judge.cli import COMMANDS
from judge.tests.support import REPO, copy_of_repo, judge_environment

LAYERS = [  # from the bottom up; the packages of one layer do not know each other
    *("base", "problem", "process", "compiling", "checking", "judging", "explain"),
    *("report", "authoring marking export download", "commands", "cli", "__main__ dev"),
]
HEIGHT = {name: n for n, layer in enumerate(LAYERS) for name in layer.split()}


def imports(path):
    """Yield the judge's modules that a file imports, inside functions too."""
    package = ".".join(path.relative_to(REPO).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text())):
        names = [
            alias.name
            for alias in getattr(node, "names", ())
            if not isinstance(alias, str)
        ]
        if isinstance(node, ast.ImportFrom):
            spelt = "." * node.level + (node.module or "")
            names = [
                f"{importlib.util.resolve_name(spelt, package)}.{n}" for n in names
            ]
        yield from (name.split(".")[1:] for name in names if name.startswith("judge."))


def test_each_package_imports_only_from_below():
    faults = []
    for path in sorted((REPO / "judge").rglob("*.py")):
        package = path.relative_to(REPO / "judge").parts[0].removesuffix(".py")
        if package in ("tests", "__init__"):
            continue
        height = HEIGHT[package]  # a new one needs its place in LAYERS
        for other, *inner in imports(path):
            is_command = other == "commands" and inner[0] in COMMANDS
            if is_command or (other != package and HEIGHT[other] >= height):
                faults.append(f"{path.relative_to(REPO)} imports {other}.{inner[0]}")
    assert faults == []


def test_only_the_entry_points_lie_at_the_top():
    names = {path.stem for path in (REPO / "judge").glob("*.py")}
    assert names == {"__init__", "__main__", "cli"}


@pytest.mark.parametrize(("in_ci", "status"), [("true", 1), ("", 0)])
def test_a_skipped_test_of_a_problem_fails_ci(tmp_path, in_ci, status):
    (tmp_path / "problems/any/tests").mkdir(parents=True)
    copy_of_repo(tmp_path, "pyproject.toml", "problems/conftest.py")
    tests = "import pytest\ndef test_runs(): pass\ndef test_skips(): pytest.skip()\n"
    (tmp_path / "problems/any/tests/test_any.py").write_text(tests)
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "problems"],
        cwd=tmp_path,
        env=judge_environment(CI=in_ci),
        capture_output=True,
    )
    assert b"1 passed, 1 skipped" in done.stdout
    assert done.returncode == status


def test_each_file_of_the_launcher_calls_only_those_below_it():
    folder = PACKAGE / "process" / "launcher"
    order = re.findall(r"^ \*   (\w+\.c) ", (folder / "launcher.h").read_text(), re.M)
    assert sorted(order) == sorted(path.name for path in folder.glob("*.c"))
    above = set()
    for name in order:
        code = re.sub(r"/\*.*?\*/", "", (folder / name).read_text(), flags=re.S)
        assert above.isdisjoint(re.findall(r"\w+", code)), name
        above.update(re.findall(r"^(?!static)\w[\w *]*?(\w+)\(", code, re.M))
    assert {"fail", "serve_streams"} <= above
