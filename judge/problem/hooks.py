"""Load and call a problem's own Python: its validator, generator and model."""

import contextlib
import importlib
import itertools
import sys
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ..base.errors import JudgeError, error_in
from ..base.text import decode
from .model import Group, Setup
from .time_limit import OutOfTime, time_limit

Choose = Callable[[int, int], int]
DEFAULT_SECONDS = 20  # for one call, unless its module sets TIME_LIMIT
_package_numbers = itertools.count()


class Hooks:
    """A problem's Python. A fault in it is an error in the set, not a traceback.

    A game may keep that of its dialogues apart, in the subfolder interactive/.
    """

    def __init__(self, folder: Path, group: Group = Group.SECRET) -> None:
        self._folder = folder
        self._package = f"_judged_problem_{next(_package_numbers)}"
        self._functions: dict[tuple[str, str], Any] = {}
        package = sys.modules[self._package] = types.ModuleType(self._package)
        package.__path__ = [str(folder)]
        if group is Group.INTERACTIVE and (folder / group).is_dir():
            self._folder = folder / group
            self._package += f".{group}"

    def path(self, module: str) -> Path:
        return self._folder / f"{module}.py"

    def has(self, module: str) -> bool:
        return self.path(module).is_file()

    @property
    def can_solve(self) -> bool:
        return self._function("model", "solve") is not None

    def solves(self, data: bytes) -> bool:
        """Tell whether the model can give this input's answer."""
        return self.can_solve and not self.is_too_large(data)

    def is_too_large(self, data: bytes) -> bool:
        """Tell an input that the model, by its is_small(), is not meant for."""
        if self._function("model", "is_small") is None:
            return False
        answer = self._call("model", "is_small", data)
        if not isinstance(answer, bool):
            cause = "is_small() must return True or False"
            raise error_in(self.path("model"), cause)
        return not answer

    def input_fault(self, data: bytes) -> str:
        """Say why an input is invalid; empty if it is valid or nobody can tell."""
        if not self.has("validator"):
            return ""
        return self._objection("validator", "validate", data)

    def check(self, data: bytes, output: bytes, setup: Setup) -> str:
        """Say why a model that cannot solve rejects an output; empty if it agrees."""
        arguments = (data, output, list(setup.args), dict(setup.files))
        return self._objection("model", "check", *arguments)

    def solve(self, data: bytes) -> bytes:
        return self._bytes_from("model", "solve", data)

    def generate(self, choose: Choose, size: int) -> bytes:
        return self._bytes_from("generator", "generate", choose, size)

    def draw(self, data: bytes, output: bytes, answer: bytes) -> str:
        """Return the problem's own picture of a wrong output; it may have none."""
        if not self.has("drawing"):
            return ""
        return decode(self._bytes_from("drawing", "draw", data, output, answer))

    def keys(self, data: bytes) -> bytes:
        """Return the text of the NAME.toml that an input calls for."""
        return self._bytes_from("keys", "keys", data)

    def _objection(self, module: str, name: str, *arguments: Any) -> str:
        function = self._required(module, name)
        with self._guarded(module, f"{name}()"):
            try:
                returned = function(*arguments)
            except ValueError as error:
                return str(error) or "no reason given"
        if returned is not None:  # "return False" must not pass for approval
            cause = f"{name}() must return nothing, and raise ValueError to refuse"
            raise error_in(self.path(module), cause)
        return ""

    def _bytes_from(self, module: str, name: str, *arguments: Any) -> bytes:
        returned = self._call(module, name, *arguments)
        if not isinstance(returned, bytes):
            cause = f"{name}() must return bytes, not {type(returned).__name__}"
            raise error_in(self.path(module), cause)
        return returned

    def _call(self, module: str, name: str, *arguments: Any) -> Any:
        function = self._required(module, name)
        with self._guarded(module, f"{name}()"):
            return function(*arguments)

    def _required(self, module: str, name: str) -> Any:
        function = self._function(module, name)
        if function is None:
            raise error_in(self.path(module), f"must define {name}()")
        return function

    def _function(self, module: str, name: str) -> Any:
        if (module, name) not in self._functions:
            loaded = self._import(module) if self.has(module) else None
            self._functions[module, name] = getattr(loaded, name, None)
        return self._functions[module, name]

    def _import(self, module: str) -> types.ModuleType:
        # No __pycache__: the set may be read-only, and is not ours to litter.
        before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        try:
            with self._guarded(module, "loading it"):
                return importlib.import_module(f"{self._package}.{module}")
        finally:
            sys.dont_write_bytecode = before

    @contextlib.contextmanager
    def _guarded(self, module: str, work: str) -> Iterator[None]:
        """Turn a crash or a hang into an error that names the line."""
        loaded = sys.modules.get(f"{self._package}.{module}")
        seconds = getattr(loaded, "TIME_LIMIT", DEFAULT_SECONDS)
        if not (isinstance(seconds, int | float) and seconds > 0):
            cause = "TIME_LIMIT must be a number of seconds above 0"
            raise error_in(self.path(module), cause)
        try:
            with time_limit(seconds, f"{module}.py"):
                yield
        except OutOfTime as error:
            cause = f"{work} was stopped here after {seconds:g} s. {_advice(module)}"
            raise self._blame(module, error, cause) from None
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {error}"
            raise self._blame(module, error, cause) from None

    def _blame(self, module: str, error: BaseException, cause: str) -> JudgeError:
        import traceback  # slow to import, and seldom needed

        place = str(self.path(module))
        for frame in traceback.extract_tb(error.__traceback__):
            if frame.filename.startswith(str(self._folder)):
                place = f"{frame.filename}:{frame.lineno}"
        return error_in(place, cause)


def _advice(module: str) -> str:
    longer = "To give it longer, set TIME_LIMIT = SECONDS in that file."
    if module != "model":
        return longer
    return (
        f"{longer} If it is meant for small inputs only, say which:\n"
        "  def is_small(data: bytes) -> bool:\n"
        "      return len(data) < 10_000"
    )
