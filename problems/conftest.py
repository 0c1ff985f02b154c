"""A skipped test fails CI here too."""

from judge.tests.skips import pytest_sessionfinish  # noqa: F401
