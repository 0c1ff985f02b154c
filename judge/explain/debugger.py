"""Build a file for debugging, and spell the command that debugs it on a case."""

import os
import shutil
import sys
from pathlib import Path

from ..base.cache import cache_path
from ..base.files import write_whole
from ..base.text import BOM, shell_word
from ..compiling.solution import Build
from ..judging.run import Trial
from ..judging.submission import Submission
from ..problem.model import INPUT_FILE, InputMode
from ..problem.profiles import with_flags
from ..process.workspace import Workspace


def build_for_debugging(workspace: Workspace, submission: Submission) -> Build:
    """Build with debugging data. #line leads from our copy to the real file."""
    solution, profile = submission.solution, submission.profile
    source = submission.read_source().removeprefix(BOM)
    if not solution.language.is_interpreted:
        path = b"".join(b"\\%03o" % b for b in os.fsencode(solution.path.resolve()))
        source = b'#line 1 "%b"\n%b' % (path, source)
    profile = with_flags(profile, ("-g", "-O0", *profile.added_flags))
    return submission._replace(profile=profile, source=source).build(workspace)


def lay_out(trial: Trial) -> Path:
    """Return a folder as a run finds it. It stays, for a command that is printed."""
    files = trial.files | {INPUT_FILE: trial.input}
    folder = cache_path("to debug", files)
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        write_whole(folder / name, content)
    return folder


def debugger_command(
    submission: Submission, build: Build, trial: Trial, to_the_crash: bool
) -> list[str]:
    """Return the command, which stops at the crash or where the program begins."""
    arguments, feed = [*trial.setup.args], INPUT_FILE
    if trial.setup.input is InputMode.FILE:
        arguments, feed = [*arguments, INPUT_FILE], os.devnull
    if build.script:
        helper = Path(__file__).with_name("under_pdb.py")
        script = submission.solution.path.resolve()
        return [*build.script[:-1], str(helper), feed, str(script), *arguments]
    # A sanitizer must abort rather than exit, or no program is left to look at.
    settings = [f"{s}:abort_on_error=1" for s in submission.profile.environment]
    choices = ("lldb", "gdb") if sys.platform == "darwin" else ("gdb", "lldb")
    if next(filter(shutil.which, choices), choices[0]) == "gdb":
        steps = [f"set environment {setting}" for setting in settings]
        steps.append(" ".join(["set args", *map(shell_word, arguments), "<", feed]))
        steps += ["run", "backtrace 12"] if to_the_crash else ["start"]
        return ["gdb", "-q", *_each("-ex", steps), build.binary]
    steps = [f"env {setting}" for setting in settings]
    steps.append(f"settings set target.input-path {feed}")
    steps += ["run"] if to_the_crash else ["tbreak main", "run"]
    return ["lldb", *_each("-o", steps), "--", build.binary, *arguments]


def _each(option: str, values: list[str]) -> list[str]:
    return [word for value in values for word in (option, value)]
