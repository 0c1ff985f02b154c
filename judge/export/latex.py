"""Write a statement as LaTeX, in which only a formula can hold a command."""

import itertools
import re

from ..base.text import escape_character
from .markdown import Node, plain_text

_ESCAPES = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\char96{}",  # problemtools drops \textasciigrave from its HTML
    "[": "{[}",  # after \item or \\, it would begin an option
    "]": "{]}",
    "*": "{*}",
    "\u00a0": "~",
    # The fonts for text lack these.
    "\u2264": r"$\le$",
    "\u2265": r"$\ge$",
    "\u2260": r"$\ne$",
}
_LIGATURE = re.compile(r"(?<=([-,']))(?=\1)")  # "--" is not a dash
_OPENING_QUOTE = re.compile(
    r'(?<![^\s(])"(?=\w)'
)  # LaTeX takes each " for a closing one
# A comment, a parameter, a character by its code, or a command for files or macros.
_NO_MATHEMATICS = re.compile(
    r"[%#]|\^\^|\\end *\{(document|verbatim)"
    r"|\\(input|include\w*|open(in|out)|read|write|catcode|csname|[egx]?def|let)\b"
)
_TEMPLATES = {
    "paragraph": "%s\n\n",
    "quote": "\\begin{quote}\n%s\\end{quote}\n\n",
    "bullets": "\\begin{itemize}\n%s\\end{itemize}\n\n",
    "item": "\\item %s",
    "strong": r"\textbf{%s}",
    "emphasis": r"\emph{%s}",
    "break": "%s\\mbox{}\\newline ",
    "cell": "%s",
    "comment": "%s",
}


def document(title: str, blocks: tuple[Node, ...]) -> str:
    plain_title = "".join(map(escape_character, title))
    return (
        f"%% plainproblemname: {plain_title}\n"
        f"\\problemname{{{escaped(title)}}}\n\n{_render(blocks)}"
    ).rstrip() + "\n"


def escaped(text: str) -> str:
    visible = "".join(c if c in _ESCAPES else escape_character(c) for c in text)
    return _LIGATURE.sub(r"\\mbox{}", "".join(_ESCAPES.get(c, c) for c in visible))


def is_formula(text: str) -> bool:
    """Tell a formula from text that would upset the document around it."""
    unescaped = re.sub(r"\\[^A-Za-z]", " ", text)
    steps = ((c == "{") - (c == "}") for c in unescaped)
    depths = list(itertools.accumulate(steps))
    is_balanced = min(depths) == depths[-1] == 0
    return is_balanced and text.isprintable() and not _NO_MATHEMATICS.search(unescaped)


def _render(nodes: tuple[Node, ...]) -> str:
    return "".join(map(_node, nodes))


def _node(node: Node) -> str:
    match node.kind:
        case "text":
            return escaped(_OPENING_QUOTE.sub("\u201c", node.text))
        case "code":
            return _code(node.text)
        case "formula":
            return node.text if is_formula(node.text) else _code(node.text)
        case "listing":
            return _listing(node.text)
        case "heading":
            command = "section" if int(node.text) <= 2 else "subsection"
            return f"\\{command}*{{{_render(node.children)}}}\n\n"
        case "numbers":
            numbered = enumerate(node.children, int(node.text))
            items = (f"\\item[{n}.] {_render(item.children)}" for n, item in numbered)
            return "\\begin{description}\n" + "".join(items) + "\\end{description}\n\n"
        case "table":
            return _table(node.children)
        case "link" if plain_text(node.children) == node.text:
            return _code(node.text)
        case "link":
            return f"{_render(node.children)} ({_code(node.text)})"
        case "picture":
            image = f"\\includegraphics[width=0.6\\textwidth]{{{node.text}}}"
            caption = escaped(plain_text(node.children))
            return f"\\begin{{center}}\n{image}\n\n{caption}\n\\end{{center}}\n"
    return _TEMPLATES[node.kind] % _render(node.children)


def _code(text: str) -> str:
    body = re.sub("(?<![^ ]) | $", "~", escaped(text))  # LaTeX drops repeated blanks
    return "\\texttt{" + body.replace("'", r"\char39{}") + "}"


def _listing(text: str) -> str:
    lines = text.split("\n")
    if "\\end" in text or not all(line.isprintable() for line in lines):
        # Such a text could end a verbatim environment, or upset it.
        body = "\\newline\n".join(r"\mbox{}" + _code(line) for line in lines)
        return f"\\noindent{body}\n\n"
    return f"\\begin{{verbatim}}\n{text}\n\\end{{verbatim}}\n\n"


def _table(rows: tuple[Node, ...]) -> str:
    head, *body = (" & ".join(map(_node, row.children)) + r" \\" for row in rows)
    begin = f"\\begin{{tabular}}{{{'l' * len(rows[0].children)}}}"
    lines = [r"\begin{center}", begin, head, r"\hline", *body, r"\end{tabular}"]
    return "\n".join(lines) + "\n\\end{center}\n\n"
