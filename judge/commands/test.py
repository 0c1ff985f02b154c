"""Judge your files on a folder of cases, with no problem set.

A case is NAME.in beside NAME.ans or NAME.out, at any depth.

examples:
  judge test a.c
  judge test a.cpp --tests samples.zip --tolerance 1e-6
  judge test a.py --tests data --checker output_validator
"""

import contextlib
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from ..base.errors import JudgeError
from ..base.files import scratch_folder
from ..judging.submission import Submission, with_matching_cases
from ..problem.folder import folder_problem
from ..problem.languages import language_of
from ..problem.sources import user_solutions
from .common import add_judging, chosen_profile
from .keys import add_keys, given_keys, spelt_keys
from .reporting import judge_and_report, prepare

_DEFAULT_FOLDERS = ("test", "tests")


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", metavar="FILE", nargs="+", help="C, C++ or Python")
    add("--tests", metavar="DIR", help="a folder or a zip (default: test or tests)")
    add_keys(parser)
    add("--debug", action="store_true", help="debug the first failing case")
    add("--print", action="store_true", help="with --debug: only print the command")
    add_judging(parser)


def main(options: Namespace) -> int:
    solutions = user_solutions(options.files, lambda name: bool(language_of(name)))
    if options.debug and len(solutions) > 1:
        raise JudgeError("--debug takes one file")
    if options.debug and options.sandbox:
        raise JudgeError("a debugger cannot run in the sandbox; leave out --sandbox")
    given = options.tests or next(filter(os.path.isdir, _DEFAULT_FOLDERS), None)
    if given is None:
        raise JudgeError(
            "there is no test/ or tests/ here; name the cases with --tests"
        )
    keys = given_keys(options)
    with _unpacked(Path(given)) as folder:
        problem = folder_problem(folder, given, keys)
        profile = chosen_profile(options)
        chosen = [Submission(problem, s, problem.cases, profile) for s in solutions]
        chosen = with_matching_cases(chosen, options.case)
        sandbox = prepare(
            options, folder, [*filter(os.path.isfile, [given]), *problem.paths()]
        )
        if options.debug:
            from .debugging import debug  # slow to import, and most runs do without

            return debug(chosen[0], options.print)
        words = [f"--tests={given}"] if options.tests else []
        words += spelt_keys(keys)
        return judge_and_report(chosen, options, sandbox, tuple(words))


@contextlib.contextmanager
def _unpacked(path: Path) -> Iterator[Path]:
    if path.is_dir():
        yield path.resolve()
    elif path.is_file():
        from ..base.archive import unpack  # zipfile is slow to import

        with scratch_folder() as folder:
            unpack(path, folder)
            yield folder
    else:
        raise JudgeError(f"{path}: no such folder or zip")
