"""Find the cases in a folder that is no package, or beside a source."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..base.errors import JudgeError
from ..base.litter import is_leftover, visible_entries, visible_files
from ..problem.languages import language_of
from ..problem.model import Case, Group, Setup, require_modest_size
from .pairing import pair_up

# An ICPC package tests its own validators with the files in these folders.
_NO_CASES = re.compile(r"((in)?valid_(input|answer|output)s?|bad)/")
_CASE_FOLDERS = re.compile(r"(?i)(in|out)(put)?s?|ans(wers)?|samples?")
# How a program or a library begins: Linux's, a Mac's, Windows's, an archive.
_BINARY_STARTS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"MZ\x90\0", b"!<ar")


def files_under(top: Path) -> dict[str, str]:
    """Map each file's name, at any depth, to its path."""
    is_data = (top / "sample").is_dir() or (top / "secret").is_dir()
    return {
        name: entry.path
        for name, entry in visible_files(top)
        if not (is_data and _NO_CASES.match(name))
    }


def files_beside(source: Path) -> dict[str, str]:
    """Map the files beside a source, but for those named after another source."""
    entries = visible_entries(source.parent)
    others = {Path(e).stem.lower() for e in entries if language_of(e)}
    others.discard(source.stem.lower())
    files = {entry.name: entry.path for entry in entries if not entry.is_dir()}
    for entry in entries:
        if entry.is_dir() and _CASE_FOLDERS.fullmatch(entry.name):
            files |= {n: e.path for n, e in visible_files(entry.path, f"{entry.name}/")}
    own = {n: p for n, p in files.items() if _is_named_after(n, [source.stem.lower()])}
    if pair_up(own).cases and others:
        return own
    return {n: p for n, p in files.items() if not _is_named_after(n, others)}


def _is_named_after(name: str, stems: Iterable[str]) -> bool:
    return any(
        re.match(
            re.escape(stem) + (r"(?![a-z\d])" if stem[-1].isdigit() else "(?![a-z])"),
            name.lower(),
        )
        for stem in stems
        if not stem.isdigit()
    )


def cases_among(
    files: Mapping[str, str], shown_as: str, setup: Setup
) -> tuple[Case, ...]:
    """Return the cases in name order. One that lacks a file is an error."""
    names = [
        name
        for name, path in files.items()
        if not (is_leftover(name) or _is_a_program(name, path))
    ]
    pairs, strays = pair_up(names, needs_answers=not setup.is_dialogue)
    if strays:
        more = f", and so do {len(strays) - 1} more" if strays[1:] else ""
        cause = f"{strays[0]} looks like a case's file, but has no partner{more}"
        example = "an input 1.in needs 1.ans or 1.out, and input1.txt needs output1.txt"
        raise JudgeError(f"{shown_as}: {cause}; {example}")
    return tuple(
        make_case(shown_as, name, files[source], files.get(answer, os.devnull), setup)
        for name, (source, answer) in pairs.items()
    )


def _is_a_program(name: str, path: str) -> bool:
    """Tell a.out and its like from an answer."""
    if os.path.basename(name) == "a.out" and not os.path.exists(path[:-3] + "in"):
        return True
    if os.path.splitext(name)[1] not in ("", ".out", ".a") or not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return file.read(4) in _BINARY_STARTS


def make_case(shown_as: str, name: str, source: str, answer: str, setup: Setup) -> Case:
    for path in (source,) if answer == os.devnull else (source, answer):
        shown = os.path.join(os.path.dirname(name), os.path.basename(path))
        if not os.path.isfile(path):  # reading a pipe could take for ever
            raise JudgeError(f"{shown_as}: {shown} is not a plain file")
        require_modest_size(f"{shown_as}: {shown}", os.path.getsize(path))
    is_sample = "sample" in name and not name.startswith("secret/")
    return Case(
        name, Group.SAMPLE if is_sample else Group.SECRET, source, answer, setup
    )
