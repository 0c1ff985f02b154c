"""--sandbox. Each guard is also tried without it, to show that the test bites."""

import os
import shutil
import socket
from pathlib import Path

from judge.process.request import Request
from judge.process.sandbox import open_sandbox
from judge.process.workspace import open_workspace
from judge.tests.behaviours import QUICK, SLOW
from judge.tests.support import ANSWER, needs_linux, needs_sandbox, program


def without_and_with(tiny, source, **environment):
    tiny.write("mine.c", source)
    modes = ([], ["--sandbox"])
    return [tiny.runs("mine.c", *mode, **environment)[0]["verdict"] for mode in modes]


def prints_file(path):
    return program(
        f'FILE *f = fopen("{path}", "r"); if (f) putchar(getc(f)); puts("");'
    )


@needs_sandbox
def test_answers_cannot_be_read(tiny):
    source = prints_file(tiny.root / "testdata/sum/sample/1.ans")
    assert without_and_with(tiny, source) == ["AC", "WA"]


@needs_sandbox
def test_the_home_folder_cannot_be_read(tiny):
    path = tiny.write("../home/private", "3")
    verdicts = without_and_with(tiny, prints_file(path), HOME=str(path.parent))
    assert verdicts == ["AC", "WA"]


@needs_sandbox
def test_the_compiler_cannot_include_an_answer(tiny):
    answer = tiny.root / "testdata/sum/sample/1.ans"
    source = program(f'printf("%d\\n",\n#include "{answer}"\n);')
    assert without_and_with(tiny, source) == ["AC", "CE"]


@needs_sandbox
def test_a_set_beside_the_compiler_stays_hidden(tiny, tmp_path, monkeypatch):
    """The compiler's prefix must be visible, as ~/conda is; the set is inside it."""
    monkeypatch.setenv("HOME", str(tmp_path.parent))
    wrapper = tiny.write("../bin/cc", f'#!/bin/sh\nexec {shutil.which("cc")} "$@"\n')
    wrapper.chmod(0o755)
    assert without_and_with(tiny, program(), CC=str(wrapper)) == ["AC", "AC"]
    answer = tiny.root / "testdata/sum/sample/1.ans"
    source = program(f'printf("%d\\n",\n#include "{answer}"\n);')
    assert without_and_with(tiny, source, CC=str(wrapper)) == ["AC", "CE"]


@needs_sandbox
def test_a_tool_inside_a_secret_is_seen_and_a_link_reveals_no_secret(tiny, tmp_path):
    tool, answer = tiny.write("tools/open", "open"), "testdata/sum/sample/1.ans"
    (tmp_path / "link").symlink_to(tiny.root.parent)
    files = [tool, tiny.root / answer, tmp_path / "link" / tiny.root.name / answer]
    with open_workspace(open_sandbox(tiny.root)) as workspace:
        argv = (shutil.which("cat"), *map(str, files))
        request = Request(argv, (), workspace.new_folder({}), *[20000] * 6)
        visible = tiny.root, tool.parent, tmp_path / "link"
        workspace.launcher.send(request, list(map(str, visible)))
        assert workspace.launcher.receive().output == b"open"


@needs_sandbox
def test_a_single_file_in_a_visible_folder_can_be_hidden(tiny):
    marks, other = tiny.write("../marks.csv", "secret"), tiny.write("../other", "open")
    with open_workspace(open_sandbox(tiny.root, [marks])) as workspace:
        argv = (shutil.which("cat"), str(marks.resolve()), str(other.resolve()))
        folder, limits = workspace.new_folder({}), [20000] * 6
        request = Request(argv, (), folder, *limits)
        workspace.launcher.send(request, [str(tiny.root.parent)])
        assert workspace.launcher.receive().output == b"open"


@needs_sandbox
def test_only_the_runs_folder_can_be_written(tiny, tmp_path):
    outside = tmp_path / "outside"
    writes = f'(creat("{outside}", 0600) >= 0) + (creat("../beside", 0600) >= 0)'
    body = f'printf("%d\\n", 2 + (creat("mine", 0600) >= 0) + {writes});'
    assert without_and_with(tiny, program(body)) == ["WA", "AC"]
    outside.unlink()
    tiny.runs("mine.c", "--sandbox")
    assert not outside.exists()


@needs_sandbox
def test_a_listener_on_loopback_cannot_be_reached(tiny):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        body = (
            "struct sockaddr_in to = {.sin_family = AF_INET};"
            f"to.sin_port = htons({listener.getsockname()[1]});"
            "to.sin_addr.s_addr = htonl(INADDR_LOOPBACK);"
            "int s = socket(AF_INET, SOCK_STREAM, 0);"
            f"if (connect(s, (void *)&to, sizeof to) == 0) {{ {ANSWER} }}"
        )
        source = program(body, "#include <arpa/inet.h>\n")
        assert without_and_with(tiny, source) == ["AC", "WA"]


@needs_sandbox
def test_verdicts_and_figures_are_the_same_inside(tiny):
    names = ["right", "wrong", "status_like_a_signal", "answers_then_crashes"]
    names += ["memory_among_children", "floods_output", "leaves_a_daemon"]
    chosen = {name: QUICK[name] for name in names} | {"spins": SLOW["spins"]}
    tiny.configure(time=0.5)
    for name, behaviour in chosen.items():
        tiny.write(f"class/{name}.c", behaviour.source)
    runs = tiny.runs("class", "--sandbox")
    cases = {Path(run["solution"]).stem: run["cases"][0] for run in runs}
    for name, behaviour in chosen.items():
        assert cases[name]["verdict"] == behaviour.verdict, name
        assert behaviour.message in cases[name]["message"]
    assert cases["right"]["memory_kib"] < 4000


@needs_sandbox
def test_sanitizers_and_terminals_work_inside(tiny):
    tiny.case("sample/1", "1 2\n", "> 1 2\n3\n", "terminal = true")
    source = program(f'printf("> "); fflush(0); {ANSWER}')
    assert tiny.try_source(source, "--sandbox", "--profile=sanitize")["verdict"] == "AC"


def test_a_missing_bubblewrap_is_one_error(tiny):
    (tiny.root / "bin").mkdir()
    for name in ("cc", "as", "ld"):
        (tiny.root / "bin" / name).symlink_to(shutil.which(name))
    done = tiny.judge("run", "--sandbox", PATH=str(tiny.root / "bin"), CC="")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "apt install bubblewrap" in done.stderr


@needs_linux
def test_a_bubblewrap_that_cannot_start_is_one_error(tiny):
    fake = tiny.write("bin/bwrap", "#!/bin/sh\necho 'no namespaces' >&2; exit 1\n")
    fake.chmod(0o755)
    done = tiny.judge("run", "--sandbox", PATH=f"{fake.parent}:{os.environ['PATH']}")
    assert (done.returncode, done.stdout) == (2, "")
    assert "cannot start (no namespaces)" in done.stderr
    assert "AppArmor" in done.stderr
