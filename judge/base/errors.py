"""The judge's own exceptions."""

import os

from .text import display_path


class JudgeError(Exception):
    """Bad usage, a refused input or a broken problem set: exit status 2."""


class UnavailableError(JudgeError):
    """A profile cannot build even an empty program on this machine."""


class NoVerdictError(JudgeError):
    """One submission cannot be judged here, by no fault of its own. Others may."""


class CheckerError(NoVerdictError):
    """A checker or an interactor crashed or hung."""


class CancelledError(Exception):
    """The work was called off, by Ctrl-C or by an error elsewhere."""


def error_in(path: str | os.PathLike[str], cause: str) -> JudgeError:
    """Return the error that names a file, and what is wrong with it."""
    return JudgeError(f"{display_path(path)}: {cause}")
