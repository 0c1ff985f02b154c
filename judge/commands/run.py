"""Judge your own files, or else the set's solutions.

examples:
  judge run                      every solution of every problem
  judge run ID mine.c            your file, on sample and secret
  judge run ID mine.c --input my-input.txt
  judge run ID folder/ --sandbox --csv results.csv
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from ..base.errors import JudgeError
from ..judging.programs import without_modules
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
from .common import add_judging, add_problem, chosen_profile
from .reporting import judge_and_report, prepare, try_input


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_problem(parser, optional=True)
    add("files", metavar="FILE", nargs="*", help="C, C++ or Python; or a folder of C")
    add_judging(parser)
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
    read = (path for problem in problems for path in problem.paths())
    sandbox = prepare(options, root, read)
    if options.input is not None:
        if options.id is None:
            raise JudgeError("--input needs a problem's ID")
        return try_input(submissions, options, sandbox)
    status = judge_and_report(submissions, options, sandbox)
    if any(Path(name).is_dir() for name in options.files):
        from ..marking.left_out import left_out_notice  # most runs name no folder

        if notice := left_out_notice(options.files):
            print(notice)
    return status


def _choose(problems: Sequence[Problem], options: Namespace) -> list[Submission]:
    profile = chosen_profile(options)
    if options.solution and (options.files or options.id is None):
        raise JudgeError("--solution needs a problem's ID, and goes without files")
    if options.command and options.id is None:
        raise JudgeError("--command needs a problem's ID")
    if options.files or options.command:
        named = user_solutions(options.files, command=options.command)
        chosen = [
            user_submission(
                problems[0],
                solution,
                profile,
                robustness=options.robustness,
                transcripts=options.transcripts,
                globs=options.case,
            )
            for solution in without_modules(problems[0], named)
        ]
    elif options.solution:
        chosen = [submit(problems[0], problems[0].solution(options.solution), profile)]
    else:
        chosen = [s for problem in problems for s in own_submissions(problem, profile)]
    if not chosen:
        raise JudgeError(f"no solution lists the profile {profile.name}")
    return with_matching_cases(chosen, options.case)
