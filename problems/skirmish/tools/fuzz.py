"""Fuzz skirmish's parsers with libFuzzer under the sanitizers: `make fuzz`.

The test cases seed each parser's corpus, which grows under build/fuzz/. A finding
is written there too; keep it as a case in testdata/skirmish/robustness/.
"""

import argparse
import os
import re
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

from . import paths
from .paths import CASES, SOURCE

HARNESS = paths.PROBLEM / "tools/fuzz.c"
BUILD = paths.BUILD / "fuzz"
PARSERS = ("config", "command", "save", "keys", "engine")
FLAGS = "-std=c11 -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all"


def seeds() -> Iterator[tuple[str, str, bytes]]:
    """Each case's input and text files, as (parser, name, content)."""
    for path in sorted(CASES.glob("*/*.toml")):
        setup = tomllib.loads(path.read_text(encoding="utf-8"))
        args = setup.get("args", [])
        parser = "engine" if "--engine" in args else "command"
        typed = path.with_suffix(".in").read_bytes()
        yield parser, path.stem, typed
        if setup.get("terminal"):  # see fuzz.c for the two bytes that are added
            yield "keys", path.stem, b"\0" + typed.replace(b"\n", b"\n\xff")
        for text in setup.get("files", {}).values():
            if isinstance(text, str):
                yield "save" if "--load" in args else "config", path.stem, text.encode()


def build() -> Path:
    binary = BUILD / "harness"
    for parser, name, content in seeds():
        (BUILD / parser).mkdir(parents=True, exist_ok=True)
        (BUILD / parser / name).write_bytes(content)
    # A whole search costs as much as a thousand other inputs, and parses nothing.
    game = BUILD / "game.c"
    game.write_text(re.sub(r"\.nodes = [\w()]+", ".nodes = 10", SOURCE.read_text()))
    command = ["clang", *FLAGS.split(), f"-I{BUILD}", f'-DGAME="{game.name}"']
    command += [str(HARNESS), "-o", str(binary)]
    try:
        subprocess.run(command, check=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit("fuzz: needs clang with libFuzzer (Debian: clang libclang-rt-dev)")
    return binary


def fuzz(binary: Path, parser: str, seconds: int) -> bool:
    """Fuzz one parser and report on it. False if something was found."""
    done = subprocess.run(
        [
            binary,
            BUILD / parser,
            f"-max_total_time={seconds}",
            "-max_len=600",  # several times faster; cases cover the longest lines
            "-timeout=60",
            f"-artifact_prefix={BUILD / parser}-",
        ],
        env=os.environ | {"PARSER": parser},
        stdin=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
    )
    finished = re.search(r"^Done (\d+) runs", done.stderr, re.M)
    if done.returncode or not finished:
        print(*done.stderr.splitlines()[-60:], f"{parser}: FAILED", sep="\n")
        return False
    print(f"{parser}: {int(finished[1]):,} inputs, nothing found", flush=True)
    return True


def main() -> int:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--seconds", type=int, default=30, help="for each parser")
    options.add_argument("--parser", choices=PARSERS, help="only this one")
    chosen = options.parse_args()
    if chosen.seconds < 1:
        options.error("--seconds must be at least 1")
    binary = build()
    parsers = [chosen.parser] if chosen.parser else PARSERS
    results = [fuzz(binary, parser, chosen.seconds) for parser in parsers]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
