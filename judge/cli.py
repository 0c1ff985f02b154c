"""Start a command, and turn whatever stops it into a message and a status."""

import contextlib
import importlib
import io
import os
import signal
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from types import FrameType, ModuleType

from .base.errors import JudgeError
from .base.files import INTERRUPTS
from .base.text import display_path, escape_lines

COMMANDS = (
    *("run", "test", "mark"),
    *("add", "update", "stress", "debug", "audit", "new", "export"),
)
_EXIT_STATUS = """\
exit status: 0, all as expected; 1, a solution or a check failed;
2, bad usage, a refused input or a broken problem set"""


def main(arguments: Sequence[str] | None = None) -> int:
    _open_closed_streams()
    words = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # the locale may lack accents
        sys.stdout.reconfigure(errors="backslashreplace")
    for number in INTERRUPTS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, _interrupt)
    try:
        name = _take_command(words)
        status: int = _module(name).main(_parse(name, words))
        sys.stdout.flush()
        return status
    except KeyboardInterrupt as interrupt:
        _complain("interrupted")
        return 128 + int(interrupt.args[0] if interrupt.args else signal.SIGINT)
    except BrokenPipeError:  # as in: judge run | head
        return 128 + signal.SIGPIPE
    except JudgeError as error:
        return _refuse(str(error))
    except OSError as error:
        place = f"{display_path(error.filename)}: " if error.filename else ""
        return _refuse(f"{place}{error.strerror or error}")
    finally:
        _ignore_interrupts()
        _drop_unwritable_output()


def _module(command: str) -> ModuleType:
    """Import one command. To import them all would double the time to start."""
    return importlib.import_module(f"judge.commands.{command}")


def _parser(name: str, description: str | None) -> ArgumentParser:
    return ArgumentParser(
        prog=name,
        description=description,
        epilog=_EXIT_STATUS,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,  # or a new option could break somebody's script
    )


def _take_command(words: list[str]) -> str:
    """Take the command out of the words. Only --root may stand before it."""
    first = words[0] if words else ""
    position = 2 if first == "--root" else 1 if first.startswith("--root=") else 0
    if position >= len(words) or words[position] not in COMMANDS:
        _general_parser().parse_args(words[: position + 1])  # which helps, and exits
    return words.pop(position)


def _general_parser() -> ArgumentParser:
    lines = (f"  {c:8}{str(_module(c).__doc__).splitlines()[0]}" for c in COMMANDS)
    parser = _parser("judge", "Judge solutions in C.\n\n" + "\n".join(lines))
    parser.add_argument("--root", metavar="DIR", help="the problem set")
    parser.add_argument(
        "command", metavar="COMMAND", choices=COMMANDS, help="see judge COMMAND --help"
    )
    return parser


def _parse(command: str, words: list[str]) -> Namespace:
    parser = _parser(f"judge {command}", _module(command).__doc__)
    _module(command).add_options(parser)
    options = Namespace()
    if parser.get_default("args") is not None and "--" in words:
        words, options.args = words[: words.index("--")], words[words.index("--") + 1 :]
    while "--cflags" in words[:-1]:  # argparse would take the flags for options
        at = words.index("--cflags")
        words[at : at + 2] = [f"--cflags={words[at + 1]}"]
    return parser.parse_intermixed_args(words, options)


def _open_closed_streams() -> None:
    """Open what >&- closed, or the next file that we open becomes our output."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            stream = open(os.devnull, mode, errors="backslashreplace")  # noqa: SIM115
            os.set_inheritable(stream.fileno(), True)
            setattr(sys, name, stream)


def _drop_unwritable_output() -> None:
    """Drop what cannot be written, or Python would fail on it as it exits."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _interrupt(number: int, _frame: FrameType | None) -> None:
    """Unwind once; a second Ctrl-C must not cut the cleaning up short."""
    _ignore_interrupts()
    raise KeyboardInterrupt(number)


def _ignore_interrupts() -> None:
    for number in INTERRUPTS:
        signal.signal(number, lambda *_: None)


def _refuse(message: str) -> int:
    _complain(message)
    return 2


def _complain(message: str) -> None:
    with contextlib.suppress(OSError):  # the exit status must still tell
        print(f"judge: {escape_lines(message)}", file=sys.stderr)
