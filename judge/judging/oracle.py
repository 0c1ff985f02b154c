"""Get an input's answer from the reference solution, checked by the model."""

import functools

from ..base.errors import JudgeError, error_in
from ..base.text import decode
from ..base.verdict import Verdict
from ..checking.outputs import output_fault
from ..compiling.solution import compile_solution
from ..problem.cases import with_keys
from ..problem.hooks import Hooks
from ..problem.model import Group, Interactor, Problem, Setup, Solution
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
    """Say why the model rejects an output; empty if it agrees or cannot tell."""
    if not hooks.has("model") or setup.is_dialogue or hooks.is_too_large(data):
        return ""
    if not hooks.can_solve:
        return hooks.check(data, output, setup)
    return output_fault(setup.comparison, data, output, hooks.solve(data))


def passing_output(
    workspace: Workspace, program: Program, trial: Trial, who: str, when: str = ""
) -> bytes:
    """Return the output of a program that we rely on, or raise if it fails."""
    outcome = run(workspace, program, trial)
    finding = compare(program, trial, outcome)
    if finding.verdict is not Verdict.AC:
        raise JudgeError(f"{who} gets {finding.verdict}{when}: {finding.message}")
    return outcome.output


def agreement(problem: Problem) -> str:
    """Say what an answer rests on where the model is not meant for the input."""
    names = [solution.name for solution in problem.right_solutions]
    if len(names) > 1:
        return "the agreement of " + " and ".join(names)
    return f"{problem.reference_solution().name} alone"


class Oracle:
    """The reference solution, and whatever vouches for its answers."""

    def __init__(
        self, workspace: Workspace, problem: Problem, group: Group = Group.SECRET
    ) -> None:
        self.problem = problem
        self.group = group
        self.hooks = Hooks(problem.folder, group)
        self.reference = problem.reference_solution()
        self._workspace = workspace
        self._only_dialogues = True  # so far
        self._answers = self._large_answers = 0

    @functools.cached_property
    def _program(self) -> Program:
        return self._built(self.reference)

    def setup_of(self, data: bytes) -> Setup:
        """Return how a valid input of the oracle's group is run."""
        setup = self.problem.setup_in(self.group)
        if self.hooks.has("keys"):
            text = decode(self.hooks.keys(data))
            return with_keys(setup, self.problem.root, self.hooks.path("keys"), text)[0]
        return with_seed(self.problem, setup)

    def require_valid(self, label: str, data: bytes) -> None:
        if fault := self.hooks.input_fault(data):
            raise JudgeError(f"{label}: invalid input: {fault}")

    def output(self, label: str, data: bytes, setup: Setup) -> bytes:
        """Return what the reference prints, provided that it ends as it should.

        A dialogue's answer is only for the interactor: the model's, or else none.
        """
        answer = None
        if setup.is_dialogue:
            answer = self.hooks.solve(data) if self.hooks.solves(data) else b""
        self._only_dialogues &= answer is not None
        trial = Trial(data, answer, setup)
        who = f"{label}: {self.reference.name}"
        output = passing_output(self._workspace, self._program, trial, who)
        return output if answer is None else answer

    def answer(self, label: str, data: bytes, setup: Setup) -> bytes:
        """Like output(), but the input must be valid and the model must agree."""
        self.require_valid(label, data)
        output = self.output(label, data, setup)
        if setup.is_dialogue:
            return output
        if fault := output_fault(setup.comparison, data, output, output):
            cause = f"the checker rejects the output of {self.reference.name}"
            raise JudgeError(f"{label}: {cause}: {fault}")
        if fault := model_fault(self.hooks, data, output, setup):
            cause = f"the model rejects the output of {self.reference.name}"
            raise JudgeError(f"{label}: {cause}: {fault}")
        self._answers += 1
        if self.hooks.is_too_large(data):
            self._large_answers += 1
            self._require_agreement(label, Trial(data, output, setup))
        return output

    def provenance(self) -> str:
        """Say what vouches for the answers so far, and what does not."""
        validity = "no validator checked the input"
        if self.hooks.has("validator"):
            validity = "the validator accepts the input"
        if self._only_dialogues and isinstance(self.problem.comparison, Interactor):
            return f"the interactor accepts {self.reference.name}; {validity}"
        return f"answer from {self.reference.name}; {validity}; {self._vouching()}"

    def _vouching(self) -> str:
        if not self.hooks.has("model"):
            return "no model checked the answer"
        if not self._large_answers:
            return "the model agrees"
        large = f"too large for the model, so resting on {agreement(self.problem)}"
        if small := self._answers - self._large_answers:
            return f"the model agrees on {small}; {self._large_answers} {large}"
        return large

    def _require_agreement(self, label: str, trial: Trial) -> None:
        label += ": too large for the model, and the solutions disagree"
        for solution in self.problem.right_solutions:
            if solution != self.reference:
                who = f"{label}: {solution.name}"
                passing_output(self._workspace, self._built(solution), trial, who)

    def _built(self, solution: Solution) -> Program:
        build = compile_solution(self._workspace, self.problem, solution)
        if build.error:
            raise error_in(solution.path, f"does not compile:\n{build.error}")
        return Program(build, DEFAULT, self.problem.limits)
