"""The machine's trouble is never blamed on the submission."""

import contextlib
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time

import pytest

from judge.base import cache
from judge.base.cache import cache_folder, is_intact, store_program
from judge.compiling.solution import compile_solution
from judge.problem.keys import problem_from
from judge.problem.sources import user_solutions
from judge.process.request import Request
from judge.process.workspace import open_workspace
from judge.tests.behaviours import QUICK, TOOLS
from judge.tests.support import (
    ANSWER,
    JUDGE,
    judge_environment,
    needs_linux,
    needs_sandbox,
    program,
    wait_until,
)

WALL_MS = 300


def outcome_of(tiny, body, meanwhile=contextlib.nullcontext):
    """Run a program under a short wall limit, with CPU time to spare."""
    (solution,) = user_solutions([str(tiny.write("mine.c", program(body, TOOLS)))])
    with open_workspace() as workspace:
        binary = compile_solution(workspace, problem_from({}), solution).binary
    with meanwhile(), open_workspace() as workspace:
        folder = workspace.new_folder({})
        limits = (10000, WALL_MS, 65536, 2**22, 2**20, 2**22)
        request = Request((binary,), (), folder, *limits)
        workspace.launcher.send(request)
        return workspace.launcher.receive()


@contextlib.contextmanager
def crowded_core():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    loop = ["sh", "-c", "ulimit -t 5; while :; do :; done"]
    rivals = [subprocess.Popen(loop, start_new_session=True) for _ in range(6)]
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
        for rival in rivals:
            rival.kill()
            rival.wait()


def in_shell(tiny, script, *words, wrapper=(), **environment):
    """Run a shell script in which "$@" is the judge's command."""
    done = subprocess.run(
        [*wrapper, "sh", "-c", script, "sh", *JUDGE, *words],
        cwd=tiny.root,
        env=judge_environment(**environment),
        capture_output=True,
        text=True,
    )
    assert "Traceback" not in done.stderr and "Exception" not in done.stderr
    return done


@needs_linux
@pytest.mark.parametrize(
    "body",
    [
        "spin(0.08);",
        "if (in_child()) { spin(0.08); _exit(0); } wait(0);",
        "pthread_detach(start(spinner)); spin(0.08);",
    ],
    ids=["alone", "in_a_child", "with_a_thread"],
)
def test_waiting_for_a_core_does_not_count(tiny, body):
    assert outcome_of(tiny, body, crowded_core).limit == "none"


@needs_linux
@pytest.mark.parametrize(
    "body", ["pause();", 'for (;;) { write(1, ".", 1); usleep(2000); }']
)
def test_a_sleeper_is_stopped_on_a_crowded_core_too(tiny, body):
    outcome = outcome_of(tiny, body, crowded_core)
    assert (outcome.limit, outcome.may_be_busy) == ("wall", False)
    assert outcome.wall_us >= WALL_MS * 1000


def test_time_for_which_the_launcher_is_stopped_does_not_count(tiny):
    """Each write overfills the pipe, so it lasts until the judge has revived it."""
    stop = "kill(getppid(), SIGSTOP); write(1, block, sizeof block);"
    outcome = outcome_of(tiny, "static char block[200000];" + 5 * stop)
    assert outcome.limit == "none"
    assert outcome.wall_us > WALL_MS * 1000


def test_time_for_which_the_judge_is_stopped_does_not_count(tiny, tmp_path):
    began, stopped = tmp_path / "began", tmp_path / "stopped"
    tiny.configure(time=0.1)
    tiny.case("sample/1", "", bytes(2**20))
    body = f'creat("{began}", 0600); while (access("{stopped}", F_OK)) usleep(1000);'
    tiny.write("solutions/sum/sum.c", program(f"{body} flood(stdout, 1);", TOOLS))
    command = [*JUDGE, "run"]
    with subprocess.Popen(command, cwd=tiny.root, env=judge_environment()) as judge:
        wait_until(began.exists)
        judge.send_signal(signal.SIGSTOP)
        stopped.touch()
        time.sleep(1.4)
        judge.send_signal(signal.SIGCONT)
    assert judge.returncode == 0


def test_the_portable_path_tells_a_busy_loop_from_a_sleeper(tiny):
    tiny.configure(time=0.01)
    tiny.write("class/a.c", program("for (;;) {}"))
    tiny.write("class/b.c", program("pause();"))
    loop, sleeper = (
        r["cases"][0] for r in tiny.runs("class", "--no-sandbox", JUDGE_PORTABLE="1")
    )
    assert (loop["verdict"], loop["message"]) == ("TLE", "used more than 0.01 s of CPU")
    assert sleeper["verdict"] == "TLE"
    assert "the machine may be busy" in sleeper["message"]


DENIES_KCMP = """
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
int main(int argc, char **argv) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_kcmp, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {4, steps};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) ||
           execvp(argv[1], argv + 1);
}
"""


