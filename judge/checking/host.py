"""Run a Python function as a checker or an interactor in ICPC's convention.

    python3 host.py checker|interactor FILE.py FUNCTION input answer feedback_dir/

It needs only the standard library, so that an exported package can carry it.
"""

import contextlib
import importlib
import os
import sys
import types

ACCEPTING, REJECTING = 42, 43  # exit statuses


class Channel:
    """An interactor's line to the submission."""

    def __init__(self) -> None:
        self._requests = os.dup(sys.stdout.fileno())

    def send(self, line: str) -> None:
        unsent = f"{line}\n".encode()
        with contextlib.suppress(BrokenPipeError):  # receive() will tell
            while unsent and self._requests >= 0:
                unsent = unsent[os.write(self._requests, unsent) :]

    def receive(self) -> str:
        line = sys.stdin.buffer.readline()
        if not line:
            raise ValueError("the program ended before the dialogue did")
        return line.decode(errors="replace").rstrip("\r\n")

    def close(self) -> None:
        """End the submission's input. What it says can still be received."""
        if self._requests >= 0:
            os.close(self._requests)
        self._requests = -1


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def load(path: str) -> types.ModuleType:
    """Import a file with its folder as the package, so that it has neighbours."""
    folder, name = os.path.split(os.path.abspath(path))
    package = sys.modules.setdefault("_problem", types.ModuleType("_problem"))
    package.__path__ = [folder]
    return importlib.import_module("_problem." + name.removesuffix(".py"))


def main(role: str, path: str, name: str, *arguments: str) -> int:
    data, answer, feedback = arguments[:3]
    given: tuple[object, ...]
    if role == "interactor":
        given = (_read(data), Channel())
    else:
        given = (_read(data), sys.stdin.buffer.read(), _read(answer))
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # print() is for debugging
    function = getattr(load(path), name)
    try:
        returned = function(*given)
    except ValueError as reason:
        with open(os.path.join(feedback, "judgemessage.txt"), "wb") as file:
            file.write(str(reason).encode(errors="backslashreplace"))
        return REJECTING
    if returned is not None:  # "return False" must not pass for approval
        sys.exit(f"{name}() must return nothing, and raise ValueError to reject")
    return ACCEPTING


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
