"""Measure the wait for a verdict, against work that no judge can spare.

That work is the plain compiler's, and the judged programs' own CPU time.
"""

import json
import shlex
import shutil
import sys
from pathlib import Path

from ..problem.load import load_problem
from ..problem.mistakes import load_mistakes
from . import REPO
from .timing import BUILD, Command, by_turns, print_row

FOLDER = BUILD / "bench" / "wait"
JUDGE = f"{shlex.quote(sys.executable)} -m judge"
IN_FOLDER = "build/bench/wait"  # from REPO, where the commands run
REPORT = f"--json {IN_FOLDER}/report.json"
EMPTY_CACHE = f'JUDGE_CACHE="$PWD"/{IN_FOLDER}/cache-$$'  # each round is a new shell
CPP_SOURCE = """#include <bits/stdc++.h>
int main() { std::vector<int> v(2); std::cin >> v[0] >> v[1];
             std::cout << v[0] %s v[1] << "\\n"; }
"""


def shell(line: str, status: int = 0) -> Command:
    return Command(["sh", "-c", f"{line}; test $? = {status}"], FOLDER / "out")


def plain_compiler(*sources: str) -> Command:
    lines = (
        f"{'c++' if source.endswith('.cpp') else 'cc'} -w -O2 {source} "
        f"{'-std=gnu89 ' * source.endswith('golfed.c')}-o {IN_FOLDER}/a.out"
        for source in sources
    )
    return shell(" && ".join(lines))


def programs_seconds() -> float:
    """Return the CPU time of all the cases in the last report."""
    runs = json.loads((FOLDER / "report.json").read_text())["runs"]
    return sum(int(case["cpu_ms"]) for run in runs for case in run["cases"]) / 1000


def report(
    work: str, ours: float, baseline: float, at_most: float | None = None
) -> None:
    detail = f"{ours:.2f} s, {baseline:.2f} s"
    print_row(work, ours / baseline, at_most=at_most, detail=detail)


def our_solutions() -> None:
    sources = [str(p.relative_to(REPO)) for p in REPO.glob("solutions/*/*.c")]
    _, warm, cold, compiler = by_turns(
        shell(f"{JUDGE} run {REPORT}"),
        shell("make -s judge"),
        shell(f"{EMPTY_CACHE} make -s judge"),
        plain_compiler(*sources),
        rounds=1,
    )
    report("make judge again / programs", warm.seconds, programs_seconds())
    both = compiler.seconds + programs_seconds()
    report("make judge, no cache / cc + programs", cold.seconds, both)
    (tests,) = by_turns(shell(f"{EMPTY_CACHE} make -s test"), rounds=1, warm_up=0)
    report("make test, no cache / cc + programs", tests.seconds, both)


def one_file(work: str, problem_id: str, source: bytes, is_right: bool) -> None:
    (FOLDER / "mine.c").write_bytes(source)
    mine = f"{IN_FOLDER}/mine.c"
    line = f"{JUDGE} run {problem_id} {mine} {REPORT}"
    judged = shell(line) if is_right else shell(f"{EMPTY_CACHE} {line}", status=1)
    ours, compiler = by_turns(judged, plain_compiler(mine), rounds=3)
    baseline = programs_seconds() + (0 if is_right else compiler.seconds)
    report(work, ours.seconds, baseline)


def edited_cpp(work: str, operator: str, status: int, at_most: float) -> None:
    source = f"{IN_FOLDER}/a.cpp"
    Path(source).write_text(CPP_SOURCE % operator)
    (FOLDER / "test").mkdir(exist_ok=True)
    (FOLDER / "test" / "1.in").write_text("1 2\n")
    (FOLDER / "test" / "1.ans").write_text("3\n")
    edit = f"echo // $$ >>{source}"
    judged = shell(f"{edit}; {JUDGE} test {source} --tests {IN_FOLDER}/test", status)
    ours, compiler = by_turns(judged, plain_compiler(source), rounds=3)
    report(work, ours.seconds, compiler.seconds, at_most=at_most)


def main() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    for problem_id in ("dante", "connector", "skirmish"):
        known = load_mistakes(load_problem(REPO, problem_id)).known
        wrong = next(m.source for m in known if m.solution.name == "plain.c")
        work = f"first wrong {problem_id} / cc + program"
        one_file(work, problem_id, wrong, is_right=False)
    game = (REPO / "solutions/skirmish/plain.c").read_bytes()
    one_file("a user's right game / program", "skirmish", game, is_right=True)
    edited_cpp("edited C++, right / c++", "+", status=0, at_most=0.5)
    edited_cpp("edited C++, wrong / c++", "-", status=1, at_most=1)
    our_solutions()


if __name__ == "__main__":
    main()
