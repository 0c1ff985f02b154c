"""Tell a program that may be right, and only foreign to this machine."""

import re
from pathlib import PurePath

from ..base.errors import CheckerError
from ..checking.finding import Kind
from ..judging.results import RunResult
from .sources import HandIn

_WINDOWS_HEADERS = (
    *("conio.h", "windows.h", "winsock2.h", "io.h", "dos.h", "direct.h", "process.h"),
    *("tchar.h", "crtdbg.h", "intrin.h", "stdafx.h", "pch.h"),
)
_MISSING_HEADER = re.compile(
    r"error: (?:include file )?'?([^:'\n]+)(?:: No such file|' (?:file )?not found)"
)
_UNKNOWN_NAME = re.compile(
    r"undefined|undeclared|not declared|implicit|unknown type|not name a type"
)
_WINDOWS_NAME = re.compile(
    r"[`' ](_?(?:\w*(?:scanf|printf)|f?gets|f(?:re)?open"
    r"|fread|str\w+|mem\w+|qsort|_?i?to[a-z]"
    r"|localtime|ctime|getenv|rand|tmpfile)_s|errno_t|__int64"
    r"|_?(?:getche?|kbhit|itoa|strrev|strlwr"
    r"|strupr|stricmp|strcmpi))\b"
)


def doubt_about(run: RunResult, handin: HandIn) -> str:
    """Say why a run must not give a low mark; empty if nothing speaks against that."""
    name = run.submission.solution.name
    if isinstance(run.fault, CheckerError):  # whose own words may quote a secret case
        return f"the checker failed on the output of {name}"
    if run.fault:
        return str(run.fault)
    if run.build.is_unread:
        return f"{name}: {run.build.error}"
    if run.build.error:
        return _foreign_error(name, first_error(run.build.error), handin)
    if run.failures and all(f.finding.kind is Kind.STRAY_STATUS for f in run.failures):
        status = run.failures[0].finding.message.partition(",")[0]
        if not run.failures[0].case.is_sample:  # it could tell of a secret input
            status = "a stray exit status"
        return (
            f"{name} prints the right output, but ends "
            f"with {status}, as after void main"
        )
    return ""


def first_error(messages: str) -> str:
    lines = messages.split("\n")
    errors = (
        line for line in lines if re.search(r"[Ee]rror: |undefined |multiple def", line)
    )
    line = next(errors, lines[0])
    return re.sub(r"^.*?(?=undefined reference|multiple definition)", "", line).strip()


def _foreign_error(name: str, error: str, handin: HandIn) -> str:
    if missing := _MISSING_HEADER.search(error):
        header = PurePath(missing[1].replace("\\", "/")).name.lower()
        if header in _WINDOWS_HEADERS:
            return f"{name} needs {missing[1]}, which only Windows has"
        if header in (file.name.lower() for file in handin.files):
            return f"{name} includes {missing[1]}, which lies elsewhere in the hand-in"
    if _UNKNOWN_NAME.search(error) and (
        unknown := _WINDOWS_NAME.search(error.partition("; did you")[0])
    ):
        return f"{name} uses {unknown[1]}, which only Windows's compilers have"
    return ""
