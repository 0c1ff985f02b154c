"""Find the files of a submission that has several: headers, modules and sources."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from ..base.files import MIB
from ..base.litter import is_leftover
from ..base.text import BOM
from ..problem.languages import PYTHON, Language, language_of
from ..problem.model import Problem, Solution

MAX_SOURCE_BYTES = 4 * MIB
HEADER_ENDINGS = (
    ".h",
    ".hh",
    ".hpp",
    ".hxx",
    ".h++",
    ".inc",
    ".inl",
    ".ipp",
    ".tcc",
    ".tpp",
)
# Each of these ends at the end of the text at the latest, so a search is linear.
_COMMENT_OR_STRING = re.compile(
    rb"/\*.*?(?:\*/|\Z)|//[^\n]*|"
    rb"""("(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?)""",
    re.S,
)
_INCLUDE = re.compile(rb'(?m)^[ \t]*+#[ \t]*+include[ \t]*+["<]([^">\n\0]{1,200})')
_IMPORT = re.compile(
    rb"(?m)(?:^|[;:])[ \t]*+(?:from[ \t]++([\w.]++)[ \t]++)?import\b(\s*+\([^()]*+"
    rb"|[^\n;]*)"
)


def bare_code(source: bytes, keep_strings: bool = False) -> bytes:
    """Return C or C++ without its comments, and without its strings unless wanted."""
    return _COMMENT_OR_STRING.sub(rb"\1 " if keep_strings else b" ", source)


def has_main(source: bytes) -> bool:
    return bool(re.search(rb"\bmain\s*+\(", bare_code(source)))


def read_source(path: Path) -> bytes:
    """Read a source, up to one byte past the limit."""
    if path.exists() and not path.is_file():  # reading a pipe could take for ever
        raise OSError(0, "not a plain file")
    with path.open("rb") as file:
        return file.read(MAX_SOURCE_BYTES + 1)


def included_names(source: bytes) -> list[str]:
    code = bare_code(source.removeprefix(BOM), keep_strings=True)
    return list(map(os.fsdecode, _INCLUDE.findall(code)))


def _included(file: Path, source: bytes, _home: Path) -> Iterator[Path]:
    return (file.parent / name for name in included_names(source))


def _imported(file: Path, source: bytes, home: Path) -> Iterator[Path]:
    """Yield each file that an import could mean. The standard library comes first."""
    for package, listed in set(_IMPORT.findall(source.removeprefix(BOM))):
        dots = len(package) - len(package.lstrip(b"."))
        for item in set(re.findall(rb"[\w.]+", listed)) or [b""]:
            words = os.fsdecode(b"%b.%b" % (package, item)).replace(".", " ").split()
            if not dots and words and words[0] in sys.stdlib_module_names:
                continue
            folder = file.parent.joinpath(*[".."] * (dots - 1)) if dots else home
            for word in words:
                yield from (folder / f"{word}.py", folder / word / "__init__.py")
                folder /= word


def files_used(
    path: Path, source: bytes, is_allowed: Callable[[Path], bool] = lambda _: True
) -> dict[Path, bytes]:
    """Return the files that a source includes or imports, and those that they do."""
    named = _imported if language_of(path) is PYTHON else _included
    path = Path(os.path.abspath(path))
    found, unread = {path: source}, [path]
    while unread:
        file = unread.pop()
        for other in map(
            Path, map(os.path.normpath, named(file, found[file], path.parent))
        ):
            if other not in found and is_readable(other) and is_allowed(other):
                found[other] = read_source(other)
                unread.append(other)
    del found[path]
    return dict(sorted(found.items()))


def is_readable(path: Path) -> bool:
    return os.path.isfile(path) and os.access(path, os.R_OK)


def own_files(problem: Problem, path: Path, source: bytes) -> dict[Path, bytes]:
    """Return the files in or below a source's folder that it may take along.

    Those are neither a case nor another program. A link leads only to a header.
    """
    home = Path(os.path.abspath(path)).parent

    def is_allowed(file: Path) -> bool:
        real = file.resolve()
        if not file.is_relative_to(home):
            return False
        if real.suffix.lower() in HEADER_ENDINGS:
            return True
        if not real.is_relative_to(home.resolve()):
            return False
        if language := language_of(file):
            return language is PYTHON or not has_main(read_source(file))
        return not any(
            real.is_relative_to(os.path.realpath(p)) for p in problem.paths()
        )

    return files_used(path, source, is_allowed)


def libraries(solution: Solution) -> dict[Path, bytes]:
    """Return the sources without main that lie beside a source, or came with it."""
    own, language = Path(os.path.abspath(solution.path)), solution.language
    others = {
        *own.parent.iterdir(),
        *map(Path, map(os.path.abspath, solution.companions)),
    }
    sources = {
        path: read_source(path)
        for path in sorted(others - {own})
        if language_of(path) is language
        and not is_leftover(path.name)
        and is_readable(path)
    }
    return {path: source for path, source in sources.items() if not has_main(source)}


def providers(
    symbols: Iterable[bytes], sources: dict[Path, bytes], headers: Sequence[str]
) -> set[Path]:
    """Choose the likeliest source for each missing symbol.

    Only one, since an old copy may define it too. That with a header in use wins.
    """
    stems = {Path(header).stem for header in headers}
    code = {path: bare_code(source) for path, source in sources.items()}

    def provider(symbol: bytes) -> Path | None:
        definition = rb"\b%b\s*+\([^;{}()]*+\)[\s\w]*+\{" % symbol
        return max(
            (path for path in code if re.search(rb"\b%b\b" % symbol, code[path])),
            key=lambda path: (
                bool(re.search(definition, code[path])),
                path.stem in stems,
            ),
            default=None,
        )

    return set(filter(None, map(provider, symbols)))


def plain_name(path: Path, language: Language) -> str:
    """Return a name that no compiler takes for an option or for another language."""
    stem = re.sub(r"^\W|[^\w.-]", "_", path.stem)[:50]
    if language is PYTHON and stem in sys.stdlib_module_names:
        stem += "_"  # or a file named random.py would import itself
    return stem + language.endings[0]
