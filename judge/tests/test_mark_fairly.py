"""A zero means wrong and full marks mean right, all the way into the gradebook."""

import csv
import io
import re

import pytest

from judge.marking import copies
from judge.tests.support import ANSWER, REPO, judge, needs_sandbox, program
from judge.tests.test_several_files import PROJECT
from judge.tests.zips import zipped

RIGHT, HALF = program(), program('puts("3");')
FILE = "assignsubmission_file"
PLAIN = (REPO / "solutions/dante/plain.c").read_text()


def mark(tiny, files, *words, sandbox=False):
    tiny.write("../class.zip", zipped(files))
    words += () if sandbox else ("--no-sandbox",)
    done = tiny.judge("mark", "sum", "../class.zip", "--csv", "../m.csv", *words)
    if done.returncode == 0:
        text = (tiny.root / "../m.csv").read_text("utf-8-sig")
        done.rows = {row["student"]: row for row in csv.DictReader(io.StringIO(text))}
    return done


def test_what_is_only_foreign_gets_no_mark(tiny):
    causes = {
        "UTF-16": RIGHT.encode("utf-16"),
        "larger than": RIGHT + " " * 5_000_000,
        "conio.h": "#include <conio.h>\n" + RIGHT,
        "Windows.h": "#include <Windows.h>\n" + RIGHT,
        "scanf_s": RIGHT.replace("scanf", "scanf_s"),
        "exit status 2": program(ANSWER + "return 2;"),
    }
    files = {f"s{number}.c": source for number, source in enumerate(causes.values())}
    wrong = {
        "typo.c": program("oops;"),
        "header.c": "#include <stdoi.h>",
        "x.c": program("return 2;"),
    }
    done = mark(tiny, files | wrong)
    for number, cause in enumerate(causes):
        row = done.rows[f"s{number}"]
        assert (row["points"], cause in row["note"]) == ("", True), row
    assert [done.rows[name[:-2]]["points"] for name in wrong] == ["0"] * 3
    assert re.search(r"error: .*oops", done.rows["typo"]["note"])
    assert (
        len(done.stdout.partition("Students who need a look:\n")[2].splitlines()) == 6
    )


@needs_sandbox
def test_several_files_are_one_program_and_never_two_students(tiny):
    tiny.configure('languages = ["c", "python"]')
    files = {f"ann/{name}": text for name, text in PROJECT.items()}
    files |= {"bo/main.c": PROJECT["main.c"], "bo/lib/add.h": PROJECT["lib/add.h"]}
    files |= {"cy/main.py": "import helper\nprint(3)", "cy/helper.py": "x = 1"}
    files |= {"di/main.c": "broken", "di/old/main.c": RIGHT}
    rows = mark(tiny, files, sandbox=True).rows
    assert [row["verdict"] for row in rows.values()] == ["AC", "CE", "AC", "AC"]
    assert rows["ann"]["note"] == rows["cy"]["note"] == ""
    assert "main.c CE, old/main.c AC 1/1" in rows["di"]["note"]


def test_nobody_is_marked_if_the_reference_fails(tiny):
    tiny.case("secret/wrong", "1 1\n", "3\n")
    done = mark(tiny, {"ann.c": RIGHT})
    assert (done.returncode, done.stdout) == (2, "")
    assert "sum.c gets WA on secret/wrong" in done.stderr


def test_a_table_of_the_public_answers_gets_no_mark(fresh):
    largest = (fresh.root / "testdata/sum/secret/largest.ans").read_text().strip()
    table = program(f'puts(getchar() == 49 && getchar() == 32 ? "3" : "{largest}");')
    right = (fresh.root / "solutions/sum/solution.c").read_text()
    done = mark(fresh, {"ann.c": right, "bo.c": table}, "--seed", "5")
    assert [(r["total"], r["points"]) for r in done.rows.values()] == [
        ("2", "2"),
        ("", ""),
    ]
    assert "fresh cases" in done.rows["bo"]["note"]
    assert "from --seed 5" in done.stdout


