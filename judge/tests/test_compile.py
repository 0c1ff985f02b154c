"""Compile errors, profiles and the cache."""

import os
import shutil
import signal
import subprocess

import pytest

from judge.compiling import compiler as compiling
from judge.judging.schedule import judge_all
from judge.judging.submission import Submission
from judge.problem.load import load_problem
from judge.problem.sources import user_solutions
from judge.tests.support import (
    ANSWER,
    JUDGE,
    judge_environment,
    program,
    running,
    wait_until,
)


def spy_compiler(tiny, commands=""):
    """Return a compiler that notes each solution that it compiles."""
    path = tiny.write(
        "../spy-cc",
        f'#!/bin/sh\ncase "$*" in *sum.c*) echo >>"{tiny.root}/../log"; {commands}\n'
        'esac\nexec cc "$@"\n',
    )
    path.chmod(0o755)
    return str(path)


def start(tiny, **environment):
    return subprocess.Popen(
        [*JUDGE, "run"],
        cwd=tiny.root,
        env=judge_environment(**environment),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("int main(void) { oops }", "oops"),
        ("", "main"),
        (program().encode("utf-16"), "UTF-16"),
        ("/*" + " " * 5_000_000 + "*/", "larger than 4 MiB"),
        ('#include "../above.h"\n' + program(), "above.h"),
    ],
    ids=["syntax", "empty", "utf16", "huge", "above_its_folder"],
)
def test_compile_error(tiny, source, words):
    tiny.write("../above.h", "")
    tiny.write("mine.c", source)
    (run,) = tiny.runs("mine.c")
    assert (run["verdict"], run["cases"]) == ("CE", [])
    assert words in run["message"]


WARNINGS = "".join(
    f'const char *f{n}(void) {{ return "x: error: " + 1 / 0; }}\n' for n in range(600)
)


@pytest.mark.parametrize(
    ("ending", "compiler"), [("c", "cc"), ("c", "clang"), ("cpp", "c++")]
)
@pytest.mark.parametrize(
    ("body", "words"), [("return oops;", "oops"), ("return getch();", "getch")]
)
def test_errors_come_before_warnings(tiny, ending, compiler, body, words):
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")
    source = f"{WARNINGS}int getch(void);\nint main(void) {{ {body} }}\n"
    tiny.write(f"mine.{ending}", source)
    (run,) = tiny.runs(f"mine.{ending}", **{"CC" if ending == "c" else "CXX": compiler})
    before_warnings, found, _ = run["message"].partition("warning: ")
    assert found and words in before_warnings
    assert "1 / 0" not in before_warnings


def test_a_hanging_compiler_costs_only_its_own_file(tiny, monkeypatch):
    problem = load_problem(tiny.root, "sum")
    good = Submission(problem, problem.solutions[0], problem.cases)
    judge_all([good])  # cached now, so the short limit cannot hit it
    monkeypatch.setattr(compiling, "COMPILE_SECONDS", 1)
    os.mkfifo(tiny.root / "never")
    path = tiny.write("hang.c", f'#include "{tiny.root}/never"\n')
    hanging = good._replace(solution=user_solutions([str(path)])[0])
    first, second = judge_all([hanging, good])
    assert "too much time" in first.build.error
    assert (first.verdict, second.verdict) == ("CE", "AC")


def test_cache_is_keyed_by_source_compiler_and_flags(tiny):
    def compilations_after_a_run(compiler):
        tiny.judge("run", CC=compiler)
        return len((tiny.root / "../log").read_text())

    compiler = spy_compiler(tiny)
    assert compilations_after_a_run(compiler) == 1
    assert compilations_after_a_run(compiler) == 1
    tiny.configure('[solutions."sum.c"]\nflags = ["-O1"]')
    assert compilations_after_a_run(compiler) == 2
    assert compilations_after_a_run(spy_compiler(tiny, "true")) == 3


