"""Search for an input on which a file fails, and shrink it.

examples:
  judge stress ID mine.c --out failing.txt
  judge stress mine.cpp --brute slow.py --generator gen.py
"""

import os
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from contextlib import closing
from pathlib import Path

from ..authoring.add import add_case, full_name, require_free_name
from ..authoring.brute import BruteSearch
from ..authoring.stress import (
    SHRINK_SECONDS,
    SMALL_SIZES,
    Attempt,
    Search,
    sanitized_program,
)
from ..base.console import paint, progress_line
from ..base.errors import JudgeError, error_in
from ..base.files import write_whole
from ..base.outputs import require_safe_outputs
from ..base.text import escape, indent, plural
from ..base.verdict import Verdict
from ..checking.finding import Finding
from ..explain.diagnosis import diagnose
from ..explain.own_input import judge_input
from ..judging.oracle import Oracle
from ..judging.results import RunResult
from ..judging.run import Program, Trial
from ..judging.schedule import judge_all
from ..judging.submission import Submission, named_submission
from ..problem.keys import problem_from
from ..problem.model import Group, Problem
from ..problem.sources import user_solutions
from ..process.workspace import open_workspace
from ..report.causes import likely_causes
from ..report.failures import explain_result, explain_run
from ..report.repeat import as_operand, judge_command, operands, profile_words
from .common import (
    add_command,
    add_problem,
    add_profile,
    chosen_problem,
    chosen_profile,
    chosen_seed,
    positive_number,
)
from .keys import add_keys, given_keys, spelt_keys

_MOST_SHRINK_SECONDS = 60


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_problem(parser, optional=True)
    add("file", metavar="FILE", nargs="?", help="the file to try")
    add("--brute", metavar="SLOW", help="without ID: a program that gives the answers")
    add("--generator", metavar="GEN", help="without ID: it prints an input for a seed")
    add_command(parser)
    add_keys(parser)
    add_profile(parser)
    add("--seed", metavar="N", type=int, help="repeat an earlier search")
    add(
        "--seconds",
        metavar="S",
        type=positive_number,
        default=10,
        help="give up after this long (default: 10)",
    )
    add("--out", metavar="FILE", help="write the failing input here")
    add("--save", metavar="NAME", help="add the failing input as a case")
    add("--transcripts", action="store_true", help="compare a game's screens with ours")


def main(options: Namespace) -> int:
    if options.brute or options.generator:
        return _against_brute_force(options)
    if options.file is None or options.command or given_keys(options):
        raise JudgeError(
            "give a problem's ID and a FILE, or a FILE with --brute and --generator; "
            "only the second takes --command and the options for limits and comparing"
        )
    problem = chosen_problem(options)
    group = Group.SECRET if options.transcripts else problem.generated_group
    if options.save is not None and group is Group.INTERACTIVE:
        options.save = f"{group}/" + options.save.removeprefix(f"{group}/")
    _check_request(problem, group, options)
    seed = chosen_seed(options)
    profile = chosen_profile(options)
    submission = named_submission(problem, options.file, profile)
    with open_workspace() as workspace:
        build = submission.build(workspace)
        opening = RunResult(submission, build, ())
        if gates := tuple(case for case in submission.cases if case.setup.gate):
            (opening,) = judge_all([submission._replace(cases=gates)])
        if build.error or opening.failures:  # then every input would fail
            print(explain_run(opening), end="")
            return 1
        oracle = Oracle(workspace, problem, group)
        program = Program(build, profile, problem.limits)
        sanitized = sanitized_program(workspace, submission)
        search = Search(workspace, program, oracle, seed, sanitized)
        print(f"seed {seed}: trying inputs for up to {options.seconds:g} s", flush=True)
        failure, tried = _first_failure(search, options.seconds)
        if failure is None:
            return _try_stored_cases(submission, options, tried)
        patience = max(SHRINK_SECONDS, min(options.seconds / 2, _MOST_SHRINK_SECONDS))
        example, finding = search.minimise(failure, patience)
        trial = search.trial(example.data)
        _show(submission, trial, finding)
        print(f"  repeat: {_repeat_command(submission, options, seed)}")
        if problem.transcripts and not trial.setup.is_dialogue:
            print(_transcript_caveat(problem, options.file))
        _write_input(options, example.data)
        if options.save:
            label, setup = "the failing input", oracle.setup_of(example.data)
            add_case(problem, oracle, options.save, label, example.data, setup)
    return 1


