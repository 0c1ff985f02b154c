"""Downloads: ICPC and Polygon packages, and folders in any layout."""

import json
import random
import stat
import zipfile

import pytest

from judge.download.pairing import pair_up
from judge.download.yaml import read_yaml
from judge.tests.support import ANSWER, program
from judge.tests.zips import zipped

CASE = {"data/secret/1.in": "1 2\n", "data/secret/1.ans": "3\n"}
WRONG = program('puts("4");')


@pytest.fixture
def judge_on(tiny):
    """Write a package, and judge the words on it."""
    tiny.write("a.c", program())

    def judge_on(files, *words):
        for name, text in files.items():
            tiny.write(f"p/{name}", text)
        return tiny.judge("test", "--tests", "p", *words)

    return judge_on


@pytest.mark.parametrize(
    ("source", "answer", "name"),
    [
        ("in/X", "out/X", "X"),
        ("in/walk_out.txt", "out/walk_out.txt", "walk_out"),
        ("input1.txt", "output1.txt", "1"),
        ("input/input00.txt", "output/output00.txt", "00"),
        ("in/big.in", "out/big.out", "big"),
        ("in1.txt", "ans1.txt", "1"),
        ("tests/01", "tests/01.a", "tests/01"),
        ("sum.in.1", "sum.out.1", "sum.1"),
        ("a.in.txt", "a.OUT", "a"),
        ("sampleInput2.txt", "sampleOutput2.txt", "sample2"),
        ("input.txt", "output.txt", "input.txt"),
    ],
)
def test_one_rule_pairs_every_layout(source, answer, name):
    others = ["check_output.py", "Makefile", "notes.txt", "in.pdf"]
    assert pair_up([source, answer, *others]) == ({name: (source, answer)}, [])
    assert pair_up([source, *others]) == ({}, [source])
    assert pair_up([answer, *others]) == ({}, [answer])


def test_mixed_names_lose_no_case(judge_on):
    files = {"1.in": "1 2", "1.ans": "3", "input1.txt": "1 2", "output1.txt": "4"}
    assert "1 of 2 cases passed" in judge_on(files, "a.c").stdout
    assert "2.out looks like a case" in judge_on({"2.out": "5"}, "a.c").stderr


def test_cases_beside_the_source_are_its_own(tiny):
    files = {
        "a.c": program(),
        "b.c": "",
        "a1.in": "1 2",
        "a1.out": "3",
        "b1.in": "",
        "b1.out": "?",
    }
    for name, text in files.items():
        tiny.write(f"round/{name}", text)
    assert "1 of 1 cases passed" in tiny.judge("test", "round/a.c").stdout


def test_yaml_as_packages_write_it():
    text = """# a comment
name: |
  skipped: [whatever &it holds
source:
- name: x
limits:   # comment
   time_multipliers:
     ac_to_time_limit: 3  # more
   memory: '5''1'
args: [a, "b, c", 'd']  # more
type:
- pass-fail
- "x\\ty"
url: https://a#b
"""
    assert read_yaml(text, lambda key: key not in ("name", "source")) == {
        "limits": {"time_multipliers": {"ac_to_time_limit": "3"}, "memory": "5'1"},
        "args": ["a", "b, c", "d"],
        "type": ["pass-fail", "x\ty"],
        "url": "https://a#b",
    }
    chance, refused = random.Random(1), 0
    for _ in range(3000):
        letters = list(text.partition("x\n")[2])
        letters[chance.randrange(len(letters))] = chance.choice(" \n:-[]{}\"'#&\\\t,")
        try:
            read_yaml("".join(letters), bool)
        except ValueError as error:
            refused += str(error).startswith("line ")
    assert 500 < refused < 2500


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("type: multi-pass", "multi-pass"),
        ("validation: custom multi-pass", "multi-pass"),
        ("type: [submit-answer]", "submit-answer"),
        ("validation: custom", "names a validator, but"),
        ("validator_flags: sloppy", "no flag 'sloppy'"),
        ("\nlimits: {memory: 5}", "problem.yaml: line 2"),
        ("limits:\n  memory: lots", "memory must be a number"),
    ],
)
def test_what_cannot_be_judged_gets_no_verdict(judge_on, settings, words):
    done = judge_on(CASE | {"problem.yaml": settings}, "a.c")
    assert (done.returncode, done.stdout, words in done.stderr) == (2, "", True)