def test_an_edit_that_keeps_size_and_date_is_noticed(tiny):
    path = tiny.root / "solutions/sum/sum.c"
    assert tiny.runs()[0]["verdict"] == "AC"
    before = path.stat()
    path.write_text(path.read_text().replace("a + b", "a - b"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert tiny.runs()[0]["verdict"] == "WA"


def test_an_edited_header_is_noticed(tiny):
    header = tiny.write("value.h", '"3"')
    source = program(f'puts(\n#include "{header}"\n);')
    assert tiny.try_source(source)["verdict"] == "AC"
    header.write_text('"4"')
    assert tiny.try_source(source)["verdict"] == "WA"


def test_judges_share_an_empty_cache(tiny, tmp_path):
    judges = [start(tiny, JUDGE_CACHE=str(tmp_path / "cache")) for _ in range(3)]
    assert [(j.communicate()[1], j.returncode) for j in judges] == [(b"", 0)] * 3
    assert (
        len({p.stem for p in (tmp_path / "cache").glob("[!.]*")}) == 2
    )  # the launcher and sum.c


@pytest.mark.parametrize("moment", ["compiling", "running"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_nothing_behind(tiny, tmp_path, moment, number):
    cache, scratch, began = tmp_path / "cache", tmp_path / "tmp", tmp_path / "began"
    scratch.mkdir()
    waits = (
        f'if (access("{began}", F_OK)) {{ creat("{began}", 0600); fork(); sleep(15); }}'
    )
    tiny.configure(time=30)
    tiny.write("solutions/sum/sum.c", program(waits + ANSWER))
    stalls = (
        f'test -e "{began}" || {{ echo half >program; touch "{began}"; sleep 15; }}'
    )
    environment = {
        "JUDGE_CACHE": str(cache),
        "TMPDIR": str(scratch),
        "CC": spy_compiler(tiny, stalls if moment == "compiling" else ""),
    }
    process = start(tiny, **environment)
    wait_until(began.exists)
    process.send_signal(number)
    assert process.communicate()[1] == b"judge: interrupted\n"
    assert process.returncode == 128 + number
    assert (running(tmp_path), list(scratch.iterdir())) == ([], [])
    assert tiny.judge("run", **environment).returncode == 0


def test_a_profile_that_cannot_build_is_unavailable(tiny):
    gcc = tiny.write("bin/gcc", "#!/bin/sh\necho 'cannot find -lc' >&2; exit 1\n")
    gcc.chmod(0o755)
    path = f"{gcc.parent}:{os.environ['PATH']}"
    done = tiny.judge("run", "--profile", "kattis", PATH=path)
    assert done.returncode == 2
    assert "unavailable here: cannot find -lc" in done.stderr
    assert "CE" not in done.stdout


def test_no_compiler_is_one_line_with_the_remedy(tiny):
    done = tiny.judge("run", PATH=str(tiny.root), CC="")
    assert done.returncode == 2
    assert done.stderr.count("\n") == 1
    assert "build-essential" in done.stderr


def test_c90_refuses_later_c(tiny):
    tiny.write("mine.c", "int main(void) { for (int i = 0; i < 1; i++) {} return 0; }")
    assert tiny.runs("mine.c", "--profile", "c90")[0]["verdict"] == "CE"


@pytest.mark.skipif(not shutil.which("ldd"), reason="needs static linking")
@pytest.mark.parametrize("grader", ["kattis", "domjudge"])
def test_graders_feed_standard_input(tiny, grader):
    tiny.configure(input="file")
    assert tiny.runs("--profile", grader)[0]["verdict"] == "AC"


def test_golf_forgives_a_status_but_not_a_crash(tiny):
    golf = ("--profile", "golf")
    assert tiny.try_source('main(){puts("3");return 9;}', *golf)["verdict"] == "AC"
    crash = 'main(){puts("3");fflush(0);raise(11);}'
    assert tiny.try_source(crash, *golf)["verdict"] == "RE"


def test_byte_limit_binds_only_our_file(tiny):
    tiny.write("solutions/sum/sum.c", 'main(){puts("3");}')
    tiny.write("mine.c", 'main() { puts("3"); }')
    tiny.configure('[solutions."sum.c"]\nbyte_limit = 18')
    assert tiny.judge("run", "--profile", "golf").returncode == 0
    done = tiny.judge("run", "sum", "mine.c", "--profile", "golf")
    assert done.returncode == 0
    assert "21 bytes (ours: 18)" in done.stdout
    tiny.configure('[solutions."sum.c"]\nbyte_limit = 17')
    done = tiny.judge("run", "--profile", "golf")
    assert done.returncode == 1
    assert "18 bytes, but its byte_limit is 17" in done.stdout
