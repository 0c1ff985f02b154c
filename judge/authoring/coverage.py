"""Check that the cases run enough of a solution's lines, as gcov counts them."""

import shutil
import subprocess
from pathlib import Path

from ..base.console import Progress
from ..base.errors import JudgeError
from ..base.files import scratch_folder
from ..base.text import decode, excerpt
from ..compiling.solution import Build
from ..judging.run import Program, run, trial_of
from ..judging.submission import cases_for
from ..problem.journal import write_together
from ..problem.languages import C, language_of
from ..problem.mistakes import Excuse
from ..problem.model import Problem, Solution
from ..problem.profiles import DEFAULT
from ..process.workspace import open_workspace
from .remarks import Remark, Status

_UNOPTIMISED = DEFAULT._replace(leeway=20)
_NEVER_RUN = "#####"
_NOT_CODE = "-"


def check_coverage(
    problem: Problem,
    solution: Solution,
    unreachable: tuple[Excuse, ...],
    progress: Progress,
) -> Remark:
    lines = _count_runs(problem, solution, progress)
    excused = {e.line for e in unreachable if e.solution == solution.name}
    unrun = {number: text for number, count, text in lines if count == _NEVER_RUN}
    missed = [f"line {n} never runs: {t}" for n, t in unrun.items() if t not in excused]
    stale = [
        f"recorded as unreachable, but run or gone: {text}"
        for text in sorted(excused.difference(unrun.values()))
    ]
    run_count = len(lines) - len(unrun)
    reachable = run_count + len(missed)
    wanted = solution.coverage or 0
    enough = 100 * run_count >= wanted * reachable
    return Remark(
        Status.OK if enough and not stale else Status.FAILED,
        f"{solution.name}: {run_count} of {reachable} reachable lines run "
        f"({100 * run_count / max(reachable, 1):.1f}%; {wanted:g}% wanted; "
        f"{len(unrun) - len(missed)} recorded as unreachable)",
        (*([] if enough else missed), *stale),
    )


def _count_runs(
    problem: Problem, solution: Solution, progress: Progress
) -> list[tuple[int, str, str]]:
    """Return each line of code as its number, gcov's count and its text."""
    cases = cases_for(problem, solution)
    with scratch_folder() as folder, open_workspace() as workspace:
        shutil.copyfile(solution.path, folder / "covered.c")
        supplied = problem.supplied(C)
        write_together({folder / name: content for name, content in supplied.items()})
        linked = ["covered.o", *(name for name in supplied if language_of(name) is C)]
        flags = DEFAULT.flags if solution.flags is None else solution.flags
        _tool(folder, "gcc", *flags, "-O0", "-w", "--coverage", "-c", "covered.c")
        _tool(folder, "gcc", *flags, "--coverage", *linked, "-o", "covered", "-lm")
        program = Program(Build(str(folder / "covered")), _UNOPTIMISED, problem.limits)
        for done, case in enumerate(cases):
            progress(done, len(cases))
            run(workspace, program, trial_of(case, DEFAULT))
        _tool(folder, "gcov", "covered.c")
        listing = decode((folder / "covered.c.gcov").read_bytes())
    rows = (row.split(":", 2) for row in listing.split("\n") if row.count(":") >= 2)
    return [
        (int(number), count.strip(), text.strip())
        for count, number, text in rows
        if count.strip() != _NOT_CODE
    ]


def _tool(folder: Path, *command: str) -> None:
    if shutil.which(command[0]) is None:
        raise JudgeError(f"coverage needs {command[0]}; install gcc, or use --quick")
    done = subprocess.run(command, cwd=folder, capture_output=True)
    if done.returncode != 0:
        raise JudgeError(f"coverage: {command[0]} failed:\n{excerpt(done.stderr)}")