def test_a_second_pass_is_refused_even_if_only_the_checker_asks(judge_on, tiny):
    tiny.write("c.py", "import sys\nopen(sys.argv[3] + 'nextpass.in', 'w')\nexit(42)")
    done = judge_on(CASE, "a.c", "--checker", "c.py")
    assert (done.returncode, "another pass" in done.stderr) == (2, True)


def test_each_group_has_its_own_flags_and_options_override(judge_on, tiny):
    files = {"problem.yaml": "limits:\n  time_limit: 1.5\n  memory: 99"}
    for group, flags in {
        "absolute": "[float_absolute_tolerance, '0.2']",
        "relative": "[float_relative_tolerance, '0.01']",
        "spaces": "[space_change_sensitive]",
        "usual": "[]",
    }.items():
        files[f"data/secret/{group}/test_group.yaml"] = (
            f"output_validator_args: {flags}"
        )
        files[f"data/secret/{group}/1.in"] = ""
        files[f"data/secret/{group}/1.ans"] = (
            "YES 3.1\n" if "ti" in group or "ab" in group else "YES  3\n"
        )
    tiny.write("a.c", program('puts("yes 3");'))
    done = judge_on(files, "a.c", "--json", "r.json")
    assert done.stdout.startswith("ICPC package: 4 cases, 1.5 s, 99 MiB, tokens")
    cases = json.loads((tiny.root / "r.json").read_text())["runs"][0]["cases"]
    assert [case["verdict"] for case in cases] == ["AC", "WA", "WA", "AC"]
    done = judge_on({}, "a.c", "--time-limit=3", "--compare=exact")
    assert "3 s, 99 MiB, exact bytes" in done.stdout and "0 of 4" in done.stdout


def test_arguments_files_and_constants(judge_on, tiny):
    files = CASE | {
        "problem.yaml": (
            "problem_format_version: 2025-09\nconstants:\n  ok:\n    value: 42"
        ),
        "output_validator/v.py": "exit({{ok}} if input() == 'x y' else 43)",
        "data/secret/1.yaml": "args: [x]",
        "data/secret/1.files/deep/z.in": "y",
    }
    tiny.write("a.py", "import sys\nprint(sys.argv[1], open('deep/z.in').read())")
    assert judge_on(files, "a.py").returncode == 0


def test_links_inside_a_zip_are_followed_and_no_others(tiny):
    def link(name):
        entry = zipfile.ZipInfo(name)
        entry.external_attr = (stat.S_IFLNK | 0o777) << 16
        return entry

    tiny.write("a.c", program())
    files = CASE | {
        "problem.yaml": "",
        link("data/sample"): "secret",
        link("data/secret/up"): ".",
    }
    tiny.write("p.zip", zipped(files))
    assert "2 of 2 cases passed" in tiny.judge("test", "a.c", "--tests", "p.zip").stdout
    outside = {
        link("data/secret/2.in"): str(tiny.root / "a.c"),
        "data/secret/2.ans": "",
    }
    tiny.write("p.zip", zipped(files | outside))
    assert (
        "2.in is not a plain file"
        in tiny.judge("test", "a.c", "--tests", "p.zip").stderr
    )


def test_labelled_submissions_and_the_time_limit_that_they_give(judge_on):
    slow = program("while (clock() < CLOCKS_PER_SEC * 0.32) {}" + ANSWER)
    files = CASE | {
        "problem.yaml": "",
        "submissions/accepted/slow.c": slow,
        "submissions/accepted/Main.java": "",
        "submissions/accepted/tagged.c": "// @EXPECTED_RESULTS@: WRONG-ANSWER\n"
        + WRONG,
        "submissions/wrong_answer/two/main.py": "import other",
        "submissions/wrong_answer/two/other.py": "print(4)",
    }
    done = judge_on(files)
    assert "2 s (from its accepted submissions)" in done.stdout
    assert (done.returncode, "3 got their label, 0 did not, 1 not" in done.stdout) == (
        0,
        True,
    )
    done = judge_on({"submissions/run_time_error/a.c": WRONG})
    assert (done.returncode, "MISSED its label, RE" in done.stdout) == (1, True)


