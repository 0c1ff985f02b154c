"""Find a development tool, or else install it under build/tools.

The routes, in order: what is installed, a venv with pip, micromamba. None of
them writes outside build/.
"""

import fcntl
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..base.errors import JudgeError
from . import REPO

TOOLS = REPO / "build" / "tools"
SILENT_SECONDS = 10  # a route that has sent nothing by then is closed
INSTALL_SECONDS = 900

Command = list[str]


class Tool(NamedTuple):
    name: str
    version: str
    advice: str  # how to install it by hand
    conda_name: str = ""  # if it differs from the name
    is_module: bool = False  # run as python -m NAME
    pinned: bool = True  # another version would give other findings
    on_pypi: bool = True
    version_flag: str = "--version"


PYTEST = Tool(
    "pytest",
    "9.1.1",
    "'sudo apt install python3-pytest' or 'python3 -m pip install pytest'",
    is_module=True,
    pinned=False,
)
RUFF = Tool("ruff", "0.16.9", "'pip install ruff==0.16.9'")
MYPY = Tool("mypy", "2.3.0", "'pip install mypy==2.3.0'", is_module=True)
CLANG_FORMAT = Tool("clang-format", "14.0.6", "'pip install clang-format==14.0.6'")
CLANG_TIDY = Tool(
    "clang-tidy", "14.0.6", "'pip install clang-tidy==14.0.6'", "clang-tools clang"
)
BUBBLEWRAP = Tool(
    "bwrap",
    "0.11.1",
    "'sudo apt install bubblewrap'",
    "bubblewrap",
    pinned=False,
    on_pypi=False,
)
GDB = Tool("gdb", "18.1", "'sudo apt install gdb'", pinned=False, on_pypi=False)
TMUX = Tool(
    "tmux",
    "3.5a",
    "'sudo apt install tmux' or 'brew install tmux'",
    pinned=False,
    on_pypi=False,
    version_flag="-V",
)


class MissingToolError(JudgeError):
    """No route to a tool is open."""


