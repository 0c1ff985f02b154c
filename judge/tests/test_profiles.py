"""Our solutions under the sanitizers, and in the dialects that they list."""

import pytest

from judge.judging.schedule import judge_all
from judge.judging.submission import own_submissions
from judge.problem.profiles import PROFILES
from judge.tests.support import for_each_pair, our_problems


@for_each_pair("sanitize")
def test_case_under_sanitizers(judged, pair):
    judged(*pair)


@pytest.mark.parametrize("profile", ["c90", "golf"])
def test_solutions_compile_under_the_dialects_that_they_list(profile):
    submissions = (
        s for p in our_problems() for s in own_submissions(p, PROFILES[profile])
    )
    runs = judge_all([submission._replace(cases=()) for submission in submissions])
    assert runs
    assert [run.submission.solution.name for run in runs if run.build.error] == []