POLYGON = """<problem><judging input-file="" output-file=""><testset name="tests">
<time-limit>1500</time-limit><memory-limit>268435456</memory-limit><test-count>1</test-count>
<input-path-pattern>tests/%%02d</input-path-pattern>
<answer-path-pattern>tests/%%02d.a</answer-path-pattern></testset></judging>
<assets><checker><source path="files/check.py"/></checker>%s<solutions>
<solution tag="main"><source path="solutions/a.c"/></solution>
<solution tag="wrong-answer"><source path="solutions/b.c"/></solution>
</solutions></assets></problem>"""
POINTS = (
    "import sys\nprint('points', 30 / int(open(sys.argv[2]).read()), "
    "file=sys.stderr)\nexit(7)"
)
RELAY = (
    "import sys\nprint(open(sys.argv[1]).read(), "
    "flush=True)\nopen(sys.argv[2], 'w').write(input())"
)


@pytest.mark.parametrize(
    "interactor", ["", '<interactor><source path="i.py"/></interactor>']
)
def test_polygon_with_points(judge_on, interactor):
    files = {
        "problem.xml": POLYGON % interactor,
        "files/check.py": POINTS,
        "i.py": RELAY,
    }
    files |= {"tests/01": "1 2\n", "solutions/a.c": program(), "solutions/b.c": WRONG}
    if not interactor:
        assert "tests/01.a is missing" in judge_on(files).stderr
    done = judge_on(files | {"tests/01.a": "3\n"})
    assert done.stdout.startswith("Polygon package: 1 case, 1.5 s, 256 MiB, its ")
    assert "2 got their label" in done.stdout
    assert "7.5 points, of 10" in judge_on({}, "p/solutions/b.c").stdout


@pytest.mark.parametrize("kind", ["exact", "tolerance", "checker", "interactor"])
def test_an_exported_package_gives_the_sets_verdicts(tiny, kind):
    tiny.judge("new", "task", "--kind", kind)
    assert tiny.judge("export", "task", "--out", "task.zip").returncode == 0
    done = tiny.judge("test", "--tests", "task.zip")
    assert "2 submissions: 2 got their label" in done.stdout
    source = (tiny.root / "solutions/task/solution.c").read_text()
    tiny.write("blank.c", source.replace('\\n"', ' \\n"'))
    in_the_set = tiny.judge("run", "task", "blank.c").returncode
    assert in_the_set == (kind == "exact")
    assert tiny.judge("test", "blank.c", "--tests", "task.zip").returncode == in_the_set


# ---- The contestant's loop ----


def test_an_input_needs_no_answer(tiny):
    tiny.write("a.c", program())
    done = tiny.judge("test", "a.c", "--input", "-", stdin=b"40 2\r\n")
    assert (done.returncode, done.stdout.split("\n")[:2]) == (0, ["output:", "  42"])


def test_a_command_judges_any_language(tiny):
    tiny.write("sum.sh", "read a b; echo $((a + b))")
    pointed = tiny.judge("run", "sum", "sum.sh")
    assert (pointed.returncode, "--command 'sh sum.sh'" in pointed.stderr) == (2, True)
    assert tiny.judge("run", "sum", "--command", "sh sum.sh").returncode == 0
    done = tiny.judge("test", "--command", "echo 4", "--tests", "testdata")
    assert "repeat: python3 -m judge test '--command=echo 4'" in done.stdout


def test_stress_keeps_the_smallest_input_on_which_a_brute_force_disagrees(tiny):
    tiny.write("a.c", program(ANSWER.replace("a + b", "a < 5 ? a + b : 0")))
    tiny.write("slow.c", program())
    tiny.write(
        "gen.sh",
        "case $1 in 1) echo 1000 1;; 2) echo 1 1;; 3) echo 7 1;; *) echo $1 11;; esac",
    )
    words = ["--brute", "slow.c", "--generator", "gen.sh", "--seconds", "0.5"]
    done = tiny.judge("stress", "a.c", *words, "--out", "failing.txt")
    assert (done.returncode, 'expected "8", got "0"' in done.stdout) == (1, True)
    assert (tiny.root / "failing.txt").read_text() == "7 1\n"
    assert tiny.judge("stress", "a.c", *words, "--tolerance", "2").returncode == 0
    tiny.write("slow.c", program("abort();"))
    assert "slow.c: gets RE with seed 1" in tiny.judge("stress", "a.c", *words).stderr
