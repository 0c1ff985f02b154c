"""Precompile bits/stdc++.h, which is most of the work in a contest's C++ file."""

import contextlib
import os
import re
import sys
import threading
from pathlib import Path

from ..problem.languages import PROGRAM
from ..process.workspace import Workspace
from .compiler import LIST_HEADERS, Job, cached, compile_job
from .parts import bare_code

_HEADER = "bits/stdc++.h"
_INCLUDE = re.compile(rb"#\s*include\s*[<\"]bits/stdc\+\+\.h[>\"]")
_SECONDS = 120
_lock = threading.Lock()


def with_precompiled_header(
    workspace: Workspace, job: Job, flags: tuple[str, ...], source: bytes
) -> Job | None:
    """Return a quicker way to do a job, if the source lets a compiler take one.

    gcc checks for itself that no macro before the #include matters, and else reads
    the plain header. clang does not, so there the #include must come first.
    """
    is_clang = "clang" in job.compiler.identity
    find = _INCLUDE.match if is_clang else _INCLUDE.search
    if not find(bare_code(source, keep_strings=True).lstrip()):
        return None
    if not all(
        flag.startswith("-") for flag in flags if flag not in ("c++", *job.places)
    ):
        return None
    options = (
        *flags,
        *LIST_HEADERS,
        "-w",
        "-c",
        "-x",
        "c++-header",
        "all.h",
        "-o",
        PROGRAM,
    )
    files = {"all.h": f"#include <{_HEADER}>\n".encode()}
    header = job._replace(options=options, files=files, seconds=_SECONDS)
    with _lock:
        if not (done := cached(workspace, header)):
            print(
                f"precompiling {_HEADER}, so that later runs are quick", file=sys.stderr
            )
            done = compile_job(workspace, header)
        if not done.binary:
            return None
        if is_clang:
            more = ("-include-pch", done.binary, "-Xclang", "-fno-validate-pch")
            return job._replace(
                options=(*more, *job.options), places=(*job.places, done.binary)
            )
        folder = Path(done.binary).with_suffix(".include")
        link = folder / f"{_HEADER}.gch"
        link.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.suppress(FileExistsError):
            os.symlink(done.binary, link)
    places = (*job.places, str(folder), done.binary)
    return job._replace(
        options=("-fpch-deps", *job.options, f"-I{folder}"), places=places
    )
