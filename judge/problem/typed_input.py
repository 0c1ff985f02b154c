"""Read an input that a user typed or saved, and undo what an editor added."""

import re
import sys
from pathlib import Path

from ..base.errors import JudgeError
from ..base.files import MIB
from ..base.text import BOM, UTF16_MARKS
from .hooks import Hooks

MAX_INPUT_BYTES = 64 * MIB


def read_input(
    path: Path | None, label: str, hooks: Hooks | None
) -> tuple[bytes, list[str]]:
    """Read a file, or else standard input, and mend it. Also list the mendings."""
    data, changes = _clean(label, read_limited(path))
    if hooks and _lacks_only_a_newline(hooks, data):
        return data + b"\n", [*changes, "added the final newline"]
    return data, changes


def read_limited(path: Path | None) -> bytes:
    if path is None and sys.stdin.isatty():
        print("Type the input, and end it with Ctrl-D.", file=sys.stderr)
    with path.open("rb") if path else sys.stdin.buffer as file:
        data = file.read(MAX_INPUT_BYTES + 1)
    if len(data) > MAX_INPUT_BYTES:
        limit = f"{MAX_INPUT_BYTES // MIB} MiB"
        raise JudgeError(f"{path or 'standard input'}: is larger than {limit}")
    return data


def _clean(label: str, data: bytes) -> tuple[bytes, list[str]]:
    """Undo what an editor adds, and say what that was."""
    if data.startswith(UTF16_MARKS):
        raise JudgeError(f"{label}: is saved as UTF-16; save it as UTF-8")
    changes = []
    if data.startswith(BOM):
        changes.append("removed the byte-order mark")
    if b"\r" in data:
        changes.append(
            "turned CRLF into LF" if b"\r\n" in data else "turned CR into LF"
        )
    return re.sub(rb"\r\n?", b"\n", data.removeprefix(BOM)), changes


def _lacks_only_a_newline(hooks: Hooks, data: bytes) -> bool:
    fault = hooks.input_fault
    return not data.endswith(b"\n") and bool(fault(data)) and not fault(data + b"\n")
