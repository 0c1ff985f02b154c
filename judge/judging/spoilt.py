"""After a failure, look whether the set is to blame: a case's files or its checker.

A case that was saved on Windows is judged as the clean case. Where we cannot tell
what the clean case is, its file is named. Neither happens to what is meant.
"""

import functools
from collections.abc import Callable
from pathlib import Path

from ..base.errors import error_in
from ..base.text import BOM, UTF16_MARKS
from ..base.verdict import Verdict
from ..checking.finding import ACCEPTED, Finding, Kind
from ..checking.outputs import objection_to
from ..checking.rulings import fault
from ..compiling.solution import compile_solution
from ..problem.hooks import Hooks
from ..problem.model import Case, Checker, Exact, Problem, Solution
from ..problem.profiles import DEFAULT
from ..process.request import Outcome
from ..process.workspace import open_workspace
from .run import Program, Trial, run
from .submission import Submission
from .verdicts import compare

_REMEDY = "save it with LF line ends, as UTF-8 without a byte-order mark"


def refuse_spoilt_case(
    problem: Problem, case: Case, trial: Trial, outcome: Outcome, finding: Finding
) -> None:
    """Raise if a case's file, and not the program, is to blame for a failure."""
    if problem.is_package:
        return
    mark = _unmarked(trial.input)[1]
    if mark and case.is_valid_input and not _mark_is_meant(problem, trial):
        raise error_in(case.input_path, f"has {mark}; {_REMEDY}")
    if finding.verdict is not Verdict.WA or outcome.talk:
        return

    def passes(answer: bytes) -> bool:
        return not objection_to(
            trial.setup.comparison, trial.input, outcome.output, answer
        )

    answer = trial.answer or b""
    if (defect := _defect_of(answer, trial.input, passes)) and not passes(answer):
        cause = f"has {defect}, unlike its input; {_REMEDY}"
        if problem.set_root is None and defect == "CRLF line ends":
            cause += ", or pass --compare tokens"
        raise error_in(case.answer_path, cause)


def refuse_broken_checker(
    submission: Submission, trial: Trial, outcome: Outcome, finding: Finding
) -> None:
    """Raise if what rejects a user's file rejects the reference too.

    An interactor is doubted only if it gave up before a word was said.
    """
    problem, checker = submission.problem, trial.setup.comparison
    if finding.kind is not Kind.REJECTED or not isinstance(checker, Checker):
        return
    talk, reference = outcome.talk, problem.right_reference
    if talk and (talk.transcript or not talk.peer_ended_first):
        return
    if reference is None or submission.solution.is_own:
        return
    theirs = _finding_of(problem._replace(cases=()), reference, trial)
    if theirs and theirs.kind is Kind.REJECTED:
        cause = f"rejects the reference, {reference.name}, too"
        raise fault(checker, cause, theirs.message.encode())


def cleaned(problem: Problem, case: Case, trial: Trial, output: bytes) -> Trial | None:
    """Return a failed trial with its line ends mended, if they may be to blame."""
    if problem.is_package:  # its own grader takes the bytes as they are
        return None
    answer = trial.answer or b""
    clean = trial._replace(input=_with_lf(trial.input), answer=_with_lf(answer))
    if clean == trial or not case.is_valid_input or trial.setup.terminal:
        return None
    if clean.input != trial.input and _input_stays(problem, trial.input):
        clean = clean._replace(input=trial.input)
    if clean.input == trial.input and not _passes_only_with(clean, answer, output):
        return None
    if _is_printed_by_a_solution(problem, trial):
        return None
    if not problem.solutions and _passes_only_with(
        clean, _without_crlf(answer), output
    ):
        cause = "has no final newline, and no solution shows that this is meant"
        raise error_in(case.answer_path, f"{cause}; add one, or compare by tokens")
    return clean


def _without_crlf(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n")


def _with_lf(text: bytes) -> bytes:
    return _without_crlf(text).removesuffix(b"\n") + b"\n" if text else text


def _passes_only_with(clean: Trial, answer: bytes, output: bytes) -> bool:
    """Tell an output that is right for the clean answer, and wrong for this one."""
    is_exact = isinstance(clean.setup.comparison, Exact)  # others ignore line ends
    return is_exact and answer != output == clean.answer


def _input_stays(problem: Problem, data: bytes) -> bool:
    """Tell an input that the validator accepts, or that no mending would make valid."""
    hooks = _hooks(problem)
    if hooks is None:
        return False
    return not hooks.input_fault(data) or bool(hooks.input_fault(_with_lf(data)))


def _mark_is_meant(problem: Problem, trial: Trial) -> bool:
    if hooks := _hooks(problem):
        return not hooks.input_fault(trial.input)
    return _is_printed_by_a_solution(problem, trial)


def _hooks(problem: Problem) -> Hooks | None:
    """Return the problem's Python, if that has a validator."""
    return _validating(problem.folder) if problem.set_root else None


@functools.cache
def _validating(folder: Path) -> Hooks | None:
    hooks = Hooks(folder)
    return hooks if hooks.has("validator") else None


def _is_printed_by_a_solution(problem: Problem, trial: Trial) -> bool:
    bare = problem._replace(cases=())  # quicker to look up
    return any(_finding_of(bare, s, trial) == ACCEPTED for s in problem.right_solutions)


@functools.lru_cache(maxsize=256)  # a whole class may fail the same case
def _finding_of(problem: Problem, solution: Solution, trial: Trial) -> Finding | None:
    """Judge a solution. None if it does not compile, or passes without the CRLF."""
    with open_workspace() as workspace:
        build = compile_solution(workspace, problem, solution)
        if build.error:
            return None
        program = Program(build, DEFAULT, problem.limits)
        outcome = run(workspace, program, trial)
    finding = compare(program, trial, outcome)
    lacks_crlf = b"\r\n" in (trial.answer or b"") and b"\r\n" not in outcome.output
    return None if lacks_crlf and finding == ACCEPTED else finding


def _unmarked(content: bytes) -> tuple[bytes, str]:
    """Return a file's text in plain UTF-8, and the name of what was undone."""
    if content.startswith(UTF16_MARKS):
        return content.decode("utf-16", "replace").encode(), "the encoding UTF-16"
    if content.startswith(BOM):
        return content.removeprefix(BOM), "a byte-order mark"
    return content, ""


def _defect_of(answer: bytes, data: bytes, passes: Callable[[bytes], bool]) -> str:
    """Name what spoils an answer, if the output passes once that is undone.

    What the input has too may well be meant.
    """
    defects = []
    if _unmarked(answer)[1] not in ("", _unmarked(data)[1]):
        answer, mark = _unmarked(answer)
        if passes(answer):
            return mark
        defects.append(mark)
    if b"\r\n" in answer and b"\r\n" not in data:
        defects.append("CRLF line ends")
        if passes(answer.replace(b"\r\n", b"\n")):
            return " and ".join(defects)
    return ""
