"""Time commands against one another, for the benchmarks."""

import os
import shlex
import statistics
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..process.toolchain import require_compiler
from . import REPO

BUILD = REPO / "build"


@dataclass(frozen=True)
class Command:
    """A program with its arguments, and the files for its output and input."""

    argv: Sequence[str | Path]
    stdout: Path
    stdin: Path = Path(os.devnull)


@dataclass(frozen=True)
class Timing:
    """Median times, and the highest peak of resident memory."""

    seconds: float
    cpu_seconds: float
    peak_kib: int


def by_turns(*commands: Command, rounds: int = 7, warm_up: int = 1) -> list[Timing]:
    """Time each command `rounds` times, and return one Timing for each.

    Taking turns spreads the machine's changing load over all of them. A first
    round, which is not counted, brings the inputs into the page cache.
    """
    BUILD.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        stopwatch = _build_stopwatch(Path(folder))
        turns = range(warm_up + rounds)
        table = [[_run(stopwatch, command) for command in commands] for _ in turns]
    return [_summary(runs) for runs in zip(*table[warm_up:], strict=True)]


def print_row(
    work: str,
    figure: float,
    *,
    at_most: float | None = None,
    at_least: float | None = None,
    unit: str = "x",
    detail: str = "",
) -> None:
    """Print a figure, and its target if it has one."""
    target = ""
    if at_most is not None:
        target = f"{'met' if figure <= at_most else 'MISSED'}: <= {at_most:g}{unit}"
    if at_least is not None:
        target = f"{'met' if figure >= at_least else 'MISSED'}: >= {at_least:g}{unit}"
    shown = f"{figure:.2f}{unit}"
    print(f"{work:<44} {shown:>9}  {target:<16} {detail}".rstrip(), flush=True)


def _build_stopwatch(folder: Path) -> Path:
    compiler = require_compiler().command
    source, program = Path(__file__).with_name("stopwatch.c"), folder / "stopwatch"
    subprocess.run([*compiler, "-O2", source, "-o", program], check=True)
    return program


def _run(stopwatch: Path, command: Command) -> Timing:
    with command.stdin.open("rb") as stdin:
        done = subprocess.run(
            [stopwatch, command.stdout, *command.argv],
            stdin=stdin,
            stdout=subprocess.PIPE,
            check=False,
        )
    if done.returncode != 0:
        shown = shlex.join(map(str, command.argv))
        raise SystemExit(f"{shown}: exit status {done.returncode}")
    wall, cpu, peak = done.stdout.split()
    return Timing(float(wall), float(cpu), int(peak))


def _summary(runs: Sequence[Timing]) -> Timing:
    return Timing(
        statistics.median(run.seconds for run in runs),
        statistics.median(run.cpu_seconds for run in runs),
        max(run.peak_kib for run in runs),
    )
