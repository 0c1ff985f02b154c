"""Mark a class, from Moodle's, Canvas's or Blackboard's export, or from a folder.

Every student gets one row. Failing students do not change the exit status.

examples:
  judge mark ID handins.zip --csv marks.csv --feedback pages
  judge mark ID mon/ tue/ --gradebook downloaded.csv upload.csv
"""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from ..base.cache import cache_folder
from ..base.errors import JudgeError
from ..base.files import PACKAGE, scratch_folder, write_whole
from ..base.outputs import require_safe_outputs
from ..base.text import escape_lines
from ..judging.results import RunResult
from ..judging.submission import user_submission
from ..marking import feedback
from ..marking.copy_report import Copies
from ..marking.examiner import Examiner
from ..marking.gradebook import Gradebook
from ..marking.handins import Exports, find_handins
from ..marking.marks import Mark, Subtask, mark_of, subtasks_of, total_of
from ..marking.names import Layout
from ..marking.sources import HandIn, listing, real_path
from ..marking.summary import as_csv, summary
from ..problem.model import Problem, Solution
from ..process.sandbox import Sandbox, open_sandbox
from ..process.toolchain import PORTABLE_NOTICE, is_portable
from .common import (
    add_jobs,
    add_problem,
    add_profile,
    chosen_problem,
    chosen_profile,
    chosen_seed,
    positive_number,
)


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_problem(parser)
    add(
        "handins",
        metavar="HANDINS",
        nargs="+",
        help="a zip or a folder; one a lab group",
    )
    add(
        "--layout",
        choices=list(map(str, Layout)),
        help="whose files are whose (default: guess)",
    )
    add("--encoding", metavar="NAME", default="UTF-8", help="of the names in a zip")
    add_profile(parser)
    add_jobs(parser)
    add("--seed", metavar="N", type=int, help="repeat an earlier run's fresh cases")
    add("--csv", metavar="FILE", help="write one row a student, for a spreadsheet")
    add("--feedback", metavar="DIR", help="write one page a student, for upload")
    add("--copies", metavar="FILE", help="write likely copies side by side, as HTML")
    add("--gradebook", metavar=("IN", "OUT"), nargs=2, help="fill in the course's CSV")
    add("--column", metavar="NAME", help="the gradebook's column for the marks")
    add("--out-of", metavar="N", type=positive_number, help="its full mark")
    add(
        "--no-sandbox",
        action="store_true",
        help="do not hide the answers and the network",
    )


def main(options: Namespace) -> int:
    problem = chosen_problem(options)
    profile = chosen_profile(options)._replace(has_user_site=False)
    blank = user_submission(problem, Solution("", Path()), profile)
    subtasks = subtasks_of(problem, blank.cases)
    exports = _exports(options)
    outputs = _check_outputs(options, exports, problem)
    with scratch_folder() as scratch:
        handins, left_out = find_handins(exports, problem, scratch, outputs)
        gradebook = _check_against_class(options, handins)
        private = [
            *exports.paths,
            scratch,
            *outputs,
            *(p for h in handins for p in h.outside),
        ]
        sandbox = None if options.no_sandbox else _sandbox(problem, private)
        if is_portable():
            print(PORTABLE_NOTICE, file=sys.stderr)
        examiner = Examiner(blank, options.jobs, sandbox)
        examiner.require_sound_set()
        runs = examiner.runs_of(handins)
        every_run = [run for own in runs for run in own]
        fresh, remark = examiner.on_fresh_cases(
            every_run, chosen_seed(options), scratch
        )
        remarks = [
            f"left out, as nobody's: {listing(left_out, 9)}" * bool(left_out),
            remark,
        ]
        marks = [
            mark_of(*pair, subtasks, fresh) for pair in zip(handins, runs, strict=True)
        ]
        copies = Copies(handins, problem)
        marks = copies.noted(marks)
        full_points = total_of([subtask.points for subtask in subtasks])
        try:
            if options.csv is not None:
                write_whole(Path(options.csv), as_csv(marks))
            if gradebook:
                content, remark = gradebook.filled(marks, full_points)
                write_whole(Path(options.gradebook[1]), content)
                remarks.append(remark)
            if options.copies is not None:
                write_whole(Path(options.copies), copies.page())
            marks = examiner.diagnosed(marks)
            if options.feedback is not None:
                _write_pages(Path(options.feedback), marks, problem, subtasks, private)
        finally:  # a full disk must not cost the teacher the marks
            print(summary(marks, full_points, remarks))
    return _report_faults(handins, runs)


