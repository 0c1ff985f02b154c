"""Reports for other programs: JSON, JUnit XML and CSV."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from typing import Any
from xml.etree import ElementTree

from ..base.text import BOM, escape
from ..judging.results import CaseResult, RunResult

JSON_FORMAT = 1
CSV_COLUMNS = (
    *("problem", "solution", "verdict", "passed", "total"),
    *("cpu_ms", "memory_kib", "bytes", "first_failure"),
)


def as_json(runs: Sequence[RunResult]) -> bytes:
    # One run at a time, so that a whole class is never in memory twice.
    lines = ",\n".join(json.dumps(_run_object(run)) for run in runs)
    return f'{{"format": {JSON_FORMAT}, "runs": [\n{lines}\n]}}\n'.encode()


def _unicode(name: str) -> str:
    """Keep a name exact, but for bytes that are not UTF-8."""
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def _run_object(run: RunResult) -> dict[str, Any]:
    submission = run.submission
    return {
        "problem": _unicode(submission.problem.id),
        "solution": _unicode(submission.solution.name),
        "profile": submission.profile.name,
        "verdict": run.verdict,
        "expected": submission.solution.expect,
        "passed": run.passed,
        "total": run.total,
        "bytes": run.build.size,
        "message": run.build.error,
        "warnings": run.diagnosis.warnings,
        "resembles": [mistake.name for mistake in run.diagnosis.resembles],
        "cases": [_case_object(result) for result in run.cases],
    }


def _case_object(result: CaseResult) -> dict[str, Any]:
    return {
        "name": _unicode(result.case.name),
        "verdict": result.finding.verdict,
        "cpu_ms": result.cpu_ms,
        "wall_ms": result.wall_ms,
        "memory_kib": result.memory_kib,
        "message": result.finding.message,
    }


def as_junit(runs: Sequence[RunResult]) -> bytes:
    suites = b"\n".join(ElementTree.tostring(_suite(run)) for run in runs)
    head = b'<?xml version="1.0" encoding="UTF-8"?>\n'
    return head + b"<testsuites>\n" + suites + b"\n</testsuites>\n"


def _suite(run: RunResult) -> ElementTree.Element:
    """Return a file's suite, which fails just when its verdict is unexpected."""
    solution = run.submission.solution
    names = [escape(run.submission.problem.id), escape(solution.name)]
    suite = ElementTree.Element("testsuite", name="/".join(names))
    # Jenkins takes all before the last dot for a package.
    class_name = ".".join(name.replace(".", "_") for name in names)

    def add(test: str, milliseconds: int, verdict: str, message: str) -> None:
        time = f"{milliseconds / 1000:.3f}"
        case = ElementTree.SubElement(
            suite, "testcase", name=escape(test), classname=class_name, time=time
        )
        if not message:
            return
        summary = f"{verdict}: {message.splitlines()[0]}"
        if run.as_expected:
            ElementTree.SubElement(case, "system-out").text = f"expected {summary}"
        else:
            failure = ElementTree.SubElement(
                case, "failure", type=verdict, message=summary
            )
            failure.text = message

    if run.build.error:
        add("compile", 0, run.verdict, run.build.error)
    for result in run.cases:
        finding = result.finding
        message = "" if result.passed else finding.message or "failed"
        add(result.case.name, result.wall_ms, finding.verdict, message)
    if run.verdict == "AC" and not run.as_expected:
        add("verdict", 0, run.verdict, f"passes, but must get {solution.expect}")
    suite.set("tests", str(len(suite)))
    suite.set("failures", str(len(suite.findall("testcase/failure"))))
    suite.set("errors", "0")
    return suite


def as_csv(runs: Sequence[RunResult]) -> bytes:
    return spreadsheet(CSV_COLUMNS, map(_run_row, runs))


def _run_row(run: RunResult) -> tuple[str | float, ...]:
    failures = run.failures
    return (
        *(run.submission.problem.id, run.submission.solution.name),
        *(run.verdict, run.passed, run.total),
        *(run.cpu_ms, run.memory_kib, run.build.size),
        failures[0].case.name if failures else "",
    )


def spreadsheet(columns: Sequence[str], rows: Iterable[Sequence[str | float]]) -> bytes:
    """Write CSV in which every text stays one cell of plain text."""
    text = io.StringIO()
    # Quoted text stays one cell where a spreadsheet splits at semicolons too.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    text.write(",".join(columns) + "\r\n")
    for row in rows:
        writer.writerow(_cell(item) if isinstance(item, str) else item for item in row)
    # Excel reads accents rightly only after a byte-order mark.
    content = text.getvalue()
    return (b"" if content.isascii() else BOM) + content.encode()


def _cell(name: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would take for a formula."""
    parts = escape(name).split(";")
    starts = tuple("=+-@")
    return ";".join(f"'{p}" if p.lstrip().startswith(starts) else p for p in parts)
