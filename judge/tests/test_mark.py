"""`judge mark` as a teacher runs it: the marks, the summary and the feedback."""

import csv
import io
import shutil
from pathlib import Path

import pytest

from judge.marking.feedback import path_pattern
from judge.tests.support import ANSWER, REPO, needs_sandbox, program
from judge.tests.zips import zipped

RIGHT = program()
WRONG_FROM_TEN = program(ANSWER.replace("a + b", "(a + b) % 10"))
SILENT = program("")
READ = 'int a = 0, b = 0; if (scanf("%d %d", &a, &b) != 2) return 1;\n'
FILE = "assignsubmission_file"


@pytest.fixture
def course(tiny):
    tiny.case("secret/small/one", "2 2\n", "4\n")
    tiny.case("secret/small/two", "5 5\n", "10\n")
    tiny.case("secret/large", "73191 86427\n", "159618\n")
    return tiny


def mark(course, files, *words, sandbox=False, **environment):
    """Mark a zip of the files. The result also has the CSV's rows, and the pages."""
    course.write("../class.zip", zipped(files))
    words += () if sandbox else ("--no-sandbox",)
    outputs = ("--csv", "../marks.csv", "--feedback", "../pages")
    done = course.judge("mark", "sum", "../class.zip", *outputs, *words, **environment)
    assert (course.root / "../marks.csv").exists(), done.stderr
    done.csv = (course.root / "../marks.csv").read_bytes()
    done.rows = list(csv.DictReader(io.StringIO(done.csv.decode("utf-8-sig"))))
    done.pages = {p.name: p.read_text() for p in (course.root / "../pages").iterdir()}
    return done


def column(done, name):
    return [row[name] for row in done.rows]


def test_a_class_gives_the_marks_of_version_1(course):
    done = mark(
        course,
        {
            f"=Ann_1_{FILE}/main.c.txt": RIGHT,
            f"Bo_2_{FILE}_hw.zip": zipped({"a.c": SILENT, "b.c": WRONG_FROM_TEN}),
            f"Bo_3_{FILE}_/main.c": "not C",
            "cy_LATE_4_99_main.c": WRONG_FROM_TEN,
            f"Zoë_5_{FILE}/main.py": "print(sum(map(int, input().split())))",
        },
    )
    assert done.returncode == 0
    # A note is for people, so it may say more.
    stored = (REPO / "judge/tests/fixtures/marks-v1.csv").read_bytes().split(b"\r\n")
    for line, old in zip(done.csv.split(b"\r\n"), stored, strict=True):
        assert line == old or (line.startswith(old[:-1]) and line.endswith(b'"'))
    assert done.rows[1]["note"].endswith("counts: hw.zip/a.c WA 0/4, hw.zip/b.c WA 2/4")
    assert done.rows[2]["note"].startswith("main.c:1:1: error: ")
    assert "5 students: 4 marked out of 4 points, 1 without a mark" in done.stdout
    assert "class:\n  2 of 3: secret/large, secret/small/two\n" in done.stdout
    assert len(done.pages) == 5
    assert "It does not compile" in done.pages[f"Bo_3_{FILE}_feedback.txt"]
    assert "note: main.py is not C\n" in done.pages[f"Zoë_5_{FILE}_feedback.txt"]


def test_a_group_earns_all_of_its_points_or_none(course):
    course.configure('[points]\n"sample/*" = 0.1\n"secret/small" = 0.2\n"lar*" = 5')
    only_large = program('puts("159618");')
    only_small = program(f'{READ} printf("%d\\n", (a + b) % 100);')
    files = {"a.c": RIGHT, "b.c": WRONG_FROM_TEN, "c.c": only_small, "d.c": SILENT}
    done = mark(course, files | {"e/1.c": only_small, "e/2.c": only_large})
    assert column(done, "points") == ["5.3", "0.1", "0.3", "0", "5"]
    assert "  sample/*: 0.1 of 0.1\n  secret/small: 0 of 0.2\n" in done.pages["b.txt"]