def _exports(options: Namespace) -> Exports:
    try:
        b"a".decode(options.encoding, "ignore")
    except LookupError:
        raise JudgeError(
            f"--encoding: there is no encoding {options.encoding}"
        ) from None
    layout = Layout(options.layout) if options.layout else None
    return Exports(list(map(Path, options.handins)), layout, options.encoding)


def _check_outputs(
    options: Namespace, exports: Exports, problem: Problem
) -> list[Path]:
    """Refuse now what would fail, or replace a hand-in. Return what is no hand-in."""
    downloaded, uploaded = options.gradebook or (None, None)
    if not downloaded and (options.column or options.out_of):
        raise JudgeError("--column and --out-of go with --gradebook")
    files = [
        name for name in (options.csv, options.copies, uploaded) if name is not None
    ]
    read = [*exports.paths, *problem.paths(), *filter(None, [downloaded])]
    require_safe_outputs(files, read)
    if options.feedback is not None:
        folder = Path(options.feedback)
        if real_path(folder) in map(real_path, exports.paths):
            raise JudgeError(f"{folder}: holds the hand-ins; name another")
        if folder.is_file():
            raise JudgeError(f"{folder}: is a file; name a folder")
        require_safe_outputs(
            [folder / "page.txt" if folder.is_dir() else folder, *files], read
        )
    return [
        Path(name)
        for name in (*files, options.feedback, downloaded)
        if name is not None
    ]


def _check_against_class(
    options: Namespace, handins: Sequence[HandIn]
) -> Gradebook | None:
    labels = [handin.label for handin in handins]
    if options.feedback is not None:
        folder = Path(options.feedback)
        feedback.require_own_folder(folder, {label.page for label in labels})
        if folder.is_dir():
            others = (options.csv, options.copies, *(options.gradebook or ())[1:])
            require_safe_outputs(
                [*{folder / label.page for label in labels}, *others], []
            )
    if not options.gradebook:
        return None
    return Gradebook(Path(options.gradebook[0]), labels, options.column, options.out_of)


def _report_faults(handins: Sequence[HandIn], runs: Sequence[list[RunResult]]) -> int:
    """Say what was not the students' fault, and return the exit status."""
    faults = [
        f"{handin.label.student}, {run.submission.solution.name}: {run.fault}"
        for handin, own in zip(handins, runs, strict=True)
        for run in own
        if run.fault
    ]
    for fault in faults:
        print(f"judge: {escape_lines(fault)}", file=sys.stderr)
    return 2 if faults else 0


def _sandbox(problem: Problem, private: Sequence[Path]) -> Sandbox:
    try:
        return open_sandbox(problem.root, private)
    except JudgeError as error:
        way_out = "--no-sandbox goes without it, and lets the hand-ins read the answers"
        raise JudgeError(f"{error}\n{way_out}") from None


def _write_pages(
    folder: Path,
    marks: Sequence[Mark],
    problem: Problem,
    subtasks: Sequence[Subtask],
    private: Sequence[Path],
) -> None:
    ours = [
        problem.root,
        PACKAGE,
        cache_folder(),
        Path(os.path.expanduser("~")),
    ]
    paths = feedback.path_pattern([*ours, *private])
    folder.mkdir(exist_ok=True)
    for mark in marks:
        page = feedback.page(mark, problem, subtasks, paths)
        write_whole(folder / mark.handin.label.page, page)
