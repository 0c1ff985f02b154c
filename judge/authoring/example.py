"""The example that `judge new` creates, and its cases once they no longer fit."""

import os
from pathlib import Path

from ..base.errors import JudgeError
from ..base.files import PACKAGE
from ..base.text import escape
from ..problem.hooks import Hooks
from ..problem.model import Case, Problem

TEMPLATE = PACKAGE / "authoring" / "template"


def outgrown_cases(problem: Problem) -> list[Case]:
    """Return the example's own cases, if the input has a new format by now."""
    examples = {
        (f"{path.parent.name}/{path.stem}", path.read_bytes())
        for path in TEMPLATE.glob("**/testdata/*/*.in")
    }
    names = {name for name, _ in examples}
    hooks = Hooks(problem.folder)
    return [
        case
        for case in problem.cases
        if case.name in names
        and (case.name, case.read_input()) in examples
        and not Path(case.input_path).with_suffix(".toml").exists()
        and not _fits(hooks, case.read_input())
    ]


def _fits(hooks: Hooks, data: bytes) -> bool:
    if hooks.has("validator") or not hooks.can_solve:
        return not hooks.input_fault(data)
    try:
        hooks.solve(data)
    except JudgeError:
        return False
    return True


def remove_outgrown(cases: list[Case]) -> None:
    for case in cases:
        for path in {case.input_path, case.answer_path} - {os.devnull}:
            os.unlink(path)
        print(f"removed the example's {escape(case.name)}, which no longer fits")
