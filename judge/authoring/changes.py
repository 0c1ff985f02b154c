"""Show how an answer would change, in time that is linear in its length."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest

from ..base.text import decode, escape, plural
from ..checking.difference import first_difference

_MOST_LINES = 60  # that are shown of one answer
_MOST_OF_A_SIDE = 20  # so that the old lines leave room for the new
_CONTEXT_LINES = 2
_WIDTH = 200
_SHOWN_BEFORE, _SHOWN_AFTER = 40, 20  # columns around the change in a long line

Lines = list[bytes]


def show_changes(name: str, stored: bytes, fresh: bytes) -> str:
    old, new = stored.split(b"\n"), fresh.split(b"\n")
    shown = [f"--- {escape(name)} (stored)", f"+++ {escape(name)} (new)"]
    done = 0
    for removed, added in _changes(old, new):
        if len(shown) >= _MOST_LINES:
            shown.append(f"... and more changes, from line {removed.start + 1} on")
            break
        start = max(done, removed.start - _CONTEXT_LINES)
        if start > done:
            shown.append(f"@@ line {start + 1} @@")
        shown += (" " + _cut(line, line) for line in old[start : removed.start])
        shown += _side("-", old[removed], new[added])
        shown += _side("+", new[added], old[removed])
        done = removed.stop
    return "\n".join(shown) + "\n"


def _changes(old: Lines, new: Lines) -> Iterator[tuple[slice, slice]]:
    """Yield what changes. difflib takes quadratic time, so it sees few lines."""
    i = j = 0
    while i < len(old) or j < len(new):
        if old[i : i + 1] == new[j : j + 1]:
            i, j = i + 1, j + 1
            continue
        ahead = old[i : i + _MOST_LINES], new[j : j + _MOST_LINES]
        if len(old) - i == len(new) - j and ahead[0][1:2] == ahead[1][1:2]:
            removed = added = 1  # among repeated lines, difflib would see a move
        else:
            removed, added, _ = SequenceMatcher(None, *ahead).get_matching_blocks()[0]
        yield slice(i, i + removed), slice(j, j + added)
        i, j = i + removed, j + added


def _side(sign: str, lines: Lines, others: Lines) -> Iterator[str]:
    first = lines[:_MOST_OF_A_SIDE]
    for line, other in zip_longest(first, others[: len(first)], fillvalue=b""):
        yield sign + _cut(line, other)
    if len(lines) > len(first):
        yield f"{sign}... and {plural(len(lines) - len(first), 'more line')}"


def _cut(line: bytes, other: bytes) -> str:
    """Of a long line, keep the part where it first differs from the other."""
    column = 1 if line == other else first_difference(line, other).column
    left = 0 if column <= _WIDTH - _SHOWN_AFTER else column - 1 - _SHOWN_BEFORE
    text = decode(line)
    before = f"(from column {left + 1}) ..." if left else ""
    after = "..." if len(text) > left + _WIDTH else ""
    return before + escape(text[left : left + _WIDTH]) + after
