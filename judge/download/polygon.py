"""Read a package from Polygon, where Codeforces's problems are prepared."""

import os
import re
from pathlib import Path
from xml.etree import ElementTree

from ..base.errors import JudgeError
from ..base.files import MIB
from ..problem.keys import IO_KEYS, LIMIT_KEYS, io_from
from ..problem.model import Case, Checker, Comparison, Group, Interactor, Setup, Tokens
from .folder import make_case
from .labels import verdicts_named
from .package import Labelled, Package


def read_polygon(top: Path, shown_as: str, chosen: Comparison | None) -> Package:
    """Return it. `chosen` is the user's way to compare, which overrides its own."""
    try:
        return _package(
            ElementTree.parse(top / "problem.xml").getroot(), top, shown_as, chosen
        )
    except (ElementTree.ParseError, ValueError) as error:
        raise JudgeError(f"{os.path.join(shown_as, 'problem.xml')}: {error}") from None


def _package(
    root: ElementTree.Element, top: Path, shown_as: str, chosen: Comparison | None
) -> Package:
    judging, testsets = root.find("judging"), root.findall("judging/testset")
    if judging is None or not testsets:
        raise ValueError("has no judging/testset")
    if (
        judging.get("run-count", "1") != "1"
        or root.find("assets/interactor/runs/run[2]") is not None
    ):
        raise ValueError("a problem of several passes cannot be judged here")
    testset = max(testsets, key=lambda testset: testset.get("name") == "tests")
    limits = {
        "time_limit": float(_text(testset, "time-limit")) / 1000,
        "memory_limit": float(_text(testset, "memory-limit")) / MIB,
    }
    for key, value in limits.items():
        if not LIMIT_KEYS[key].accepts(value):
            raise ValueError(f"{key} must be {LIMIT_KEYS[key].description}")
    setup = Setup(chosen or _comparison(root, top, shown_as))
    names = [judging.get(f"{role}-file", "") for role in ("input", "output")]
    names = ["-" if name in ("", "stdin", "stdout") else name for name in names]
    if names != ["-", "-"] and not setup.is_dialogue:
        if not IO_KEYS["io"].accepts(names):
            raise ValueError("input-file and output-file must be plain file names")
        setup = setup._replace(io=io_from({"io": names}))
    submissions = (
        Labelled(
            path,
            _inside(top, path),
            verdicts_named(solution.get("tag", "").split("-or-")),
        )
        for solution in root.iterfind("assets/solutions/solution")
        for path in (source.get("path", "") for source in solution.iterfind("source"))
    )
    cases = _cases(testset, top, shown_as, setup)
    return Package("Polygon package", cases, limits, submissions=tuple(submissions))


def _text(testset: ElementTree.Element, name: str) -> str:
    if not (text := testset.findtext(name, "").strip()):
        raise ValueError(f"the testset has no {name}")
    return text


def _inside(top: Path, name: str) -> Path:
    path = Path(os.path.normpath(top / name))
    if not path.is_relative_to(top):
        raise ValueError(f"{name} lies outside the package")
    return path


def _comparison(root: ElementTree.Element, top: Path, shown_as: str) -> Comparison:
    def program(kind: type[Checker]) -> Checker | None:
        role = kind.__name__.lower()
        if (element := root.find(f"assets/{role}")) is None:
            return None
        name = "".join(source.get("path", "") for source in element.iterfind("source"))
        if not _inside(top, name).is_file():
            raise ValueError(f"names a {role}, but the package lacks its source {name}")
        shown = os.path.join(shown_as, name)
        return kind(top / name, testlib=True, is_foreign=True, shown_as=shown)

    checker, interactor = program(Checker), program(Interactor)
    return interactor._replace(then=checker) if interactor else checker or Tokens()


def _cases(
    testset: ElementTree.Element, top: Path, shown_as: str, setup: Setup
) -> tuple[Case, ...]:
    tests = testset.findall("tests/test")
    patterns = [_text(testset, f"{role}-path-pattern") for role in ("input", "answer")]
    count = int(testset.findtext("test-count") or len(tests))
    cases: list[Case] = []
    while len(cases) < count or (
        not count and (top / _numbered(patterns[0], len(cases) + 1)).exists()
    ):
        names = [_numbered(pattern, len(cases) + 1) for pattern in patterns]
        source, answer = (_inside(top, name) for name in names)
        if not source.exists() or not (answer.exists() or setup.is_dialogue):
            lacking = names[source.exists()]
            raise ValueError(
                f"{lacking} is missing; download the full package for Linux"
            )
        found = str(answer) if answer.exists() else os.devnull
        case = make_case(shown_as, source.name, str(source), found, setup)
        is_sample = (
            len(cases) < len(tests) and tests[len(cases)].get("sample") == "true"
        )
        cases.append(case._replace(group=Group.SAMPLE if is_sample else Group.SECRET))
    return tuple(cases)


def _numbered(pattern: str, number: int) -> str:
    if not re.fullmatch(r"[^%]*%0?\d?d[^%]*", pattern):
        raise ValueError(f"'{pattern}' is no pattern such as tests/%02d")
    return pattern % number