def test_two_lab_groups_may_each_have_an_ann(tiny):
    for name in ("mon/ann/main.c", "tue/ann/main.c", "tue/bo/main.c"):
        tiny.write(name, RIGHT)
    done = tiny.judge(
        "mark", "sum", "mon", "tue", "--no-sandbox", "--feedback", "pages"
    )
    assert "3 students" in done.stdout and "layout: folders" in done.stdout
    pages = sorted(path.name for path in (tiny.root / "pages").iterdir())
    assert pages == ["bo.txt", "mon_ann.txt", "tue_ann.txt"]


def test_names_in_another_encoding_must_be_said_to_be(tiny):
    tiny.write("c.zip", zipped({"KovXcs.c": RIGHT}).replace(b"KovXcs", b"Kov\xa0cs"))
    words = ["mark", "sum", "c.zip", "--no-sandbox"]
    assert "--encoding cp852" in tiny.judge(*words).stderr
    assert "Kovács" in tiny.judge(*words, "--encoding", "cp852").stdout


def test_feedback(tiny):
    for number in range(9):
        tiny.case(f"secret/{number}", "2 2\n", "4\n")
    files = {
        f"{'n' * 220}_1_{FILE}/a.c": HALF,
        f"Zo_2_{FILE}/a.c": program("int *p = 0; *p = 1;"),
    }
    assert mark(tiny, files, "--feedback", "pages").returncode == 0
    zo, long = sorted((tiny.root / "pages").iterdir())
    assert long.name.endswith(f"_1_{FILE}_feedback.txt")
    assert (
        "Secret cases that failed (9 WA): secret/0, secret/1, secret/2 and 6 more"
        in long.read_text()
    )
    assert zo.read_text().split("\n\n")[2].startswith("sanitizer at a.c")
    reused = mark(tiny, {"cy.c": RIGHT}, "--feedback", "pages")
    assert (reused.returncode, "no page of this class" in reused.stderr) == (2, True)


# ---- Copies ----


def disguised(source):
    source = re.sub(r"/\*.*?\*/", "// mine\n", source, flags=re.S)
    for old, new in {"row": "y", "column": "x", "grid": "map", "height": "n"}.items():
        source = re.sub(rf"\b{old}\b", new, source)
    return source.replace("    ", "\t").replace(") {", ")\n{")


def test_the_page_of_copies_is_still_version_1(tiny):
    steps = "".join(
        f"x = x {op} {n} * (x - {n});\n" for n in (2, 3, 5, 7) for op in "+-^|&"
    )
    source = f"int f(int x) {{\n{steps}return x;\n}}\nint main(void) {{}}\n"
    mark(tiny, {"ann.c": source, "bo.c": source.replace("x", "y")}, "--copies=c.html")
    fixture = REPO / "judge/tests/fixtures/copies-v1.html"
    assert (tiny.root / "c.html").read_text() == fixture.read_text()


def test_a_copy_is_named_to_the_teacher_alone(tmp_path):
    other = (REPO / "solutions/connector/plain.c").read_text()
    files = {
        "ann.c": disguised(PLAIN),
        "bo.c": other,
        "<i>.c": disguised(other),
        "di.c": RIGHT,
        "ed.c": RIGHT,
    }
    (tmp_path / "c.zip").write_bytes(zipped(files))
    outputs = ["--csv=m.csv", "--copies=c.html", "--feedback=pages"]
    judge("mark", "dante", "c.zip", "--no-sandbox", *outputs, cwd=tmp_path)
    rows = {r["student"]: r for r in csv.DictReader((tmp_path / "m.csv").open())}
    assert {name: row["note"] for name, row in rows.items()} == {
        "ann": "copy? like the set's plain.c",
        "bo": "copy? like <i>",
        "<i>": "copy? like bo",
        "di": "",
        "ed": "",
    }
    assert rows["ann"]["points"] == rows["ann"]["total"]
    page = (tmp_path / "c.html").read_text()
    assert (page.count("<section>"), "<i>" in page, "<mark>" in page) == (
        2,
        False,
        True,
    )
    assert not any(
        "copy" in path.read_text() for path in (tmp_path / "pages").iterdir()
    )


