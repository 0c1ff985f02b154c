"""Ask a problem's own checker or interactor, in ICPC's convention or testlib's."""

import os
import sys
import threading
from pathlib import Path

from ..base.files import MIB, remove_tree
from ..compiling.helper import helper_command
from ..problem.model import Checker, Interactor
from ..process.dialogue import Dialogue
from ..process.forked import ForkServer
from ..process.request import Confinement, Limit, Outcome, Request
from ..process.toolchain import confined
from ..process.workspace import Workspace, open_workspace
from . import host
from .finding import Finding, rejection
from .rulings import Ruling, accepting_statuses, fault, ruling_of

CHECKER_SECONDS = 20
_SECONDS_TO_END = 10  # for an interactor, once the submission has ended
_MEMORY_MIB = 2048
_PYTHON = (sys.executable, "-I", "-B")
_HOSTING = (*_PYTHON, host.__file__)
_ICPC_ARGUMENTS = ("input", "answer", "feedback/")
_TESTLIB_ARGUMENTS = ("input", "output", "answer")
_servers: dict[Path, ForkServer] = {}
_lock = threading.Lock()


def ask_checker(
    checker: Checker,
    data: bytes,
    output: bytes,
    answer: bytes,
    cancelled: threading.Event | None,
) -> Finding | None:
    ruling = _ask(checker, data, output, answer, cancelled)
    if ruling.points is None or output == answer:
        return rejection(ruling.reason)
    return rejection(ruling.against(_ask(checker, data, answer, answer, cancelled)))


def _ask(
    checker: Checker,
    data: bytes,
    output: bytes,
    answer: bytes,
    cancelled: threading.Event | None,
) -> Ruling:
    # A launcher of its own: the submission's has runs queued, or a sandbox.
    with open_workspace(cancelled=cancelled) as workspace:
        folder = _prepare(workspace, data, answer, output)
        workspace.launcher.send(_request(checker, folder))
        ending = workspace.launcher.receive()
        if ending.limit is not Limit.NONE:
            hung = ending.limit in (Limit.CPU, Limit.WALL)
            cause = "hangs" if hung else f"broke its {ending.limit} limit"
            raise fault(checker, cause, ending.errors)
        status = -ending.signal or ending.status
        return ruling_of(checker, folder, status, ending.errors or ending.output)


class Interaction:
    """An interactor, started at once, that holds the dialogue of one run."""

    def __init__(
        self, workspace: Workspace, interactor: Interactor, data: bytes, answer: bytes
    ) -> None:
        command, server = _command_line(interactor), None
        if interactor.function:
            command, server = command[len(_HOSTING) :], _server(interactor.path)
        self._interactor, self._data, self._answer = interactor, data, answer
        # A folder of its own, since the submission must not see the input.
        self._folder = _prepare(workspace, data, answer)
        self._dialogue = Dialogue(
            workspace,
            confined(command) if interactor.is_foreign else command,
            self._folder,
            accepting_statuses(interactor),
            server,
        )

    def join(self, request: Request) -> Request:
        return self._dialogue.join(request, CHECKER_SECONDS)

    def finish(self, outcome: Outcome) -> Outcome:
        """Return the outcome with the interactor's rejection, if there is one."""
        try:
            talk = self._dialogue.finish(outcome, _SECONDS_TO_END)
            if talk.peer_hung:
                raise fault(self._interactor, "hangs", talk.peer_errors)
            reason = ruling_of(
                self._interactor, self._folder, talk.peer_status, talk.peer_errors
            ).against(None)
            if self._interactor.then and not reason:
                reason = self._ask_afterwards(self._interactor.then)
        finally:
            remove_tree(self._folder)
        return outcome._replace(output=b"", talk=talk._replace(rejection=reason))

    def _ask_afterwards(self, checker: Checker) -> str:
        written = Path(self._folder, "output").read_bytes()
        finding = ask_checker(checker, self._data, written, self._answer, None)
        return finding.message if finding else ""


def _server(path: Path) -> ForkServer:
    with _lock:
        if path not in _servers:
            script = str(Path(__file__).with_name("server.py"))
            _servers[path] = ForkServer((*_PYTHON, script), str(path))
        return _servers[path]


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
        confinement=Confinement.CONFINED if checker.is_foreign else Confinement.FREE,
    )


def _command_line(checker: Checker) -> tuple[str, ...]:
    arguments = _TESTLIB_ARGUMENTS if checker.testlib else _ICPC_ARGUMENTS
    if not checker.function:
        return (*helper_command(checker.path), *arguments, *checker.args)
    hosted = (checker.role, str(checker.path), checker.function)
    return (*_HOSTING, *hosted, *arguments, *checker.args)


def _prepare(
    workspace: Workspace, data: bytes, answer: bytes, output: bytes = b""
) -> str:
    """Return a fresh folder that holds what the arguments name."""
    folder = workspace.new_folder({"input": data, "answer": answer, "output": output})
    os.mkdir(f"{folder}/feedback")
    return folder
