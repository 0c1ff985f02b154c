"""Choose which solutions are judged on which cases."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from ..base.errors import JudgeError, error_in
from ..compiling.solution import Build, compile_solution
from ..problem.mistakes import Mistake
from ..problem.model import Case, Group, Problem, Solution
from ..problem.profiles import DEFAULT, Profile, with_flags
from ..problem.sources import require_known_language
from ..process.workspace import Workspace

Item = TypeVar("Item")


class Submission(NamedTuple):
    problem: Problem
    solution: Solution
    cases: tuple[Case, ...]
    profile: Profile = DEFAULT
    source: bytes | None = None  # stands in for the solution's file

    def read_source(self) -> bytes:
        return self.solution.path.read_bytes() if self.source is None else self.source

    def build(self, workspace: Workspace) -> Build:
        problem, solution, _, profile, source = self
        return compile_solution(workspace, problem, solution, profile, source)


def edited(
    problem: Problem,
    solution: Solution,
    source: bytes,
    cases: tuple[Case, ...],
    profile: Profile,
) -> Submission:
    """Return a solution with a mistake put in, which may be longer and untidy."""
    lenient = with_flags(profile, ["-w"])  # -Werror would refuse an unused variable
    return Submission(
        problem, solution._replace(byte_limit=None), cases, lenient, source
    )


def mistaken(
    problem: Problem, mistake: Mistake, cases: tuple[Case, ...], flags: Sequence[str]
) -> Submission:
    profile = with_flags(mistake.profile, flags)
    return edited(problem, mistake.solution, mistake.source, cases, profile)


def cases_for(problem: Problem, solution: Solution) -> tuple[Case, ...]:
    if solution.robustness:
        return problem.cases
    if problem.transcripts and not solution.transcripts:
        return tuple(case for case in problem.cases if case.setup.is_dialogue)
    return tuple(case for case in problem.cases if case.is_valid_input)


def own_submissions(problem: Problem, profile: Profile = DEFAULT) -> list[Submission]:
    """Return the problem's solutions that the profile is meant for."""
    if not problem.solutions:
        folder = problem.root / "solutions" / problem.id
        raise error_in(folder, "holds no C file; add one, or name a file to judge")
    return [
        submit(problem, solution, profile)
        for solution in problem.solutions
        if profile.name == DEFAULT.name or profile.name in solution.profiles
        if profile.name not in solution.language.unsuited_profiles
    ]


def submit(problem: Problem, solution: Solution, profile: Profile) -> Submission:
    cases = cases_for(problem, solution)
    if not cases:
        remedy = "add NAME.in and NAME.ans under sample/ or secret/"
        raise error_in(problem.testdata, f"no case to run; {remedy}")
    return Submission(problem, solution, cases, profile)


def user_submission(
    problem: Problem,
    solution: Solution,
    profile: Profile = DEFAULT,
    *,
    robustness: bool = False,
    transcripts: bool = False,
    globs: Sequence[str] = (),
) -> Submission:
    """Give a user's file its cases. Transcripts hold our wording, so only if asked."""
    if transcripts and not problem.transcripts:
        raise JudgeError(f"--transcripts: {problem.id} has no transcripts")
    solution = solution._replace(
        robustness=robustness or transcripts, transcripts=transcripts or bool(globs)
    )
    submission = submit(problem, solution, profile)
    if transcripts:
        return submission
    left_out = Group.INTERACTIVE if robustness and not globs else None
    usual = [
        c for c in submission.cases if c.setup.is_dialogue and not c.setup.optional
    ]
    # A glob names an optional case only if it is not for the usual ones as well.
    naming = [glob for glob in globs if not any(case.matches(glob) for case in usual)]
    cases = (
        case
        for case in submission.cases
        if case.group is not left_out
        if not case.setup.optional or any(map(case.matches, naming))
    )
    return submission._replace(cases=tuple(cases))


def named_submission(
    problem: Problem, name: str, profile: Profile, globs: Sequence[str] = ()
) -> Submission:
    """Submit a file by its path. One of the set's own keeps its flags."""
    if not Path(name).is_file():
        raise JudgeError(f"{name}: no such file")
    require_known_language(name)
    own = (solution for solution in problem.solutions if solution.path.samefile(name))
    solution = next(own, Solution(name, Path(name)))._replace(name=name, is_own=False)
    if not problem.cases:  # stress is one way to come by the first
        return Submission(problem, solution, (), profile)
    return user_submission(
        problem, solution, profile, robustness=bool(globs), globs=globs
    )


def with_matching_cases(
    submissions: list[Submission], globs: Sequence[str]
) -> list[Submission]:
    if not globs:
        return submissions
    for glob in globs:
        if not any(case.matches(glob) for s in submissions for case in s.cases):
            raise JudgeError(f"no case matches '{glob}'; try a glob like 'sample/*'")
    narrowed = (
        s._replace(cases=tuple(c for c in s.cases if any(map(c.matches, globs))))
        for s in submissions
    )
    return [submission for submission in narrowed if submission.cases]


def spread(cases: Sequence[Item], most: int) -> tuple[Item, ...]:
    """Choose some cases at even steps, from the first on. Neighbours are alike."""
    count = min(most, len(cases))
    return tuple(cases[number * len(cases) // count] for number in range(count))
