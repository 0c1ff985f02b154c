"""Fill the marks into Moodle's grading worksheet or Canvas's gradebook."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from ..base.errors import JudgeError, error_in
from ..base.files import read_text
from ..base.text import BOM, plural
from .marks import Mark
from .names import Label, Layout
from .sources import listing

Row = list[str]
_CANVAS_COLUMN = re.compile(r"(.*) \(\d+\)")
_NUMBER = re.compile(r"\d+([.,]\d+)?")


class Gradebook:
    """A downloaded file. All that can be wrong with it is found before any judging."""

    def __init__(
        self,
        path: Path,
        labels: Sequence[Label],
        column: str | None,
        out_of: float | None,
    ) -> None:
        self._path = path
        self._read()
        header = self._header
        self._is_canvas = "Section" in header and "ID" in header[1:3]
        self._course = Layout.CANVAS if self._is_canvas else Layout.MOODLE
        self._students = self._rows_by_id()
        self._column = self._find_column(column)
        stated = self._stated_maximum()
        self._point = "," if "," in stated else "."
        self._maximum = self._checked_maximum(stated, out_of)
        self._rows_of = self._match(labels)

    def filled(self, marks: Sequence[Mark], full_points: float) -> tuple[bytes, str]:
        """Return the file with the marks in it, and what the teacher should know."""
        grades = []
        for mark in (mark for mark in marks if mark.run):
            grade = f"{mark.points / (full_points or 1) * self._maximum:.2f}"
            for row in self._rows_of[mark.handin.label]:
                grades.append(grade.rstrip("0").rstrip("."))
                row[self._column] = grades[-1].replace(".", self._point)
        text = io.StringIO()
        writer = csv.writer(
            text, delimiter=self._delimiter, lineterminator=self._line_end
        )
        writer.writerows(self._rows)
        return self._start + text.getvalue().encode(), self._summary(grades)

    def _error(self, cause: str) -> JudgeError:
        return error_in(self._path, cause)

    def _read(self) -> None:
        data, text = self._path.read_bytes(), read_text(self._path)
        self._start = BOM if data.startswith(BOM) else b""
        self._line_end = "\r\n" if b"\r\n" in data else "\n"
        self._delimiter = max(",;\t", key=text.partition("\n")[0].count)
        reader = csv.reader(io.StringIO(text), delimiter=self._delimiter, strict=True)
        csv.field_size_limit(len(text) + 1)  # a worksheet holds whole online texts
        try:
            self._rows = list(reader)
        except csv.Error as error:
            raise self._error(f"line {reader.line_num}: {error}") from None
        self._header = [cell.strip() for cell in self._rows[0]] if self._rows else []
        for row in filter(None, self._rows):
            row += [""] * (len(self._header) - len(row))

    def _rows_by_id(self) -> dict[str, Row]:
        name = "ID" if self._is_canvas else "Identifier"
        at = self._header.index(name) if name in self._header else 0
        pattern = r"(\d+)" if self._is_canvas else r"\D+(\d+)"
        students: dict[str, Row] = {}
        for row in filter(None, self._rows[1:]):
            number = re.fullmatch(pattern, row[at].strip())
            if number and students.setdefault(number[1], row) is not row:
                raise self._error(f"two rows have the id {number[1]}")
        if not students:
            raise self._error(
                "is neither Moodle's grading worksheet nor Canvas's gradebook"
            )
        return students

    def _find_column(self, wanted: str | None) -> int:
        titles = {
            n: m[1]
            for n, cell in enumerate(self._header)
            if (m := _CANVAS_COLUMN.fullmatch(cell))
        }
        if wanted is None and self._is_canvas:
            found = list(titles)
        else:
            name = (wanted or "Grade").strip()
            found = [
                n
                for n, cell in enumerate(self._header)
                if name in (cell, titles.get(n))
            ]
        if len(found) != 1 or found[0] == 0:
            choices = (
                [self._header[n] for n in titles]
                if self._is_canvas
                else self._header[1:]
            )
            raise self._error(
                f"say which column takes the marks with "
                f"--column: {listing(choices, 12)}"
            )
        return found[0]

    def _stated_maximum(self) -> str:
        """Canvas has a row for it. Moodle has the column after the grade."""
        if self._is_canvas:
            cells = {
                row[self._column]
                for row in self._rows
                if row and "Points Possible" in row[0]
            }
        elif "Scale" in self._header:
            raise self._error("is graded on a scale of words, which points cannot fill")
        else:
            cells = {
                "".join(row[self._column + 1 :][:1]) for row in self._students.values()
            }
        stated = cells.pop().strip() if len(cells) == 1 else ""
        return stated if _NUMBER.fullmatch(stated) else ""

    def _checked_maximum(self, stated: str, out_of: float | None) -> float:
        maximum = float(stated.replace(",", ".") or 0)
        if not (maximum or out_of):
            raise self._error("states no maximum; give one, as in --out-of 10")
        if out_of and 0 < maximum < out_of and not self._is_canvas:
            raise self._error(f"Moodle drops a grade above {maximum:g}; lower --out-of")
        return out_of or maximum

    # ---- Who is who ----

    def _match(self, labels: Sequence[Label]) -> dict[Label, list[Row]]:
        for label in labels:
            if label.layout.is_course and label.layout is not self._course:
                raise self._error(
                    f"is from {self._course.title()}, but the hand-ins "
                    f"are from {label.layout.title()}"
                )
        group = None if self._is_canvas else self._group_column(labels)
        matched = {
            label: self._by_id(label) if group is None else self._members(label, group)
            for label in labels
        }
        owners: dict[int, Label] = {}
        for label, rows in matched.items():
            for row in rows:
                if (other := owners.setdefault(id(row), label)) != label:
                    raise self._error(
                        f"both {_name(other)} and {_name(label)} fit "
                        f"the row of {self._name(row)}"
                    )
        if not owners:
            raise self._error("has none of the hand-ins' ids; is it of another course?")
        return matched

    def _group_column(self, labels: Sequence[Label]) -> int | None:
        """Find the column that holds the export's names, if those are of groups."""
        names = {_words(label.student) for label in labels}

        def hits(column: int) -> int:
            return len(names & {_words(row[column]) for row in self._students.values()})

        best = max(range(len(self._header)), key=hits)
        is_of_names = best == self._name_column and self._header[best] != "Group"
        return best if hits(best) and best and not is_of_names else None

    def _members(self, label: Label, column: int) -> list[Row]:
        rows = self._students.values()
        return [row for row in rows if _words(row[column]) == _words(label.student)]

    @property
    def _name_column(self) -> int | None:
        if self._is_canvas or "Full name" in self._header:
            return 0 if self._is_canvas else self._header.index("Full name")
        return None if "Identifier" in self._header or self._column == 1 else 1

    def _by_id(self, label: Label) -> list[Row]:
        if not (row := self._students.get(label.id or label.student)):
            return []
        if label.layout is Layout.MOODLE and self._name_column:
            ours, theirs = set(_words(label.student)), set(_words(self._name(row)))
            is_blind = ours <= set(_words(re.sub(r"\d", "", row[0])))
            if not (ours <= theirs or theirs <= ours or is_blind):
                raise self._error(
                    f"the id {label.id} is {self._name(row)} "
                    f"here, but {label.student} in the "
                    "hand-ins; download the worksheet of the same assignment"
                )
        return [row]

    def _name(self, row: Row) -> str:
        return row[self._name_column or 0]

    def _summary(self, grades: list[str]) -> str:
        used = {id(row) for rows in self._rows_of.values() for row in rows}
        absent = {
            "no hand-in": [
                self._name(r) for r in self._students.values() if id(r) not in used
            ],
            "not in the gradebook": [
                _name(k) for k, rows in self._rows_of.items() if not rows
            ],
        }
        where = f"'{self._header[self._column]}', out of {self._maximum:g}"
        lines = [f"gradebook: {plural(len(grades), 'mark')} in {where}"]
        lines += (
            f"  {what}: {'; '.join(names)}" for what, names in absent.items() if names
        )
        if "0" in grades and not self._is_canvas:
            lines.append(
                "  Some versions of Moodle skip a grade of 0, so look at those."
            )
        return "\n".join(lines)


def _name(label: Label) -> str:
    return f"{label.student} ({label.id})" if label.id else label.student


def _words(name: str) -> tuple[str, ...]:
    """Return what is left of a name in a file's name, which loses some signs."""
    plain = unicodedata.normalize("NFKD", name.replace("_", " ")).casefold()
    return tuple(re.sub(r"[^\w\s]", "", plain).split())
