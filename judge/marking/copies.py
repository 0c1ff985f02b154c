"""Find programs that are likely copies of one another. Silence beats a false alarm.

A program becomes the set of its k-grams: every run of so many tokens. A name stands
for how far back it was last used, so renaming changes nothing, while two programs
that only have the same shape still differ. Moving a function changes only the
k-grams at its ends.
"""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ..base.text import BOM, decode
from ..compiling.parts import read_source
from ..problem.languages import PYTHON, language_of

_K = 8
_FARTHEST = 16  # tokens; a name that was last used before that counts as new
_LEAST_SHARED = 100  # k-grams; right programs that are shorter are naturally alike
_LEAST_SHARE = 0.8  # of the shorter program's k-grams
_LEAST_CROWD = 5  # programs that share something, before that makes it common
_MOST_TOKENS = 60_000
_MOST_PARTNERS = 3
_STRING = r""""(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?"""
# The first group is a token. Braces are left out, since they are mostly optional.
_C_TOKEN = re.compile(
    rf"/\*.*?(?:\*/|\Z)|//[^\n]*|#[ \t]*+include[^\n]*|({_STRING}|\w+|[^\s{{}}])", re.S
)
_PYTHON_TOKEN = re.compile(
    rf"""#[^\n]*|"{{3}}.*?(?:"{{3}}|\Z)|({_STRING}|\w+|\S)""", re.S
)
_KEYWORDS = frozenset(
    """if else elif for while do switch case break continue return goto in not and or
    def class struct sizeof char double float""".split()  # noqa: SIM905
)
_NOISE = frozenset(("static", "const", "inline", "register", "unsigned", "signed"))


class Text(NamedTuple):
    """A student's files, or one of the set's solutions."""

    owner: str
    lines: list[str]
    grams: list[int]  # a hash for the k-gram that begins at each token
    token_lines: list[int]


class Pair(NamedTuple):
    first: int  # a student, as an index of the texts
    second: int  # another, or a solution
    share: float
    shared: frozenset[int]


def text_of(owner: str, files: Iterable[Path]) -> Text:
    lines: list[str] = []
    tokens: list[tuple[str, int]] = []
    for file in files:
        source = decode(read_source(file).removeprefix(BOM)).replace("\r\n", "\n")
        tokens += _tokens(source, language_of(file) is PYTHON, len(lines))
        lines += source.split("\n")
    return Text(
        owner, lines, _grams([token for token, _ in tokens]), [n for _, n in tokens]
    )


def grams_of(source: str) -> list[int]:
    return _grams([token for token, _ in _tokens(source, False, 0)])


def _tokens(source: str, is_python: bool, line: int) -> list[tuple[str, int]]:
    tokens, counted = [], 0
    matches = (_PYTHON_TOKEN if is_python else _C_TOKEN).finditer(source)
    for match in itertools.islice(matches, _MOST_TOKENS):
        if match[1] and match[1] not in _NOISE:
            line += source.count("\n", counted, match.start())
            counted = match.start()
            tokens.append((match[1], line))
    return tokens


def _grams(tokens: list[str]) -> list[int]:
    shapes: list[str | int] = []
    last_use: dict[str, int] = {}
    for at, token in enumerate(tokens):
        if token.isidentifier() and token not in _KEYWORDS:
            distance = at - last_use.get(token, -_FARTHEST)
            shapes.append(distance if distance < _FARTHEST else 0)
            last_use[token] = at
        else:
            shapes.append('"' if token.startswith('"') else token)
    return list(map(hash, zip(*(shapes[start:] for start in range(_K)), strict=False)))


def likely_copies(
    students: Sequence[Text], solutions: Sequence[Text], given: Iterable[int]
) -> list[Pair]:
    """Return each student's likest pairs. `given` are k-grams that all may use."""
    sets = [set(text.grams) for text in (*students, *solutions)]
    counts = Counter(gram for grams in sets[: len(students)] for gram in grams)
    crowd = max(_LEAST_CROWD, sum(bool(text.grams) for text in students) // 2 + 1)
    common = {*given, *(gram for gram, count in counts.items() if count >= crowd)}
    own = [grams - common for grams in sets]
    counts.update(gram for grams in sets[len(students) :] for gram in grams)
    shared = [{gram for gram in grams if counts[gram] > 1} for grams in own]
    partners: list[list[tuple[float, int, int]]] = [[] for _ in sets]
    for a, b in itertools.combinations(range(len(sets)), 2):
        least = max(_LEAST_SHARED, _LEAST_SHARE * min(len(own[a]), len(own[b])))
        may_match = a < len(students) and min(len(shared[a]), len(shared[b])) >= least
        if may_match and (count := len(shared[a] & shared[b])) >= least:
            for one in (a, b):
                partners[one].append((-count / min(len(own[a]), len(own[b])), a, b))
    best = {
        pair
        for pairs in partners[: len(students)]
        for pair in sorted(pairs)[:_MOST_PARTNERS]
    }
    best.update(pair for pairs in partners[len(students) :] for pair in pairs)
    return [
        Pair(a, b, -share, frozenset(shared[a] & shared[b]))
        for share, a, b in sorted(best)
    ]


def shared_lines(text: Text, pair: Pair) -> set[int]:
    starts = (at for at, gram in enumerate(text.grams) if gram in pair.shared)
    return {line for at in starts for line in text.token_lines[at : at + _K]}
