"""Compare an output with its answer, in whichever way the case asks for."""

import math
import re
import threading
from itertools import zip_longest

from ..base.text import escape
from ..base.verdict import Verdict
from ..problem.model import Checker, Comparison, Exact, Tokens
from . import difference
from .finding import Finding, Kind

Token = re.Match[bytes]
_TOKEN, _TOKEN_OR_SPACE = re.compile(rb"\S+"), re.compile(rb"\S+|\s+")
# float() alone would also take "nan", "inf" and "1_0".
_NUMBER = re.compile(rb"[+-]?(\d++\.?\d*+|\.\d++)([eE][+-]?\d++)?")
_BLANKS = b" \t\r\n\v\f"
_SHOWN_BYTES = 40
_USUAL_TOLERANCES = (1e-9, 1e-6, 1e-4, 1e-3)


def objection_to(
    way: Comparison,
    data: bytes,
    output: bytes,
    answer: bytes,
    cancelled: threading.Event | None = None,
) -> Finding | None:
    """Say why `output` is wrong for the input `data`; None if it is right."""
    if isinstance(way, Checker):
        from .programs import ask_checker  # most runs are short, and do without

        return ask_checker(way, data, output, answer, cancelled)
    if output == answer:
        return None
    if isinstance(way, Tokens):
        return _by_tokens(way, output, answer)
    return _by_bytes(way, output, answer)


def output_fault(way: Comparison, data: bytes, output: bytes, answer: bytes) -> str:
    """Say in one line why an output is wrong; empty if it is right."""
    finding = objection_to(way, data, output, answer)
    return finding.message if finding else ""


def is_forgiven(way: Comparison, output: bytes, answer: bytes) -> bool:
    """Tell a right output that only our default's leniency with blanks lets pass."""
    if not (isinstance(way, Tokens) and way.is_assumed) or output == answer:
        return False
    return output != answer.replace(b"\r\n", b"\n").removesuffix(b"\n") + b"\n"


def bytes_to_keep(answer: bytes) -> int:
    """Return how much of an output shows how it differs from an exact answer."""
    return 2 * len(answer) + 65536


def _by_bytes(way: Exact, output: bytes, answer: bytes) -> Finding:
    place = difference.first_difference(answer, output)
    kind, message = Kind.OUTPUT, difference.describe(answer, output, place)
    show = difference.show_pictures if way.is_picture else difference.show_text
    if _same_but_for_whitespace(output, answer):
        kind, message = Kind.WHITESPACE, f"only whitespace differs; {message}"
        show = difference.show_text  # which quotes each line, blanks and all
    return Finding(Verdict.WA, kind, message, show(answer, output, place))


def _same_but_for_whitespace(output: bytes, answer: bytes) -> bool:
    return (
        len(output) != bytes_to_keep(answer)  # or else we have not seen all of it
        and answer.translate(None, _BLANKS) == output.translate(None, _BLANKS)
        and _by_tokens(Tokens(), output, answer) is None
    )


def _by_tokens(way: Tokens, output: bytes, answer: bytes) -> Finding | None:
    """Compare as the default validator of ICPC's format does."""
    # One at a time: a list of millions of tokens would fill the memory.
    pattern = _TOKEN_OR_SPACE if way.exact_spaces else _TOKEN
    for wanted, got in zip_longest(*map(pattern.finditer, (answer, output))):
        if not (wanted and got and _agree(way, wanted[0], got[0])):
            return _wrong_token(way, answer, wanted, output, got)
    return None


def _agree(way: Tokens, wanted: bytes, got: bytes) -> bool:
    if wanted == got or (way.ignore_case and wanted.lower() == got.lower()):
        return True
    if not (tolerances := _tolerances(way)):
        return False
    right, (absolute, relative) = _number(wanted), tolerances
    return abs(_number(got) - right) <= max(absolute, relative * abs(right))


def _tolerances(way: Tokens) -> tuple[float, float] | None:
    """Return the absolute and the relative one; None if numbers are just words."""
    if way.tolerance is not None:
        return way.tolerance, way.tolerance
    if way.absolute_tolerance is None and way.relative_tolerance is None:
        return None
    return way.absolute_tolerance or 0, way.relative_tolerance or 0


def _wrong_token(
    way: Tokens, answer: bytes, wanted: Token | None, output: bytes, got: Token | None
) -> Finding:
    right = difference.place_at(answer, wanted.start() if wanted else len(answer))
    found = difference.place_at(output, got.start() if got else len(output))
    where = f"line {found.line}, column {found.column}"
    message = f"{where}: expected {_quote(wanted)}, got {_quote(got)}"
    if wanted and got and not math.isnan(error := _number(got[0]) - _number(wanted[0])):
        if tolerances := _tolerances(way):
            message += f", which is off by {abs(error):.3g}"
            message += f"; the tolerance is {max(tolerances):g}"
        elif way.is_assumed and b"." in wanted[0] + got[0]:
            message += _tolerance_advice(output, answer)
    detail = difference.show_text(answer, output, right, found)
    return Finding(Verdict.WA, Kind.OUTPUT, message, detail)


def _tolerance_advice(output: bytes, answer: bytes) -> str:
    """Name the least of the usual tolerances that accepts the whole output."""
    for tolerance in _USUAL_TOLERANCES:
        if not _by_tokens(Tokens(tolerance=tolerance), output, answer):
            option = f"--tolerance 1e{math.log10(tolerance):.0f}"
            return f"; if the task allows an error, {option} accepts it"
    return ""


def _number(token: bytes) -> float:
    """Read a finite number. All else is nan, which is not near anything."""
    value = float(token) if _NUMBER.fullmatch(token) else math.nan
    return value if math.isfinite(value) else math.nan


def _quote(token: Token | None) -> str:
    if token is None:
        return "the end of the output"
    cut = "..." if len(token[0]) > _SHOWN_BYTES else ""
    return f'"{escape(token[0][:_SHOWN_BYTES])}"{cut}'