@needs_linux
def test_memory_is_counted_once_where_kcmp_is_denied(tiny, tmp_path):
    wrapper = tmp_path / "denies"
    subprocess.run(["cc", tiny.write("deny.c", DENIES_KCMP), "-o", wrapper], check=True)
    for name in ("lends_its_memory_to_a_child", "memory_among_children"):
        tiny.write(f"{name}.c", QUICK[name].source)
        done = in_shell(tiny, '"$@"', "run", "sum", f"{name}.c", wrapper=[wrapper])
        assert f" {QUICK[name].verdict} " in done.stdout


# As on a Mac: nothing can be reaped while the terminal holds output.
WAITS_FOR_THE_TERMINAL = """
#include <sys/ioctl.h>
static int terminal = -1;
int __real_grantpt(int), __real_wait4(int, int *, int, void *);
int __wrap_grantpt(int fd) { return __real_grantpt(terminal = fd); }
int __wrap_wait4(int pid, int *status, int options, void *usage) {
    int unread = 0;
    ioctl(terminal, FIONREAD, &unread);
    return unread ? 0 : __real_wait4(pid, status, options, usage);
}
"""


@needs_linux
def test_the_terminal_is_drained_while_a_killed_run_is_waited_for(tiny, tmp_path):
    shim = tiny.write("shim.c", WAITS_FOR_THE_TERMINAL)
    more = f"{shlex.quote(str(shim))} -Wl,--wrap=grantpt,--wrap=wait4"
    script = f'case "$*" in *launcher.c*) set -- "$@" {more};; esac'
    cc = tiny.write("bin/cc", f'#!/bin/sh\n{script}\nexec {shutil.which("cc")} "$@"\n')
    cc.chmod(0o755)
    tiny.case("sample/1", "", "", "terminal = true")
    path = f"{cc.parent}:{os.environ['PATH']}"
    source = program("flood(stdout, 50);", TOOLS)
    case = tiny.try_source(source, PATH=path, JUDGE_CACHE=str(tmp_path / "cache"))
    assert case["verdict"] == "OLE"


# ---- Room ----


@pytest.fixture(params=["ulimit", pytest.param("disk", marks=needs_sandbox)])
def cramped(request, tiny, tmp_path):
    """Judges mine.c with room for so many KiB of files."""

    def judge(kib):
        words = ("run", "sum", "mine.c", "--csv", "marks.csv")
        (tiny.root / "marks.csv").unlink(missing_ok=True)
        if request.param == "ulimit":
            script = f'ulimit -f {2 * kib}; "$@"'
            return in_shell(tiny, script, *words, PYTHONDONTWRITEBYTECODE="1")
        disk = ["--size", str(kib * 1024), "--tmpfs", tmp_path / "disk"]
        wrapper = ["bwrap", "--dev-bind", "/", "/", *disk]
        return in_shell(tiny, '"$@"', *words, wrapper=wrapper, TMPDIR=str(disk[-1]))

    return judge


def assert_no_mark(tiny, done):
    assert (done.returncode, done.stdout) == (2, "")
    assert "no room for files in" in done.stderr
    assert not (tiny.root / "marks.csv").exists()


def test_no_room_to_compile_is_no_verdict(tiny, cramped):
    tiny.write("mine.c", "oops")
    assert " CE " in cramped(1000).stdout  # and the empty program is cached now
    tiny.write("mine.c", program(top=f"/* {os.urandom(8).hex()} */"))
    assert_no_mark(tiny, cramped(12))


def test_a_file_cannot_claim_that_the_disk_is_full(tiny):
    tiny.write("mine.c", "#error No space left on device\n")
    assert tiny.runs("mine.c")[0]["verdict"] == "CE"


def test_no_room_for_a_runs_files_is_no_verdict(tiny, cramped):
    saves = (
        'static char b[%d]; int n = write(creat("f", 0600), b, sizeof b); remove("f");'
        "if (n == sizeof b)"
    )
    tiny.write("mine.c", program(f"{saves % 900_000} {{ {ANSWER} }}"))
    assert tiny.judge("run", "sum", "mine.c").returncode == 0
    assert_no_mark(tiny, cramped(500))
    tiny.write("mine.c", program(f"{saves % 900} {{ {ANSWER} }}"))
    assert " AC " in cramped(500).stdout
    tiny.write("mine.c", QUICK["wrong"].source)
    assert " WA " in cramped(500).stdout


def test_no_room_for_the_input_is_no_verdict(tiny, cramped):
    tiny.case("sample/1", "1 2" + " " * 600_000, "3\n")
    tiny.write("mine.c", program())
    assert_no_mark(tiny, cramped(500))


# ---- The cache ----


def test_damaged_cache_entries_are_rebuilt(tiny, tmp_path):
    cache = tmp_path / "cache"
    assert tiny.judge("run", JUDGE_CACHE=str(cache)).returncode == 0
    for entry in cache.iterdir():
        os.truncate(entry, 4096)
    assert tiny.judge("run", JUDGE_CACHE=str(cache)).returncode == 0


