"""Create a small working problem, to be edited into your own.

examples:
  judge new sum --root my-course
  judge new guess --kind interactor
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..authoring.add import require_own_set, require_plain_name
from ..authoring.example import TEMPLATE
from ..base.errors import JudgeError
from ..base.text import display_path, escape
from ..problem.journal import add_files, finish_adding
from ..problem.load import enclosing_root, load_problem
from ..report.repeat import judge_command
from .common import add_root


def add_options(parser: ArgumentParser) -> None:
    add_root(parser)
    parser.add_argument("id", metavar="ID", help="the new problem's name")
    parser.add_argument(
        "--kind",
        choices=("exact", "tolerance", "checker", "interactor"),
        default="exact",
        help="how its output is judged (default: exact)",
    )


def main(options: Namespace) -> int:
    root = Path(options.root or enclosing_root() or ".").resolve()
    require_own_set(root)
    require_plain_name(options.id)
    finish_adding(root)
    example = TEMPLATE if options.kind == "exact" else TEMPLATE / options.kind
    # An example with the same input as A plus B has no copy of these.
    shared = [TEMPLATE / "problems" / name for name in ("generator.py", "validator.py")]
    files = {root / "problems" / options.id / p.name: p.read_bytes() for p in shared}
    for part in ("problems", "solutions", "testdata"):
        folder = root / part / options.id
        if folder.exists():
            raise JudgeError(f"{display_path(folder)} exists already")
        for path in (example / part).rglob("*"):
            if path.is_file() and "__pycache__" not in path.parts:
                files[folder / path.relative_to(example / part)] = path.read_bytes()
    # From problem.toml on, a later command knows the set, and can finish the job.
    files = dict(sorted(files.items(), key=lambda f: (f[0].name != "problem.toml", f)))
    add_files(root, files)
    problem = load_problem(root, options.id)
    print(f'created {options.id}, which is "{problem.title}" until you edit it:')
    for path in files:
        print(" ", escape(display_path(path)))
    print("try it:", judge_command("run", problem))
    return 0
