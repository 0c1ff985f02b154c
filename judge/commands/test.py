"""Judge your files on a download, with no problem set.

That is an ICPC or Polygon package, or any folder of inputs and answers.
With no FILE, a package's own submissions are checked against their labels.

examples:
  judge test a.c
  judge test a.cpp --tests samples.zip --tolerance 1e-6
  judge test a.py --input my-input.txt
  judge test --command "java Main.java" --tests package.zip
"""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from ..base.console import progress_line
from ..base.errors import JudgeError
from ..base.files import scratch_folder
from ..base.text import escape
from ..download.opening import open_beside, open_download, problem_of, summary, unpacked
from ..download.package import Package
from ..download.submissions import Judge, derived_time_limit, judge_labelled
from ..judging.programs import without_modules
from ..judging.results import RunResult
from ..judging.schedule import judge_all
from ..judging.submission import Submission, with_matching_cases
from ..problem.keys import problem_from
from ..problem.languages import language_of
from ..problem.model import Checker, Problem, Solution
from ..problem.schema import Table
from ..problem.sources import user_solutions
from ..process.sandbox import Sandbox
from .common import add_judging, chosen_profile
from .keys import add_keys, given_keys, spelt_keys
from .reporting import judge_and_report, prepare, try_input, write_reports

_DEFAULT_FOLDERS = ("test", "tests")


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", metavar="FILE", nargs="*", help="C, C++ or Python")
    add(
        "--tests",
        metavar="DIR",
        help="a folder or a zip (default: test, tests, or beside FILE)",
    )
    add_keys(parser)
    add("--debug", action="store_true", help="debug the first failing case")
    add("--print", action="store_true", help="with --debug: only print the command")
    add_judging(parser)


def main(options: Namespace) -> int:
    solutions = user_solutions(
        options.files, lambda n: bool(language_of(n)), options.command
    )
    _check_request(options, solutions)
    keys = given_keys(options)
    with scratch_folder() as scratch:
        if options.input is not None and options.tests is None:
            problem, sandbox = problem_from(keys), prepare(options, scratch, [])
            return try_input(
                _submissions(problem, solutions, options), options, sandbox
            )
        package, problem, sandbox = _open(options, keys, scratch)
        if not solutions:
            return _check_labels(package, problem, options, sandbox)
        chosen = _submissions(problem, solutions, options)
        if options.input is not None:
            return try_input(chosen, options, sandbox)
        if options.debug:
            from .debugging import debug  # slow to import, and most runs do without

            return debug(chosen[0], options.print)
        words = [f"--tests={options.tests}"] if options.tests else []
        return judge_and_report(chosen, options, sandbox, (*words, *spelt_keys(keys)))


def _check_request(options: Namespace, solutions: list[Solution]) -> None:
    if not solutions and (options.tests is None or options.input is not None):
        raise JudgeError("name a FILE to judge, or only a package with --tests")
    if options.debug and (len(solutions) != 1 or options.command or options.input):
        raise JudgeError(
            "--debug takes one file, and goes without --command and --input"
        )
    if options.debug and options.sandbox:
        raise JudgeError("a debugger cannot run in the sandbox; leave out --sandbox")


def _submissions(
    problem: Problem, solutions: list[Solution], options: Namespace
) -> list[Submission]:
    profile = chosen_profile(options)
    programs = without_modules(problem, solutions)
    chosen = [Submission(problem, s, problem.cases, profile) for s in programs]
    return with_matching_cases(chosen, options.case)


def _open(
    options: Namespace, keys: Table, scratch: Path
) -> tuple[Package, Problem, Sandbox | None]:
    given = options.tests or next(filter(os.path.isdir, _DEFAULT_FOLDERS), None)
    if given is None:
        source = Path(options.files[0] if options.files else "the command")
        given, top, package = (
            str(source.parent),
            source.parent.resolve(),
            open_beside(source, keys),
        )
    else:
        top = unpacked(given, scratch)
        package = open_download(top, given, keys, scratch)
    problem = problem_of(package, given, keys)
    is_timed = "time_limit" in package.limits | keys
    strangers = []
    if isinstance(way := problem.comparison, Checker) and way.is_foreign:
        strangers.append(f"the package's {way.role}")
    runs_its_own = not (is_timed and (options.files or options.command))
    if package.submissions and runs_its_own and not options.sandbox:
        strangers.append("the package's submissions")
    read = [given] if package.format or os.path.isfile(given) else []
    sandbox = prepare(options, top, [*read, *problem.paths()], strangers)
    if package.format:
        seconds = (
            0
            if is_timed
            else derived_time_limit(package, problem, _judge(options, sandbox))
        )
        if seconds:
            problem = problem._replace(
                limits=problem.limits._replace(cpu_seconds=seconds)
            )
        origin = " (from its accepted submissions)" if seconds else " (our default)"
        print(escape(summary(package, problem, "" if is_timed else origin)), flush=True)
    return package, problem, sandbox


def _judge(options: Namespace, sandbox: Sandbox | None) -> Judge:
    def judge(submissions: Sequence[Submission], stop: bool) -> list[RunResult]:
        with progress_line("the package's submissions", logged=False) as progress:
            return judge_all(submissions, options.jobs, stop, sandbox, progress, True)

    return judge


def _check_labels(
    package: Package, problem: Problem, options: Namespace, sandbox: Sandbox | None
) -> int:
    if not package.submissions:
        raise JudgeError(f"{options.tests}: has no labelled submissions; name a FILE")
    (narrowed,) = _submissions(problem, [Solution("", Path())], options)
    problem = problem._replace(cases=narrowed.cases)
    runs, report = judge_labelled(
        package, problem, narrowed.profile, _judge(options, sandbox)
    )
    print(report, flush=True)
    write_reports(runs, options)
    if not all(run.as_expected for run in runs):
        return 1
    if not runs:
        print("judge: no submission could be judged", file=sys.stderr)
    return 0 if runs else 2
