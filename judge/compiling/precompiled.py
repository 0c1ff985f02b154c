"""Precompile bits/stdc++.h, which is most of the work in a contest's C++ file."""

import contextlib
import os
import re
import sys
import threading
from collections.abc import Sequence

from ..problem.languages import PROGRAM
from ..process.workspace import Workspace, open_workspace
from .compiler import Job, cached, compile_job
from .parts import bare_code

_HEADER = "bits/stdc++.h"
_INCLUDE = re.compile(rb"#\s*include\s*[<\"]bits/stdc\+\+\.h[>\"]")
_SECONDS = 120
_lock = threading.Lock()


def with_precompiled_header(
    workspace: Workspace, jobs: Sequence[Job], source: bytes
) -> Job | None:
    """Return a quicker way to do the first job, if the source allows one.

    gcc checks for itself that no macro before the #include matters, and else reads
    the plain header. clang does not, so there the #include must come first.
    """
    job = jobs[0]
    is_clang = "clang" in job.compiler.identity
    find = _INCLUDE.match if is_clang else _INCLUDE.search
    if not find(bare_code(source, keep_strings=True).lstrip()):
        return None
    if not (header := _header_for(workspace, jobs)):
        return None
    if is_clang:  # its own check would miss all.h, which lay in a scratch folder
        more = ("-include-pch", header, "-Xclang", "-fno-validate-pch")
        return job._replace(flags=(*job.flags, *more), places=(*job.places, header))
    folder = f"{header}.include"
    os.makedirs(f"{folder}/bits", exist_ok=True)
    with contextlib.suppress(FileExistsError):
        os.symlink(header, f"{folder}/{_HEADER}.gch")
    flags = (*job.flags, "-fpch-deps", f"-I{folder}")
    return job._replace(flags=flags, places=(*job.places, folder, header))


def _header_for(workspace: Workspace, jobs: Sequence[Job]) -> str:
    """Return the first job's header. If it must be built, so are the others' too."""
    operands = ("-w", "-c", "-x", "c++-header", "all.h", "-o", PROGRAM)
    files = {"all.h": f"#include <{_HEADER}>\n".encode()}
    headers = [
        j._replace(operands=operands, files=files, seconds=_SECONDS) for j in jobs
    ]

    def build(header: Job) -> str:
        with open_workspace(workspace.sandbox, workspace.launcher.cancelled) as own:
            return compile_job(own, header).binary

    with _lock:
        if done := cached(workspace, headers[0]):
            return done.binary
        print(f"precompiling {_HEADER}, so that later runs are quick", file=sys.stderr)
        from concurrent.futures import ThreadPoolExecutor  # slow to import

        with ThreadPoolExecutor(len(headers)) as pool:
            first, *_ = (pool.submit(build, header) for header in headers)
            return first.result()
