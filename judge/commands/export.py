"""Write an ICPC problem package, or the statement as a page.

examples:
  judge export ID --out ID.zip            for DOMjudge and Kattis
  judge export ID --out statement.html    to hand to a class
"""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from ..base.console import progress_line
from ..base.errors import JudgeError
from ..base.files import write_whole
from ..base.outputs import require_safe_outputs
from ..base.text import escape
from ..export.package import build_package, zipped
from ..export.statement import class_page
from ..export.submissions import FOLDERS
from .common import add_problem, chosen_problem


def add_options(parser: ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument("--out", metavar="FILE", required=True, help="a .zip or .html")


def main(options: Namespace) -> int:
    problem = chosen_problem(options)
    out = Path(options.out)
    require_safe_outputs([out], problem.paths())
    if out.suffix.lower() in (".html", ".htm"):
        page, notes = class_page(problem)
        write_whole(out, page.encode())
        print("wrote", escape(str(out)))
        _print_notes(notes)
        return 0
    if out.suffix.lower() != ".zip":
        raise JudgeError(f"{out}: the name must end in .zip, or in .html for the page")
    with progress_line("submissions' cases") as progress:
        package = build_package(problem, progress)
    write_whole(out, zipped(package.files))
    print("wrote", escape(str(out)))
    print("  cases:", _counts(package.files, "data/{}/.*[.]in", ["sample", "secret"]))
    print(
        "  submissions:", _counts(package.files, "submissions/{}/.*", FOLDERS.values())
    )
    _print_notes(package.notes)
    if not re.fullmatch("[a-z0-9]+", out.stem):
        print("note: for Kattis, name the zip with a-z and 0-9 only")
    return 0


def _print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print("note:", escape(note))


def _counts(paths: Iterable[str], pattern: str, folders: Iterable[str]) -> str:
    def count(folder: str) -> int:
        return sum(bool(re.fullmatch(pattern.format(folder), path)) for path in paths)

    return ", ".join(f"{count(folder)} {folder}" for folder in folders)
