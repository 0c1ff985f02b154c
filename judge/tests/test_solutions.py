"""`make judge`: one test for each solution and case."""

from judge.tests.support import for_each_pair


@for_each_pair("default")
def test_case(judged, pair):
    judged(*pair)
