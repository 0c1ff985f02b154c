"""Read the common part of Markdown into a tree. Whatever else there is stays text."""

import html
import re
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

MAX_PARAGRAPH = 10_000
MAX_DEPTH = 4  # of lists and quotes, as in LaTeX


class Node(NamedTuple):
    """A block, or a span within one.

    blocks: heading (text: its level), paragraph, listing, comment, quote,
            bullets and numbers (of items; text: the first number), table (of rows
            of cells)
    spans:  text, code, strong, emphasis, break, link and picture (text: the target),
            formula (text: with its dollar signs), and a formula's power and index
    """

    kind: str
    children: tuple["Node", ...] = ()
    text: str = ""


Lines = deque[str]

_FENCE = re.compile(r"( {0,3})(`{3,}+(?!.*`)|~{3,})")
_HEADING = re.compile(r" {0,3}(#{1,6}) ++(.*)")
_UNDERLINE = re.compile(r" {0,3}(=+|-+) *$")
_RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,} *$")
_COMMENT = re.compile(r" {0,3}<!--")
_QUOTE = re.compile(r" {0,3}> ?")
_ITEM = re.compile(r" {0,3}(?:[-*+]|(\d{1,9})[.)]) {1,4}(?=\S)")
_FIRST_ITEM = re.compile(r" {0,3}(?:[-*+]|1[.)]) +\S")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|: ]+$")
# A wrapped line that happens to begin with "40. " does not end its paragraph.
_ENDS_PARAGRAPH = (_FENCE, _HEADING, _UNDERLINE, _RULE, _COMMENT, _QUOTE, _FIRST_ITEM)

_PUNCTUATION = r"[!-/:-@\[-`{-~]"
# A link's words may hold escapes, code, and brackets in pairs, as a[b[0]] does.
_LABEL = r"(?: \\. | `[^`]*` | [^\[\]] )*+"
for _ in range(MAX_DEPTH):
    _LABEL = rf"(?: \\. | `[^`]*` | [^\[\]] | \[ {_LABEL} \] )*+"
_SPAN = re.compile(
    rf"""
      (?P<break> \\\n | [ ][ ]\n | <br[ ]?/?> )
    | \\ (?P<escaped> {_PUNCTUATION} )
    | (?<!`) (?P<ticks>`+) (?!`) (?P<code> .+? ) (?<!`) (?P=ticks) (?!`)
    # As in Pandoc, "$5 and $6" is no formula: the signs must hug it.
    | (?P<formula> \$\$ (?: \\. | [^$\\] )++ \$\$
                 | \$ (?!\s) (?: \\. | [^$\\] )++ (?<!\s) \$ (?!\d) )
    | (?P<comment> <!--.*?--> )
    | (?P<entity> &\#?\w{{1,30}}; )
    | < (?P<address> https?://[^\s<>]+ ) >
    | (?P<bang>!?) \[ (?P<label> {_LABEL} ) \]
      \( \s*+ (?P<target> <[^<>]*> | (?: \\\S | [^\s()] | \([^\s()]*\) )*+ )
      (?: \s+ (?: "[^"]*" | '[^']*' ) )? \s* \)
    # Within a word, * and _ stay text: statements are full of n*m and a_1.
    | (?<!\w) (?P<stars> \*\*|__ ) (?P<strong> \S .*? ) (?<!\s) (?P=stars) (?![*_])
    | (?<!\w) (?P<star> [*_] ) (?P<emphasis> [^\s*_] .*? ) (?<![\s*\\]) (?P=star)
      (?![\w*])
    """,
    re.VERBOSE | re.DOTALL,
)


def parse(text: str) -> tuple[Node, ...]:
    """Raise ValueError if lists or quotes are nested too deeply."""
    return _blocks(deque(text.expandtabs(4).split("\n")), 0)


def walk(nodes: tuple[Node, ...]) -> Iterator[Node]:
    for node in nodes:
        yield node
        yield from walk(node.children)


def plain_text(nodes: tuple[Node, ...]) -> str:
    kinds = ("text", "code", "formula")
    return "".join(node.text for node in walk(nodes) if node.kind in kinds)


def _blocks(lines: Lines, depth: int) -> tuple[Node, ...]:
    if depth > MAX_DEPTH:
        raise ValueError(f"lists and quotes may be only {MAX_DEPTH} deep")
    blocks = []
    while lines:
        if not lines[0].strip() or _RULE.match(lines[0]):
            lines.popleft()
        else:
            blocks.append(_block(lines, depth))
    return tuple(blocks)


