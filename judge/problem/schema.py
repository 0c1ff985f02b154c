"""Read the TOML files of a problem set, and check each key's name and type."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..base.errors import error_in
from ..base.files import read_text

FORMAT = 1
Table = dict[str, Any]

# Strings and comments are matched only so that a no-break space in one stays.
_STRING_OR_NO_BREAK_SPACE = (
    r'''"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|"(?:\\.|[^"\\\n])*+"?|'''
    r"'''.*?(?:'{3,5}|\Z)|'[^'\n]*+'?|#[^\n]*|\xa0"
)


class Values(NamedTuple):
    """The values that a key may have."""

    description: str
    accepts: Callable[[Any], bool]


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and "\0" not in value


def number(low: float, high: float) -> Values:
    return Values(
        f"a number from {low} to {high}",
        lambda value: type(value) in (int, float) and low <= value <= high,
    )


def integer(low: int, high: int) -> Values:
    return Values(
        f"a whole number from {low} to {high}",
        lambda value: type(value) is int and low <= value <= high,
    )


def one_of(choices: Iterable[str]) -> Values:
    names = tuple(choices)
    listed = ", ".join(f'"{name}"' for name in names)
    return Values(f"one of {listed}", lambda value: value in names)


def list_of(item: Values) -> Values:
    return Values(
        f"a list in which each item is {item.description}",
        lambda value: isinstance(value, list) and all(map(item.accepts, value)),
    )


TEXT = Values("a text in quotes", _is_text)
FLAG = Values("true or false", lambda value: isinstance(value, bool))
TABLE = Values("a table", lambda value: isinstance(value, dict))


def read_toml(path: Path, text: str | None = None) -> Table:
    """Read a file as editors save it, or a text from it, and check the version."""
    table = _parse(path, read_text(path) if text is None else text)
    version = table.pop("format", FORMAT)
    if type(version) is not int or version != FORMAT:
        raise error_in(path, f"this judge reads format = {FORMAT}, not {version!r}")
    return table


def _parse(path: Path, text: str) -> Table:
    if "\xa0" in text:  # text that was copied from a web page
        text = re.sub(
            _STRING_OR_NO_BREAK_SPACE,
            lambda match: " " if match[0] == "\xa0" else match[0],
            text,
            flags=re.DOTALL,
        )
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        curly = re.search("= *[\u201c\u201e\u2018]", text)
        hint = "; use plain quotes, not curly quotes" if curly else ""
        raise error_in(path, f"not valid TOML: {error}{hint}") from None


def check_table(
    path: Path,
    table: Any,
    kinds: Mapping[str, Values],
    required: Iterable[str] = (),
    where: str = "",
) -> Table:
    """Return the table with its lists frozen, or raise on its first mistake."""
    if not isinstance(table, dict):
        raise error_in(path, f"{where}must be a table")
    for key, value in table.items():
        if key not in kinds:
            raise error_in(path, f"{where}unknown key '{key}'; {suggest(key, kinds)}")
        if not kinds[key].accepts(value):
            wanted = kinds[key].description
            raise error_in(path, f"{where}{key} must be {wanted}, not {value!r:.60}")
    for key in required:
        if key not in table:
            raise error_in(path, f"{where}the key '{key}' is missing")
    return {k: tuple(v) if isinstance(v, list) else v for k, v in table.items()}


def suggest(word: str, choices: Iterable[str]) -> str:
    """Say what was probably meant, or else what there is to choose from."""
    import difflib  # slow to import, and needed only after a mistake

    names = list(choices)
    close = difflib.get_close_matches(word.lower(), names, n=1)
    if close:
        return f"did you mean '{close[0]}'?"
    return "the choices are " + ", ".join(names) if names else "there are none"


def toml_string(text: str) -> str:
    """Quote any text for TOML."""

    def quoted(character: str) -> str:
        if character in '"\\':
            return "\\" + character
        if character == "\n":
            return r"\n"
        return character if character.isprintable() else f"\\U{ord(character):08x}"

    return '"' + "".join(map(quoted, text)) + '"'
