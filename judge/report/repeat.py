"""Spell the commands that repeat a run, ready to paste."""

import shlex
import sys
from pathlib import Path
from typing import NamedTuple

from ..base.text import shell_word
from ..judging.results import RunResult
from ..judging.submission import Submission
from ..problem.load import find_root
from ..problem.model import Case, Problem, Solution
from ..problem.profiles import DEFAULT, Profile


class Invocation(NamedTuple):
    """What the user asked for, besides the file, the cases and the profile."""

    test_options: tuple[str, ...] = ()  # those that make a problem outside any set
    sandbox: bool = False

    def repeat_command(self, submission: Submission, case: Case) -> str:
        solution = submission.solution
        words = operands(solution)
        if solution.is_own:
            words = [f"--solution={solution.name}"]
        elif solution.robustness:
            words.append("--robustness")
        words += ["--case", case.name, *profile_words(submission.profile)]
        if self.sandbox:
            words.append("--sandbox")
        return judge_command("run", submission.problem, *words, *self.test_options)

    def sanitize_command(self, run: RunResult, case: Case) -> str:
        profile = run.submission.profile._replace(name="sanitize")
        return self.repeat_command(run.submission._replace(profile=profile), case)

    def debug_command(self, run: RunResult, case: Case) -> str:
        problem, profile = run.submission.problem, run.submission.profile
        if run.diagnosis.sanitized and profile.name == DEFAULT.name:
            profile = profile._replace(name="sanitize")  # which stops at the fault
        words = [as_operand(run.submission.solution.name), "--case", case.name]
        words += profile_words(profile)
        if problem.set_root is None:
            return judge_command("run", problem, *words, "--debug", *self.test_options)
        return judge_command("debug", problem, *words)


PLAIN = Invocation()


def judge_command(command: str, problem: Problem, *words: str) -> str:
    """Spell a command the way the user starts the judge."""
    installed = Path(sys.argv[0]).name == "judge"
    line = ["judge"] if installed else ["python3", "-m", "judge"]
    if problem.set_root is None:
        line += ["test" if command == "run" else command, *words]
    else:
        line += [command, problem.id, *words]
        line += [] if problem.root == find_root() else ["--root", str(problem.root)]
    return " ".join(map(shell_word, line))


def operands(solution: Solution) -> list[str]:
    if solution.command:
        return [f"--command={shlex.join(solution.command)}"]
    return [as_operand(solution.name)]


def as_operand(path: str) -> str:
    return f"./{path}" if path.startswith("-") else path


def profile_words(profile: Profile) -> list[str]:
    words = [] if profile.name == DEFAULT.name else ["--profile", profile.name]
    if profile.added_flags:
        words.append(f"--cflags={shlex.join(profile.added_flags)}")
    return words
