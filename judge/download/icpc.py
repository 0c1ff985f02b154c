"""Read an ICPC package. Real ones mix the legacy and the 2025-09 format, so do we."""

import functools
import math
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..base.errors import JudgeError
from ..base.files import read_text
from ..base.litter import visible_entries, visible_files
from ..problem.cases import arguments_fit
from ..problem.keys import LIMIT_KEYS
from ..problem.model import Case, Checker, Comparison, Exact, Interactor, Setup, Tokens
from .folder import make_case
from .labels import icpc_submissions
from .package import Package
from .yaml import read_yaml

_PROBLEM_KEYS = (
    *("problem_format_version", "type", "validation", "validator_flags", "limits"),
    *("constants", "scoring", "grading"),
)
_GROUP_KEYS = ("output_validator_flags", "output_validator_args", "args")
_KINDS = ("pass-fail", "scoring", "score", "interactive", "default", "custom")
_TOLERANCES = {
    "float_tolerance": "tolerance",
    "float_absolute_tolerance": "absolute_tolerance",
    "float_relative_tolerance": "relative_tolerance",
}
_INI_TIME_LIMIT = r"""(?m)^[ \t]*+timelimit[ \t]*+=[ \t"']*+([^\s"';]+)"""
_USUAL_MEMORY_MIB = 2048
_WITH_CONSTANTS = ("output_validator", "output_validators", "include", "submissions")


