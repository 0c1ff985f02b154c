"""Tell the teacher of likely copies: in the rows' notes, and on one page."""

import html
from collections.abc import Sequence

from ..base.text import decode, escape, plural
from ..compiling.parts import HEADER_ENDINGS
from ..problem.languages import LANGUAGES, language_of
from ..problem.model import Problem
from .copies import Pair, Text, grams_of, likely_copies, shared_lines, text_of
from .marks import Mark
from .sources import HandIn, listing

_HEAD = """<!DOCTYPE html>
<!-- judge mark: copies, format 1 -->
<html lang="en">
<meta charset="utf-8">
<title>Likely copies</title>
<style>
body { font-family: sans-serif; }
section div { display: grid; grid-template-columns: 1fr 1fr; gap: 0 1em; }
pre { overflow-x: auto; border: 1px solid gray; padding: 0.5em; margin: 0; }
</style>
<h1>Likely copies</h1>
"""


class Copies:
    """The likely copies in a class, among its students and of the set's solutions."""

    def __init__(self, handins: Sequence[HandIn], problem: Problem) -> None:
        students = list(map(_text, handins))
        solutions = [
            text_of(f"the set's {s.name}", [s.path]) for s in problem.solutions
        ]
        self._texts = [*students, *solutions]
        self._pairs = likely_copies(students, solutions, _given(problem))

    def noted(self, marks: Sequence[Mark]) -> list[Mark]:
        """Return the hand-ins' marks with their notes. No points change."""
        others: list[list[str]] = [[] for _ in self._texts]
        for pair in sorted(self._pairs, key=lambda pair: pair.second < len(marks)):
            others[pair.first].append(self._texts[pair.second].owner)
            others[pair.second].append(self._texts[pair.first].owner)
        return [
            mark._replace(
                private_notes=(f"copy? like {listing(names)}",), needs_a_look=True
            )
            if names
            else mark
            for mark, names in zip(marks, others, strict=False)
        ]

    def page(self) -> bytes:
        intro = (
            f"<p>{plural(len(self._pairs), 'pair')}. Marked lines match "
            "but for names, comments and layout.</p>\n"
        )
        sections = (_section(self._texts, pair) for pair in self._pairs)
        return (_HEAD + intro + "".join(sections)).encode()


def _text(handin: HandIn) -> Text:
    student, number = handin.label.key
    code = (
        f for f in handin.files if language_of(f) or f.name.endswith(HEADER_ENDINGS)
    )
    return text_of(
        student if number in ("", student) else f"{student} ({number})", code
    )


def _given(problem: Problem) -> list[int]:
    """Return the k-grams of the supplied files, and of the statement's listings."""
    codes = [
        decode(c)
        for lang in LANGUAGES.values()
        for c in problem.supplied(lang).values()
    ]
    if (statement := problem.folder / "statement.md").is_file():
        codes += decode(statement.read_bytes()).split("```")[1::2]
    return [gram for code in codes for gram in grams_of(code)]


def _section(texts: Sequence[Text], pair: Pair) -> str:
    both = texts[pair.first], texts[pair.second]
    names = [_plain(text.owner) for text in both]
    title = f"<h2>{' and '.join(names)}: {pair.share:.0%} of the shorter</h2>"
    headings = "".join(f"<h3>{name}</h3>" for name in names)
    listings = "".join(_listing(text, pair) for text in both)
    return f"<section>{title}<div>{headings}{listings}</div></section>\n"


def _listing(text: Text, pair: Pair) -> str:
    marked = shared_lines(text, pair)
    lines = (
        f"<mark>{_plain(line)}</mark>" if number in marked else _plain(line)
        for number, line in enumerate(text.lines)
    )
    return "<pre>" + "\n".join(lines) + "</pre>"


def _plain(text: str) -> str:
    return html.escape(escape(text.expandtabs(4)))
