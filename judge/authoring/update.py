"""Find the stored answers that the reference solution no longer gives."""

import os
from pathlib import Path

from ..base.console import progress_line
from ..checking.outputs import output_fault
from ..judging.oracle import Oracle, model_fault
from ..problem.model import Case


def changed_answers(oracle: Oracle, cases: tuple[Case, ...]) -> dict[Case, bytes]:
    changes = {}
    with progress_line("cases") as progress:
        for done, case in enumerate(cases):
            progress(done, len(cases))
            stored = case.read_answer()
            is_dialogue = case.setup.is_dialogue
            if is_dialogue and stored and not oracle.hooks.solves(case.read_input()):
                continue  # its author wrote it for the interactor; we have no other
            # The model knows only valid input.
            answer_of = oracle.answer if case.is_valid_input else oracle.output
            fresh = answer_of(case.name, case.read_input(), case.setup)
            if fresh != stored and (
                is_dialogue or not _still_serves(oracle, case, fresh)
            ):
                changes[case] = fresh
    return changes


def _still_serves(oracle: Oracle, case: Case, fresh: bytes) -> bool:
    """Tell whether the stored answer is right too, and lets run and audit pass."""
    data, stored = case.read_input(), case.read_answer()
    return not (
        output_fault(case.setup.comparison, data, stored, fresh)
        or output_fault(case.setup.comparison, data, fresh, stored)
        or (case.is_valid_input and model_fault(oracle.hooks, data, stored, case.setup))
    )


def answer_file(case: Case) -> Path:
    if case.answer_path == os.devnull:  # a dialogue that had no answer
        return Path(case.input_path).with_suffix(".ans")
    return Path(case.answer_path)
