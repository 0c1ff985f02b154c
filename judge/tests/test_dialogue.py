"""A submission under the launcher, talking to an interactor outside it."""

import os
import signal
import sys

import pytest

from judge.base.errors import JudgeError
from judge.compiling.solution import compile_solution
from judge.problem.keys import problem_from
from judge.problem.sources import user_solutions
from judge.process.conversation import Conversation
from judge.process.dialogue import Dialogue
from judge.process.request import Request, Talk
from judge.process.sandbox import open_sandbox
from judge.process.workspace import open_workspace
from judge.tests.support import needs_linux, needs_sandbox, program

ACTOR = r"""
char role[20], line[99];
int n;
scanf("%19s", role);
#define AS(name) if (!strcmp(role, name))
AS("doubles") while (scanf("%d", &n) == 1) printf("%d\n", 2 * n), fflush(0);
AS("forgets_to_flush") while (scanf("%d", &n) == 1) printf("%d\n", 2 * n);
AS("crashes") { printf("half a li"); fflush(0); abort(); }
AS("crashes_at_the_end") { while (getchar() != EOF) {} abort(); }
AS("spins") for (;;) {}
AS("floods") for (;;) puts("yes");
AS("says_much") for (n = 0; n < 25000; n++) puts("yes");
"""
ASKS = """
for n in range(%d):
    print(n, flush=True)
    assert int(input()) == 2 * n
exit(42)
"""


@pytest.fixture(params=["plain", pytest.param("sandbox", marks=needs_sandbox)])
def workspace(request, tmp_path):
    sandbox = open_sandbox(tmp_path) if request.param == "sandbox" else None
    with open_workspace(sandbox) as workspace:
        yield workspace


@pytest.fixture
def queue(workspace, tmp_path):
    """Queues a dialogue, and returns the function that finishes it."""
    (tmp_path / "actor.c").write_text(program(ACTOR))
    (actor,) = user_solutions([str(tmp_path / "actor.c")])
    binary = compile_solution(workspace, problem_from({}), actor).binary

    def queue(role, script, wall_ms=15000, cpu_seconds=10):
        folder = workspace.new_folder({})
        script = f"import os, sys, time\nprint('{role}', flush=True)\n{script}"
        dialogue = Dialogue(workspace, [sys.executable, "-c", script], str(tmp_path))
        limits = (15000, wall_ms, 65536, 2**20, 2**20, 0)
        request = Request((binary,), (), folder, *limits)
        workspace.launcher.send(dialogue.join(request, cpu_seconds), [binary])

        def finish(seconds=15):
            outcome = workspace.launcher.receive()
            return outcome, dialogue.finish(outcome, seconds)

        return finish

    return queue


def test_dialogues_queued_ahead_keep_apart_and_leave_nothing_open(queue):
    queue("doubles", ASKS % 1)()
    descriptors = len(os.listdir("/dev/fd"))
    short, long = queue("doubles", ASKS % 2), queue("doubles", ASKS % 3000)
    outcome, ending = short()
    assert (outcome.limit, outcome.status, outcome.signal) == ("none", 0, 0)
    assert ending == Talk(
        b"< doubles\n< 0\n> 0\n< 1\n> 2\n", peer_ended_first=True, peer_status=42
    )
    _, ending = long()
    whole = b"".join(b"< %d\n> %d\n" % (n, 2 * n) for n in range(3000))
    assert ending.is_cut and len(ending.transcript) > 16000
    assert whole.endswith(b"\n" + ending.transcript)
    assert len(os.listdir("/dev/fd")) == descriptors


def test_a_submission_that_fails_first_is_seen_to(queue):
    outcome, ending = queue("crashes", "sys.exit(sys.stdin.read())")()
    assert outcome.signal == signal.SIGABRT
    assert ending == Talk(
        b"< crashes\n> half a li", peer_status=1, peer_errors=b"half a li\n"
    )


@pytest.mark.parametrize("role", ["crashes_at_the_end", "spins"])
def test_a_rejection_comes_first_and_stops_the_run(queue, role):
    outcome, ending = queue(role, "exit(43)")()
    assert (ending.peer_status, ending.peer_ended_first) == (43, True)
    assert outcome.limit in ("stopped", "none")


def test_a_deadlock_breaks_the_wall_limit(queue):
    outcome, ending = queue("forgets_to_flush", ASKS % 1, wall_ms=100)()
    assert (outcome.limit, ending.peer_ended_first, ending.peer_hung) == (
        "wall",
        False,
        False,
    )


@pytest.mark.parametrize("script", ["sys.stdin.read(); exit(42)", "exit(42)"])
def test_the_output_limit_holds(queue, script):
    assert queue("floods", script)()[0].limit == "output"


def test_nothing_is_lost_or_blocked_when_the_submission_ends_early(queue):
    script = "time.sleep(0.1); print('x' * 300000); "
    _, ending = queue(
        "says_much", script + "exit(sys.stdin.read().count('yes') // 1000)"
    )()
    assert (ending.peer_status, ending.peer_errors) == (25, b"")


@needs_linux
def test_the_interactors_thinking_is_not_the_submissions_waiting(queue):
    script = "while time.process_time() < 0.5: pass" + ASKS % 1
    outcome, ending = queue("doubles", script, wall_ms=250)()
    assert (outcome.limit, ending.peer_status) == ("none", 42)


@needs_linux
def test_an_interactor_that_spins_has_hung(queue):
    outcome, ending = queue("doubles", "while True: pass", 200, cpu_seconds=0)()
    assert (outcome.limit, ending.peer_hung) == ("peer", True)


def test_an_interactor_that_sleeps_has_hung(queue):
    assert queue("doubles", "time.sleep(60)", wall_ms=50)(seconds=0.05)[1].peer_hung


def test_a_long_line_keeps_its_mark(queue):
    _, ending = queue("spins", "print('x' * 30000); exit(43)")()
    assert ending.is_cut
    assert ending.transcript == b"< spins\n< " + b"x" * 8184 + b"...\n"


def test_python_converses_with_a_command_in_our_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "greeting").write_text("hello\n")
    talk = Conversation(["cat", "greeting", "-"], 10, 64, 1)
    with open(talk.output, "rb", closefd=False) as answers:
        os.write(talk.input, b"again\n")
        assert [answers.readline(), answers.readline()] == [b"hello\n", b"again\n"]
    assert talk.close().limit == talk.close().limit == "stopped"


@pytest.mark.parametrize(
    ("command", "limit", "at_least"),
    [(["yes"], "output", 2**20), (["head", "-c150000", "/dev/zero"], "none", 150000)],
)
def test_a_conversation_ends_in_end_of_file(command, limit, at_least):
    talk = Conversation(command, 10, 64, 1)
    with open(talk.output, "rb", closefd=False) as answers:
        assert len(answers.read()) >= at_least
    assert talk.close().limit == limit


def test_waiting_interactors_end_with_the_workspace(tmp_path):
    with open_workspace() as workspace:
        dialogues = [Dialogue(workspace, ["sleep", "60"], "/") for _ in range(2)]
        with pytest.raises(JudgeError, match="cannot start"):
            Dialogue(workspace, [str(tmp_path / "absent")], "/")
    assert [d._process.returncode for d in dialogues] == [-signal.SIGKILL] * 2
