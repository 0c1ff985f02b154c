"""judge audit: it passes on our problems, and fails wherever a set is weak."""

import pytest

from judge.authoring.audit import check_answers, check_mistakes
from judge.authoring.mutants import mutants_of
from judge.authoring.remarks import Status
from judge.problem.load import load_problem, problem_ids
from judge.problem.mistakes import load_mistakes
from judge.tests.support import REPO

SOLUTION = "solutions/sum/solution.c"
MISTAKES = "problems/sum/mistakes.toml"
UNTESTED_BRANCH = "    if (a == 77)\n        return 1;\n    return 0;"


@pytest.mark.parametrize("problem_id", problem_ids(REPO))
def test_our_inputs_are_valid_and_answers_agree_with_the_model(problem_id):
    remarks = list(check_answers(load_problem(REPO, problem_id)))
    assert [remark.status for remark in remarks] == [Status.OK, Status.OK], remarks


@pytest.mark.parametrize("problem_id", problem_ids(REPO))
def test_our_known_mistakes_are_rejected(problem_id):
    problem = load_problem(REPO, problem_id)
    mistakes = load_mistakes(problem)  # which checks that every edit still applies
    remark = check_mistakes(problem, mistakes)
    assert remark.status is Status.OK, "\n".join(remark.details)


def edit(fresh, name, old, new):
    path = fresh.root / name
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize(
    ("name", "old", "new", "status", "words"),
    [
        ("testdata/sum/sample/1.in", "1 2", "1  2", 1, "sample/1: line 1"),
        ("testdata/sum/sample/1.ans", "3", "4", 1, 'expected "3\\n", got "4\\n"'),
        (
            MISTAKES,
            "edits",
            'caught_by = "sample/1"\nedits',
            1,
            "NOT CAUGHT by sample/1",
        ),
        (MISTAKES, "(int)", "(nonsense)", 1, "DOES NOT COMPILE"),
        (MISTAKES, 'old = "a + b"', 'old = "gone"', 2, "occurs 0 times"),
        (MISTAKES, "edits", 'caught_by = "secret/gone"\nedits', 2, "is not a case"),
        (SOLUTION, "    return 0;", UNTESTED_BRANCH, 1, "line 9 never runs: return 1;"),
        (SOLUTION, "== 2)", "== 2 && a >= 0)", 1, "survives, line 6: "),
    ],
)
def test_a_weakness_fails_the_audit(fresh, name, old, new, status, words):
    edit(fresh, name, old, new)
    done = fresh.judge("audit")
    assert done.returncode == status
    assert words in done.stdout + done.stderr


@pytest.mark.parametrize("kind", ["equivalent", "unreachable"])
def test_an_excuse_that_no_longer_applies_fails(fresh, kind):
    excuse = f'[[{kind}]]\nsolution = "solution.c"\nline = "return 0;"\nwhy = ""\n'
    edit(fresh, MISTAKES, "[[mistake]]", excuse + "[[mistake]]")
    done = fresh.judge("audit")
    assert done.returncode == 1
    assert f"recorded as {kind}, but" in done.stdout


def test_what_is_not_checked_is_not_called_ok(tiny):
    assert "audit: 1 ok, 0 failed, 5 not checked" in tiny.judge("audit").stdout


def test_mutants_spare_comments_strings_and_other_operators():
    source = "#include <a1.h>\n/* 1 < 2 */ f(\"3 > 4\", p->x2 << y, '\\0', 1.5);\n"
    assert list(mutants_of(source)) == []
    lines = [mutant.line for mutant in mutants_of("  a <= 0x10u || c == 'x'")]
    assert lines == [
        "a < 0x10u || c == 'x'",
        "a <= 0x11u || c == 'x'",
        "a <= 0xfu || c == 'x'",
        "a <= 0x10u || c != 'x'",
        "a <= 0x10u || c == 'y'",
    ]
