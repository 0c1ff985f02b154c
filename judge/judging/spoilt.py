"""After a failure, look whether an editor has spoilt the case's own files."""

from collections.abc import Callable

from ..base.errors import error_in
from ..base.text import BOM, UTF16_MARKS
from ..base.verdict import Verdict
from ..checking.finding import Finding
from ..checking.outputs import objection_to
from ..compiling.solution import compile_solution
from ..problem.model import Case, Problem, Solution
from ..problem.profiles import DEFAULT
from ..process.request import Outcome
from ..process.workspace import open_workspace
from .run import Program, Trial, run
from .verdicts import compare

_REMEDY = "save it with LF line ends, as UTF-8 without a byte-order mark"


def refuse_spoilt_case(
    problem: Problem, case: Case, trial: Trial, outcome: Outcome, finding: Finding
) -> None:
    """Raise if a case's file, and not the program, is to blame for a failure."""
    mark = _unmarked(trial.input)[1]
    if mark and case.is_valid_input and not _is_on_purpose(problem, trial):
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


def _is_on_purpose(problem: Problem, trial: Trial) -> bool:
    """Tell whether the validator accepts an input, or else a solution passes it."""
    if problem.set_root is None:
        return False
    from ..problem.hooks import Hooks  # slow to import, and seldom needed

    hooks = Hooks(problem)
    if hooks.has("validator"):
        return not hooks.input_fault(trial.input)
    right = (s for s in problem.solutions if s.expect == Verdict.AC)
    return any(_passes(problem, solution, trial) for solution in right)


def _passes(problem: Problem, solution: Solution, trial: Trial) -> bool:
    with open_workspace() as workspace:
        program = Program(
            compile_solution(workspace, solution), DEFAULT, problem.limits
        )
        if program.build.error:
            return False
        outcome = run(workspace, program, trial)
    return compare(program, trial, outcome).verdict is Verdict.AC
