"""Talk to a program that speaks engine mode, without trusting it."""

import contextlib
import os
import selectors
import signal
import subprocess
import time
import tomllib
from collections.abc import Sequence
from typing import Self

from judge.process.conversation import Conversation

from ..rules import referee
from ..tools.paths import PROBLEM

LONGEST_LINE = 100_000
LONGEST_GAME = 1000  # answers, for each of which a game's limit on CPU time allows


class Forfeit(Exception):
    """The engine hung, crashed or broke the protocol; the text says how."""


class Engine:
    """One running engine. Use it in a `with` block, which ends the process."""

    def __init__(self, command: Sequence[str], patience: float) -> None:
        """Start `command`. It gets `patience` seconds for each whole answer."""
        self.patience = patience
        self.deadline = 0.0
        self.unread = b""
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=0
        )
        assert self.process.stdin and self.process.stdout
        self.input = self.process.stdin.fileno()
        self.output = self.process.stdout.fileno()
        os.set_blocking(self.input, False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        # The whole group, since the command may be a script round the engine.
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.__exit__(None, None, None)

    def _why_gone(self) -> str:
        return "stopped running"

    def _wait_for(self, pipe: int, event: int) -> None:
        seconds = self.deadline - time.monotonic()
        with selectors.DefaultSelector() as selector:
            selector.register(pipe, event)
            if seconds <= 0 or not selector.select(seconds):
                raise Forfeit(f"gave no answer within {self.patience:g} s")

    def send(self, line: str) -> None:
        """Send a command, and start the clock for its answer."""
        self.deadline = time.monotonic() + self.patience
        data = line.encode() + b"\n"
        while data:
            self._wait_for(self.input, selectors.EVENT_WRITE)
            try:
                data = data[os.write(self.input, data) :]
            except BrokenPipeError:
                raise Forfeit(self._why_gone()) from None

    def receive(self) -> str:
        """The next line of the answer that is not empty."""
        while not (line := self._next_line()):
            pass
        return line

    def _next_line(self) -> str:
        while b"\n" not in self.unread:
            if len(self.unread) > LONGEST_LINE:
                raise Forfeit(f"wrote a line of more than {LONGEST_LINE} bytes")
            self._wait_for(self.output, selectors.EVENT_READ)
            data = os.read(self.output, 4096)
            if not data:
                raise Forfeit(self._why_gone())
            self.unread += data
        line, self.unread = self.unread.split(b"\n", 1)
        return line.decode(errors="replace").strip()

    def set_position(self, config: referee.Config, position: referee.Position) -> None:
        self.send("position " + referee.format_position(config, position))
        if (answer := self.receive()) != "ok":
            raise Forfeit(f"answered {answer[:80]!a} to a position")

    def go(self, budget: str) -> tuple[referee.Action, dict[str, str]]:
        """Send `go BUDGET`. Return the action and the last info line's fields."""
        self.send("go " + budget)
        info: list[str] = []
        while (words := self.receive().split())[:1] == ["info"]:
            info = words[1:]
        with contextlib.suppress(ValueError):
            if len(words) == 2 and words[0] == "bestmove":
                fields = dict(zip(info[::2], info[1::2], strict=False))
                return referee.parse_action(words[1]), fields
        raise Forfeit(f"answered {' '.join(words)[:80]!a} to go")


class LimitedEngine(Engine):
    """An engine for one game, under the judge's launcher and the problem's limits."""

    def __init__(self, command: Sequence[str], patience: float) -> None:
        self.patience = patience
        self.deadline = 0.0
        self.unread = b""
        limits = tomllib.loads((PROBLEM / "problem.toml").read_text())
        memory, output = limits["memory_limit"], limits["output_limit"]
        cpu = LONGEST_GAME * patience
        self._excesses = {
            "cpu": f"used more than {cpu:g} s of CPU time",
            "memory": f"used more than {memory} MiB of memory",
            "output": f"wrote more than {output} MiB",
            "processes": "started too many processes",
        }
        self._conversation = Conversation(command, cpu, memory, output)
        self.input, self.output = self._conversation.input, self._conversation.output
        os.set_blocking(self.input, False)

    def __exit__(self, *error: object) -> None:
        self._conversation.close()

    def _why_gone(self) -> str:
        outcome = self._conversation.close()
        last_words = outcome.errors.decode(errors="replace").strip().splitlines()[-1:]
        why = self._excesses.get(outcome.limit, super()._why_gone())
        return why + "".join(f", after saying {line[:200]!a}" for line in last_words)
