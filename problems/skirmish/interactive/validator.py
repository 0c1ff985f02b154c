"""Checks a case of interactive/."""

from .script import read_script


def validate(data: bytes) -> None:
    read_script(data)