def find_tool(tool: Tool, retry: bool = True) -> Command:
    """Return the command that runs a tool.

    Without `retry`, routes that were closed last time are not tried again.
    """
    if command := _first_that_works(tool, _candidates(tool)):
        return command
    TOOLS.mkdir(parents=True, exist_ok=True)
    closed = TOOLS / f"{tool.name}.closed"
    with (TOOLS / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # make -j may want it twice
        command = _first_that_works(tool, _candidates(tool))
        if command is None and (retry or not closed.exists()):
            command = _install(tool)
    if command is None:
        closed.touch()
        raise MissingToolError(
            f"{tool.name} is missing and could not be fetched; "
            f"install it with {tool.advice}"
        )
    return command


def _prefix(tool: Tool) -> Path:
    return TOOLS / f"{tool.name}-{tool.version}"


def _own_command(tool: Tool) -> Command:
    folder = _prefix(tool) / "bin"
    if tool.is_module:  # a script's #! line would break on a path with a space
        return [str(folder / "python"), "-m", tool.name]
    return [str(folder / tool.name)]


def _candidates(tool: Tool) -> Iterator[Command]:
    if (_prefix(tool) / "complete").exists():
        yield _own_command(tool)
    if tool.is_module:
        for python in (sys.executable, "python3", "/usr/bin/python3"):
            if _output([python, "-c", "import tomllib"]) is not None:  # 3.11 or newer
                yield [python, "-m", tool.name]
    for name in (tool.name, f"{tool.name}-{tool.version.partition('.')[0]}"):
        if path := shutil.which(name):
            yield [path]


def _first_that_works(tool: Tool, commands: Iterator[Command]) -> Command | None:
    return next((command for command in commands if _works(tool, command)), None)


def _works(tool: Tool, command: Command) -> bool:
    if command == _own_command(tool):
        return Path(command[0]).exists()
    if tool is PYTEST:  # loading the judge as a plug-in needs Python 3.11
        return _output([*command, "-p", "judge.problem.load", "-VV"]) is not None
    version = _output([*command, tool.version_flag])
    return version is not None and (tool.version in version.split() or not tool.pinned)


def _output(command: Command) -> str | None:
    environment = os.environ | {"PYTHONPATH": str(REPO)}
    try:
        done = subprocess.run(command, capture_output=True, text=True, env=environment)
    except OSError:
        return None
    return done.stdout if done.returncode == 0 else None


def _install(tool: Tool) -> Command | None:
    routes: dict[str, Callable[[Tool], bool]] = {}
    if tool.on_pypi:
        routes["pip"] = _install_with_pip
    if shutil.which("micromamba"):
        routes["micromamba"] = _install_with_micromamba
    for name, route in routes.items():
        _say(f"downloading {tool.name} {tool.version} into build/tools with {name}")
        shutil.rmtree(_prefix(tool), ignore_errors=True)
        ask_version = [*_own_command(tool), tool.version_flag]
        if route(tool) and _output(ask_version) is not None:
            (_prefix(tool) / "complete").touch()
            return _own_command(tool)
        shutil.rmtree(_prefix(tool), ignore_errors=True)
        _say(f"{name} could not get it; see build/tools/log")
    return None


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _install_with_pip(tool: Tool) -> bool:
    python = str(_prefix(tool) / "bin" / "python")
    venv = [sys.executable, "-m", "venv", str(_prefix(tool))]
    pip = [python, "-m", "pip"]
    # Giving the venv a pip of its own takes seconds, so borrow ours if it can.
    if "--python" in (_output([sys.executable, "-m", "pip", "--help"]) or ""):
        venv.append("--without-pip")
        pip = [sys.executable, "-m", "pip", "--python", python]
    pip += ["install", "--no-input", "--no-cache-dir", "--disable-pip-version-check"]
    pip += ["--only-binary=:all:", "--retries=0", f"--timeout={SILENT_SECONDS // 2}"]
    return _logged(venv) and _logged([*pip, f"{tool.name}=={tool.version}"])


def _install_with_micromamba(tool: Tool) -> bool:
    # It notes each environment in the home folder, so it gets one of its own.
    home = TOOLS / "micromamba"
    settings = {
        "HOME": str(home),
        "XDG_CACHE_HOME": str(home / "cache"),
        "MAMBA_ROOT_PREFIX": str(home),
        "CONDA_PKGS_DIRS": str(home / "pkgs"),
        "MAMBA_REMOTE_MAX_RETRIES": "1",
        "MAMBA_REMOTE_CONNECT_TIMEOUT_SECS": str(SILENT_SECONDS // 2),
    }
    condarc = os.path.expanduser("~/.condarc")  # it may name a proxy or a mirror
    if os.path.isfile(condarc):
        settings["CONDARC"] = os.environ.get("CONDARC", condarc)
    names = (tool.conda_name or tool.name).split()
    command = ["micromamba", "create", "--yes", "--prefix", str(_prefix(tool))]
    command += ["--override-channels", "--channel", "conda-forge"]
    command += [f"{name}={tool.version}" for name in names]
    command += ["python=3.11"] if tool.is_module else []
    home.mkdir(exist_ok=True)
    return _logged(command, settings, downloads=home)


def _logged(
    command: Command,
    settings: dict[str, str] | None = None,
    downloads: Path | None = None,
) -> bool:
    """Run an installer; give up early if nothing arrives in `downloads`."""
    with (TOOLS / "log").open("a") as log:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            env=os.environ | (settings or {}),
        )
    try:
        ended = _ends_within(process, SILENT_SECONDS)
        if not ended and downloads and not _has_received_something(downloads):
            return False
        return _ends_within(process, INSTALL_SECONDS) and process.returncode == 0
    finally:
        process.kill()
        process.wait()


def _ends_within(process: subprocess.Popen[bytes], seconds: float) -> bool:
    try:
        process.wait(seconds)
    except subprocess.TimeoutExpired:
        return False
    return True


def _has_received_something(folder: Path) -> bool:
    try:
        return any(path.lstat().st_size > 10_000 for path in folder.rglob("*"))
    except FileNotFoundError:  # files come and go, so it is at work
        return True