class IcpcReader:
    """Reads the package in `top`, which messages call `shown_as`."""

    def __init__(self, top: Path, shown_as: str, scratch: Path) -> None:
        self._top, self._shown_as = top, shown_as
        self._constants: dict[str, str] = {}
        self._settings = self._yaml(top / "problem.yaml", _PROBLEM_KEYS.__contains__)
        version = self._settings.get("problem_format_version") or "legacy"
        if not re.fullmatch(r"legacy(-icpc)?|draft|\d{4}-\d\d(-draft)?", str(version)):
            raise self._error("problem.yaml", f"the format {version} is unknown")
        self._is_legacy = version.startswith("legacy")
        self._kinds = self._read_kinds()
        self._programs = self._with_constants(scratch)
        self._group = functools.cache(self._read_group)

    def package(self, chosen: Comparison | None) -> Package:
        """Return it. `chosen` is the user's way to compare, which overrides its own."""
        limits = {"memory_limit": self._limit("memory") or _USUAL_MEMORY_MIB}
        limits |= {
            "time_limit": self._time_limit(),
            "output_limit": self._limit("output"),
        }
        limits = {key: value for key, value in limits.items() if value}
        for key, value in limits.items():
            if not LIMIT_KEYS[key].accepts(value):
                raise self._error(
                    "problem.yaml", f"{key} must be {LIMIT_KEYS[key].description}"
                )
        folder = self._programs / "submissions"
        return Package(
            "ICPC package",
            self._cases(chosen or self._validator()),
            limits,
            include=self._programs / "include",
            submissions=icpc_submissions(folder, lambda p: self._yaml(p, bool)),
            time_rule=self._time_rule,
            takes_bytes_as_they_are=True,
        )

    def _error(self, name: str | Path, cause: str) -> JudgeError:
        name = os.path.relpath(name, self._top) if os.path.isabs(name) else name
        return JudgeError(f"{os.path.join(self._shown_as, name)}: {cause}")

    def _yaml(self, path: Path, is_wanted: Callable[[str], bool]) -> dict[str, Any]:
        try:
            text = read_text(path) if path.is_file() else ""
            return read_yaml(self._filled(text), is_wanted)
        except ValueError as error:
            raise self._error(path, str(error)) from None

    def _words(self, value: Any, place: str | Path) -> list[str]:
        """Read a list of words, which may be written as one text."""
        if isinstance(value, dict) and "flags" in value:
            value = value["flags"]
        if isinstance(value, dict):
            raise self._error(place, f"expected words, not the keys {', '.join(value)}")
        return value.split() if isinstance(value, str) else value or []

    def _setting(self, *keys: str) -> Any:
        value: Any = self._settings
        for key in keys:
            if not isinstance(value, dict | None):
                raise self._error("problem.yaml", f"{keys[0]} must hold keys")
            value = (value or {}).get(key)
        return value

    def _number(self, text: Any, place: str | Path, name: str) -> float:
        try:
            if 0 <= float(text) < math.inf:
                return float(text)
        except (TypeError, ValueError):
            pass
        raise self._error(place, f"{name} must be a number, not {text!r}")

    # ---- The kind of problem ----

    def _read_kinds(self) -> list[str]:
        values = (self._settings.get(key) for key in ("type", "validation"))
        kinds = [word for v in values for word in self._words(v, "problem.yaml")]
        for kind in kinds:
            if kind not in _KINDS:
                raise self._error(
                    "problem.yaml", f"a {kind} problem cannot be judged here"
                )
        if "min" in (self._setting(key, "objective") for key in ("scoring", "grading")):
            raise self._error(
                "problem.yaml", "a score to minimise cannot be judged here"
            )
        return kinds

    def _with_constants(self, scratch: Path) -> Path:
        """Return the folder of the package's programs, with its constants filled in."""
        for name in self._setting("constants") or {}:
            value = self._setting("constants", name)
            variants = value if isinstance(value, dict) else {"value": value}
            self._constants |= {f"{name}.{key}": str(v) for key, v in variants.items()}
            self._constants[name] = str(variants.get("value"))
        if not self._constants:
            return self._top
        for folder in _WITH_CONSTANTS:
            files = (
                visible_files(self._top / folder)
                if (self._top / folder).is_dir()
                else ()
            )
            for name, file in (item for item in files if item[1].is_file()):
                copy = scratch / folder / name
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(
                    os.fsencode(self._filled(os.fsdecode(Path(file).read_bytes())))
                )
                shutil.copymode(file, copy)
        return scratch

    def _filled(self, text: str) -> str:
        return re.sub(r"{{([\w.]++)}}", lambda m: self._constants.get(m[1], m[0]), text)

    def _validator(self) -> Checker | None:
        new, old = (
            self._programs / "output_validator",
            self._programs / "output_validators",
        )
        programs = [new] if new.is_dir() and visible_entries(new) else []
        is_named = not {"custom", "interactive"}.isdisjoint(self._kinds)
        if not programs and old.is_dir() and (is_named or not self._is_legacy):
            programs = sorted(map(Path, visible_entries(old)))
        if len(programs) > 1:
            raise self._error(
                "output_validators", "holds several; choose one with --checker"
            )
        if not programs and is_named:
            raise self._error(
                "problem.yaml", "names a validator, but the package has none"
            )
        if not programs or ("default" in self._kinds and not is_named):
            return None
        kind = Interactor if "interactive" in self._kinds else Checker
        shown_as = os.path.join(self._shown_as, programs[0].relative_to(self._programs))
        return kind(programs[0], is_foreign=True, shown_as=shown_as)

    # ---- Limits ----

    def _limit(self, *keys: str) -> float:
        text = self._setting("limits", *keys)
        return 0 if text is None else self._number(text, "problem.yaml", keys[-1])

    def _time_limit(self) -> float:
        """Return the stated limit, or 0. The places are tried in DOMjudge's order."""
        if seconds := self._limit("time_limit"):
            return seconds
        places = {
            "domjudge-problem.ini": _INI_TIME_LIMIT,
            ".timelimit": r"(\S+)",
        }
        for name, pattern in places.items():
            path = self._top / name
            if path.is_file() and (stated := re.search(pattern, read_text(path))):
                return self._number(stated[1], name, "the time limit")
        return 0

    def _time_rule(self, slowest: float) -> float:
        if self._is_legacy:  # in whole seconds, as problemtools has it
            return max(1, round(slowest * (self._limit("time_multiplier") or 5)))
        step = self._limit("time_resolution") or 1
        least = slowest * (self._limit("time_multipliers", "ac_to_time_limit") or 2)
        return max(1, math.ceil(least / step)) * step

    # ---- Cases ----

    def _cases(self, way: Comparison | None) -> tuple[Case, ...]:
        data = self._top / "data"
        files = {
            name: entry.path
            for group in ("sample", "secret")
            if (data / group).is_dir()
            for name, entry in visible_files(data / group, f"{group}/")
            if not re.search(r"\.files/|/-", name)
        }
        cases = []
        for name in sorted(
            {n.rpartition(".")[0] for n in files if n.endswith((".in", ".ans"))}
        ):
            lacking = [end for end in (".in", ".ans") if name + end not in files]
            if lacking and not (lacking == [".ans"] and isinstance(way, Interactor)):
                raise self._error(f"data/{name}{lacking[0]}", "is missing")
            answer = files.get(f"{name}.ans", os.devnull)
            setup = self._setup(data / name, way)
            cases.append(
                make_case(self._shown_as, name, files[f"{name}.in"], answer, setup)
            )
        return tuple(cases)

    def _read_group(self, folder: Path) -> dict[str, tuple[Path, Any]]:
        """Return the keys that hold in a folder, each with the file that gives it."""
        keys = {} if folder == self._top / "data" else self._group(folder.parent)
        for name in ("testdata.yaml", "test_group.yaml"):
            keys = keys | self._keys_in(folder / name)
        return keys

    def _keys_in(self, path: Path) -> dict[str, tuple[Path, Any]]:
        keys = self._yaml(path, _GROUP_KEYS.__contains__)
        return {key.replace("_flags", "_args"): (path, v) for key, v in keys.items()}

    def _setup(self, stem: Path, way: Comparison | None) -> Setup:
        keys = self._group(stem.parent) | self._keys_in(Path(f"{stem}.yaml"))
        place, value = keys.get("output_validator_args", ("problem.yaml", None))
        flags = self._words(self._settings.get("validator_flags"), "problem.yaml")
        flags = [*flags, *self._words(value, place)]
        if isinstance(way, Checker) and not (way.testlib or way.args):
            way = way._replace(args=tuple(flags))
        args_place, value = keys.get("args", ("", None))
        args = tuple(self._words(value, args_place))
        if not arguments_fit(args) or "\0" in "".join([*args, *flags]):
            raise self._error(args_place or place, "these arguments cannot be passed")
        folder = Path(f"{stem}.files")
        files = sorted(visible_files(folder)) if folder.is_dir() else []
        return Setup(
            way or self._default_validator(flags, place),
            args=args,
            files=tuple((name, Path(file).read_bytes()) for name, file in files),
        )

    def _default_validator(self, flags: list[str], place: str | Path) -> Comparison:
        way, words = Tokens(ignore_case=True), iter(flags)
        for word in words:
            if word in _TOLERANCES:
                tolerance: Any = self._number(next(words, ""), place, word)
                way = way._replace(**{_TOLERANCES[word]: tolerance})
            elif word == "case_sensitive":
                way = way._replace(ignore_case=False)
            elif word == "space_change_sensitive":
                way = way._replace(exact_spaces=True)
            else:
                raise self._error(place, f"the default validator has no flag '{word}'")
        return Exact() if way == Tokens(exact_spaces=True) else way
