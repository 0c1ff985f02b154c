"""Pair inputs with answers, by one rule for every site.

Two files are a case if their paths differ only in words that name their roles, as
in/1.txt and out/1.txt do. An input needs no such word: 01 goes with 01.a.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

_INPUT_WORDS = ("in", "input", "inputs", "inp")
_ANSWER_WORDS = (  # the first wins: beside an .ans, an .out is only for show
    *("ans", "answer", "answers", "expected", "exp", "sol", "a", "ok", "res"),
    *("out", "output", "outputs"),
)
_ONLY_AS_ENDINGS = ("a", "ok", "res", "exp", "sol")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_BLANK = "\0"
# Which role words to blank: the last, as in walk_in.ans; all, as in
# input/input00.txt; or the first, as in out/walk_in.
_CHOICES = (slice(-1, None), slice(None), slice(1))


class Pairs(NamedTuple):
    cases: dict[str, tuple[str, str]]  # by name: the input, and the answer or ""
    strays: list[str]  # files that look like a case's, but have no partner


def pair_up(paths: Iterable[str], needs_answers: bool = True) -> Pairs:
    words = {path: _role_words(path) for path in sorted(paths)}
    unpaired = {path for path in words if _may_hold_a_case(path)}
    pairs: dict[str, tuple[str, str]] = {}  # by the input: its pattern and its answer
    for choice in _CHOICES:
        inputs, answers = _by_pattern({p: words[p][choice] for p in sorted(unpaired)})
        for pattern, found in answers.items():
            plain = pattern.removesuffix(f".{_BLANK}")
            if source := inputs.get(pattern) or inputs.get(plain):
                pairs[source] = pattern, min(found)[1]
                unpaired -= {source, *(path for _, path in found)}
    for path in sorted(unpaired) if not needs_answers else []:
        if words[path] and words[path][-1][0].lower() in _INPUT_WORDS:
            pairs[path] = _blanked(path, words[path][-1:]), ""
            unpaired.remove(path)
    strays = [
        p for p in sorted(unpaired) if words[p] or _stem(p).split("/")[-1].isdigit()
    ]
    return Pairs(_named(pairs), strays)


def _stem(path: str) -> str:
    return re.sub(r"(?i)\.txt$", "", path)  # which Notepad adds to whatever it saves


def _role_words(path: str) -> list[re.Match[str]]:
    stem = _stem(path)
    return [
        match
        for match in _WORD.finditer(stem)
        if (word := match[0].lower()) in _INPUT_WORDS + _ANSWER_WORDS
        if word not in _ONLY_AS_ENDINGS
        or stem[match.start() - 1 :].lower() == f".{word}"
    ]


def _may_hold_a_case(path: str) -> bool:
    """Tell a case from sources and documents, such as check_output.py."""
    _, dot, ending = _stem(path).split("/")[-1].lower().rpartition(".")
    words = (*_INPUT_WORDS, *_ANSWER_WORDS, "dat")
    return not dot or re.sub(r"\d+[a-z]?$", "", ending) in ("", *words)


def _blanked(path: str, words: list[re.Match[str]]) -> str:
    pattern = _stem(path)
    for word in reversed(words):
        pattern = pattern[: word.start()] + _BLANK + pattern[word.end() :]
    return pattern


def _by_pattern(
    chosen: dict[str, list[re.Match[str]]],
) -> tuple[dict[str, str], dict[str, list[tuple[int, str]]]]:
    """Return the input for each pattern, and its answers with their ranks."""
    inputs: dict[str, str] = {}
    answers: dict[str, list[tuple[int, str]]] = {}
    for path, words in chosen.items():
        pattern, role = _blanked(path, words), words[-1][0].lower() if words else ""
        if role in _ANSWER_WORDS:
            answers.setdefault(pattern, []).append((_ANSWER_WORDS.index(role), path))
        else:
            inputs.setdefault(pattern, path)
    return inputs, answers


def _named(pairs: dict[str, tuple[str, str]]) -> dict[str, tuple[str, str]]:
    """Name each case by what is left of its pattern, or else by its input."""
    cases: dict[str, tuple[str, str]] = {}
    for source, (pattern, answer) in sorted(pairs.items()):
        name = re.sub(rf"(?<![^/]){_BLANK}[-_./]?|[-_.]?{_BLANK}", "", pattern)
        is_unfit = name in cases or name.endswith("/") or not name
        cases[source if is_unfit else name] = source, answer
    return dict(sorted(cases.items()))
