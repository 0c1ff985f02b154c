"""Sets as people keep them, and the mistakes that people make in them."""

import shutil

import pytest

from judge.problem.schema import read_toml
from judge.tests.support import REPO, TinySet, judge, program, snapshot

TOML = "problems/sum/problem.toml"
GOOD = 'title = "Sum"\ninput = "stdin"\ntime_limit = 1\nmemory_limit = 64\n'
WHOLE = GOOD + "output_limit = 1\n"
SETUP = "testdata/sum/sample/1.toml"


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        (TOML, GOOD, "'output_limit' is missing"),
        (TOML, WHOLE + "time_limt = 2", "did you mean 'time_limit'"),
        (TOML, WHOLE.replace("= 1\n", "= 0\n"), "time_limit must be a number"),
        (TOML, WHOLE.replace("= 1\n", "= nan\n"), "time_limit must be a number"),
        (TOML, WHOLE.replace("64", "true"), "memory_limit must be a number"),
        (TOML, WHOLE.replace("stdin", "pipe"), '"stdin", "file"'),
        (TOML, WHOLE + "format = 2", "reads format = 1, not 2"),
        (TOML, WHOLE + "[oops", "not valid TOML"),
        (TOML, WHOLE.replace('"Sum"', "\u201cSum\u201d"), "curly quotes"),
        (TOML, WHOLE.replace("Sum", "Süm").encode("latin-1"), "line 1 is not UTF-8"),
        (TOML, WHOLE + 'reference = "gone.c"', "gone.c does not exist"),
        (TOML, WHOLE + '[solutions."gone.c"]', "no solution 'gone.c'"),
        (TOML, WHOLE + '[solutions."sum.c"]\nflag = []', "unknown key 'flag'"),
        (TOML, WHOLE + '[solutions."sum.c"]\nexpect = "OK"', "expect must be"),
        (TOML, WHOLE + 'solutions."sum.c" = 3', "must be a table"),
        (SETUP, "arguments = []", "unknown key"),
        (SETUP, "args = [1]", "args must be a list"),
        (SETUP, f'args = ["{"x" * 9000}"]', "at most 8192 bytes"),
        (SETUP, 'files."../out" = ""', "plain file name"),
        (SETUP, 'files.a.hex = "xyz"', "hex digits"),
        (SETUP, 'files.a.path = "../../../../outside"', "inside the set"),
        ("testdata/sum/secret/2.in", "1 1\n", "has no answer"),
        ("testdata/sum/secret/2.ans", "2\n", "has no input"),
        ("testdata/sum/secret/2.toml", "", "has no input"),
        ("testdata/sum/secret/2.in.txt", "", "remove '.txt'"),
        ("testdata/sum/sample/1.out", "3\n", "answer too"),
        ("testdata/sum/secrets/2.in", "", "must lie under"),
        ("testdata/sum/secret/big/2.in", "", "has no answer"),
        ("testdata/sum/sample/1.ans", "3\r\n".encode("utf-16"), "UTF-16 and CRLF"),
        ("testdata/sum/sample/1.in", "\ufeff1 2\n", "byte-order mark"),
        ("testdata/sum/sample/1.in", "1 2\n".encode("utf-16"), "UTF-16"),
        (TOML, WHOLE + 'checker = "gone.py:check"', "'gone.py' does not exist"),
        (TOML, WHOLE + 'compare = "exact"\ntolerance = 0', "is for tokens"),
        (TOML, WHOLE + 'checker = "."\ntolerance = 0.1', "do not go together"),
        (TOML, WHOLE + "testlib = true", "testlib needs a checker"),
        (TOML, WHOLE + 'languages = ["java"]', '"c", "cpp", "python"'),
        (TOML, WHOLE + '[points]\n"secret/*" = -1', "points: secret/* must be"),
        ("testdata/sum/sample/1.ans", "3\r\n", "CRLF"),
        ("testdata/sum/sample/1.ans", "\ufeff3\n", "byte-order mark"),
    ],
)
def test_mistake_names_its_file(tiny, name, content, words):
    tiny.write("../outside", "")
    tiny.write(name, content)
    done = tiny.judge("run")
    assert done.returncode == 2
    assert name.rpartition("/")[2] in done.stderr
    assert words in done.stderr


