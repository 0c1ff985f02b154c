"""Read the little of YAML that a package's settings need. Every scalar is a text.

Keys that are not wanted are skipped with all below them, whatever syntax they use.
"""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

_QUOTED = r""""(?:\\.|[^"\\])*+"|'(?:''|[^'])*+'"""
_KEY = re.compile(rf"({_QUOTED}|[^\s\[{{\"'#&*!|>?](?:[^:#]|:(?=\S))*+):(?:\s+|$)")
_ITEM = re.compile(rf"\s*+({_QUOTED}|[^\[\]{{}},\"']++)\s*+(?:,|$)")
_VALUE = re.compile(rf"(?:{_QUOTED}|\[(?:{_QUOTED}|[^\]\"'])*+\])")
_MOST_DEPTH = 16


class _Line(NamedTuple):
    number: int
    indent: int
    text: str

    @property
    def is_item(self) -> bool:
        return self.text == "-" or self.text.startswith("- ")

    def error(self, cause: str) -> ValueError:
        return ValueError(f"line {self.number}: {cause}")


def read_yaml(text: str, is_wanted: Callable[[str], bool]) -> dict[str, Any]:
    """Return the wanted keys of the top level, or raise ValueError with the line."""
    lines = [
        _Line(number, len(line) - len(line.lstrip(" ")), line.lstrip(" ").rstrip())
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() and not re.match(r"\s*+#|(---|\.\.\.)\s*+(#|$)|%", line)
    ]
    if [line.text for line in lines] == ["{}"]:
        return {}
    return _map(lines, is_wanted, 0)


def _map(
    lines: list[_Line], is_wanted: Callable[[str], bool], depth: int
) -> dict[str, Any]:
    entries: list[list[_Line]] = []
    for line in lines:
        if entries and (
            line.indent > lines[0].indent or line.is_item or line.text[0] in "]}"
        ):
            entries[-1].append(line)
        else:
            entries.append([line])
    table = {}
    for first, *below in entries:
        key = _KEY.match(first.text)
        if not key or first.indent != lines[0].indent or key[1] == "<<":
            raise first.error("expected 'key: value', indented as the keys before it")
        name = _scalar(first, key[1].strip())
        if name in table:
            raise first.error(f"the key '{name}' stands twice")
        if is_wanted(name):
            table[name] = _value(first, first.text[key.end() :], below, depth)
    return table


def _value(line: _Line, text: str, below: list[_Line], depth: int) -> Any:
    text = _without_comment(line, text)
    if text and below:
        raise line.error("a value of several lines is not supported; write it on one")
    if text.startswith("["):
        return _flow_list(line, text[1:-1].strip())
    if not below:
        return None if text in ("", "~", "null", "{}") else _scalar(line, text)
    if depth == _MOST_DEPTH:
        raise line.error("this is nested too deeply")
    if not below[0].is_item:
        return _map(below, lambda _: True, depth + 1)
    for item in below:
        if not item.is_item or item.indent != below[0].indent:
            raise item.error("expected '- value'")
    return [_scalar(i, _without_comment(i, i.text[1:].strip())) for i in below]


def _without_comment(line: _Line, text: str) -> str:
    if not text.startswith(("'", '"', "[")):
        return re.split(r"(?:^|\s)#", text)[0].rstrip()
    value = _VALUE.match(text)
    if not value or not re.match(r"\s++#|$", text[value.end() :]):
        raise line.error(
            "a quote or a list must end on its line, with nothing after it"
        )
    return value[0]


def _flow_list(line: _Line, text: str) -> list[str]:
    items, at = [], 0
    while at < len(text):
        if not (item := _ITEM.match(text, at)):
            raise line.error("a list may hold only words and quoted texts")
        items.append(_scalar(line, item[1].strip()))
        at = item.end()
    return items


def _scalar(line: _Line, text: str) -> str:
    if text.startswith("'"):
        return text[1:-1].replace("''", "'")
    if text.startswith('"'):
        try:
            return str(json.loads(text, strict=False))  # YAML has all of JSON's escapes
        except ValueError:
            raise line.error("this escape is not supported") from None
    if text.startswith(tuple("&*!|>{[")) or ": " in text:
        raise line.error(
            f"'{text[:20]}' is YAML that is not supported; write plain values"
        )
    return text
