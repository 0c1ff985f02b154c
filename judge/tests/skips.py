"""The hook that every conftest.py takes, since each folder may run on its own."""

import os

import pytest


def pytest_sessionfinish(session):
    """A skipped check is not a pass, so in CI it fails the run."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
