"""Set a LaTeX formula as text, with the usual signs, powers and indices."""

import re
from collections import deque
from html.entities import html5

from .markdown import Node

# HTML knows these signs by LaTeX's names.
_SHARED_NAMES = """le leq leqslant ge geq geqslant ne lt gt approx equiv sim ll gg in
    notin subset subseteq mid nmid rightarrow leftarrow Rightarrow Leftrightarrow times
    div pm oplus cup cap setminus wedge vee sum prod lfloor rfloor lceil rceil langle
    rangle emptyset forall prime ell alpha beta gamma delta epsilon varepsilon
    theta lambda mu pi rho sigma tau phi varphi omega Delta Theta Sigma Omega"""
_FUNCTIONS = ("log", "ln", "lg", "exp", "min", "max", "gcd", "deg", "sin", "cos", "tan")
_SIGNS = {
    **{f"\\{name}": html5[f"{name};"] for name in _SHARED_NAMES.split()},
    **{f"\\{name}": name for name in _FUNCTIONS},
    **{f"\\{sign}": sign for sign in "{}%$&#_"},
    **dict.fromkeys([r"\dots", r"\ldots", r"\dotsc"], "…"),
    **dict.fromkeys([r"\,", r"\;", r"\:", "\\ ", "~", r"\quad", r"\qquad"], "\u00a0"),
    **dict.fromkeys([r"\left", r"\right", r"\limits", r"\displaystyle", r"\!"], ""),
    **dict.fromkeys([r"\vert", r"\lvert", r"\rvert"], "|"),
    **{r"\neq": "≠", r"\cdot": "·", r"\cdots": "⋯", r"\infty": "∞", r"\to": "→"},
    **{r"\circ": "∘", r"\land": "∧", r"\lor": "\u2228", r"\neg": "¬", r"\exists": "∃"},
    **{r"\bmod": " mod ", r"\mod": " mod ", "-": "\u2212", "'": "\u2032", ",": ", "},
}
_OPERATORS = frozenset("=<>≤≥⩽⩾≠≈≡≪≫∈∉⊂⊆→←⇒⇔+\u2212·\u00d7÷±⊕∩\u222a∧\u2228\u2223∤")
_WORDS = {r"\text": "text", r"\textrm": "text", r"\mathrm": "text", r"\texttt": "code"}
_WORDS |= {r"\operatorname": "text", r"\mathtt": "code", r"\mathit": "text"}
_FRACTIONS = (r"\frac", r"\dfrac", r"\tfrac")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)
_MOST_TOKENS = 300  # so that nesting cannot exhaust the stack

Spans = tuple[Node, ...]


def typeset(formula: str) -> Spans:
    """Raise ValueError, with the part in question, if the formula cannot be set."""
    tokens = deque(_TOKEN.findall(formula.replace("{,}", "\u2009")))
    if len(tokens) > _MOST_TOKENS:
        raise ValueError("a formula so long")
    spans = _sequence(tokens, is_spaced=True)
    if tokens:
        raise ValueError("a } without its {")
    return spans


def _text(text: str) -> Spans:
    return (Node("text", text=text),)


def _sequence(tokens: deque[str], is_spaced: bool) -> Spans:
    """Take the tokens up to a closing brace. An index is set without blanks."""
    spans: list[Node] = []
    while tokens and tokens[0] != "}":
        if item := _item(tokens):
            spans += _spaced(spans[-1], item) if is_spaced and spans else item
    return tuple(spans)


def _spaced(previous: Node, item: Spans) -> Spans:
    """Put blanks around an operator but not a sign, and beside "log" and its like."""
    first = item[0]
    if previous.text.endswith(tuple(" ([{")):
        return item
    if first.text in _OPERATORS:
        return _text(f" {first.text} ")
    follows_name = previous.text in _FUNCTIONS and first.kind == "emphasis"
    return _text(" ") + item if follows_name or first.text in _FUNCTIONS else item


def _item(tokens: deque[str], is_spaced: bool = True) -> Spans:
    token = tokens.popleft()
    if token == "{":
        spans = _sequence(tokens, is_spaced)
        if not tokens:
            raise ValueError("a { without its }")
        tokens.popleft()
        return spans
    if token in ("^", "_"):
        return (Node("power" if token == "^" else "index", _argument(tokens, False)),)
    if token in _FRACTIONS:
        above, below = _operand(tokens), _operand(tokens)
        return _text("(") + above + _text("/") + below + _text(")")
    if token == r"\sqrt" and tokens and tokens[0] != "[":
        return _text("√") + _operand(tokens)
    if token == r"\pmod":
        return _text(" (mod ") + _argument(tokens) + _text(")")
    if token in _WORDS and tokens and tokens[0] == "{":
        return (Node(_WORDS[token], text=_words(tokens)),)
    return _sign(token)


def _sign(token: str) -> Spans:
    if token.isspace() or _SIGNS.get(token) == "":
        return ()
    if token.isalpha():
        return (Node("emphasis", _text(token)),)
    if token not in _SIGNS and token[0] in "\\&%#}":
        raise ValueError(token)
    return _text(_SIGNS.get(token, token))


def _argument(tokens: deque[str], is_spaced: bool = True) -> Spans:
    while tokens and tokens[0].isspace():
        tokens.popleft()
    if not tokens:
        raise ValueError("a sign that lacks its argument")
    return _item(tokens, is_spaced)


def _operand(tokens: deque[str]) -> Spans:
    """Take an argument, in brackets unless it is one letter or one number."""
    spans = _argument(tokens)
    is_simple = len(spans) == 1 or all(span.text.isdigit() for span in spans)
    return spans if is_simple else _text("(") + spans + _text(")")


def _words(tokens: deque[str]) -> str:
    tokens.popleft()
    words = ""
    while tokens and (token := tokens.popleft()) != "}":
        if token == "{" or (token[0] == "\\" and token not in _SIGNS):
            raise ValueError(token)
        words += _SIGNS[token] if token[0] == "\\" else token
    return words
