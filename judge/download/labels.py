"""Read the verdicts that a package's own submissions should get."""

import re
from collections.abc import Callable, Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from ..base.litter import visible_entries, visible_files
from ..base.verdict import Verdict
from .package import Labelled

_AC, _WA, _RE, _TLE, _MLE, _OLE, _CE = Verdict
# As folders, submissions.yaml, DOMjudge's tags and Polygon's tags spell them.
# The ICPC format has no verdict of its own for too much memory or output.
_LABELS = {
    "ac accepted correct main": {_AC},
    "wa wrong_answer no_output presentation_error": {_WA},
    "rte run_time_error run_error": {_RE, _MLE, _OLE},
    "tle time_limit_exceeded timelimit": {_TLE},
    "memory_limit_exceeded": {_MLE},
    "output_limit": {_OLE},
    "compiler_error": {_CE},
    "brute_force": {_RE, _TLE, _MLE},
    "rejected partially_accepted": {_WA, _RE, _TLE, _MLE, _OLE},
}
_VERDICTS = {name: v for names, v in _LABELS.items() for name in names.split()}
_TAG = re.compile(rb"@EXPECTED_(?:RESULTS|SCORE)@: *+([\w, -]+)")
_TAG_BYTES = 128 * 1024


def verdicts_named(labels: Iterable[str]) -> frozenset[Verdict]:
    names = (label.strip().lower().replace("-", "_") for label in labels)
    return frozenset(verdict for name in names for verdict in _VERDICTS.get(name, ()))


def icpc_submissions(
    top: Path, read_yaml: Callable[[Path], dict[str, Any]]
) -> tuple[Labelled, ...]:
    """A tag in the source overrides submissions.yaml, and that the folder's name."""
    if not top.is_dir():
        return ()
    rules = read_yaml(top / "submissions.yaml")
    found = []
    for folder in sorted(Path(e) for e in visible_entries(top) if e.is_dir()):
        for path in sorted(map(Path, visible_entries(folder))):
            name = f"{folder.name}/{path.name}"
            keys = _keys_for(name, rules)
            stated = keys.get("required") or keys.get("permitted") or [folder.name]
            verdicts = verdicts_named(_tags(path) or stated)
            found.append(
                Labelled(name, path, verdicts, str(keys.get("entrypoint", "")))
            )
    return tuple(found)


def _keys_for(name: str, rules: dict[str, Any]) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for pattern, rule in rules.items():
        globs = (
            glob for start in _spelt_out(pattern) for glob in (start, f"{start}/*")
        )
        if isinstance(rule, dict) and any(fnmatchcase(name, glob) for glob in globs):
            keys |= rule
    return keys


def _spelt_out(pattern: str) -> Iterator[str]:
    """Yield a.c and a.py for a.{c,py}."""
    if braces := re.fullmatch(r"([^{]*+){([^}]*+)}(.*)", pattern):
        for choice in braces[2].split(","):
            yield from _spelt_out(braces[1] + choice + braces[3])
    else:
        yield pattern


def _tags(path: Path) -> list[str]:
    files = (
        [Path(f) for _, f in sorted(visible_files(path))] if path.is_dir() else [path]
    )
    for file in filter(Path.is_file, files):
        with file.open("rb") as opened:
            if tag := _TAG.search(opened.read(_TAG_BYTES)):
                return tag[1].decode().split(",")
    return []
