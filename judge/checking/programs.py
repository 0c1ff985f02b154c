"""Ask a problem's own checker or interactor, in ICPC's convention or testlib's."""

import os
import sys
import threading
from pathlib import Path

from ..base.errors import CheckerError
from ..base.files import MIB, remove_tree
from ..base.text import display_path, excerpt, indent
from ..compiling.helper import helper_command
from ..problem.model import Checker, Interactor
from ..process.dialogue import Dialogue
from ..process.request import Limit, Outcome, Request
from ..process.workspace import Workspace, open_workspace
from . import host
from .finding import Finding, rejection

CHECKER_SECONDS = 20
_SECONDS_TO_END = 10  # for an interactor, once the submission has ended
_MEMORY_MIB = 2048
_TESTLIB_ACCEPTING, _TESTLIB_REJECTING = 0, (1, 2)
_ICPC_ARGUMENTS = ("input", "answer", "feedback/")
_TESTLIB_ARGUMENTS = ("input", "output", "answer")


def ask_checker(
    checker: Checker,
    data: bytes,
    output: bytes,
    answer: bytes,
    cancelled: threading.Event | None,
) -> Finding | None:
    # A launcher of its own: the submission's has runs queued, or a sandbox.
    with open_workspace(cancelled=cancelled) as workspace:
        folder = _prepare(workspace, data, answer, output)
        workspace.launcher.send(_request(checker, folder))
        ending = workspace.launcher.receive()
        if ending.limit is not Limit.NONE:
            hung = ending.limit in (Limit.CPU, Limit.WALL)
            cause = "hangs" if hung else f"broke its {ending.limit} limit"
            raise _fault(checker, cause, ending.errors)
        status = -ending.signal or ending.status
        reason = _ruling(checker, folder, status, ending.errors or ending.output)
    return rejection(reason)


class Interaction:
    """An interactor, started at once, that holds the dialogue of one run."""

    def __init__(
        self, workspace: Workspace, interactor: Interactor, data: bytes, answer: bytes
    ) -> None:
        command = _command_line(interactor)
        self._interactor = interactor
        # A folder of its own, since the submission must not see the input.
        self._folder = _prepare(workspace, data, answer)
        self._dialogue = Dialogue(workspace, command, self._folder)

    def join(self, request: Request) -> Request:
        return self._dialogue.join(request, CHECKER_SECONDS)

    def finish(self, outcome: Outcome) -> Outcome:
        """Return the outcome with the interactor's rejection, if there is one."""
        try:
            talk = self._dialogue.finish(outcome, _SECONDS_TO_END)
            if talk.peer_hung:
                raise _fault(self._interactor, "hangs", talk.peer_errors)
            reason = _ruling(
                self._interactor, self._folder, talk.peer_status, talk.peer_errors
            )
        finally:
            remove_tree(self._folder)
        return outcome._replace(output=b"", talk=talk._replace(rejection=reason))


def _request(checker: Checker, folder: str) -> Request:
    return Request(
        argv=_command_line(checker),
        environment=(f"PATH={os.environ.get('PATH', os.defpath)}", "TMPDIR=."),
        folder=folder,
        input_path=f"{folder}/output",
        cpu_ms=CHECKER_SECONDS * 1000,
        wall_ms=CHECKER_SECONDS * 1000,
        memory_kib=_MEMORY_MIB * 1024,
        output_bytes=256 * MIB,
        folder_bytes=8192 * MIB,
        keep_bytes=4096,
    )


def _command_line(checker: Checker) -> tuple[str, ...]:
    arguments = _TESTLIB_ARGUMENTS if checker.testlib else _ICPC_ARGUMENTS
    if not checker.function:
        return (*helper_command(checker.path), *arguments, *checker.args)
    hosted = (host.__file__, checker.role, str(checker.path), checker.function)
    return (sys.executable, "-I", "-B", *hosted, *arguments, *checker.args)


def _prepare(
    workspace: Workspace, data: bytes, answer: bytes, output: bytes = b""
) -> str:
    """Return a fresh folder that holds what the arguments name."""
    folder = workspace.new_folder({"input": data, "answer": answer, "output": output})
    os.mkdir(f"{folder}/feedback")
    return folder


def _ruling(checker: Checker, folder: str, status: int, errors: bytes) -> str:
    """Return why it rejects, or nothing. A negative status is a signal."""
    if status == (_TESTLIB_ACCEPTING if checker.testlib else host.ACCEPTING):
        return ""
    path = Path(folder, "feedback", "judgemessage.txt")
    reason = (path.read_bytes() if path.is_file() else b"").strip() or errors.strip()
    if status not in (_TESTLIB_REJECTING if checker.testlib else (host.REJECTING,)):
        raise _fault(checker, _wrong_ending(checker, status), errors or reason)
    text = excerpt(reason.replace(b"\r\n", b"\n"), lines=40, width=300)
    return text or f"the {checker.role} rejects it"


def _wrong_ending(checker: Checker, status: int) -> str:
    if status < 0:
        return f"was killed by signal {-status}"
    if checker.function:
        return "crashed"
    if checker.testlib:
        return f"ended with status {status}, not 0, 1 or 2"
    hint = "" if isinstance(checker, Interactor) else " (is it written for testlib?)"
    wanted = f"{host.ACCEPTING} or {host.REJECTING}"
    return f"ended with status {status}, not {wanted}{hint}"


def _fault(checker: Checker, cause: str, errors: bytes) -> CheckerError:
    said = indent(excerpt(errors, lines=6, width=200, tail=True))
    text = f"{display_path(checker.path)}: the {checker.role} {cause}"
    return CheckerError(f"{text}:\n{said}" if errors else text)
