"""Automatic mutants: a changed comparison, bound or constant must be noticed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..base.console import Progress
from ..judging.results import RunResult
from ..judging.schedule import judge_all
from ..judging.submission import cases_for, edited
from ..problem.mistakes import Excuse, source_text
from ..problem.model import Problem, Solution
from ..problem.profiles import DEFAULT, PROFILES, Profile
from .remarks import Remark, verdict_on

# Comments, strings, names and other operators are matched only to be skipped.
_TOKEN = re.compile(
    r"""/\*.*?\*/ | //[^\n]* | \#\s*include[^\n]* | "(?:\\.|[^"\\])*"
    | '(?:\\.|[^'\\])*' | [\w.]+ | -> | << | >> | [<>=!]= | [<>]""",
    re.DOTALL | re.VERBOSE,
)
_COMPARISONS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "=="}
_INTEGER = re.compile(r"(0[xX][0-9a-fA-F]+|[1-9][0-9]*|0)([uUlL]*)")


class Mutant(NamedTuple):
    line_number: int
    line: str  # as mutated, without its indentation
    source: str


def _replacements(token: str) -> list[str]:
    if token in _COMPARISONS:
        return [_COMPARISONS[token]]
    if integer := _INTEGER.fullmatch(token):
        value, suffix = int(integer[1], 0), integer[2]
        spell = hex if "x" in token.lower() else str
        return [spell(other) + suffix for other in (value + 1, value - 1) if other >= 0]
    if re.fullmatch(r"'[ -~]'", token):
        following = chr(ord(token[1]) + 1)
        return ["'?'" if following in "'\\\x7f" else f"'{following}'"]
    return []


def mutants_of(source: str) -> Iterator[Mutant]:
    for token in _TOKEN.finditer(source):
        number = source.count("\n", 0, token.start())
        for replacement in _replacements(token[0]):
            mutated = source[: token.start()] + replacement + source[token.end() :]
            yield Mutant(number + 1, mutated.split("\n")[number].strip(), mutated)


def check_mutants(
    problem: Problem,
    solution: Solution,
    equivalent: tuple[Excuse, ...],
    progress: Progress,
) -> Remark:
    def judge(mutants: list[Mutant], profile: Profile) -> dict[Mutant, RunResult]:
        cases = cases_for(problem, solution)
        sources = (m.source.encode("utf-8", "surrogateescape") for m in mutants)
        submissions = [edited(problem, solution, s, cases, profile) for s in sources]
        runs = judge_all(submissions, stop=True, progress=progress)
        return dict(zip(mutants, runs, strict=True))

    runs = judge(list(mutants_of(source_text(solution))), DEFAULT)
    compiled = [mutant for mutant, run in runs.items() if not run.build.error]
    alive = [mutant for mutant in compiled if not runs[mutant].failures]
    if "sanitize" in solution.profiles:  # a bound that is off by one may be silent
        runs = judge(alive, PROFILES["sanitize"])
        alive = [mutant for mutant in alive if not runs[mutant].failures]
    excused = {e.line for e in equivalent if e.solution == solution.name}
    survivors = [mutant for mutant in alive if mutant.line not in excused]
    stale = sorted(excused.difference(mutant.line for mutant in alive))
    return verdict_on(
        f"{solution.name}: {len(compiled) - len(alive)} of {len(compiled)} mutants "
        f"are killed, {len(alive) - len(survivors)} recorded as equivalent",
        [f"survives, line {m.line_number}: {m.line}" for m in survivors]
        + [f"recorded as equivalent, but killed or gone: {line}" for line in stale],
    )
