"""Load an interactor's module once, and fork a copy of ourselves for each case.

    python3 server.py SOCKET FILE.py

Starting Python and loading the module would else cost more than most dialogues.
process/forked.py is the other end of the socket.
"""

import contextlib
import json
import os
import runpy
import signal
import socket
import sys
import traceback
from typing import NoReturn

_SECONDS_TO_LOAD = 2
_host = runpy.run_path(os.path.join(os.path.dirname(__file__), "host.py"))


def serve(requests: socket.socket, path: str) -> None:
    signal.signal(signal.SIGALRM, lambda *_: sys.exit())
    signal.alarm(_SECONDS_TO_LOAD)
    with contextlib.suppress(BaseException):  # each copy then fails where it is seen
        _host["load"](path)
    signal.alarm(0)
    sys.stdout.flush()
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # no copy is waited for
    while (request := socket.recv_fds(requests, 1 << 16, 4))[0]:
        if os.fork() == 0:
            requests.close()
            _become_interactor(request[1], *json.loads(request[0]))
        for descriptor in request[1]:
            os.close(descriptor)


def _become_interactor(
    descriptors: list[int], group: int, folder: str, arguments: list[str]
) -> NoReturn:
    *streams, news = descriptors
    status: object = 1
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.set_inheritable(news, False)
        os.setpgid(0, group)
        os.write(news, b"%d\n" % os.getpid())
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
            os.close(stream)
        os.chdir(folder)
        sys.argv[1:] = arguments
        status = _host["main"](*arguments)
    except SystemExit as ending:
        status = ending.code or 0
    except BaseException:
        traceback.print_exc()
    try:
        if not isinstance(status, int):
            print(status, file=sys.stderr)
        sys.stdout.flush()
        sys.stderr.flush()
        os.closerange(0, news)  # the submission learns of our end before the judge
        os.write(news, b"%d\n" % (status if isinstance(status, int) else 1))
    finally:
        os._exit(0)


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv[1])), sys.argv[2])
