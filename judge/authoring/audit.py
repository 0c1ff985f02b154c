"""Check the cases themselves: by the validator, the model and the mistakes."""

from collections.abc import Callable, Iterator

from ..base.console import Progress, progress_line
from ..base.text import plural
from ..judging.oracle import agreement, model_fault
from ..judging.results import RunResult
from ..judging.schedule import judge_all
from ..judging.submission import Submission, mistaken, own_submissions
from ..problem.hooks import Hooks
from ..problem.languages import C
from ..problem.mistakes import Mistake, Mistakes, load_mistakes
from ..problem.model import Case, Group, Interactor, Problem
from .coverage import check_coverage
from .example import outgrown_cases
from .mutants import check_mutants
from .remarks import Remark, Status, verdict_on


def audit(problem: Problem, quick: bool) -> Iterator[Remark]:
    mistakes = load_mistakes(problem)
    with progress_line("solutions' cases") as progress:
        solutions = check_solutions(problem, progress)
    yield from check_answers(problem)
    yield solutions
    if solutions.status is Status.FAILED:
        yield Remark(Status.UNCHECKED, "the rest, until the solutions pass")
        return
    with progress_line("mistakes' cases") as progress:
        known = check_mistakes(problem, mistakes, progress)
    yield known
    covered = [s for s in problem.solutions if s.coverage is not None and not quick]
    for solution in covered:
        if solution.language is not C:
            yield Remark(Status.UNCHECKED, f"{solution.name}: coverage is only for C")
            continue
        with progress_line("coverage") as progress:
            remark = check_coverage(problem, solution, mistakes.unreachable, progress)
        yield remark
    mutated = [s for s in problem.solutions if s.mutate and not quick]
    for solution in mutated:
        if solution.language.is_interpreted:
            yield Remark(Status.UNCHECKED, f"{solution.name}: a script is not mutated")
            continue
        with progress_line("mutants' cases") as progress:
            remark = check_mutants(problem, solution, mistakes.equivalent, progress)
        yield remark
    for key, chosen in (("coverage", covered), ("mutate", mutated)):
        if not chosen:
            why = "left out by --quick" if quick else "no solution has this key"
            yield Remark(Status.UNCHECKED, f"{key}: {why}")


def check_answers(problem: Problem) -> Iterator[Remark]:
    hooks = Hooks(problem.folder)
    cases = [case for case in problem.cases if case.is_valid_input]
    by_group = {Group.INTERACTIVE: Hooks(problem.folder, Group.INTERACTIVE)}
    invalid = _faults(
        cases, lambda c: by_group.get(c.group, hooks).input_fault(c.read_input())
    )
    valid = [case for case in cases if case.name not in invalid]
    if hooks.has("validator"):
        text = f"{len(valid)} of {len(cases)} inputs are valid"
        faults = list(invalid.values())
        if faults and outgrown_cases(problem):
            faults.append("'judge update' removes the cases that were the example's")
        yield verdict_on(text, faults)
    else:
        yield Remark(Status.UNCHECKED, "inputs: there is no validator.py")
    valid = [case for case in valid if not case.setup.is_dialogue]
    if isinstance(problem.comparison, Interactor) and not valid:
        return  # a dialogue has no answer to check
    if not hooks.has("model"):
        yield Remark(Status.UNCHECKED, "answers: there is no model.py")
        return
    large = [case.name for case in valid if hooks.is_too_large(case.read_input())]
    if small := [case for case in valid if case.name not in large]:
        yield _check_by_model(hooks, small)
    elif large:
        yield Remark(Status.UNCHECKED, "the model: no case is small enough for it")
    if large:  # check_solutions() shows that they do agree
        status = Status.OK if len(problem.right_solutions) > 1 else Status.UNCHECKED
        text = f"{plural(len(large), 'answer')} too large for the model"
        yield Remark(status, f"{text}, resting on {agreement(problem)}", tuple(large))


def _check_by_model(hooks: Hooks, cases: list[Case]) -> Remark:
    wrong = _faults(
        cases, lambda c: model_fault(hooks, c.read_input(), c.read_answer(), c.setup)
    )
    text = f"{len(cases) - len(wrong)} of {len(cases)} answers agree with the model"
    return verdict_on(text, list(wrong.values()))


def _faults(cases: list[Case], fault_of: Callable[[Case], str]) -> dict[str, str]:
    faults = {}
    with progress_line("cases") as progress:
        for done, case in enumerate(cases):
            progress(done, len(cases))
            if fault := fault_of(case):
                faults[case.name] = f"{case.name}: {fault}"
    return faults


def check_solutions(problem: Problem, progress: Progress | None = None) -> Remark:
    """Judge the solutions: unless they pass, rejecting mistakes proves nothing."""
    runs = judge_all(own_submissions(problem), stop=True, progress=progress)
    faults = [
        " on ".join(
            [f"{run.submission.solution.name} gets {run.verdict}"]
            + [failure.case.name for failure in run.failures]
        )
        for run in runs
        if not run.as_expected
    ]
    text = f"{len(runs) - len(faults)} of {len(runs)} solutions get their verdict"
    return verdict_on(text, faults)


def check_mistakes(
    problem: Problem, mistakes: Mistakes, progress: Progress | None = None
) -> Remark:
    if not mistakes.known:
        return Remark(Status.UNCHECKED, "known mistakes: mistakes.toml lists none")
    submissions = [_submission(problem, m, mistakes.flags) for m in mistakes.known]
    runs = judge_all(submissions, stop=True, progress=progress)
    caught = sum(bool(run.failures) for run in runs)
    return Remark(
        Status.OK if caught == len(runs) else Status.FAILED,
        f"{caught} of {len(runs)} known mistakes are rejected",
        tuple(map(_fate, mistakes.known, runs)),
    )


def _submission(
    problem: Problem, mistake: Mistake, flags: tuple[str, ...]
) -> Submission:
    cases = tuple(
        case
        for case in problem.cases
        if case.is_valid_input and mistake.caught_by in ("", case.name)
    )
    return mistaken(problem, mistake, cases, flags)


def _fate(mistake: Mistake, run: RunResult) -> str:
    if run.build.error:
        return f"{mistake.name}: DOES NOT COMPILE\n{run.build.error}"
    if failures := run.failures:
        return f"{mistake.name}: {run.verdict} on {failures[0].case.name}"
    return f"{mistake.name}: NOT CAUGHT by {mistake.caught_by or 'any case'}"
