"""Open a folder or a zip, and make a problem of it and the user's options."""

import os
from pathlib import Path

from ..base.errors import JudgeError
from ..base.files import MIB
from ..base.litter import visible_entries
from ..base.text import plural
from ..problem.keys import COMPARISON_KEYS, DEFAULT_LIMITS, limits_from, problem_from
from ..problem.model import Case, Checker, Comparison, Exact, Problem, Tokens
from ..problem.schema import Table
from .folder import cases_among, files_beside, files_under
from .package import Package

_FOR_TOKENS = {"ignore_case", "tolerance"}  # these add to a package's own flags


def unpacked(given: str, scratch: Path) -> Path:
    path = Path(given)
    if path.is_dir():
        return path.resolve()
    if not path.is_file():
        raise JudgeError(f"{path}: no such folder or zip")
    from ..base.archive import unpack  # zipfile is slow to import

    unpack(path, scratch / "zip", with_links=True)
    return scratch / "zip"


def open_download(top: Path, given: str, keys: Table, scratch: Path) -> Package:
    problem = problem_from(keys)
    overrides = keys.keys() & COMPARISON_KEYS.keys() - _FOR_TOKENS
    chosen = problem.comparison if overrides else None
    root, shown_as = _package_root(top, given)
    if root is None:
        package = Package(
            "", cases_among(files_under(top), given, problem.setup_in()), {}
        )
    elif (root / "problem.xml").is_file():
        from .polygon import read_polygon  # most downloads do without

        package = read_polygon(root, shown_as, chosen)
    else:
        from .icpc import IcpcReader

        package = IcpcReader(root, shown_as, scratch / "programs").package(chosen)
    if not package.cases:
        where = " in data/sample or data/secret" if root else ""
        raise JudgeError(
            f"{given}: holds no NAME.in beside NAME.ans or NAME.out{where}"
        )
    if root is None:
        return package
    return package._replace(
        cases=tuple(_overridden(c, problem, keys) for c in package.cases)
    )


def open_beside(source: Path, keys: Table) -> Package:
    setup = problem_from(keys).setup_in()
    if cases := cases_among(files_beside(source), str(source.parent), setup):
        return Package("", cases, {})
    raise JudgeError(
        f"there is no test/ or tests/ here, and no case beside {source}; "
        "name the cases with --tests"
    )


def _package_root(top: Path, given: str) -> tuple[Path | None, str]:
    """Find a package's top, and its name. A zip often wraps all in one folder."""
    signs = ("problem.yaml", "domjudge-problem.ini", "problem.xml")
    entries = visible_entries(top)
    places = ["", *([entries[0].name] if len(entries) == 1 else [])]
    places += [".."] if top.name == "data" else []
    for place in places:
        if any((top / place / sign).is_file() for sign in signs):
            shown_as = os.path.normpath(os.path.join(given, place))
            return Path(os.path.normpath(top / place)), shown_as
    return None, given


def _overridden(case: Case, wanted: Problem, keys: Table) -> Case:
    setup, way = case.setup, case.setup.comparison
    if changes := {key: keys[key] for key in _FOR_TOKENS & keys.keys()}:
        way = (way if isinstance(way, Tokens) else Tokens())._replace(**changes)
    io = wanted.io if "io" in keys else setup.io
    return case._replace(setup=setup._replace(comparison=way, io=io))


def problem_of(package: Package, title: str, keys: Table) -> Problem:
    longest = max(os.path.getsize(case.answer_path) for case in package.cases)
    room = {"output_limit": max(DEFAULT_LIMITS["output_limit"], 2 * longest // MIB)}
    setup = package.cases[0].setup
    return Problem(
        id="test",
        title=title,
        limits=limits_from(DEFAULT_LIMITS | room | package.limits | keys),
        comparison=setup.comparison,
        cases=package.cases,
        io=setup.io,
        is_package=package.takes_bytes_as_they_are,
        include=package.include,
    )


def summary(package: Package, problem: Problem, time_source: str) -> str:
    """Say in one line how a package is judged."""
    seconds, memory, output = problem.limits
    setups = [case.setup for case in problem.cases]
    parts = [
        plural(len(setups), "case"),
        f"{seconds:g} s{time_source}",
        f"{memory:g} MiB",
    ]
    parts += [f"{output:g} MiB of output"] * ("output_limit" in package.limits)
    parts.append(" or ".join(dict.fromkeys(_in_words(s.comparison) for s in setups)))
    extras = {
        "include/": package.include and package.include.is_dir(),
        "the cases' arguments": any(setup.args for setup in setups),
        "the cases' files": any(setup.files for setup in setups),
        " and ".join(filter(None, problem.io)): any(problem.io),
    }
    return f"{package.format}: " + ", ".join(parts + [e for e in extras if extras[e]])


def _in_words(way: Comparison) -> str:
    if isinstance(way, Checker):
        return f"{'its' if way.is_foreign else 'your'} {way.role}"
    if isinstance(way, Exact):
        return "exact bytes"
    stated = (way.tolerance, way.absolute_tolerance, way.relative_tolerance)
    within = " or ".join(
        f"{tolerance:g}" for tolerance in stated if tolerance is not None
    )
    words = ["tokens", "in any case" * way.ignore_case, within and f"within {within}"]
    return " ".join(filter(None, [*words, "with exact spaces" * way.exact_spaces]))
