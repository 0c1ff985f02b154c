"""Mark a class, from Moodle's or Canvas's export or from a folder.

Every student gets one row. Failing students do not change the exit status.

example:
  judge mark ID handins.zip --csv marks.csv --feedback pages
"""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from ..base.cache import cache_folder
from ..base.console import progress_line
from ..base.errors import JudgeError
from ..base.files import PACKAGE, scratch_folder, write_whole
from ..base.outputs import require_safe_outputs
from ..base.text import escape, escape_lines
from ..explain.diagnosis import diagnose
from ..judging.schedule import judge_all
from ..judging.submission import user_submission
from ..marking import feedback
from ..marking.handins import find_handins
from ..marking.marks import Mark, Subtask, mark_of, subtasks_of, total_of
from ..marking.summary import as_csv, summary
from ..problem.model import Problem, Solution
from ..process.sandbox import Sandbox, open_sandbox
from ..process.toolchain import PORTABLE_NOTICE, is_portable
from .common import add_jobs, add_problem, add_profile, chosen_problem, chosen_profile


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_problem(parser)
    add("handins", metavar="HANDINS", help="a zip or a folder")
    add_profile(parser)
    add_jobs(parser)
    add("--csv", metavar="FILE", help="write one row a student, for a spreadsheet")
    add("--feedback", metavar="DIR", help="write one page a student, for upload")
    add("--no-sandbox", action="store_true", help="run the hand-ins with your rights")


def main(options: Namespace) -> int:
    problem = chosen_problem(options)
    profile = chosen_profile(options)
    blank = user_submission(problem, Solution("", Path()), profile)
    subtasks = subtasks_of(problem, blank.cases)
    export = Path(options.handins)
    outputs = _check_outputs(options, export, problem)
    with scratch_folder() as scratch:
        handins = find_handins(export, problem, scratch, outputs)
        private = [export, scratch, *outputs, *(p for h in handins for p in h.outside)]
        sandbox = None if options.no_sandbox else _sandbox(problem, private)
        if is_portable():
            print(PORTABLE_NOTICE, file=sys.stderr)
        submissions = [blank._replace(solution=s) for h in handins for s in h.sources]
        with progress_line("cases") as progress:
            runs = judge_all(
                submissions,
                options.jobs,
                sandbox=sandbox,
                progress=progress,
                keep_going=True,
            )
        run_of = {run.submission.solution: run for run in runs}
        marks = [mark_of(h, [run_of[s] for s in h.sources], subtasks) for h in handins]
        try:
            if options.csv is not None:
                write_whole(Path(options.csv), as_csv(marks))
            marks = _diagnosed(marks, options.jobs, sandbox)
            if options.feedback is not None:
                _write_pages(Path(options.feedback), marks, problem, subtasks, private)
        finally:  # a full disk must not cost the teacher the marks
            print(summary(marks, total_of([subtask.points for subtask in subtasks])))
    faults = [(h, s) for h in handins for s in h.sources if run_of[s].fault]
    for handin, source in faults:
        whose = escape(f"{handin.label.student}, {source.name}")
        print(
            f"judge: {whose}: {escape_lines(str(run_of[source].fault))}",
            file=sys.stderr,
        )
    return 2 if faults else 0


def _check_outputs(options: Namespace, export: Path, problem: Problem) -> list[Path]:
    """Refuse now what would fail, or replace a hand-in, after the long run."""
    outputs = [
        Path(name) for name in (options.csv, options.feedback) if name is not None
    ]
    for path in outputs:
        if os.path.realpath(path) == os.path.realpath(export):
            raise JudgeError(f"{path}: holds the hand-ins; name another")
    require_safe_outputs([options.csv], [export, *problem.paths()])
    if options.feedback is not None:
        folder = Path(options.feedback)
        if folder.is_file():
            raise JudgeError(f"{folder}: is a file; name a folder")
        require_safe_outputs([folder / "page.txt" if folder.is_dir() else folder], [])
    return outputs


def _sandbox(problem: Problem, private: Sequence[Path]) -> Sandbox:
    try:
        return open_sandbox(problem.root, private)
    except JudgeError as error:
        way_out = "--no-sandbox goes without it, and runs the hand-ins with your rights"
        raise JudgeError(f"{error}\n{way_out}") from None


def _diagnosed(
    marks: list[Mark], jobs: int | None, sandbox: Sandbox | None
) -> list[Mark]:
    runs = iter(diagnose([mark.run for mark in marks if mark.run], jobs, sandbox))
    return [mark._replace(run=next(runs)) if mark.run else mark for mark in marks]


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
