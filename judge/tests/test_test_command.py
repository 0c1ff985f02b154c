"""judge test: a file and a folder of cases, in each language."""

import json
import re
import shlex
import shutil

import pytest

from judge.checking.outputs import output_fault
from judge.problem.keys import problem_from
from judge.tests.support import ANSWER, judge, needs_sandbox, program

SOURCES = {
    "a.c": program(),
    "a.cpp": '#include <cstdio>\nint main() { class {} x; std::puts("3"); }',
    "random.py": "import random\nprint(sum(map(int, input().split())))",
}


@pytest.fixture
def here(tiny):
    """The set around it must play no part."""
    tiny.write("test/sample-1.in", "1 2\n")
    tiny.write("test/sample-1.out", "3\n")
    tiny.write("a.c", program())
    return tiny


def runs(here, *words):
    done = here.judge("test", *words, "--json", "report.json")
    assert done.returncode in (0, 1), done.stderr
    return json.loads((here.root / "report.json").read_text())["runs"]


@pytest.mark.parametrize("more", [[], pytest.param(["--sandbox"], marks=needs_sandbox)])
def test_the_ending_chooses_the_language(here, more):
    for name, source in SOURCES.items():
        here.write(f"mine/{name}", source)
    assert [run["verdict"] for run in runs(here, "mine", *more)] == ["AC"] * 3


def test_run_takes_another_language_only_when_it_is_named(tiny):
    tiny.write("solutions/sum/b.py", "print(3)")
    assert len(tiny.runs()) == len(tiny.runs("solutions/sum")) == 1
    assert tiny.runs("solutions/sum/b.py")[0]["verdict"] == "AC"
    tiny.configure('[solutions."b.py"]')
    assert [run["verdict"] for run in tiny.runs()] == ["AC", "AC"]


def test_errors_name_the_users_file(here):
    here.write("syntax.py", "print(")
    here.write("crash.py", "\n1 / 0")
    here.write("main.xyz", "class Main {}")
    syntax, crash, other = runs(here, "syntax.py", "crash.py", "main.xyz")
    assert (syntax["verdict"], crash["verdict"], other["verdict"]) == ("CE", "RE", "CE")
    assert '"syntax.py", line 1' in syntax["message"]
    assert "ZeroDivisionError" in crash["cases"][0]["message"]
    assert ".cpp .cc" in other["message"]


def test_a_missing_compiler_is_one_line(here):
    here.write("a.cc", "")
    done = here.judge("test", "a.cc", CXX="no-such-compiler")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "C++ needs no-such-compiler" in done.stderr


@pytest.mark.parametrize("given", ["package", "package/data", "data.zip"])
def test_an_icpc_package_or_a_zip_at_any_depth(here, given):
    here.write("package/problem.yaml", "")
    for name in ("sample/1", "secret/small/1"):
        here.write(f"package/data/{name}.in", "1 2\n")
        here.write(f"package/data/{name}.ans", "3\n")
    for clutter in ("sample/1.out", "invalid_input/1.in", "__MACOSX/x.in", "a.out"):
        here.write(f"package/data/{clutter}", "?")
    shutil.make_archive(here.root / "data", "zip", here.root / "package/data")
    (run,) = runs(here, "a.c", "--tests", given)
    assert [case["name"] for case in run["cases"]] == ["sample/1", "secret/small/1"]
    assert run["verdict"] == "AC"


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("3.001\n", ["--tolerance", "1e-3"]),
        ("?", ["--checker", "yes.py"]),
        ("?", ["--checker", "zero.py", "--testlib"]),
        ("?", ["--interactor", "talk.py", "--checker-arg", "1 2"]),
    ],
)
def test_each_way_to_compare(here, answer, words):
    here.write("test/sample-1.out", answer)
    here.write("yes.py", "exit(42)")
    here.write("zero.py", "")
    talk = "import sys\nprint(sys.argv[4], flush=True)\nexit(42 + (input() != '3'))"
    here.write("talk.py", talk)
    assert runs(here, "a.c")[0]["verdict"] == "WA"
    assert runs(here, "a.c", *words)[0]["verdict"] == "AC"


@pytest.mark.parametrize("answer", ["3 \n", "3\r\n"])
def test_whitespace_names_the_option_that_accepts_it(here, answer):
    here.write("test/sample-1.out", answer)
    done = here.judge("test", "a.c", "--compare", "exact")
    assert done.returncode != 0
    assert "--compare tokens" in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("answer", "is_said"),
    [("3 \n", True), ("3\n", False), ("3\r\n", False), ("3", False)],
)
def test_blanks_are_forgiven_by_default_with_a_line(here, answer, is_said):
    here.write("test/sample-1.out", answer)
    done = here.judge("test", "a.c")
    assert done.returncode == 0
    assert ("--compare exact would say WA" in done.stdout) == is_said


@pytest.mark.parametrize(
    ("output", "answer", "advice"),
    [
        (b"0.3333333", b"0.333333333333", ["1e-6"]),
        (b"0.50 2.0001", b"0.5 2", ["1e-4"]),
        (b"0.50 7", b"0.5 8", []),
        (b"0.4", b"0.5", []),
        (b"1000000001", b"1000000000", []),
    ],
)
def test_a_near_miss_of_a_real_number_suggests_a_tolerance(output, answer, advice):
    message = output_fault(problem_from({}).comparison, b"", output, answer)
    assert message and re.findall(r"--tolerance (\S+)", message) == advice