def test_a_refused_archive_never_causes_a_low_mark(course):
    files = {"a.zip": "cut off", "a.c": RIGHT, "b.zip": "cut off", "b.c": SILENT}
    done = mark(course, files)
    assert (column(done, "verdict"), column(done, "points")) == (["AC", ""], ["4", ""])
    assert all(".zip is damaged" in note for note in column(done, "note"))


CHECKER = """import sys
output, answer = sys.stdin.read(), open(sys.argv[2]).read()
open(sys.argv[3] + "judgemessage.txt", "w").write("wanted " + answer)
sys.exit("cannot read " + output if "x" in output else 42 if output == answer else 43)
"""


def test_a_checkers_fault_costs_only_that_students_mark(course):
    course.configure('checker = "check.py"')
    course.write("problems/sum/check.py", CHECKER)
    echoes = program(f'{READ} printf(a < 9 ? "%d\\n" : "x%d\\n", a + b);')
    done = mark(course, {"a.c": echoes, "b.c": RIGHT, "c.c": WRONG_FROM_TEN})
    assert done.returncode == 2
    assert "a, a.c: secret/large" in done.stderr
    assert column(done, "verdict") == ["", "AC", "WA"]
    assert column(done, "points") == ["", "4", "2"]
    assert "checker failed" in done.rows[0]["note"]
    assert "159618" not in "".join(done.pages.values())


def test_nothing_that_a_secret_case_caused_reaches_a_page(course):
    """The pages stay the same when the secret input changes."""
    tell = 'printf("%d\\n", a); fflush(stdout); fprintf(stderr, "%d\\n", a);'
    endings = {
        "prints": "",
        "exits": "return a % 100;",
        "signals": "raise(a % 2 ? SIGSEGV : SIGFPE);",
        "overruns": "int few[3] = {0}; volatile int *p = few; p[3] = few[a % 3 + 3];",
        "forges": 'fprintf(stderr, "forges.c:%d:1: runtime error: %d\\n", a, a);',
    }
    files = {
        f"{name}.c": program(
            f'{READ} if (a > 9) {{ {tell}\n{end} }} printf("%d\\n", a + b);'
        )
        for name, end in endings.items()
    }
    first = mark(course, files).pages
    course.case("secret/large", "64238 1\n", "64239\n")
    assert mark(course, files).pages == first
    assert "Secret cases that failed:\n  WA  secret/large\n" in first["prints.txt"]
    assert "few[a % 3 + 3]" in first["overruns.txt"]


def test_a_sample_is_explained_though_a_smaller_secret_case_fails_alike(course):
    course.case("sample/2", "1000 2000\n", "3000\n")
    page = mark(course, {"a.c": WRONG_FROM_TEN}).pages["a.txt"]
    assert "WA on sample/2" in page
    assert "1000 2000\n" in page
    assert '1 "3000\\n"' in page


def test_no_path_of_the_teacher_reaches_a_page(course, tmp_path):
    main = "#include <stdio.h>\n#include <unistd.h>\nint main(int n, char **v) {%s}"
    files = {
        "usage.c": main % 'printf("usage: %s FILE", v[0]);',
        "errors.c": main % 'fprintf(stderr, "usage: %s FILE", v[0]); return 1;',
        "folder.c": main % "puts(getcwd(0, 0));",
        "crash.c": main % "int few[2] = {0}; return few[n + 1] + 1;",
        "include.c": f'#include "{course.root}/problems/sum/problem.toml"',
    }
    pages = mark(course, files, JUDGE_CACHE=str(tmp_path / "cache")).pages
    assert "usage: " in pages["usage.txt"]
    for page in pages.values():
        for word in (f"/{tmp_path.parts[1]}/", "testdata", "judge-", "--root"):
            assert word not in page


def test_a_path_is_hidden_even_when_cut_short():
    hide = path_pattern([Path("/home/a teacher/exam"), Path("/")]).sub
    assert hide("P", '"/home/a tea"... /home/a teacher/exam/x.c:3') == '"P"... P:3'
    assert hide("P", f'ends "cher/exam/cache/{"0f" * 16} FILE"') == 'ends "P FILE"'
    assert (
        hide("P", "hw.zip/homework.c /usr/include") == "hw.zip/homework.c /usr/include"
    )