def test_moved_functions_hide_nothing_and_what_all_share_shows_nothing(tmp_path):
    def text(source):
        (tmp_path / "a.c").write_text(source)
        return copies.text_of("", [tmp_path / "a.c"])

    source = (REPO / "solutions/dante/dante.c").read_text()
    moved = text("\n}\n".join(reversed(source.split("\n}\n"))))
    (pair,) = copies.likely_copies([text(source), text(PLAIN), moved], [], [])
    assert pair[:2] == (0, 2)
    assert (
        copies.likely_copies([text(source), moved], [], copies.grams_of(source)) == []
    )
    assert copies.likely_copies([text(PLAIN)] * 6, [], []) == []


# ---- The gradebook ----

MOODLE = (
    "\ufeffIdentifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Text\n"
    'Participant 11,Ann Lee,,,10.00,-,"two\nlines"\n'
    "Participant 12,Bo O'Neil,,,10.00,-,\n"
    "Participant 13,Cy,,4.00,10.00,-,\n"
    "Participant 14,Di,,5.00,10.00,-,\n"
)
CLASS = {
    f"Ann Lee_11_{FILE}/a.c": RIGHT,
    f"Bo ONeil_12_{FILE}/a.c": HALF,
    f"Cy_13_{FILE}/a.pdf": "",
    f"Ed_15_{FILE}/a.c": RIGHT,
}
CANVAS = (
    "Student,ID,SIS Login ID,Section,Sum (7),Quiz (8),Current Score\r\n"
    "    Points Possible,,,,5.00,3.00,(read only)\r\n"
    '"Lee, Ann",11,al,A,,2.00,66\r\n'
)


@pytest.fixture
def fill(tiny):
    tiny.case("secret/1", "2 2\n", "4\n")

    def fill(text, files, *words):
        tiny.write("in.csv", text)
        done = mark(tiny, files, "--gradebook", "in.csv", "out.csv", *words)
        done.text = (
            done.returncode == 0 and (tiny.root / "out.csv").read_bytes().decode()
        )
        return done

    return fill


def test_moodles_worksheet_changes_only_in_its_marks(fill):
    done = fill(MOODLE, CLASS)
    assert done.text == MOODLE.replace("Lee,,,", "Lee,,10,").replace(
        "Neil,,,", "Neil,,5,"
    )
    assert "no hand-in: Di\n  not in the gradebook: Ed (15)\n" in done.stdout


def test_a_translated_worksheet_of_groups(fill):
    text = "Kennung;Name;Gruppe;Bewertung;Bestwertung\n" + "".join(
        f"Teilnehmer/in{n};P{n};Team_{team};;7,00\n" for n, team in enumerate("ABA", 1)
    )
    groups = {f"Team A_2_{FILE}/a.c": HALF, f"Team B_3_{FILE}/a.c": RIGHT}
    assert "--column" in fill(text, groups).stderr
    rows = fill(text, groups, "--column", "Bewertung").text.splitlines()[1:]
    assert [row.split(";")[3] for row in rows] == ["3,5", "7", "3,5"]


def test_canvass_gradebook(fill):
    files = {"leeann_11_901_a.c": HALF}
    assert "--column: Sum (7), Quiz (8)" in fill(CANVAS, files).stderr
    assert fill(CANVAS, files, "--column=Sum").text == CANVAS.replace("A,,", "A,2.5,")


@pytest.mark.parametrize(
    ("text", "words", "cause"),
    [
        (MOODLE.replace("Ann Lee", "Zed"), [], "11 is Zed here, but Ann Lee"),
        (MOODLE.replace("10.00", ""), [], "--out-of"),
        (MOODLE, ["--out-of=20"], "drops a grade above 10"),
        (MOODLE.replace("t 1", "t 2"), [], "none of the hand-ins' ids"),
        (MOODLE.replace("t 14", "t 13"), [], "two rows have the id 13"),
        (CANVAS, ["--column=Sum"], "is from Canvas, but"),
        (MOODLE + '"', [], "line 7"),
        ("", [], "is neither"),
        (MOODLE, ["--copies=in.csv"], "would replace"),
    ],
)
def test_a_gradebook_that_does_not_fit_is_refused(fill, tiny, text, words, cause):
    done = fill(text, CLASS, *words)
    assert (done.returncode, done.stdout, cause in done.stderr) == (2, "", True), (
        done.stderr
    )
    assert not (tiny.root / "out.csv").exists()
