"""Make any bytes safe to show: on a terminal, in JSON, in XML or in a shell."""

import os
import re
import shlex

BOM = b"\xef\xbb\xbf"
UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
_SHORT_ESCAPES = {"\t": r"\t", "\r": r"\r", "\n": r"\n"}


def decode(data: bytes) -> str:
    """Decode UTF-8 without loss: each invalid byte becomes one character."""
    return data.decode("utf-8", "surrogateescape")


def escape_character(character: str) -> str:
    code = ord(character)
    if character.isprintable():
        return character
    if character in _SHORT_ESCAPES:
        return _SHORT_ESCAPES[character]
    if code < 0x80 or 0xDC80 <= code <= 0xDCFF:  # a control, or an invalid byte
        return f"\\x{code & 0xFF:02x}"
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def escape(text: str | bytes) -> str:
    """Return one printable line; everything else is written as an escape."""
    if isinstance(text, bytes):
        text = decode(text)
    return text if text.isprintable() else "".join(map(escape_character, text))


def escape_lines(text: str) -> str:
    """Like escape(), but line breaks stay."""
    return "\n".join(map(escape, text.split("\n")))


def excerpt(data: bytes, lines: int = 12, width: int = 100, tail: bool = False) -> str:
    """Show the first lines of data, or the last, marking whatever is cut."""
    room = 64 * 1024
    part = data[-room:] if tail else data[:room]
    rows = decode(part).removesuffix("\n").split("\n")
    chosen = rows[-lines:] if tail else rows[:lines]
    shown = [escape(row[:width]) + ("..." if row[width:] else "") for row in chosen]
    if len(rows) > lines or len(data) > room:
        shown.insert(0 if tail else len(shown), "...")
    return "\n".join(shown)


def indent(text: str) -> str:
    return re.sub(r"(?m)^(?=.)", "  ", text)


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")


def shell_word(word: str) -> str:
    """Quote a word so that it can be shown and then pasted into a shell."""
    if word.isprintable():
        return shlex.quote(word)
    return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(word)) + "'"


def display_path(path: str | os.PathLike[str]) -> str:
    """Name a path from the current folder, if it lies below it."""
    relative = os.path.relpath(path)
    return os.fspath(path) if relative.split(os.sep)[0] == ".." else relative
