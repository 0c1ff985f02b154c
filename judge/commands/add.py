"""Add a case, with the reference solution's output as its answer.

The input must pass the validator, and the answer the model. Words after
-- become the case's arguments.

examples:
  judge add ID spiral spiral.txt
  judge add ID large/random --generate 10 --size 100
  judge add ID quick_win script.txt -- --level easy
  judge add ID interactive/quick_win game.txt
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..authoring.add import (
    add_case,
    case_files,
    full_name,
    group_of,
    require_free_name,
    say_who_is_tested,
    setup_for,
    store_cases,
)
from ..base.console import progress_line
from ..base.errors import JudgeError
from ..base.text import plural
from ..judging.oracle import Oracle
from ..problem.examples import LARGEST_SIZE, new_inputs
from ..problem.model import Problem
from ..problem.typed_input import read_input
from ..process.workspace import open_workspace
from .common import add_problem, chosen_problem, chosen_seed, positive_count

MAX_GENERATED = 1000


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_problem(parser)
    add(
        "name",
        metavar="NAME",
        help="secret/NAME, unless it begins with sample/ or interactive/",
    )
    add("input", metavar="INPUT", nargs="?", help="a file (default: standard input)")
    add(
        "--generate",
        metavar="N",
        type=positive_count,
        help="add N generated cases, NAME_1 and so on",
    )
    add(
        "--size",
        metavar="S",
        type=positive_count,
        help="their size, 1 to 100 (default: rising to 100)",
    )
    add("--seed", metavar="N", type=int, help="repeat an earlier --generate")
    parser.set_defaults(args=[])  # the words after --


def main(options: Namespace) -> int:
    problem = chosen_problem(options)
    if options.generate:
        return _add_generated(problem, options)
    if options.size is not None or options.seed is not None:
        raise JudgeError(
            "--size and --seed go with --generate; a case's own arguments follow --"
        )
    require_free_name(problem, options.name)
    setup = setup_for(problem, options.name, options.args)
    path = None if options.input in (None, "-") else Path(options.input)
    label = options.input if path else "standard input"
    with open_workspace() as workspace:
        oracle = Oracle(workspace, problem, group_of(problem, options.name))
        data, changes = read_input(path, label, oracle.hooks)
        add_case(problem, oracle, options.name, label, data, setup)
    if changes:
        print("the input is stored clean: " + ", ".join(changes))
    return 0


def _add_generated(problem: Problem, options: Namespace) -> int:
    if options.input is not None:
        raise JudgeError(f"give either {options.input} or --generate, not both")
    count: int = options.generate
    if count > MAX_GENERATED or (options.size or 1) > LARGEST_SIZE:
        limits = f"{MAX_GENERATED}, and --size at most {LARGEST_SIZE}"
        raise JudgeError(f"--generate may be at most {limits}")
    digits = len(str(count))  # padded, since cases are run in the order of their names
    stem = full_name(problem, options.name)
    names = [f"{stem}_{n:0{digits}}" for n in range(1, count + 1)]
    for name in names:
        require_free_name(problem, name)
    seed = chosen_seed(options)
    setup = setup_for(problem, options.name, options.args)
    files: dict[Path, bytes] = {}
    with open_workspace() as workspace, progress_line("cases") as progress:
        oracle = Oracle(workspace, problem, group_of(problem, options.name))
        inputs = new_inputs(problem, oracle.hooks, count, options.size, seed)
        for done, (name, data) in enumerate(zip(names, inputs, strict=True)):
            progress(done, count)
            label = f"generator.py's input {done + 1} from --seed {seed}"
            files |= case_files(problem, oracle, name, label, data, setup)
    store_cases(problem, files)
    print(f"added {plural(count, 'case')} from --seed {seed}: {oracle.provenance()}")
    print(" ", names[0] if count == 1 else f"{names[0]} to {names[-1]}")
    say_who_is_tested(problem, setup)
    return 0