def _block(lines: Lines, depth: int) -> Node:
    """Take the lines of one block, which begins on the first."""
    if fence := _FENCE.match(lines[0]):
        return _fenced(lines, len(fence[1]), fence[2])
    if heading := _HEADING.match(lines[0]):
        lines.popleft()
        title = re.sub(r" #++$", "", heading[2].rstrip()).rstrip()
        return Node("heading", _spans(title), str(len(heading[1])))
    if _COMMENT.match(lines[0]) and any("-->" in line for line in lines):
        return _comment(lines)
    if _QUOTE.match(lines[0]):
        quoted = (_QUOTE.sub("", line, 1) for line in _take(lines, _QUOTE.match))
        return Node("quote", _blocks(deque(quoted), depth + 1))
    if item := _ITEM.match(lines[0]):
        return _list(lines, item[1] or "", depth)
    if lines[0].startswith("    "):
        return Node("listing", text="\n".join(_indented(lines, 4)).rstrip("\n"))
    if len(lines) > 1 and "|" in lines[0] and _TABLE_RULE.match(lines[1]):
        return _table(lines)
    return _paragraph(lines)


def _take(lines: Lines, wanted: Callable[[str], object]) -> list[str]:
    taken = []
    while lines and wanted(lines[0]):
        taken.append(lines.popleft())
    return taken


def _indented(lines: Lines, width: int) -> list[str]:
    return [line[width:] for line in _take(lines, lambda x: not x[:width].strip())]


def _continues_paragraph(line: str) -> bool:
    return bool(line.strip()) and not any(sign.match(line) for sign in _ENDS_PARAGRAPH)


def _continues_item(line: str) -> bool:
    return _continues_paragraph(line) and not _ITEM.match(line)


def _fenced(lines: Lines, margin: int, fence: str) -> Node:
    lines.popleft()
    closing = re.compile(rf" {{0,3}}{fence}+ *$")
    body = _take(lines, lambda line: not closing.match(line))
    if lines:
        lines.popleft()
    text = "\n".join(re.sub(rf"^ {{0,{margin}}}", "", line) for line in body)
    return Node("listing", text=text)


def _comment(lines: Lines) -> Node:
    before = _take(lines, lambda line: "-->" not in line)
    last, _, rest = lines.popleft().partition("-->")
    lines.appendleft(rest.lstrip())
    text = "\n".join([*before, last]).strip().removeprefix("<!--")
    return Node("comment", text=text.strip())


def _list(lines: Lines, first_number: str, depth: int) -> Node:
    items = []
    while lines and (mark := _ITEM.match(lines[0])):
        if bool(mark[1]) != bool(first_number):
            break
        body = [lines.popleft()[mark.end() :], *_indented(lines, mark.end())]
        # The rest of a wrapped line need not be indented.
        while body[-1].strip() and (wrapped := _take(lines, _continues_item)):
            body += wrapped + _indented(lines, mark.end())
        items.append(Node("item", _blocks(deque(body), depth + 1)))
    return Node("numbers" if first_number else "bullets", tuple(items), first_number)


def _table(lines: Lines) -> Node:
    def cells(line: str) -> list[str]:
        inner = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
        return [c.strip().replace(r"\|", "|") for c in re.split(r"(?<!\\)\|", inner)]

    head, _, *body = map(cells, _take(lines, lambda line: "|" in line))
    width = max(map(len, [head, *body]))
    padded = (row + [""] * (width - len(row)) for row in [head, *body])
    rows = (tuple(Node("cell", _spans(cell)) for cell in row) for row in padded)
    return Node("table", tuple(Node("row", row) for row in rows))


def _paragraph(lines: Lines) -> Node:
    taken = [lines.popleft(), *_take(lines, _continues_paragraph)]
    spans = _spans("\n".join(line.lstrip(" ") for line in taken).rstrip())
    if lines and _UNDERLINE.match(lines[0]):
        return Node("heading", spans, "1" if "=" in lines.popleft() else "2")
    return Node("paragraph", spans)


def _spans(text: str) -> tuple[Node, ...]:
    if len(text) > MAX_PARAGRAPH:  # each unclosed mark is sought to the end
        raise ValueError(f"a paragraph may have only {MAX_PARAGRAPH} characters")
    spans, done = [], 0
    for match in _SPAN.finditer(text):
        spans += [_text(text[done : match.start()]), _span(match)]
        done = match.end()
    spans.append(_text(text[done:]))
    return tuple(span for span in spans if span != _text(""))


def _text(text: str) -> Node:
    return Node("text", text=re.sub(" ?\n", " ", text))


def _span(match: re.Match[str]) -> Node:
    if match["break"]:
        return Node("break")
    if code := (match["code"] or "").replace("\n", " "):
        is_padded = code[0] == code[-1] == " " and code.strip()
        return Node("code", text=code[1:-1] if is_padded else code)
    if match["formula"]:
        return Node("formula", text=match["formula"].replace("\n", " "))
    if address := match["address"]:
        return Node("link", (Node("text", text=address),), address)
    if match["target"] is not None:
        target = re.sub(rf"\\({_PUNCTUATION})", r"\1", match["target"].strip("<>"))
        kind = "picture" if match["bang"] else "link"
        return Node(kind, _spans(match["label"]), target.replace("&amp;", "&"))
    for kind in ("strong", "emphasis"):
        if match[kind]:
            return Node(kind, _spans(match[kind]))
    return _text(match["escaped"] or html.unescape(match["entity"] or ""))
