"""Finding the students in an export: each exactly once, with all of their work."""

import os
import random
import tempfile
import unicodedata
from pathlib import Path

import pytest

from judge.base.errors import JudgeError
from judge.marking.handins import Exports, find_handins
from judge.marking.left_out import left_out_notice
from judge.marking.names import Layout
from judge.problem.load import load_problem
from judge.tests.zips import encrypted, zipped

C = "int main;"
FILE = "assignsubmission_file"


@pytest.fixture
def export(tmp_path):
    return tmp_path / "export"


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )


@pytest.fixture
def find(tiny, tmp_path, export):
    """Write the files as a folder or as a zip, and return the hand-ins."""

    def find(files, as_zip=False, layout=None):
        if as_zip:
            export.write_bytes(zipped(files))
        else:
            write(export, files)
        scratch = Path(tempfile.mkdtemp(dir=tmp_path))
        problem = load_problem(tiny.root, "sum")
        return find_handins(Exports([export], layout), problem, scratch).handins

    return find


def rows(handins):
    return [
        (h.label.student, h.label.id, [source.name for source in h.sources])
        for h in handins
    ]


either_form = pytest.mark.parametrize("as_zip", [False, True], ids=["folder", "zip"])
wrapped_or_not = pytest.mark.parametrize("top", ["", "CS 1-Sum-7/week 2/"])


@either_form
@wrapped_or_not
def test_moodle(find, top, as_zip):
    files = {
        f"Ann Lee_11_{FILE}/main.c": C,
        "Ann Lee_11_assignsubmission_onlinetext/onlinetext.html": "sorry",
        f"Ann Lee_12_{FILE}_/src/main.c": C,
        f"Bo_13_{FILE}_my_1_2_main.c": C,
        f"Bo_13_{FILE}_main-1.c": C,
        f"._Bo_13_{FILE}_main-1.c": C,
        f". Cy_14_{FILE}/main.c": C,
        f"Default group_{FILE}/main.c": C,
        f"Di_15_{FILE}_main.c~": C,
        "Ed_16_assignsubmission_onlinetext_onlinetext.html": C,
        unicodedata.normalize("NFD", f"Győző_17_{FILE}/é.c"): C,
    }
    handins = find({top + name: data for name, data in files.items()}, as_zip)
    assert [(*row[:2], len(row[2])) for row in rows(handins)] == [
        *((". Cy", "14", 1), ("Ann Lee", "11", 1), ("Ann Lee", "12", 1)),
        *(("Bo", "13", 2), ("Default group", "", 1), ("Di", "15", 0)),
        *(("Ed", "16", 0), ("Győző", "17", 1)),
    ]
    assert rows(handins)[3][2] == ["main-1.c", "my_1_2_main.c"]
    assert handins[6].notes == ("nothing to judge in onlinetext.html",)
    for handin in handins[:4] + handins[5:]:  # as Moodle reads an uploaded name
        assert handin.label.page[0] not in ".~"
        fields = handin.label.page.split("_", 4)[1:]
        assert fields == [handin.label.id, "assignsubmission", "file", "feedback.txt"]


@either_form
@wrapped_or_not
def test_canvas(find, top, as_zip):
    files = [
        "leeann_11_901_main.c",
        "leeann_11_902_main-1.c",
        "leeann_LATE_12_903_lab_1_2_x.c",
        "obo_13_text.html",
        "team2_LATE_14_link.html",
        "LATE_anon_x7Kp2_904_linked.c",
    ]
    handins = find({top + name: C for name in files}, as_zip)
    assert rows(handins) == [
        ("anon", "x7Kp2", ["linked.c"]),
        ("leeann", "11", ["main.c", "main-1.c"]),
        ("leeann", "12", ["lab_1_2_x.c"]),
        ("obo", "13", []),
        ("team2", "14", []),
    ]
    assert ["LATE" in h.notes for h in handins] == [True, False, True, False, True]
    assert [handin.label.page for handin in handins[:3]] == [
        "LATE_anon_x7Kp2_904_feedback.txt",
        "leeann_11_901_feedback.txt",
        "leeann_LATE_12_903_feedback.txt",
    ]


