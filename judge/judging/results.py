"""What came of judging a submission."""

from typing import Any, NamedTuple

from ..base.errors import NoVerdictError
from ..base.files import MIB
from ..base.verdict import Verdict
from ..checking.finding import Finding, Kind
from ..checking.outputs import bytes_to_keep
from ..compiling.solution import Build
from ..problem.model import Case, Group
from ..process.request import Outcome
from .run import Trial
from .submission import Submission
from .symptoms import Symptom, symptom_of, symptom_of_rejection

_KEPT_BYTES = 4096  # of what a failing run printed
_SLIGHT = (Kind.WHITESPACE, Kind.STRAY_STATUS)


class CaseResult(NamedTuple):
    case: Case
    finding: Finding
    input_bytes: int
    cpu_ms: int
    wall_ms: int
    memory_kib: int
    # Of each kind of failure, only samples and the smallest case keep these.
    beginning: bytes = b""  # of the output, at most a MiB
    output: bytes = b""  # its end
    errors: bytes = b""  # the end of standard error
    symptom: Symptom = Symptom()

    @property
    def size(self) -> int:
        """Its input's length; 0 for a game's script, whose length says nothing."""
        return 0 if self.case.group is Group.INTERACTIVE else self.input_bytes

    @property
    def passed(self) -> bool:
        return self.finding.verdict is Verdict.AC


class Resemblance(NamedTuple):
    """A known mistake that a file fails like."""

    name: str
    why: str
    place: str  # FILE:LINE of its explanation, from the set's root; may be empty


class Diagnosis(NamedTuple):
    """What explain/ found out about a user's file."""

    warnings: str = ""  # the compiler's, one on each line
    sanitized: CaseResult | None = None  # a second run, if a sanitizer named a line
    resembles: tuple[Resemblance, ...] = ()
    cure: str = ""  # where it looks for its input, if that is the wrong place


class RunResult(NamedTuple):
    submission: Submission
    build: Build
    cases: tuple[CaseResult, ...]  # in name order
    fault: NoVerdictError | None = None
    diagnosis: Diagnosis = Diagnosis()

    def diagnosed(self, **findings: Any) -> "RunResult":
        return self._replace(diagnosis=self.diagnosis._replace(**findings))

    @property
    def failures(self) -> list[CaseResult]:
        return [result for result in self.cases if not result.passed]

    @property
    def ranked_failures(self) -> list[CaseResult]:
        """The most instructive first: samples, then grave faults, then small inputs."""
        verdict = self.verdict
        return sorted(
            self.failures,
            key=lambda result: (
                not result.case.is_sample,
                result.finding.kind in _SLIGHT,
                result.finding.verdict is not verdict,
                result.size,
            ),
        )

    @property
    def shown_failure(self) -> CaseResult:
        """The one case that the report explains and the table names."""
        return self.ranked_failures[0]

    @property
    def passed(self) -> int:
        return sum(result.passed for result in self.cases)

    @property
    def total(self) -> int:
        return len(self.submission.cases)

    @property
    def verdict(self) -> Verdict:
        if self.build.error:
            return Verdict.CE
        failures = self.failures
        return failures[0].finding.verdict if failures else Verdict.AC

    @property
    def as_expected(self) -> bool:
        return self.verdict == self.submission.solution.expect and not self.fault

    @property
    def cpu_ms(self) -> int:
        """The slowest case's, since limits apply to each case."""
        return max((result.cpu_ms for result in self.cases), default=0)

    @property
    def memory_kib(self) -> int:
        return max((result.memory_kib for result in self.cases), default=0)


def case_result(
    case: Case, trial: Trial, outcome: Outcome, finding: Finding
) -> CaseResult:
    result = CaseResult(
        case,
        finding,
        input_bytes=len(trial.input),
        cpu_ms=round(outcome.cpu_us / 1000),
        wall_ms=round(outcome.wall_us / 1000),
        memory_kib=outcome.memory_kib,
    )
    if result.passed:
        return result
    result = result._replace(errors=outcome.errors[-_KEPT_BYTES:])
    if outcome.talk:
        reason = outcome.talk.rejection if finding.verdict is Verdict.WA else ""
        return result._replace(symptom=symptom_of_rejection(reason))
    answer = trial.answer or b""
    return result._replace(
        beginning=outcome.output[: min(bytes_to_keep(answer), MIB)],
        output=outcome.output[-_KEPT_BYTES:],
        symptom=symptom_of(trial.input, answer, outcome.output),
    )
