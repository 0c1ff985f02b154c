"""make lint: ruff, mypy, clang-format, clang-tidy and the compilers' warnings."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from ..judging.schedule import core_count
from ..problem.load import load_problems
from ..process.toolchain import require_compiler
from . import REPO, toolbox
from .toolbox import Command, find_tool

_WARNINGS = ["-Wall", "-Wextra", "-Werror"]
# The analyser's budget for each function, as in its shallow mode. With the default,
# three times as much, the game alone takes a minute.
_BUDGET = ["-Xclang", "-analyzer-config", "-Xclang", "max-nodes=75000"]


def c_files() -> dict[str, list[str]]:
    """Map each C file to its flags, but for golfed and deliberately wrong ones."""
    files = {
        path: ["-std=gnu11"]
        for folder in ("judge", "problems")
        for path in sorted((REPO / folder).rglob("*.c"))
    }
    for problem in load_problems(REPO):
        for solution in problem.solutions:
            if solution.byte_limit is None and solution.expect == "AC":
                files[solution.path] = [*(solution.flags or ()), "-pedantic"]
    return {str(path.relative_to(REPO)): flags for path, flags in files.items()}


def _checks() -> Iterator[tuple[str, Command]]:
    ruff, mypy = find_tool(toolbox.RUFF), find_tool(toolbox.MYPY)
    formatter, tidy = find_tool(toolbox.CLANG_FORMAT), find_tool(toolbox.CLANG_TIDY)
    files = c_files()
    headers = map(str, [*REPO.glob("judge/**/*.h"), *REPO.glob("problems/**/*.h")])
    yield "ruff", [*ruff, "check", "judge", "problems"]
    yield "ruff", [*ruff, "format", "--check", "judge", "problems"]
    yield "mypy", mypy
    yield "clang-format", [*formatter, "--dry-run", "--Werror", *files, *headers]
    compilers = [[name] for name in ("gcc", "clang") if shutil.which(name)]
    for path, flags in reversed(files.items()):
        yield "clang-tidy", [*tidy, "--quiet", path, "--", *flags, *_BUDGET]
        for compiler in compilers or [list(require_compiler().command)]:
            # gcc finds some faults only while it optimises; clang does not.
            work = "-fsyntax-only" if compiler == ["clang"] else "-S"
            options = [*flags, *_WARNINGS, "-O2", work, "-o", os.devnull]
            yield f"{compiler[0]} warnings", [*compiler, *options, path]


def _run(command: Command) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, cwd=REPO, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def lint(_arguments: list[str]) -> int:
    require_compiler()
    names, commands = zip(*_checks(), strict=True)
    passed = dict.fromkeys(names, True)
    with ThreadPoolExecutor(core_count()) as pool:
        for name, done in zip(names, pool.map(_run, commands), strict=True):
            if done.returncode != 0:
                passed[name] = False
                print(done.stdout, flush=True)
    for name, is_clean in passed.items():
        print(f"{name}: {'clean' if is_clean else 'FAILED'}")
    return 0 if all(passed.values()) else 1
