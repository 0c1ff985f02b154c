"""Measure the judge's own cost for each case, for `make bench`."""

import random
import shutil
import subprocess
import sys
from pathlib import Path

from ..authoring.example import TEMPLATE
from ..process.toolchain import require_compiler
from .timing import BUILD, Command, Timing, by_turns, print_row

FOLDER = BUILD / "bench" / "judge"
SEED = 1
BUSY_SOLUTION = r"""
#include <stdio.h>
#include <time.h>
int main(void) {
    long long a, b;
    if (scanf("%lld %lld", &a, &b) != 2) return 1;
    while (clock() < CLOCKS_PER_SEC / 10) {}
    printf("%lld\n", a + b);
}
"""


def make_set(name: str, count: int, source: str) -> Path:
    """Write a problem set of sums, with one solution."""
    root, chance = FOLDER / name, random.Random(SEED)
    files = {
        "problems/sum/problem.toml": (TEMPLATE / "problems/problem.toml").read_text(),
        "solutions/sum/solution.c": source,
    }
    for number in range(count):
        a, b = chance.randrange(1000), chance.randrange(1000)
        files[f"testdata/sum/secret/{number}.in"] = f"{a} {b}\n"
        files[f"testdata/sum/secret/{number}.ans"] = f"{a + b}\n"
    for relative, text in files.items():
        (root / relative).parent.mkdir(parents=True, exist_ok=True)
        (root / relative).write_text(text)
    return root


def build(source: Path) -> Path:
    program = FOLDER / source.stem
    compiler = require_compiler().command
    subprocess.run([*compiler, "-O2", source, "-o", program, "-lm"], check=True)
    return program


def judge(root: Path, jobs: int) -> Command:
    """Return the command. The timer insists on status 0, so every case passes."""
    words = [sys.executable, "-m", "judge", "run", f"--root={root}", f"-j{jobs}"]
    return Command(words, FOLDER / "judge.out")


def spawn_loop(root: Path, count: int) -> Command:
    program = build(root / "solutions/sum/solution.c")
    loop = build(Path(__file__).with_name("spawn_loop.c"))
    cases = root / "testdata/sum/secret"
    return Command([loop, program, cases, str(count)], FOLDER / "loop.out")


def check_loop_output(root: Path, count: int) -> None:
    answers = (root / f"testdata/sum/secret/{n}.ans" for n in range(count))
    if (FOLDER / "loop.out").read_text() != "".join(a.read_text() for a in answers):
        raise SystemExit("the spawn loop's output differs from the answers")


def report(work: str, a: Timing, b: Timing, scale: int = 1, **target: float) -> None:
    print_row(
        work,
        a.seconds / b.seconds / scale,
        at_most=target.get("at_most"),
        at_least=target.get("at_least"),
        detail=f"{a.seconds:.3f} s, {b.seconds:.3f} s",
    )


def main() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    quick = (TEMPLATE / "solutions/solution.c").read_text()
    thousand = make_set("thousand", 1000, quick)
    ours, loop = by_turns(judge(thousand, 1), spawn_loop(thousand, 1000))
    check_loop_output(thousand, 1000)
    report("judge, 1,000 cases / a spawn loop", ours, loop, at_most=2)

    busy = make_set("busy", 40, BUSY_SOLUTION)
    one, two = by_turns(judge(busy, 1), judge(busy, 2), rounds=3)
    report("judge, busy cases, -j1 / -j2", one, two, at_least=1.6)

    many = make_set("many", 10_000, quick)
    large, small = by_turns(judge(many, 1), judge(thousand, 1), rounds=3)
    report("judge, 10,000 cases / ten times 1,000", large, small, 10, at_most=1.1)


if __name__ == "__main__":
    main()
