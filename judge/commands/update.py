"""Show how the answers would change, and rewrite them on request.

It asks on a terminal. Otherwise it writes only with --write, and exits
with 1 if answers are out of date.

example:
  judge update ID --case 'secret/ai_*' --write
"""

import sys
from argparse import ArgumentParser, Namespace

from ..authoring.add import require_own_set
from ..authoring.changes import show_changes
from ..authoring.example import outgrown_cases, remove_outgrown
from ..authoring.update import answer_file, changed_answers
from ..base.text import plural
from ..judging.oracle import Oracle
from ..judging.submission import submit, with_matching_cases
from ..problem.journal import write_together
from ..problem.profiles import DEFAULT
from ..process.workspace import open_workspace
from .common import add_cases, add_problem, chosen_problem


def add_options(parser: ArgumentParser) -> None:
    add_problem(parser)
    add_cases(parser)
    parser.add_argument("--write", "--yes", action="store_true", help="do not ask")


def main(options: Namespace) -> int:
    problem = chosen_problem(options)
    everything = submit(problem, problem.reference_solution(), DEFAULT)
    cases = with_matching_cases([everything], options.case)[0].cases
    outgrown = [case for case in outgrown_cases(problem) if case in cases]
    cases = tuple(case for case in cases if case not in outgrown)
    with open_workspace() as workspace:
        oracle = Oracle(workspace, problem)
        changes = changed_answers(oracle, cases)
    for case, answer in changes.items():
        print(show_changes(case.name, case.read_answer(), answer))
    for case in outgrown:
        print(f"{case.name} is the example's case, and no longer fits the input")
    if not (changes or outgrown):
        print(f"{plural(len(cases), 'answer')} checked; all are up to date")
        return 0
    summary = plural(len(changes) + len(outgrown), "answer")
    if not (options.write or _user_agrees(f"Rewrite {summary}?")):
        print(f"{summary} would change; nothing was written (--write does that)")
        return 1
    require_own_set(problem.root)
    write_together({answer_file(c): a for c, a in changes.items()})
    remove_outgrown(outgrown)
    if changes:
        checked = any(case.is_valid_input for case in changes)
        provenance = f": {oracle.provenance()}" if checked else ""
        print(f"rewrote {plural(len(changes), 'answer')}{provenance}")
    return 0


def _user_agrees(question: str) -> bool:
    if not sys.stdin.isatty():
        return False
    print(f"{question} [y/N] ", end="", flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