def _against_brute_force(options: Namespace) -> int:
    files = [name for name in (options.id, options.file) if name is not None]
    if (
        not (options.brute and options.generator and (files or options.command))
        or files[1:]
    ):
        raise JudgeError("--brute and --generator go together, with one FILE and no ID")
    if options.save is not None or options.interactor:
        raise JudgeError("--save and --interactor do not go with --brute")
    keys = given_keys(options)
    problem, solution = (
        problem_from(keys),
        user_solutions(files, command=options.command)[0],
    )
    programs = [*files, *options.command, options.brute, options.generator]
    require_safe_outputs([options.out], [*programs, *problem.paths()])
    submission = Submission(problem, solution, (), chosen_profile(options))
    with open_workspace() as workspace:
        if (build := submission.build(workspace)).error:
            print(explain_run(RunResult(submission, build, ())), end="")
            return 1
        search = BruteSearch(workspace, submission, options.brute, options.generator)
        seed = 1 if options.seed is None else options.seed
        print(
            f"from seed {seed}: trying inputs for up to {options.seconds:g} s",
            flush=True,
        )
        program = Program(build, submission.profile, problem.limits)
        failure = search.smallest_failure(program, seed, options.seconds)
    if failure is None:
        print(f"no failure in {plural(search.tried, 'different input')}")
        return 0
    _show(submission, failure.trial, failure.finding)
    words = [
        *operands(solution),
        f"--brute={options.brute}",
        f"--generator={options.generator}",
    ]
    words += [
        "--seed",
        str(failure.seed),
        *profile_words(submission.profile),
        *spelt_keys(keys),
    ]
    print(f"  repeat: {judge_command('stress', problem, *words)}")
    _write_input(options, failure.trial.input)
    return 1


def _check_request(problem: Problem, group: Group, options: Namespace) -> None:
    if group is Group.SECRET and not (problem.folder / "generator.py").is_file():
        raise error_in(problem.folder / "generator.py", "is missing; stress needs it")
    if options.save is not None:
        require_free_name(problem, options.save)
    saved = problem.testdata / full_name(problem, options.save or "")
    new = [f"{saved}.{end}" for end in ("in", "ans", "toml") if options.save]
    if options.out and os.path.realpath(options.out) in map(os.path.realpath, new):
        raise JudgeError(f"{options.out}: --save would write there too; name another")
    require_safe_outputs([options.out], [options.file, *problem.paths()])


def _first_failure(search: Search, seconds: float) -> tuple[Attempt | None, str]:
    """Return the failure, or else what was tried in vain."""
    started = time.monotonic()
    sizes: Counter[str] = Counter()
    with progress_line("seconds") as progress, closing(search.attempts()) as attempts:
        for attempt in attempts:
            sizes["small" if attempt.example.size in SMALL_SIZES else "large"] += 1
            elapsed = time.monotonic() - started
            if attempt.finding.verdict is not Verdict.AC or elapsed >= seconds:
                break
            progress(int(elapsed), round(seconds))
    if attempt.finding.verdict is Verdict.AC:
        tried = f"{sizes['small']} small and {sizes['large']} large inputs"
        return None, f"{tried} ({sizes.total() / elapsed:.0f} a second)"
    size = plural(len(attempt.example.data), "byte")
    print(f"input {sizes.total()} fails ({size}); shrinking it", flush=True)
    return attempt, ""


def _try_stored_cases(submission: Submission, options: Namespace, tried: str) -> int:
    """Judge the stored cases, which were made to catch what chance seldom does."""
    cases = sorted(submission.cases, key=lambda case: os.path.getsize(case.input_path))
    with progress_line("cases") as progress:
        by_size = submission._replace(cases=tuple(cases))
        (run,) = judge_all([by_size], stop=True, progress=progress)
    if not run.failures:
        print(f"no failure in {tried}, or in {plural(len(cases), 'stored case')}")
        return 0
    print(f"it passes {tried}, but fails a stored case\n")
    print(explain_run(diagnose([run])[0]), end="")
    _write_input(options, run.shown_failure.case.read_input())
    return 1


def _write_input(options: Namespace, data: bytes) -> None:
    if options.out:
        write_whole(Path(options.out), data)
        print(f"wrote the input to {escape(options.out)}")


def _show(submission: Submission, trial: Trial, finding: Finding) -> None:
    run = judge_input(submission, "stress", trial)
    (result,) = run.cases
    where = f"an input of {plural(len(trial.input), 'byte')}"
    if result.passed:
        where += ", under the sanitizers" if finding.source_line else ", at times"
        result = result._replace(finding=finding, output=b"")
    name, verdict = escape(submission.solution.name), paint(result.finding.verdict)
    causes = likely_causes(run._replace(cases=(result,)))
    print(f"\n{name}: {verdict} on {where}")
    print(indent(explain_result(submission, result, trial, causes)))


def _transcript_caveat(problem: Problem, file: str) -> str:
    reference = escape(problem.reference_solution().name)
    command = judge_command("run", problem, as_operand(file))
    return (
        f"\nstress compares whole transcripts, which only a fork of {reference} can"
        f" match.\nTo judge a program of your own by the rules: {command}"
    )


def _repeat_command(submission: Submission, options: Namespace, seed: int) -> str:
    words = [as_operand(options.file), "--seed", str(seed)]
    if options.seconds > 10:
        words += ["--seconds", f"{options.seconds:g}"]
    words += profile_words(submission.profile) + ["--transcripts"] * options.transcripts
    return judge_command("stress", submission.problem, *words)