@either_form
@wrapped_or_not
def test_a_folder_or_a_file_for_each_student(find, top, as_zip):
    files = {
        **{"ann.lee.c": C, "ann.lee.pdf": "", "bo.C.TXT": C, "cy/hw_1_2_main.c": C},
        "di.zip": zipped({"hw\\in.ZIP": zipped({"main.c": C}), "._in.zip": "x"}),
        **{"ed/": "", "fay/.DS_Store": "", "gus.tar.gz": "", "hal/main.c": C},
        **{"hal/main.c~": C, "hal/.main.c": C, "hal/.git/x.c": C, "Thumbs.db": ""},
        **{"hal/build/CMakeFiles/CMakeCCompilerId.c": C, "__MACOSX/hal/._main.c": C},
    }
    assert rows(find({top + name: data for name, data in files.items()}, as_zip)) == [
        ("ann.lee", "", ["ann.lee.c"]),
        ("bo", "", ["bo.C.TXT"]),
        ("cy", "", ["hw_1_2_main.c"]),
        ("di", "", ["di.zip/hw/in.ZIP/main.c"]),
        *(("ed", "", []), ("fay", "", []), ("gus", "", [])),
        ("hal", "", ["main.c"]),
    ]


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (["ann/src/main.c", "ann/Makefile"], ["ann"]),
        (["ann/src/main.c"], ["ann"]),
        (["ann/main.c", "ann/grid.c", "ann/grid.h"], ["ann"]),
        (["README.txt", "handins/ann.c", "handins/bo.c"], ["ann", "bo"]),
        (["README.txt", "ann/main.c", "bo/main.c"], ["ann", "bo"]),
        (["ann/v1/m.c", "ann/v2/m.c", "bo/main.c"], ["ann", "bo"]),
        (["top/ann_1_2_main.c"], ["ann"]),
        (["lab_2024_1_ann.c", "lab_2024_1_bo.c"], ["lab_2024_1_ann", "lab_2024_1_bo"]),
        (["all/ann_1_3_m.c", "all/bo_2_4_m.c", "cy.c"], ["ann", "bo", "cy"]),
        (["ann_2024_1_hw.c", "bo_2024_1_hw.c"], ["ann", "bo"]),
        ([f"a/Ann_1_{FILE}/m.c", f"b/Bo_2_{FILE}/m.c", "cy.c"], ["Ann", "Bo", "cy"]),
    ],
)
def test_where_a_student_begins(find, files, students):
    assert [row[0] for row in rows(find(dict.fromkeys(files, C)))] == students


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {"main.c": C})


NOTES = {
    "nothing to judge in report.pdf": {"report.pdf": "%PDF"},
    "main.cpp is not C": {"main.cpp": C},
    "Main.java is not C": {"Main.java": C},
    "main.c is empty": {"main.c": " \n"},
    "hw.rar is not a zip, and was not opened": {"hw.rar": "Rar!"},
    "hw.zip is damaged, or is not a zip": {"hw.zip": nested(1)[:-5]},
    "hw.zip needs a password": {"hw.zip": encrypted(nested(1))},
    "a.zip is too deep: it lies within 3 other zips": {"hw.zip": nested(4)},
    "it holds over 20 sources": {f"{number}.c": C for number in range(21)},
    "it nests over 32 folders": {"a/" * 33 + "main.c": C},
}


@pytest.mark.parametrize("note", NOTES)
def test_a_note_says_why_there_is_nothing_to_judge(find, note):
    files = {f"ann/{name}": data for name, data in NOTES[note].items()}
    ann, bo = find(files | {"bo.zip": nested(3)})
    assert (ann.sources, ann.notes[-1][-len(note) :]) == ((), note)
    assert (len(bo.sources), bo.notes) == (1, ())


def test_all_of_a_students_zips_share_one_limit(find):
    large = zipped({"main.c": C, "data": bytes(33 * 2**20)})
    ann, bo = find({"ann/1.zip": large, "ann/2.zip": large, "bo.zip": large})
    assert (len(ann.sources), len(bo.sources)) == (0, 1)
    assert "over 64 MiB" in ann.notes[-1]


LABS = ["lab_3_20231001_ann.c", "lab_3_20231002_bo.c", "lab_3_20231003_cy.c"]


@pytest.mark.parametrize(
    ("files", "layout", "students"),
    [
        (LABS, Layout.FILES, 3),
        (LABS, Layout.CANVAS, 1),
        (["lab_3_7_ann.c", "lab_3_8_bo.c", "Lab_3_9_cy.c"], Layout.FILES, 3),
        (["mon/ann/main.c", "mon/bo/main.c", "tue/cy/main.c"], Layout.FOLDERS, 2),
        (["mon/ann.c", "mon/bo.c", "tue/cy.c"], Layout.FILES, 3),
        (["main.c", "grid.c", "grid.h"], Layout.FILES, 2),
    ],
)
def test_a_doubtful_layout_must_be_chosen(find, files, layout, students):
    with pytest.raises(JudgeError, match="--layout"):
        find(dict.fromkeys(files, C))
    assert len(find({}, layout=layout)) == students


