"""Put the parts together, and zip them to the same bytes every time."""

import io
import stat
import zipfile
from collections.abc import Iterator

from ..base.console import Progress
from ..base.errors import JudgeError
from ..base.text import plural
from ..problem.languages import CPP, PYTHON, C
from ..problem.model import Problem
from . import Part
from .data import data_part, packed_cases
from .interactions import interactions_part
from .metadata import metadata_part
from .output_validator import output_validator_part
from .statement import statement_part
from .submissions import submissions_part
from .validator import validator_part

_UNIX = 3  # as the zip's maker; only then does unzip heed a file's mode


def build_package(problem: Problem, progress: Progress | None = None) -> Part:
    try:
        cases = packed_cases(problem)
        parts = [
            metadata_part(problem),
            statement_part(problem, cases),
            data_part(problem, cases),
            validator_part(problem, list(cases.values())),
            output_validator_part(problem, next(iter(cases.values()))),
            submissions_part(problem, list(cases.values()), progress),
            interactions_part(problem, cases),
            _include_part(problem),
        ]
    except JudgeError as error:
        raise JudgeError(f"cannot export {problem.id}: {error}") from None
    files = {path: content for part in parts for path, content in part.files.items()}
    notes = (note for part in parts for note in part.notes)
    return Part(files, (*notes, *_line_end_notes(files)))


def _include_part(problem: Problem) -> Part:
    folders = {"c": C, "cpp": CPP, "python3": PYTHON}
    return Part(
        {
            f"include/{folder}/{name}": content
            for folder, language in folders.items()
            for name, content in problem.supplied(language).items()
        }
    )


def _line_end_notes(files: dict[str, bytes]) -> Iterator[str]:
    pictures = (".png", ".jpg", ".jpeg", ".svg")
    texts = [p for p in sorted(files) if files[p] and not p.endswith(pictures)]
    breaches = {
        "demands a final newline, which is missing in": [
            path for path in texts if not files[path].endswith(b"\n")
        ],
        "forbids carriage returns, which are in": [
            path for path in texts if b"\r" in files[path]
        ],
    }
    for rule, paths in breaches.items():
        if paths:
            yield f"the format {rule} {plural(len(paths), 'file')}: {', '.join(paths)}"


def zipped(files: dict[str, bytes]) -> bytes:
    """Zip the files at the top, where DOMjudge looks for them."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in sorted(files.items()):
            entry = zipfile.ZipInfo(path)  # dated 1980, not today
            is_script = path.endswith(("/build", "/run"))
            entry.create_system = _UNIX
            entry.external_attr = (stat.S_IFREG | (0o755 if is_script else 0o644)) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
