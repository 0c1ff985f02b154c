"""Check the cases themselves.

Inputs must be valid, answers agree with the model, known mistakes be
rejected, the solutions' lines be run, and automatic mutants be killed.

example:
  judge audit ID --quick
"""

from argparse import ArgumentParser, Namespace
from collections import Counter

from ..authoring.audit import audit
from ..authoring.remarks import Status
from ..base.text import escape, escape_lines, indent
from ..problem.load import find_root, load_problems
from .common import add_problem


def add_options(parser: ArgumentParser) -> None:
    add_problem(parser, optional=True)
    parser.add_argument(
        "--quick", action="store_true", help="leave out coverage and mutants"
    )


def main(options: Namespace) -> int:
    counts: Counter[Status] = Counter()
    for problem in load_problems(find_root(options.root), options.id):
        print(escape(problem.id), flush=True)
        for remark in audit(problem, options.quick):
            counts[remark.status] += 1
            lines = [f"{remark.status}: {remark.text}", *map(indent, remark.details)]
            print(indent(escape_lines("\n".join(lines))), flush=True)
    print(
        "audit: " + ", ".join(f"{counts[status]} {status.lower()}" for status in Status)
    )
    return 1 if counts[Status.FAILED] else 0