@pytest.mark.parametrize("script", ["", "cc main.c -o run"], ids=["file", "script"])
def test_a_damaged_checker_is_rebuilt(tiny, tmp_path, script):
    tiny.configure('checker = "checker"')
    tiny.write("problems/sum/checker/main.c", "int main(void) { return 42; }")
    if script:
        tiny.write("problems/sum/checker/build", f"#!/bin/sh\n{script}\n")
    cache = tmp_path / "cache"
    assert tiny.judge("run", JUDGE_CACHE=str(cache)).returncode == 0
    programs = [p for p in cache.rglob("*") if 4096 < p.stat().st_size < 25000]
    for entry in programs:
        os.truncate(entry, 4096)
    assert tiny.judge("run", JUDGE_CACHE=str(cache)).returncode == 0
    assert programs and all(entry.stat().st_size > 4096 for entry in programs)


def test_any_damage_to_an_entry_is_noticed(tmp_path):
    built, entry = tmp_path / "program", tmp_path / "entry"
    built.write_bytes(bytes(range(256)) * 5000)
    assert not is_intact(entry)
    store_program(built, entry)
    assert is_intact(entry)
    whole = entry.read_bytes()
    assert whole.startswith(built.read_bytes())
    hole = whole[:-8192] + bytes(4096) + whole[-4096:]
    for damaged in (b"", whole[:31], whole[:32], whole[:-1], whole + b"x", hole):
        entry.write_bytes(damaged)
        assert not is_intact(entry)


def test_a_macs_source_lines_stay_beside_the_program(tiny, tmp_path):
    dwarf = "program.dSYM/Contents/Resources/DWARF"
    script = f'#!/bin/sh\nmkdir -p {dwarf}; echo lines >{dwarf}/program; exec cc "$@"\n'
    cc = tiny.write("apple-cc", script)
    cc.chmod(0o755)
    tiny.judge("run", CC=str(cc), JUDGE_CACHE=str(tmp_path / "cache"))
    (lines,) = tmp_path.glob("cache/*.dSYM/Contents/Resources/DWARF/*")
    assert lines.parents[3].name == f"{lines.name}.dSYM"
    assert is_intact(tmp_path / "cache" / lines.name)


def test_a_relative_xdg_cache_home_is_ignored(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cache, "INSTALLED_SET", tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("JUDGE_CACHE", "")
    for value, folder in (("near", ".cache"), (str(tmp_path / "far"), "far")):
        monkeypatch.setenv("XDG_CACHE_HOME", value)
        chosen = cache_folder.__wrapped__()
        assert chosen == tmp_path / folder / "c-solution-judge"


@needs_sandbox
def test_an_installed_judge_works_for_a_user_without_a_home(tiny, tmp_path):
    homeless = (
        "import os, pwd, pathlib; from judge import cli; from judge.base import cache;"
        "del os.environ['HOME']; pwd.getpwuid = {}.__getitem__;"
        "cache.INSTALLED_SET = pathlib.Path('/');"
        "exit(cli.main(['run', '--sandbox']))"
    )
    (tmp_path / "tmp").mkdir()
    places = {"HOME": "", "XDG_CACHE_HOME": "", "JUDGE_CACHE": ""}
    environment = judge_environment(TMPDIR=str(tmp_path / "tmp"), **places)
    command = [sys.executable, "-c", homeless]
    subprocess.run(command, cwd=tiny.root, env=environment, check=True)
    assert list((tmp_path / "tmp").iterdir()) == []
    assert not (tiny.root / "~").exists()


# ---- The standard streams ----


@pytest.mark.parametrize("closing", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-"])
def test_a_closed_stream_changes_no_result(tiny, closing):
    assert in_shell(tiny, f'"$@" {closing}', "run", "--csv", "m.csv").returncode == 0
    assert '"AC"' in (tiny.root / "m.csv").read_text()
    refusal = in_shell(tiny, f'"$@" {closing}', "run", "absent")
    assert (refusal.returncode, refusal.stdout) == (2, "")


@needs_linux
def test_a_full_output_is_exit_status_2(tiny):
    done = in_shell(tiny, '"$@" >/dev/full', "run", PYTHONUNBUFFERED="")
    assert (done.returncode, done.stderr) == (2, "judge: No space left on device\n")
    assert in_shell(tiny, '"$@" 2>/dev/full', "run", "absent").returncode == 2


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/stderr", "log"])
def test_a_report_on_our_own_output_overwrites_nothing(tiny, name):
    in_shell(tiny, '{ echo first; "$@"; } >log 2>&1', "run", "--csv", name)
    log = (tiny.root / "log").read_text()
    assert log.startswith("first\n")
    assert "problem,solution,verdict" in log and "all as expected" in log
