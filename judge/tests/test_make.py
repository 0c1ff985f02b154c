"""The make targets, in a copy of the project whose path has a space in it."""

import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest

from judge.dev import tasks, toolbox
from judge.tests.support import REPO, TinySet, copy_of_repo, program, user_environment


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """The real Makefile and judge, with a tiny problem set."""
    folder = tmp_path_factory.mktemp("make") / "my project"
    copy_of_repo(folder, "Makefile", "pyproject.toml", "judge")
    return TinySet(folder)


def make(folder, *words, **environment):
    return subprocess.run(
        [shutil.which("make"), "-s", *words],
        cwd=folder,
        env=user_environment(**environment),
        capture_output=True,
        text=True,
    )


def test_make_judge_ends_with_the_scoreboard_and_fails_with_a_case(project):
    done = make(project.root, "judge")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "1 passed" in done.stdout
    assert done.stdout.endswith("all as expected; 1 of 1 cases passed\n")
    project.case("secret/wrong", "1 1\n", "3\n")
    done = make(project.root, "judge")
    assert done.returncode != 0
    assert "1 failed, 1 passed" in done.stdout
    assert "sum.c: WA on secret/wrong" in done.stdout
    (project.root / "testdata/sum/secret/wrong.ans").unlink()
    done = make(project.root, "judge")
    assert done.returncode != 0
    assert "wrong.in: has no answer" in done.stdout + done.stderr
    (project.root / "testdata/sum/secret/wrong.in").unlink()


def test_make_try_takes_any_file_name(project):
    project.write("it's (mine).c", program())
    assert "AC" in make(project.root, "try", "P=sum", "F=it's (mine).c").stdout
    assert "usage: make try" in make(project.root, "try").stderr


def test_an_old_python_is_one_line_with_the_remedy(project, tmp_path):
    (tmp_path / "sh").symlink_to(shutil.which("sh"))
    (tmp_path / "python3").write_text("#!/bin/sh\nexit 1\n")
    (tmp_path / "python3").chmod(0o755)
    done = make(project.root, "judge", PATH=str(tmp_path))
    ours, makes = done.stderr.splitlines()
    assert "Python 3.11 or newer is needed; install it" in ours
    assert makes.startswith("make")


def test_no_compiler_is_one_line_with_the_remedy(project):
    for target in ("build/compiler", "judge", "test"):
        ours, _ = make(project.root, target, "CC=no-such-cc").stderr.splitlines()
        assert "no C compiler" in ours


def test_with_every_route_closed_judge_still_judges_and_test_fails(project):
    closed = (
        "import sys; from judge.dev import tasks, toolbox;"
        "sys.modules['pytest'] = None;"
        "toolbox._candidates = lambda tool: iter(());"
        "toolbox._logged = lambda *_, **__: False;"
        "sys.exit(tasks.main(sys.argv[1]))"
    )

    def task(name):
        command = [sys.executable, "-c", closed, name]
        return subprocess.run(command, cwd=project.root, capture_output=True, text=True)

    first, second, tests = task("judge"), task("judge"), task("test")
    assert (first.returncode, second.returncode, tests.returncode) == (0, 0, 2)
    assert "1 of 1 cases passed" in first.stdout
    assert ["downloading" in done.stderr for done in (first, second)] == [True, False]
    assert "python3-pytest" in tests.stderr


def test_a_missing_tool_is_fetched_once_into_a_venv(tmp_path, monkeypatch, capsys):
    with zipfile.ZipFile(tmp_path / "toy-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("toy.py", "print('toy 1.0')")
        wheel.writestr("toy-1.0.dist-info/RECORD", "")
        wheel.writestr("toy-1.0.dist-info/WHEEL", "Wheel-Version: 1.0")
        metadata = "Metadata-Version: 2.1\nName: toy\nVersion: 1.0"
        wheel.writestr("toy-1.0.dist-info/METADATA", metadata)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    monkeypatch.setattr(toolbox, "TOOLS", tmp_path / "my tools")
    monkeypatch.setattr(toolbox, "_install_with_micromamba", lambda _: False)
    toy = toolbox.Tool("toy", "1.0", "", is_module=True)
    assert subprocess.check_output(toolbox.find_tool(toy)) == b"toy 1.0\n"
    assert toolbox.find_tool(toy)[0].startswith(str(tmp_path))
    assert capsys.readouterr().err.count("downloading toy") == 1


@pytest.mark.parametrize("halves", [("true", "false"), ("false", "true")])
def test_either_half_of_the_tests_can_fail_the_run(halves):
    assert tasks._side_by_side(*([command] for command in halves)) != 0


def test_a_silent_download_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(toolbox, "TOOLS", tmp_path)
    monkeypatch.setattr(toolbox, "SILENT_SECONDS", 0.1)
    looked, has_received = tmp_path / "looked", toolbox._has_received_something

    def look(folder):
        looked.touch()
        return has_received(folder)

    monkeypatch.setattr(toolbox, "_has_received_something", look)
    # This installer succeeds, but only once its downloads have been looked at.
    slow = ["sh", "-c", 'until test -e "$0"; do sleep 0.05; done', str(looked)]
    assert not toolbox._logged(slow, downloads=tmp_path)
    looked.unlink()
    (tmp_path / "first part").write_bytes(bytes(20_000))
    assert toolbox._logged(slow, downloads=tmp_path)


def test_install_and_uninstall(tmp_path):
    places = [f"DESTDIR={tmp_path}/a b", "PREFIX=/opt/x"]
    assert make(REPO, "-j2", "install", *places).returncode == 0
    folder = tmp_path / "a b/opt/x/bin"
    assert {p.name for p in folder.iterdir()} == {"dante", "connector", "skirmish"}
    joined = subprocess.check_output([folder / "connector"], input=b"a b")
    assert joined == b"a-b"
    game = subprocess.check_output([folder / "skirmish"], input=b"", cwd=tmp_path)
    assert b"built-in" in game
    assert make(REPO, "uninstall", *places).returncode == 0
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_the_tarball_holds_the_whole_project():
    tarball = REPO / make(REPO, "dist").stdout.split()[-1]
    with tarfile.open(tarball) as archive:
        packed = {m.name.partition("/")[2] for m in archive if m.isfile()}
    folders = ("judge", "problems", "solutions", "testdata")
    files = (p for f in folders for p in (REPO / f).rglob("*") if p.is_file())
    wanted = {str(p.relative_to(REPO)) for p in files if p.suffix != ".pyc"}
    assert packed >= wanted | {"Makefile", "pyproject.toml", "README.md"}


def test_help_lists_every_target():
    phony = (REPO / "Makefile").read_text().split(".PHONY:")[1].split("\n.")[0].split()
    listed = {line.split()[1] for line in make(REPO, "help").stdout.splitlines()}
    assert listed == set(phony) - {"\\", "always"}