def test_zipped_groups_are_no_students(find):
    groups = {day: zipped({f"{n}_{day}.c": C for n in "ab"}) for day in ("mon", "tue")}
    with pytest.raises(JudgeError, match="--layout"):
        find({f"{day}.zip": content for day, content in groups.items()})


def test_blackboard_counts_the_last_attempt(find):
    first, last = "_attempt_2026-03-01-10-11-12", "_attempt_2026-03-02-09-00-00"
    ends = [f"{first}.txt", f"{first}_old.c", f"{last}.txt", f"{last}_main.c"]
    files = [f"HW_1_ann_lee{end}" for end in ends] + [f"HW_1_bo_lee{first}_a_1_2_b.c"]
    assert rows(find(dict.fromkeys(files, C))) == [
        ("ann_lee", "ann_lee", ["main.c"]),
        ("bo_lee", "bo_lee", ["a_1_2_b.c"]),
    ]


@pytest.mark.parametrize(
    ("files", "ids"),
    [
        (["team_1_101_7001_main.c", "team_2_102_7002_main.c"], ["101", "102"]),
        (["ann_101_7001_20231234_hw.c", "bo_102_7002_20231299_hw.c"], ["101", "102"]),
        (
            ["ann_101_7001_m.c", "g_2024_102_7002_m.c", "h_103_7003_9_m.c"],
            ["101", "102", "103"],
        ),
    ],
)
def test_canvas_keeps_underscores_in_a_name(find, files, ids):
    assert [row[1] for row in rows(find(dict.fromkeys(files, C)))] == ids


def test_other_languages_count_where_the_problem_lists_them(find, tiny):
    tiny.configure('languages = ["c", "python"]')
    ann, bo = find({"ann.py.txt": "pass", "bo.cpp": C})
    assert ann.sources[0].path.name == "ann.py"
    assert "bo.cpp is not C or Python" in bo.notes


def test_links(find, tiny, tmp_path, export):
    write(tmp_path, {"far/ann/main.c": C, "far/src/main.c": C, "far/key": C})
    write(export, {"cy/main.c": C, "bo/": "", "di/": ""})
    links = {
        **{"ann": tmp_path / "far/ann", "bo/src": tmp_path / "far/src"},
        **{"cy/again": ".", "di/1.c": "../cy/main.c", "di/2": tmp_path / "far/ann"},
        **{"di/3.c": tiny.root / "solutions/sum/sum.c", "di/4.c": tmp_path / "far/key"},
        **{"di/5": "/", "ed": ".", "fay": "fay", "gus.c": "gone.c"},
    }
    for name, target in links.items():
        (export / name).symlink_to(target)
    os.mkfifo(export / "hal.c")
    handins = find({})
    assert [(row[0], row[2]) for row in rows(handins)] == [
        *(("ann", ["main.c"]), ("bo", ["src/main.c"]), ("cy", ["main.c"])),
        *((student, []) for student in ("di", "ed", "fay", "gus", "hal")),
    ]
    assert [len(handin.notes) for handin in handins] == [0, 0, 0, 6, 2, 2, 2, 2]


def test_an_export_without_students_is_refused(find):
    with pytest.raises(JudgeError, match="holds no hand-ins"):
        find({".DS_Store": ""})


@either_form
def test_no_student_is_lost_or_doubled(find, as_zip):
    chance = random.Random(1)
    forms = [f"{{}}_{{}}_{FILE}{end}" for end in ("/", "_/", "_")] + ["{}_{}_9_"]
    names = ["main.c", "a_1_2_b.c", "x.pdf", "x.c~", ".hidden", "x.zip", "é.c.txt"]
    files = {}
    for number in range(200):
        student = chance.choice(["Ann", "Zoë O'Neil", "李", "a.b", "=1+1", "x\ny"])
        prefix = chance.choice(forms).format(student, number)
        files |= {
            prefix + name: C for name in chance.sample(names, chance.randint(1, 3))
        }
    handins = find(files, as_zip)
    assert sorted(int(handin.label.id) for handin in handins) == list(range(200))
    assert len({handin.label.page for handin in handins}) == 200


def test_run_names_what_a_folder_leaves_out(export, monkeypatch):
    left = ["b/main.cpp", "c/main.c.txt", "d/hw.zip", "e/old.py"]
    kept = ["a/main.c", "a/Makefile", "a/main.c~", "e/main.c", ".DS_Store"]
    write(export, dict.fromkeys([*left, *kept, "f/report.pdf", "g/"], ""))
    (export / "h").symlink_to("a")
    monkeypatch.chdir(export)
    assert left_out_notice(["."]).split()[-7:] == [*left, "f", "g", "h"]
    assert left_out_notice(["."]).count("\n") == 7
    assert left_out_notice(["e/main.c"]) == ""
