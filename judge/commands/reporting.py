"""Judge files and report on them, as run and test both do."""

import contextlib
import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..base.console import progress_line
from ..base.errors import JudgeError
from ..base.files import write_whole
from ..base.outputs import require_safe_outputs
from ..base.text import escape, indent
from ..explain.diagnosis import diagnose, with_lucky_passes
from ..judging.programs import without_libraries
from ..judging.results import RunResult
from ..judging.schedule import judge_all
from ..judging.submission import Submission
from ..process.sandbox import Sandbox, open_sandbox
from ..process.toolchain import (
    PORTABLE_NOTICE,
    can_confine,
    is_portable,
    require_compiler,
)
from ..report.causes import likely_causes
from ..report.failures import explain_own_input, explain_run, explanation, headline
from ..report.repeat import Invocation
from ..report.scoreboard import scoreboard
from .common import chosen_profile

_MOST_FILES_EXPLAINED = 5  # a class gets just the table
_REPORTS = ("json", "junit", "csv")


def prepare(
    options: Namespace,
    root: Path,
    inputs: Iterable[str | Path],
    strangers: Sequence[str] = (),
) -> Sandbox | None:
    """Refuse now what would fail later. Return the sandbox, which hides `root`.

    `strangers` names what else would run that the user may not have read.
    """
    typed = "/dev/stdin" if options.input == "-" else options.input or os.devnull
    read = [*options.files, *options.command, typed, *inputs]
    if options.input is not None and options.case:
        raise JudgeError("--input goes without --case")
    require_safe_outputs(_report_paths(options).values(), read)
    if options.sandbox and options.no_sandbox:
        raise JudgeError("--sandbox and --no-sandbox do not go together; keep one")
    if not chosen_profile(options).compiler:
        require_compiler()
    if is_portable():
        print(PORTABLE_NOTICE, file=sys.stderr)
    folders = [] if options.sandbox else filter(os.path.isdir, options.files)
    unread = [*strangers, *(f"the programs in {folder}" for folder in folders)]
    if unread and not options.no_sandbox and not can_confine():
        raise JudgeError(
            f"this system cannot keep {unread[0]} from changing your files; "
            "if you trust the code, pass --no-sandbox"
        )
    if options.sandbox:
        return open_sandbox(root, [Path(name) for name in options.files])
    return None


def judge_and_report(
    submissions: Sequence[Submission],
    options: Namespace,
    sandbox: Sandbox | None,
    test_options: tuple[str, ...] = (),
) -> int:
    """Say the verdicts at once, and then explain them. Return the exit status."""
    with progress_line("cases", logged=False) as progress:
        runs = judge_all(submissions, options.jobs, options.stop, sandbox, progress)
    runs = without_libraries(runs)
    as_expected = all(run.as_expected for run in runs)
    # A lone failure's verdict is its report's first line. Else the table says them.
    table_last = len(runs) == 1 and not as_expected
    with contextlib.suppress(OSError):  # a closed pipe must not cost the reports
        print(headline(runs[0]) if table_last else scoreboard(runs), flush=True)
    explains = not options.files or len(runs) <= _MOST_FILES_EXPLAINED
    if explains or options.json:
        runs = diagnose(runs, options.jobs, sandbox)
    try:
        write_reports(runs, options)
    finally:  # a full disk must not cost the user the results
        invocation = Invocation(
            test_options + ("--no-sandbox",) * options.no_sandbox, options.sandbox
        )
        if table_last:
            print(f"{explanation(runs[0], invocation)}\n{scoreboard(runs)}")
        elif explains:
            for run in with_lucky_passes(runs, options.jobs, sandbox):
                print(_remarks(run, invocation), end="")
        elif not as_expected:
            print("To see why a file failed, judge it alone.")
    return 0 if as_expected else 1


def try_input(
    submissions: Sequence[Submission], options: Namespace, sandbox: Sandbox | None
) -> int:
    """Run the user's own input, and show all that is printed. Return the status."""
    from ..explain.own_input import judge_input, read_question  # most runs do without

    path = None if options.input == "-" else Path(options.input)
    name = options.input if path else "standard input"
    trial, answer, fault = read_question(submissions[0], path, name)
    runs = without_libraries(
        [judge_input(s, name, trial, sandbox) for s in submissions]
    )
    compared = trial.answer is not None
    print("\n\n".join(explain_own_input(r, answer, fault, compared) for r in runs))
    if fault:
        return 2
    write_reports(runs, options)
    return 0 if all(run.as_expected for run in runs) else 1


def _remarks(run: RunResult, invocation: Invocation) -> str:
    if not run.as_expected:
        return f"\n{explain_run(run, invocation)}"
    doubts = likely_causes(run)
    if lucky := run.diagnosis.sanitized:
        doubts += f"\nrepeat: {invocation.sanitize_command(run, lucky.case)}"
    name = escape(run.submission.solution.name)
    return f"\n{name}: passes here, but\n{indent(doubts)}\n" if doubts else ""


def _report_paths(options: Namespace) -> dict[str, Path]:
    names = {kind: getattr(options, kind) for kind in _REPORTS}
    return {kind: Path(name) for kind, name in names.items() if name is not None}


def write_reports(runs: Sequence[RunResult], options: Namespace) -> None:
    for kind, path in _report_paths(options).items():
        from ..report import files  # slow to import, and most runs do without

        formats = {"json": files.as_json, "junit": files.as_junit, "csv": files.as_csv}
        write_whole(path, formats[kind](runs))
