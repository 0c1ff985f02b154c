"""Write a statement as one HTML file, since DOMjudge does not typeset LaTeX."""

import html

from .markdown import Node, plain_text

_STYLE = """\
body { font-family: sans-serif; line-height: 1.4; max-width: 46em; margin: 2em auto }
pre { background: #f3f3f3; padding: 0.5em; overflow: auto }
code { white-space: pre-wrap }
table { border-collapse: collapse }
td { border: 1px solid #bbb; padding: 0.2em 0.6em }
tr:first-child { font-weight: bold }
li p { margin: 0.3em 0 }
.display { display: block; margin: 0.6em; text-align: center }
img { max-width: 100% }
"""
_TEMPLATES = {
    "text": "{text}",
    "code": "<code>{text}</code>",
    "strong": "<strong>{inner}</strong>",
    "emphasis": "<em>{inner}</em>",
    "power": "<sup>{inner}</sup>",
    "index": "<sub>{inner}</sub>",
    "formula": "<code>{text}</code>",  # one that could not be set
    "display": '<span class="display">{inner}</span>',
    "break": "<br>",
    "link": '<a href="{text}">{inner}</a>',
    "picture": '<img src="{text}" alt="{inner}">',
    "heading": "<h{text}>{inner}</h{text}>\n",
    "paragraph": "<p>{inner}</p>\n",
    "listing": "<pre>\n{text}\n</pre>\n",
    "comment": "",
    "quote": "<blockquote>\n{inner}</blockquote>\n",
    "bullets": "<ul>\n{inner}</ul>\n",
    "numbers": '<ol start="{text}">\n{inner}</ol>\n',
    "item": "<li>{inner}</li>\n",
    "table": "<table>\n{inner}</table>\n",
    "row": "<tr>{inner}</tr>\n",
    "cell": "<td>{inner}</td>",
}


def document(title: str, blocks: tuple[Node, ...]) -> str:
    name = html.escape(title)
    return (
        '<!DOCTYPE html>\n<meta charset="utf-8">\n'
        f"<title>{name}</title>\n<style>\n{_STYLE}</style>\n"
        f"<h1>{name}</h1>\n" + "".join(map(_node, blocks))
    )


def _node(node: Node) -> str:
    if node.kind == "picture":  # an attribute holds no tags
        inner = html.escape(plain_text(node.children))
    else:
        inner = "".join(map(_node, node.children))
    return _TEMPLATES[node.kind].format(text=html.escape(node.text), inner=inner)
