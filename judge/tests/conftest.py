"""Fixtures for the judge's tests, and the scoreboard that ends `make judge`."""

import shutil
from argparse import Namespace

import pytest

from judge.base.errors import JudgeError
from judge.commands import new
from judge.judging.schedule import judging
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
    """Judge a module's selected cases on every core, while its tests report them."""
    cases = {}
    for item in request.session.items:
        if item.module is request.module and "pair" in item.fixturenames:
            submission, case = item.callspec.params["pair"]
            cases.setdefault(id(submission), (submission, []))[1].append(case)
    submissions = [s._replace(cases=tuple(chosen)) for s, chosen in cases.values()]

    def check(submission, case):
        number = list(cases).index(id(submission))
        try:
            result = board.wait_for(number, cases[id(submission)][1].index(case))
            while submission.solution.expect != "AC" and board.is_busy(0.1):
                pass
        except JudgeError as error:
            pytest.exit(str(error), returncode=2)
        if submission.solution.expect != "AC":  # wrong on purpose, but not everywhere
            assert board.entries[number].result().verdict == submission.solution.expect
            return
        error = board.entries[number].program.build.error
        assert result, error or "not run, since a gate case failed"
        assert result.passed, f"{result.finding.message}\n{result.finding.detail}"

    with judging(submissions) as board:
        yield check
    runs = [entry.result() for entry in board.entries]
    is_whole = all(
        run.failures or run.build.error or run.passed == run.total for run in runs
    )
    if is_whole and submissions[0].profile.name == "default":
        request.config.stash[SCOREBOARD] = runs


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
