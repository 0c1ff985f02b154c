"""Judge your own files, or else the set's solutions.

examples:
  judge run                      every solution of every problem
  judge run ID mine.c            your file, on sample and secret
  judge run ID mine.c --input my-input.txt
  judge run ID folder/ --sandbox --csv results.csv
"""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from ..base.errors import JudgeError
from ..judging.submission import (
    Submission,
    own_submissions,
    submit,
    user_submission,
    with_matching_cases,
)
from ..problem.load import find_root, load_problems
from ..problem.model import Problem
from ..problem.sources import user_solutions
from ..process.sandbox import Sandbox
from ..process.workspace import open_workspace
from ..report.failures import explain_own_input
from .common import add_judging, add_problem, chosen_profile
from .reporting import judge_and_report, prepare, write_reports


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_problem(parser, optional=True)
    add("files", metavar="FILE", nargs="*", help="C, C++ or Python; or a folder of C")
    add_judging(parser)
    add("--input", metavar="IN", help="run only this input; - is standard input")
    add("--solution", metavar="NAME.c", help="only this one of the set's solutions")
    add("--robustness", action="store_true", help="also try untidy and bad input")
    add(
        "--transcripts",
        action="store_true",
        help="also compare a game's screens with ours",
    )


def main(options: Namespace) -> int:
    root = find_root(options.root)
    problems = load_problems(root, options.id)
    submissions = _choose(problems, options)
    typed = "/dev/stdin" if options.input == "-" else options.input or os.devnull
    read = (path for problem in problems for path in problem.paths())
    sandbox = prepare(options, root, [typed, *read])
    if options.input is not None:
        return _try_input(submissions, options, sandbox)
    status = judge_and_report(submissions, options, sandbox)
    if any(Path(name).is_dir() for name in options.files):
        from ..marking.left_out import left_out_notice  # most runs name no folder

        if notice := left_out_notice(options.files):
            print(notice)
    return status


def _try_input(
    submissions: Sequence[Submission], options: Namespace, sandbox: Sandbox | None
) -> int:
    # These are slow to import, and most runs do without.
    from ..explain.own_input import judge_input, question_for
    from ..judging.oracle import Oracle
    from ..problem.typed_input import read_input

    if options.id is None or options.case:
        raise JudgeError("--input needs a problem's ID, and goes without --case")
    path = None if options.input == "-" else Path(options.input)
    name = options.input if path else "standard input"
    with open_workspace() as workspace:
        oracle = Oracle(workspace, submissions[0].problem)
        data, changes = read_input(path, name, oracle.hooks)
        trial, answer, fault = question_for(submissions[0], oracle, data)
    if changes:
        print(f"note: the input is run clean: {', '.join(changes)}", file=sys.stderr)
    runs = [judge_input(s, name, trial, sandbox) for s in submissions]
    compared = trial.answer is not None
    print("\n\n".join(explain_own_input(r, answer, fault, compared) for r in runs))
    if fault:
        return 2
    write_reports(runs, options)
    return 0 if all(run.as_expected for run in runs) else 1


def _choose(problems: Sequence[Problem], options: Namespace) -> list[Submission]:
    profile = chosen_profile(options)
    if options.solution and (options.files or options.id is None):
        raise JudgeError("--solution needs a problem's ID, and goes without files")
    if options.files:
        chosen = [
            user_submission(
                problems[0],
                solution,
                profile,
                robustness=options.robustness,
                transcripts=options.transcripts,
                globs=options.case,
            )
            for solution in user_solutions(options.files)
        ]
    elif options.solution:
        chosen = [submit(problems[0], problems[0].solution(options.solution), profile)]
    else:
        chosen = [s for problem in problems for s in own_submissions(problem, profile)]
    if not chosen:
        raise JudgeError(f"no solution lists the profile {profile.name}")
    return with_matching_cases(chosen, options.case)