def test_known_mistakes_are_counted_and_named(course):
    course.write(
        "problems/sum/mistakes.toml",
        '[[mistake]]\nname = "last_digit"\nwhy = "Tens count."\nsolution = "sum.c"\n'
        'edits = [{ old = "a + b", new = "(a + b) % 10" }]\n',
    )
    course.write("problems/sum/editorial.md", "Beware of `last_digit`.")
    alike = program(f'{READ} int sum = b + a; printf("%d\\n", sum - sum / 10 * 10);')
    done = mark(course, {"a.c": WRONG_FROM_TEN, "b.c": alike, "c.c": SILENT})
    assert "2 students: last_digit. Tens count." in done.stdout
    named = {name for name, page in done.pages.items() if "last_digit" in page}
    assert named == {"a.txt", "b.txt"}
    assert "editorial" not in done.pages["a.txt"]
    course.write("mine.c", "static int unused;\n" + WRONG_FROM_TEN)
    (run,) = course.runs("mine.c", explains=True)
    assert run["resembles"] == ["last_digit"]
    assert "-Wunused-variable" in run["warnings"]


@needs_sandbox
@pytest.mark.parametrize("export", ["class", "class.zip"])
def test_the_sandbox_hides_the_hand_ins(course, tmp_path, export):
    """They lie under the compiler's prefix here, which the compiler must see."""
    compiler = course.write("../bin/cc", f'#!/bin/sh\nexec {shutil.which("cc")} "$@"\n')
    compiler.chmod(0o755)
    other = tmp_path / ("class/a.c" if export == "class" else export)
    copies = f'asm(".data\\n.incbin \\"{other}\\", 0, 1\\n.text");\n{RIGHT}'
    files = {"a.c": RIGHT, "b.c": copies}
    course.write("../class.zip", zipped(files))
    for name, source in files.items():
        course.write(f"../class/{name}", source)
    verdicts = []
    for words in (["--no-sandbox"], []):
        done = course.judge("mark", "sum", tmp_path / export, *words, CC=str(compiler))
        verdicts.append([line.split()[2] for line in done.stdout.splitlines()[1:3]])
    assert verdicts == [["AC", "AC"], ["AC", "CE"]]


def test_without_a_sandbox_nothing_runs_unasked(course):
    course.write("class/a.c", RIGHT)
    done = course.judge("mark", "sum", "class", JUDGE_PORTABLE="1")
    assert (done.returncode, done.stdout) == (2, "")
    assert "--no-sandbox" in done.stderr


def test_the_outputs_of_an_earlier_run_are_no_students(course):
    course.write("class/week 1/a.c", RIGHT)
    course.write("class/week 1/b.pdf", "")
    course.write("class/week 1/c.rar", "")
    words = ["class", "--no-sandbox", "--csv", "class/m.csv", "--feedback", "class/f"]
    for _ in range(2):
        assert "3 students: 1 marked" in course.judge("mark", "sum", *words).stdout


@pytest.mark.parametrize(
    ("words", "points", "complaint"),
    [
        (["gone"], "", "gone: no such file"),
        (["class/a.c"], "", "is not a zip"),
        (["class", "--feedback", "class"], "", "holds the hand-ins"),
        (["class", "--feedback", "class/a.c"], "", "is a file"),
        (["class", "--feedback", "no/where"], "", "does not exist"),
        (["class", "--csv", "class/a.c"], "", "would replace"),
        (["class"], '[points]\n"secret/huge*" = 1', "'secret/huge*' matches no case"),
    ],
)
def test_bad_usage(course, words, points, complaint):
    course.configure(points)
    course.write("class/a.c", RIGHT)
    done = course.judge("mark", "sum", *words, "--no-sandbox")
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in done.stderr


def test_a_page_gives_the_hint_of_a_gate_and_of_no_other_secret_case(course):
    course.case("secret/gate", "1 1\n", "2\n", 'gate = true\nhint = "Read page 3."')
    course.case("secret/large", "90 9\n", "99\n", 'hint = "Try 90 and 9."')
    pages = mark(course, {"ann.c": SILENT, "bo.c": WRONG_FROM_TEN}).pages
    assert "Read page 3." in pages["ann.txt"]
    assert "Try 90" not in pages["bo.txt"]