@pytest.mark.parametrize(
    ("folder", "words"),
    [
        ("testdata", "no case to run"),
        ("solutions", "holds no C file"),
        ("problems", "problem.toml: is missing"),
    ],
)
def test_a_missing_part_is_never_a_pass(tiny, folder, words):
    shutil.rmtree(tiny.root / folder)
    done = judge("run", "--root", tiny.root)
    assert done.returncode == 2
    assert words in done.stderr


@pytest.mark.parametrize(
    "saved",
    [
        WHOLE.encode("utf-8-sig"),
        WHOLE.encode("utf-16"),
        WHOLE.replace("\n", "\r\n"),
        WHOLE.replace("\n", "\r"),
        WHOLE.rstrip(),
        WHOLE.replace(" ", "\xa0"),
    ],
)
def test_problem_toml_as_editors_save_it(tiny, saved):
    tiny.write(TOML, saved)
    assert tiny.judge("run").returncode == 0


def test_a_no_break_space_inside_a_string_stays(tiny):
    text = "# it's_\na_=_'_'\nb_=_\"\\\"_\"\nc_=_'''\n'_'''_\n"
    path = tiny.write("any.toml", text.replace("_", "\xa0"))
    assert read_toml(path) == {"a": "\xa0", "b": '"\xa0', "c": "'\xa0"}


def test_out_serves_as_ans_and_clutter_is_ignored(tiny):
    tiny.write("testdata/sum/secret/2.in", "2 2\n")
    tiny.write("testdata/sum/secret/2.out", "4\n")
    tiny.write("testdata/sum/secret/._2.in", "")
    tiny.write("testdata/sum/secret/notes.md", "")
    assert [c["name"] for c in tiny.runs()[0]["cases"]] == ["sample/1", "secret/2"]


def test_awkward_paths_and_a_read_only_set(tmp_path):
    tiny = TinySet(tmp_path / 'Zoë\'s "set" $(1) [a]')
    tiny.case("secret/it's é [1]", "2 2\n", "4\n")
    source = "\ufeff" + program().replace("\n", "\r\n")
    names = ["./-my 'file'.c", "@x.c", "UPPER.C"]
    for name in names:
        tiny.write(name, source + "int class;\r\n")  # not C++
    before = snapshot(tiny.root)
    tiny.root.chmod(0o555)
    runs = tiny.runs(*names, "--case", "secret/it's é [1]")
    assert [(run["solution"], run["passed"]) for run in runs] == [(n, 1) for n in names]
    assert snapshot(tiny.root) == before


def test_the_set_is_found_above_the_current_folder(tiny):
    assert "sum.c" in judge("run", cwd=tiny.root / "testdata" / "sum").stdout


def test_only_solutions_that_opt_in_take_robustness(tiny):
    tiny.case("robustness/untidy", " 1\t2", "3\n")
    tiny.write("mine.c", program())
    assert tiny.runs()[0]["total"] == 1
    tiny.configure('[solutions."sum.c"]\nrobustness = true')
    assert tiny.runs()[0]["total"] == 2
    assert tiny.runs("mine.c")[0]["total"] == 1
    assert tiny.runs("mine.c", "--robustness")[0]["total"] == 2


def test_expected_verdict_binds_both_ways(tiny):
    tiny.configure('[solutions."sum.c"]\nexpect = "WA"')
    assert tiny.judge("run").returncode == 1
    tiny.write("solutions/sum/sum.c", program('puts("4");'))
    assert tiny.judge("run").returncode == 0


def test_a_version_1_set_keeps_opening():
    """The fixture uses every key of every file, and must never be edited."""
    done = judge("audit", "--root", REPO / "judge/tests/fixtures/set-v1")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "0 failed, 0 not checked" in done.stdout


def test_a_folder_of_cases_is_chosen_by_its_name(tiny):
    tiny.case("secret/small/1", "1 1\n", "2\n")
    tiny.case("secret/smaller", "1 1\n", "2\n")
    for glob in ("secret/small", "secret/small/"):
        (case,) = tiny.runs("--case", glob)[0]["cases"]
        assert case["name"] == "secret/small/1"
