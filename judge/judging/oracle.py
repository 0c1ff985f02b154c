"""Get an input's answer from the reference solution, checked by the model."""

from ..base.errors import JudgeError, error_in
from ..base.verdict import Verdict
from ..checking.outputs import output_fault
from ..compiling.solution import compile_solution
from ..problem.hooks import Hooks
from ..problem.model import Interactor, Problem, Setup
from ..problem.profiles import DEFAULT
from ..process.workspace import Workspace
from .run import Program, Trial, run
from .verdicts import compare

FIXED_SEED = "1"


def with_seed(problem: Problem, setup: Setup) -> Setup:
    """Add a seed, without which a game would give another answer on every run."""
    option = problem.seed_option
    if not option or any(arg.partition("=")[0] == option for arg in setup.args):
        return setup
    return setup._replace(args=(*setup.args, option, FIXED_SEED))


def model_fault(hooks: Hooks, data: bytes, output: bytes, setup: Setup) -> str:
    """Say why the model rejects an output; empty if it agrees or is absent."""
    if not hooks.has("model") or setup.is_dialogue:
        return ""
    if not hooks.can_solve:
        return hooks.check(data, output, setup)
    return output_fault(setup.comparison, data, output, hooks.solve(data))


class Oracle:
    def __init__(self, workspace: Workspace, problem: Problem) -> None:
        self.problem = problem
        self.hooks = Hooks(problem.folder)
        self.reference = problem.reference_solution()
        build = compile_solution(workspace, self.reference)
        if build.error:
            raise error_in(self.reference.path, f"does not compile:\n{build.error}")
        self._workspace = workspace
        self._only_dialogues = True  # so far
        self._program = Program(build, DEFAULT, problem.limits)

    def output(self, label: str, data: bytes, setup: Setup) -> bytes:
        """Return what the reference prints, provided that it ends as it should.

        A dialogue's answer is only for the interactor: the model's, or else none.
        """
        answer = None
        if setup.is_dialogue:
            answer = self.hooks.solve(data) if self.hooks.can_solve else b""
        self._only_dialogues &= answer is not None
        trial = Trial(data, answer, setup)
        outcome = run(self._workspace, self._program, trial)
        finding = compare(self._program, trial, outcome)
        if finding.verdict is not Verdict.AC:
            cause = f"{self.reference.name} gets {finding.verdict}: {finding.message}"
            raise JudgeError(f"{label}: {cause}")
        return outcome.output if answer is None else answer

    def answer(self, label: str, data: bytes, setup: Setup) -> bytes:
        """Like output(), but the input must be valid and the model must agree."""
        if fault := self.hooks.input_fault(data):
            raise JudgeError(f"{label}: invalid input: {fault}")
        output = self.output(label, data, setup)
        if setup.is_dialogue:
            return output
        if fault := output_fault(setup.comparison, data, output, output):
            cause = f"the checker rejects the output of {self.reference.name}"
            raise JudgeError(f"{label}: {cause}: {fault}")
        if fault := model_fault(self.hooks, data, output, setup):
            cause = f"the model rejects the output of {self.reference.name}"
            raise JudgeError(f"{label}: {cause}: {fault}")
        return output

    def provenance(self) -> str:
        """Say what vouches for an answer, and what does not."""
        checks = (
            "the validator accepts the input"
            if self.hooks.has("validator")
            else "no validator checked the input",
            "the model agrees"
            if self.hooks.has("model")
            else "no model checked the answer",
        )
        if self._only_dialogues and isinstance(self.problem.comparison, Interactor):
            return f"the interactor accepts {self.reference.name}; {checks[0]}"
        return f"answer from {self.reference.name}; " + "; ".join(checks)
