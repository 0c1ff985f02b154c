"""Fixtures for the judge's tests, and the scoreboard that ends `make judge`."""

import shutil
from argparse import Namespace

import pytest

from judge.base.errors import JudgeError
from judge.commands import new
from judge.judging.schedule import judge_all
from judge.judging.submission import own_submissions
from judge.process.toolchain import PORTABLE_NOTICE, is_portable
from judge.report.failures import explain_run
from judge.report.scoreboard import scoreboard
from judge.tests.skips import pytest_sessionfinish  # noqa: F401
from judge.tests.support import TinySet, copy_of_repo, our_problems

SCOREBOARD = pytest.StashKey()


@pytest.fixture
def tiny(tmp_path):
    return TinySet(tmp_path / "set")


@pytest.fixture
def fresh(tiny):
    """The set that `judge new sum` creates: it has a validator and a model."""
    shutil.rmtree(tiny.root)
    new.main(Namespace(root=tiny.root, id="sum", kind="exact"))
    return tiny


@pytest.fixture(scope="session")
def our_set(tmp_path_factory):
    """A copy of our own problem set, which a test may add to."""
    folder = tmp_path_factory.mktemp("ours")
    return copy_of_repo(folder, "problems", "solutions", "testdata")


@pytest.fixture(scope="module")
def judged(request):
    """Judge all the selected cases of a test function at once, on every core.

    Maps a test function's name, a problem and a solution to a RunResult.
    """
    cases, submissions = {}, {}
    for item in request.session.items:
        if "judged" in item.fixturenames:
            submission, case = item.callspec.params["pair"]
            key = (item.originalname, submission.problem.id, submission.solution.name)
            submissions[key] = submission
            cases.setdefault(key, []).append(case)
    try:
        runs = judge_all(
            [s._replace(cases=tuple(cases[key])) for key, s in submissions.items()]
        )
    except JudgeError as error:
        pytest.exit(str(error), returncode=2)
    by_key = dict(zip(submissions, runs, strict=True))
    plain = [run for key, run in by_key.items() if key[0] == "test_case"]
    request.config.stash[SCOREBOARD] = plain
    return by_key


def pytest_sessionstart():
    """A broken set gets its message, not a traceback from pytest's collector."""
    try:
        for problem in our_problems():
            own_submissions(problem)
    except JudgeError as error:
        pytest.exit(str(error), returncode=2)


def pytest_unconfigure(config):
    runs = config.stash.get(SCOREBOARD, [])
    if runs:
        print(PORTABLE_NOTICE if is_portable() else "")
        for run in runs:
            if not run.as_expected:
                print(explain_run(run))
        print(scoreboard(runs))
