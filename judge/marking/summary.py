"""What the teacher gets: a row for each student, and what the class got wrong."""

import textwrap
from collections import Counter
from collections.abc import Sequence

from ..base.console import table
from ..base.text import escape, escape_lines, indent, plural
from ..judging.results import RunResult
from ..report.files import spreadsheet
from .marks import Mark, in_points

COLUMNS = ("student", "id", "file", "verdict", "passed", "total", "points", "note")


def _row(mark: Mark) -> tuple[str | float, ...]:
    label, run = mark.handin.label, mark.run
    result: tuple[str | float, ...] = ("",) * 5
    if run:
        file = run.submission.solution.name
        result = (file, run.verdict, run.passed, run.total, mark.points)
    return (label.student, label.id, *result, _notes(mark))


def _notes(mark: Mark) -> str:
    return "; ".join([*mark.notes, *mark.private_notes])


def as_csv(marks: Sequence[Mark]) -> bytes:
    return spreadsheet(COLUMNS, map(_row, marks))


def summary(marks: Sequence[Mark], full_points: float, remarks: Sequence[str]) -> str:
    rows = [[escape(str(cell)) for cell in _row(mark)] for mark in marks]
    runs = [mark.run for mark in marks if mark.run]
    counts = (
        f"{plural(len(marks), 'student')}: {len(runs)} marked out of "
        f"{in_points(full_points)}, {len(marks) - len(runs)} without a mark"
    )
    layouts = " and ".join(sorted({mark.handin.label.layout for mark in marks}))
    lines = [
        table([COLUMNS, *rows], right_aligned=(4, 5, 6)),
        counts,
        f"layout: {layouts}",
    ]
    top = "\n".join([*lines, *map(escape_lines, filter(None, remarks))])
    return "\n\n".join(
        filter(None, [top, _hard_cases(runs), _mistakes(runs), _to_look_at(marks)])
    )


def _to_look_at(marks: Sequence[Mark]) -> str:
    lines = [
        escape(
            " ".join(dict.fromkeys(filter(None, mark.handin.label.key)))
            + f": {_notes(mark)}"
        )
        for mark in marks
        if mark.needs_a_look
    ]
    return "Students who need a look:\n" + indent("\n".join(lines)) if lines else ""


def _hard_cases(runs: Sequence[RunResult]) -> str:
    programs = sum(not run.build.error for run in runs)
    failures = Counter(result.case.name for run in runs for result in run.failures)
    lines = []
    for count in sorted(
        {n for n in failures.values() if n > programs / 2}, reverse=True
    ):
        names = ", ".join(escape(c) for c in sorted(failures) if failures[c] == count)
        lines += textwrap.wrap(
            f"{count} of {programs}: {names}",
            width=78,
            subsequent_indent="  ",
            break_long_words=False,
            break_on_hyphens=False,
        )
    if not lines:
        return "No case failed for most of the class." if programs else ""
    return "Cases that failed for most of the class:\n" + indent("\n".join(lines))


def _mistakes(runs: Sequence[RunResult]) -> str:
    counts = Counter((m.name, m.why) for r in runs for m in r.diagnosis.resembles)
    lines = [
        escape(f"{plural(count, 'student')}: {name}. {why}")
        for (name, why), count in counts.most_common()
    ]
    return "Known mistakes:\n" + indent("\n".join(lines)) if lines else ""