USACO = 'freopen("gates.in", "r", stdin); freopen("gates.out", "w", stdout);' + ANSWER


@pytest.mark.parametrize("more", [[], pytest.param(["--sandbox"], marks=needs_sandbox)])
def test_a_task_may_name_its_files(here, more):
    here.write("mine/files.c", program(USACO))
    here.write("mine/streams.c", program())
    answer = here.root / "test/sample-1.out"
    here.write("mine/z.c", program(f'symlink("{answer}", "gates.out");'))
    files, streams, link = runs(here, "mine", "--io", "gates.in", "gates.out", *more)
    assert [run["verdict"] for run in (files, streams, link)] == ["AC", "WA", "WA"]
    assert "it wrote no gates.out" in streams["cases"][0]["message"]


def test_a_program_that_names_its_files_is_pointed_to_io(here):
    here.write("a.c", program(USACO))
    assert "--io IN OUT" in here.judge("test", "a.c").stdout


def test_a_set_may_name_its_files(tiny):
    tiny.configure('io = ["gates.in", "gates.out"]')
    assert tiny.try_source(program(USACO))["verdict"] == "AC"
    assert (
        "the files that io names"
        in tiny.judge("export", "sum", "--out", "a.zip").stderr
    )


def test_a_failure_can_be_repeated_as_printed(here):
    here.write("it's here/1.in", "1 2\n")
    here.write("it's here/1.ans", "4\n")
    options = ["--tests", "it's here", "--tolerance", "0.1", "--ignore-case"]
    shown = here.judge("test", "a.c", *options).stdout
    command = shlex.split(shown.partition("repeat: ")[2].partition("\n")[0])
    again = here.judge(*command[3:])
    assert again.returncode == 1
    assert "the tolerance is 0.1" in again.stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--tests", "nowhere"], "no such folder"),
        (["--tests", "problems"], "holds no NAME.in"),
        (["--tests", "half"], "1.ans or 1.out"),
        (["--tests", "a.c"], "not a zip"),
        (["--tolerance", "nan"], "--tolerance must be a number"),
        (["--time-limit", "0"], "--time-limit must be a number"),
        (["--checker", "gone.cpp"], "'gone.cpp' does not exist"),
        (["--testlib"], "needs a checker"),
        (["--io", "../x", "y"], "--io must be two different file names"),
    ],
)
def test_refusals(here, words, cause):
    here.write("half/1.in", "")
    done = here.judge("test", "a.c", *words)
    assert done.returncode == 2
    assert cause in done.stderr


def test_no_cases_says_where_they_are_looked_for(here):
    done = judge("test", "../a.c", cwd=here.root / "test")
    assert (done.returncode, "--tests" in done.stderr) == (2, True)


def test_a_zipped_package_may_lie_in_a_folder(here):
    for name in ("attachments/1.in", "data/sample/1.in"):
        here.write(f"sum/{name}", "1 2\n")
    here.write("sum/problem.yaml", "")
    here.write("sum/data/sample/1.ans", "3\n")
    shutil.make_archive(here.root / "sum", "zip", here.root, "sum")
    (run,) = runs(here, "a.c", "--tests", "sum.zip")
    assert [case["name"] for case in run["cases"]] == ["sample/1"]


def test_a_case_that_is_no_plain_file_is_refused(here):
    """A named pipe would be read for ever."""
    (here.root / "test/2.in").symlink_to("/dev/null")
    here.write("test/2.ans", "")
    done = here.judge("test", "a.c")
    assert done.returncode == 2
    assert "2.in is not a plain file" in done.stderr


def test_an_output_that_a_checker_rejects_is_shown(here):
    here.write("no.py", "exit(43)")
    shown = here.judge("test", "a.c", "--checker", "no.py").stdout
    assert "what it printed:\n    3\n" in shown


def test_python_gets_no_advice_for_c(here):
    here.write("late.py", "print(3)\n1 / 0")
    here.write("wait.py", "input()")
    here.write("talk.py", "import sys\nsys.stdin.read()\nexit(43)")
    (late,) = runs(here, "late.py")
    (wait,) = runs(here, "wait.py", "--interactor", "talk.py", "--time-limit", "0.25")
    assert "return 0" not in late["cases"][0]["message"]
    assert "flush=True" in wait["cases"][0]["message"]


def test_debugging_takes_one_file(here):
    here.write("b.c", program())
    done = here.judge("test", "a.c", "b.c", "--debug", "--print")
    assert (done.returncode, "one file" in done.stderr) == (2, True)


def test_python_that_is_killed_shows_what_it_printed(here):
    first = "from __future__ import annotations"  # nothing may stand before it
    here.write("a.py", f"{first}\nimport os\nprint(6 * 7)\nos.abort()")
    assert "what it printed:\n    42\n" in here.judge("test", "a.py").stdout


def test_a_profile_or_an_audit_passes_over_a_language_that_it_does_not_suit(tiny):
    tiny.write("solutions/sum/b.py", "print(3)  # 1 + 2")
    tiny.configure('[solutions."b.py"]\ncoverage = 100\nmutate = true')
    assert [run["solution"] for run in tiny.runs("--profile", "c90")] == ["sum.c"]
    done = tiny.judge("audit", "sum")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "not checked: b.py" in done.stdout
