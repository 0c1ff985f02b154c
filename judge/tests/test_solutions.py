"""`make judge`: one test for each solution and case."""

import pytest

from judge.judging.schedule import judge_all
from judge.judging.submission import own_submissions
from judge.problem.profiles import PROFILES
from judge.tests.support import our_problems


def is_slow_under_sanitizers(submission, case):
    """They slow the game's network twentyfold. `make portability` runs these too."""
    globs = ("interactive/*", "review_luck*")
    return submission.solution.name == "skirmish.c" and any(map(case.matches, globs))


def pytest_generate_tests(metafunc):
    if "pair" not in metafunc.fixturenames:
        return
    sanitized = metafunc.function is test_case_under_sanitizers
    profile = PROFILES["sanitize" if sanitized else "default"]
    submissions = [s for p in our_problems() for s in own_submissions(p, profile)]
    pairs = {
        f"{s.problem.id}/{s.solution.name}/{case.name}": (s, case)
        for s in submissions
        for case in s.cases
        if not (sanitized and is_slow_under_sanitizers(s, case))
    }
    metafunc.parametrize("pair", pairs.values(), ids=pairs.keys())


def check(judged, test_name, submission, case):
    run = judged[test_name, submission.problem.id, submission.solution.name]
    if submission.solution.expect != "AC":  # wrong on purpose, but not on every case
        assert run.verdict == submission.solution.expect
        return
    assert not run.build.error, run.build.error
    finding = next((r.finding for r in run.cases if r.case is case), None)
    assert finding, "not run, since a gate case failed"
    assert finding.verdict == "AC", f"{finding.message}\n{finding.detail}"


def test_case(judged, pair):
    check(judged, "test_case", *pair)


def test_case_under_sanitizers(judged, pair):
    check(judged, "test_case_under_sanitizers", *pair)


@pytest.mark.parametrize("profile", ["c90", "golf"])
def test_solutions_compile_under_the_dialects_that_they_list(profile):
    submissions = (
        s for p in our_problems() for s in own_submissions(p, PROFILES[profile])
    )
    runs = judge_all([submission._replace(cases=()) for submission in submissions])
    assert runs
    assert [run.submission.solution.name for run in runs if run.build.error] == []
