"""Tell from a file's name whose it is, and what its feedback must be called."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..base.litter import is_leftover
from ..problem.languages import language_of

# Moodle's default group has no id.
_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?", re.S
)
# A text or a link has no file id. With anonymous grading there is no name.
_CANVAS = re.compile(
    r"(?:(?:LATE_)?anon_(?P<code>[A-Za-z0-9]{5})"
    r"|(?P<name>.+?)_(?:LATE_)?(?P<id>\d+))"
    r"_(?:\d+_|(?=(?:text|link)\.html$))(?P<file>.+)",
    re.S,
)
_ENDING = re.compile(r"(\.tar)?\.[a-z0-9+]{1,4}$", re.I)
ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")
_OTHER_LANGUAGES = (".java", ".cs", ".go", ".js", ".kt", ".pas", ".rb", ".rs")


class Label(NamedTuple):
    """What the name of a file or folder at the top of an export says."""

    student: str
    id: str
    file: str  # the name that the student gave it; empty for the student's folder
    page: str  # the name under which the course takes feedback
    key: str  # the same for all that one student handed in
    course: str = ""  # the system that gave the name, if one did
    late: bool = False


def without_txt(name: str) -> str:
    """Drop the .txt that Notepad adds, as in main.c.txt."""
    return name[:-4] if name.lower().endswith(".txt") else name


def may_hold_work(name: str) -> bool:
    """Tell a source in any language, or an archive."""
    name = without_txt(name).lower()
    return bool(language_of(name)) or name.endswith(ARCHIVES + _OTHER_LANGUAGES)


def labels_in(paths: Iterable[Path]) -> list[tuple[Label, Path]]:
    """Label the entries of one folder, but for litter that is nobody's."""
    names = {  # a Mac keeps accents apart from their letters
        path: unicodedata.normalize("NFC", path.name)
        for path in sorted(paths)
        if not path.name.startswith("._")
    }
    canvas = {p: label for p, name in names.items() if (label := _canvas_label(name))}
    # Canvas gives no two files one id, so lab_3_1_ann.c and lab_3_1_bo.c are not its.
    if len(canvas) > 1 and len({label.page for label in canvas.values()}) == 1:
        canvas = {}
    labels = {
        path: _moodle_label(name) or canvas.get(path) or _plain_label(name, path)
        for path, name in names.items()
    }
    return [(label, path) for path, label in labels.items() if label]


def _moodle_label(name: str) -> Label | None:
    if not (match := _MOODLE.fullmatch(name)):
        return None
    student, number = match["name"], match["id"] or ""
    # Moodle splits at underscores, and skips what looks like a hidden file.
    owner = "_".join(filter(None, [student.replace("_", " ").lstrip(".~"), number]))
    page = f"{owner}_assignsubmission_file_feedback.txt"
    key = f"/{number or student}"
    return Label(student, number, match["file"] or "", page, key, "Moodle")


def _canvas_label(name: str) -> Label | None:
    if not (match := _CANVAS.fullmatch(name)):
        return None
    student, number = match["name"] or "anon", match["id"] or match["code"]
    # An upload must have the ids of the student and of one of the student's files.
    prefix = name[: match.start("file")]
    page, late = f"{prefix}feedback.txt", "LATE" in prefix.split("_")
    key = f"{student}/{number}"  # or ann_2024_1_hw.c and bo_2024_2_hw.c would be one
    return Label(student, number, match["file"], page, key, "Canvas", late)


def _plain_label(name: str, path: Path) -> Label | None:
    if is_leftover(name):
        return None
    if path.is_dir():
        return Label(name, "", "", f"{name}.txt", name)
    student = _ENDING.sub("", without_txt(name) if may_hold_work(name) else name)
    return Label(student, "", name, f"{student}.txt", student)
