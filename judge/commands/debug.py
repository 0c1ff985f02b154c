"""Start a debugger on the first case that a file fails.

examples:
  judge debug ID mine.c
  judge debug ID mine.c --case sample/1 --profile sanitize
"""

from argparse import ArgumentParser, Namespace

from ..judging.submission import named_submission, with_matching_cases
from .common import add_cases, add_problem, add_profile, chosen_problem, chosen_profile
from .debugging import debug


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_problem(parser)
    add("file", metavar="FILE", help="C, C++ or Python")
    add_cases(parser)
    add_profile(parser)
    add("--print", action="store_true", help="only print the debugger's command")


def main(options: Namespace) -> int:
    problem = chosen_problem(options)
    profile = chosen_profile(options)
    submission = named_submission(problem, options.file, profile, options.case)
    return debug(with_matching_cases([submission], options.case)[0], options.print)
