"""judge export: the package is unzipped and used the way a grader uses it."""

import base64
import os
import random
import re
import shutil
import subprocess
import time
import zipfile
from html.parser import HTMLParser

import pytest

from judge.base.errors import JudgeError
from judge.export import latex, legal_name, markdown, webpage
from judge.export.data import packed_cases
from judge.export.metadata import metadata_part
from judge.export.output_validator import output_validator_part
from judge.export.package import zipped
from judge.export.statement import statement_part
from judge.export.validator import validator_part
from judge.problem.load import load_problem
from judge.problem.model import Limits
from judge.tests.support import REPO, TinySet, judge, snapshot, user_environment

TEX, PAGE = "problem_statement/problem.en.tex", "problem.html"
PROBLEM_YAML = """\
problem_format_version: legacy
name: "A plus B"
uuid: UUID
validation: default
validator_flags: case_sensitive space_change_sensitive
limits:
  memory: 256
  output: 8
"""


def adder(before="", top=""):
    """A small solution for sum; few headers keep it quick to compile."""
    return (
        f"#include <stdio.h>\n{top}\nint main(void) {{ int a, b;\n"
        f'if (scanf("%d %d", &a, &b) != 2) return 1;\n{before}\n'
        'printf("%d\\n", a + b); return 0; }\n'
    )


def unzip(archive, folder):
    with zipfile.ZipFile(archive) as package:
        for entry in package.infolist():
            os.chmod(package.extract(entry, folder), entry.external_attr >> 16)
    return folder


def validate(package, data):
    folder = package / "input_validators/validate"
    subprocess.run("./build", cwd=folder, check=True)
    done = subprocess.run(folder / "run", input=data, cwd="/", capture_output=True)
    return done.returncode, done.stderr.decode()


def submissions(package):
    paths = package.glob("submissions/*/*")
    return {f"{path.parent.name}/{path.name}" for path in paths}


def folder_earned(package, source):
    """Grade a submission without our judge."""
    binary = package.parent / "program"
    subprocess.run(["gcc", "-O2", "-std=gnu17", source, "-o", binary], check=True)
    for case in sorted(package.glob("data/*/*.in")):
        data = case.read_bytes()
        done = subprocess.run(binary, input=data, capture_output=True, timeout=10)
        if done.returncode:
            return "run_time_error"
        if done.stdout != case.with_suffix(".ans").read_bytes():
            return "wrong_answer"
    return "accepted"


@pytest.fixture
def small(tiny):
    """Only problem.toml, a solution and cases."""
    tiny.write("solutions/sum/sum.c", adder())
    tiny.case("secret/five", "5 5\n", "10\n")
    return tiny


def export(tiny, **environment):
    done = tiny.judge("export", "sum", "--out", "../sum.zip", **environment)
    assert done.returncode == 0, done.stderr
    return unzip(tiny.root.parent / "sum.zip", tiny.root.parent / "sum"), done.stdout


def refusal(tiny, out="../sum.zip"):
    tiny.write(out, "an older package")
    before = snapshot(tiny.root.parent)
    done = tiny.judge("export", "sum", "--out", out)
    assert (done.returncode, done.stdout) == (2, "")
    assert snapshot(tiny.root.parent) == before
    return done.stderr


# ---- Whole packages ----


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    """The package of a problem straight from judge new."""
    root = tmp_path_factory.mktemp("fresh")
    assert judge("new", "sum", "--root", root).returncode == 0
    done = judge("export", "sum", "--out", "sum.zip", cwd=root)
    assert done.returncode == 0, done.stderr
    assert "note" not in done.stdout
    return unzip(root / "sum.zip", root / "sum")


def test_limits_and_comparison(fresh):
    text = (fresh / "problem.yaml").read_text()
    assert re.sub("[0-9a-f-]{36}", "UUID", text) == PROBLEM_YAML
    assert (fresh / "domjudge-problem.ini").read_text() == "timelimit = 1\n"
    assert (fresh / ".timelimit").read_text() == "1\n"


def test_data_keeps_its_bytes(fresh):
    def contents(folder):
        return {p.relative_to(folder): p.read_bytes() for p in folder.glob("*/*")}

    assert len(contents(fresh / "data")) >= 4
    assert contents(fresh / "data") == contents(fresh.parent / "testdata/sum")


def test_the_validator_exits_42_or_43(fresh):
    assert validate(fresh, b"1 2\n") == (42, "")
    status, complaint = validate(fresh, b"1 2\r\n")
    assert (status, complaint[:7]) == (43, "line 1:")


def test_submissions_earn_their_folders(fresh):
    assert submissions(fresh) == {"accepted/solution.c", "wrong_answer/overflows_int.c"}
    for source in fresh.glob("submissions/*/*"):
        assert folder_earned(fresh, source) == source.parent.name


def test_the_same_bytes_from_another_place(fresh, tmp_path):
    copy = shutil.copytree(fresh.parent, tmp_path / "it's é", copy_function=shutil.copy)
    assert judge("export", "sum", "--out", "again.zip", cwd=copy).returncode == 0
    assert (copy / "again.zip").read_bytes() == (copy / "sum.zip").read_bytes()


def test_the_same_bytes_on_another_day(monkeypatch):
    today = zipped({"a": b"1", "b": b"2"})
    monkeypatch.setattr(time, "time", lambda: 1e9)
    assert zipped({"b": b"2", "a": b"1"}) == today


def test_a_bare_problem_gets_stand_ins_and_says_so(small):
    small.case("secret/größer als 9", "9 9\n", "18\n", "piece_size = 1")
    small.case("robustness/empty", "", "", "status = 1")
    small.case("secret/unended", "1 1", "2\r\n")
    small.configure('compare = "tokens"\n[points]\n"secret/*" = 2')
    package, report = export(small)
    assert "returns, which are in 1 file: data/secret/unended.ans\n" in report
    assert "left out [points]" in report
    assert "missing in 1 file: data/secret/unended.in\n" in report
    for note in ("no statement.md", "no validator.py", "piece_size", "robustness/"):
        assert note in report
    assert "secret/größer als 9 is renamed secret/gro_er_als_9" in report
    assert len(list(package.glob("data/*/*.in"))) == 4
    assert "standard input" in (package / TEX).read_text()
    assert validate(package, "é\n".encode())[0] == 42
    assert validate(package, b"1\n\xff\n") == (43, "line 2: is not UTF-8\n")


def test_a_changed_solution_leaves_the_sample_mistake_out(tiny):
    assert tiny.judge("new", "other").returncode == 0
    source = tiny.root / "solutions/other/solution.c"
    source.write_text(source.read_text().replace("a + b", "b + a"))
    done = tiny.judge("export", "other", "--out", "../other.zip")
    assert done.returncode == 0
    assert re.search(
        "no longer applies: .*overflows_int: 'a . b' occurs 0", done.stdout
    )


def test_a_machine_that_cannot_link_statically(small):
    script = f'case "$*" in *-static*) exit 1;; esac\nexec {shutil.which("gcc")} "$@"\n'
    gcc = small.write("../bin/gcc", "#!/bin/sh\n" + script)
    gcc.chmod(0o755)
    path = f"{gcc.parent}:{os.environ['PATH']}"
    package, report = export(small, PATH=path)
    assert "without -static" in report
    assert submissions(package) == {"accepted/sum.c"}


# ---- Which submissions go where ----

WRONG_ON_PURPOSE = {
    "crashes": ("WA", "return 3;"),  # what counts is the verdict that it gets
    "spins": ("TLE", "for (volatile int on = a == 5; on;) ;"),
    "floods": ("OLE", 'for (;;) puts("more");'),
    "mixed": ("WA", "if (a++ == 5) return 3;"),
    "passes": ("WA", ""),
    "broken": ("CE", "nonsense"),
    "needs_a_file": ("RE", "if (fseek(stdin, 0, SEEK_SET)) return 3;"),
}
MISTAKES = r"""
[[mistake]]
name = "../Sum"
why = "Text */ stays\ntext \\"
solution = "sum.c"
edits = [{ old = "a + b", new = "a - b" }]

[[mistake]]
name = "undefined"
why = "It might do anything."
solution = "sum.c"
edits = [{ old = "a + b", new = "(&a)[2]" }]
profile = "sanitize"
"""


@pytest.fixture(scope="module")
def varied(tmp_path_factory):
    tiny = TinySet(tmp_path_factory.mktemp("varied") / "set")
    tiny.case("secret/five", "5 5\n", "10\n", "piece_size = 1")
    tiny.write("solutions/sum/sum.c", "\ufeff" + adder().replace("\n", "\r\n"))
    tiny.write("solutions/sum/golfed.c", adder())
    tiny.write("solutions/sum/own_flags.c", adder("b += ZERO;"))
    tiny.write("problems/sum/mistakes.toml", MISTAKES)
    entries = [
        'reference = "sum.c"',
        'solutions."golfed.c".profiles = ["golf"]',
        'solutions."own_flags.c".flags = ["-DZERO=0"]',
    ]
    for name, (verdict, code) in WRONG_ON_PURPOSE.items():
        tiny.write(f"solutions/sum/{name}.c", adder(code))
        entries.append(f'solutions."{name}.c".expect = "{verdict}"')
    tiny.configure("\n".join(entries), time=0.2)
    return export(tiny)


def test_each_submission_is_filed_by_its_real_verdict(varied):
    package, _ = varied
    ending = {"accepted/sum.c", "wrong_answer/_._Sum.c", "run_time_error/crashes.c"}
    assert submissions(package) == ending | {"time_limit_exceeded/spins.c"}
    for name in ending:
        source = package / "submissions" / name
        assert folder_earned(package, source) == source.parent.name
    assert (package / "submissions/accepted/sum.c").read_bytes() == adder().encode()


@pytest.mark.parametrize(
    "reason",
    [
        "floods.c: it gets OLE on sample/1",
        "mixed.c: it gets WA first, but RE on secret/five",
        "passes.c: built as graders build it, it passes",
        "needs_a_file.c: built as graders build it, it passes",  # no pipe there
        "broken.c: it does not compile",
        "own_flags.c: it does not compile",
        "golfed.c: its profiles have neither",
        "the mistake undefined: only a sanitizer",
    ],
)
def test_what_is_left_out_is_reported(varied, reason):
    assert f"note: left out {reason}" in varied[1]


# ---- Refusals ----


@pytest.mark.parametrize(
    ("setup", "need"),
    [
        ('args = ["-v"]', "arguments"),
        ('files = { a = "" }', "files"),
        ("terminal = true", "a terminal"),
        ("status = 1", "an exit status"),
        ('stderr = "oops"', "a text on standard error"),
    ],
)
def test_a_case_that_needs_more_than_standard_input(small, setup, need):
    small.case("secret/five", "5 5\n", "10\n", setup)
    with pytest.raises(JudgeError, match=f"secret/five asks for {need},"):
        packed_cases(load_problem(small.root, "sum"))


def test_the_game_is_refused(tmp_path):
    done = judge("export", "skirmish", "--out", tmp_path / "game.zip")
    assert done.returncode == 2
    assert re.search("cannot export skirmish: .* asks for", done.stderr)
    assert not snapshot(tmp_path)


@pytest.mark.parametrize("default", ["missing.txt", "input.txt"])
def test_a_reference_that_reads_only_a_file(small, default):
    small.configure(input="file")
    reopen = f'if (!freopen(argc > 1 ? argv[1] : "{default}", "r", stdin)) return 2;'
    source = adder().replace("void) {", "int argc, char **argv) { " + reopen)
    small.write("solutions/sum/sum.c", source)
    assert "sum.c must pass with the input on standard input" in refusal(small)


def test_no_accepted_solution(small):
    small.configure('solutions."sum.c".expect = "WA"')
    assert "needs a solution that passes" in refusal(small)


def test_no_secret_case(tiny):
    assert "needs a case in secret/" in refusal(tiny)


def test_only_a_zip_is_replaced(small):
    assert "must end in .zip" in refusal(small, out="notes.txt")


# ---- The validator ----


def validator_files(problem):
    return validator_part(problem, list(packed_cases(problem).values())).files


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def validate(data): raise ValueError('no')", "1.in: invalid input: no"),
        ("import judge\ndef validate(data): pass", "No module named 'judge'"),
    ],
)
def test_a_validator_that_would_fail_on_a_grader(small, code, cause):
    small.write("problems/sum/validator.py", code)
    with pytest.raises(JudgeError, match=cause):
        validator_files(load_problem(small.root, "sum"))


def test_a_validator_takes_along_just_what_it_imports(small):
    small.write("problems/sum/validator.py", "from .rules import validate")
    small.write("problems/sum/rules.py", "def validate(data):\n from . import late")
    small.write("problems/sum/late.py", "from . import rules")
    small.write("problems/sum/generator.py", "")
    files = validator_files(load_problem(small.root, "sum"))
    modules = {path.rpartition("/")[2] for path in files if "/problem/" in path}
    assert modules == {"__init__.py", "validator.py", "rules.py", "late.py"}


# ---- How output is judged ----


@pytest.mark.parametrize(
    ("keys", "flags"),
    [
        ('compare = "tokens"', ["case_sensitive"]),
        ("ignore_case = true", []),
        ("tolerance = 1.234567e-9", ["case_sensitive float_tolerance 1.234567e-09"]),
        ("tolerance = 0\nignore_case = true", ["float_tolerance 0"]),
    ],
)
def test_the_default_validators_flags(small, keys, flags):
    small.configure(keys)
    text = metadata_part(load_problem(small.root, "sum")).files["problem.yaml"].decode()
    assert re.findall("validator_flags: (.*)", text) == flags


def output_validator(tiny, keys, files):
    tiny.configure(keys)
    for name, text in files.items():
        tiny.write(f"problems/sum/{name}", text)
    problem = load_problem(tiny.root, "sum")
    return output_validator_part(problem, problem.cases[0]).files


# Each accepts the output 3 alone.
CHECKERS = {
    'checker = "a.py:check"': {
        "a.py": "from .host import check",
        "host.py": "def check(data, output, answer):\n"
        " if output != answer: raise ValueError('no')",
    },
    'checker = "a.py"\nchecker_args = ["3 \'$x"]': {
        "a.py": "import b, sys\nexit(b.RIGHT + (input() + ' \\'$x' != sys.argv[4]))",
        "b.py": "RIGHT = 42",
    },
    'checker = "a.C"': {
        "a.C": '#include "b.h"\nint main() { return getchar() == 51 ? 42 : 43; }',
        "b.h": "#include <stdio.h>",
    },
    'checker = "folder"': {
        "folder/inner/a.cpp": "int f(); int main() { return f() == '3' ? 42 : 43; }",
        "folder/inner/b.cpp": 'extern "C" int getchar(); int f() { return getchar(); }',
    },
    'checker = "own"': {
        "own/run": '#!/bin/sh\ncmp -s - "$2" && exit 42\nexit 43\n',
        "own/notes.txt": "",
    },
    'checker = "a.py"\ntestlib = true': {
        "a.py": "import sys\n"
        "data, output, answer = (open(p).read() for p in sys.argv[1:])"
        "\nassert (data, answer) == ('1 2\\n', '3\\n')\nexit(2 * (output != answer))",
    },
}


@pytest.mark.parametrize("keys", CHECKERS)
def test_a_packed_checker_works_alone(small, tmp_path, keys):
    files = output_validator(small, keys, CHECKERS[keys])
    (tmp_path / "p.zip").write_bytes(zipped(files))
    folder = unzip(tmp_path / "p.zip", tmp_path / "it's") / "output_validators/validate"
    assert all(path.is_file() for path in folder.iterdir())  # DOMjudge would flatten it
    shutil.rmtree(small.root / "problems")
    subprocess.run("./build", cwd=folder, check=True)
    sample = small.root / "testdata/sum/sample"
    command = [folder / "run", sample / "1.in", sample / "1.ans", f"{tmp_path}/"]
    for output, status in ((b"3\n", 42), (b"4\n", 43)):
        done = subprocess.run(command, input=output, env=user_environment())
        assert done.returncode == status


@pytest.mark.parametrize(
    ("keys", "files", "cause"),
    [
        ('checker = "f"', {"f/a.c": "", "f/lib/b.h": ""}, "lib: DOMjudge flattens"),
        ('checker = "a b.c"', {"a b.c": ""}, "rename it"),
        ('checker = "a.exe"', {"a.exe": ""}, "needs its source"),
        ('checker = "a.py:f"', {"a.py": "import pytest"}, "No module named 'pytest'"),
        ('checker = "a.c"', {"a.c": '#include "../b.h"', "../b.h": ""}, "b.h"),
        ('checker = "f"\ntestlib = true', {"f/run": "", "f/a": ""}, "its own build"),
    ],
)
def test_a_checker_that_no_package_can_carry(small, keys, files, cause):
    with pytest.raises(JudgeError, match=cause):
        output_validator(small, keys, files)


def test_an_interactive_package(tiny):
    shutil.rmtree(tiny.root)
    judge("new", "sum", "--kind", "interactor", "--root", tiny.root)
    package, _ = export(tiny)
    assert "validation: custom interactive\n" in (package / "problem.yaml").read_text()
    dialogue = (package / "data/sample/1.interaction").read_text()
    assert dialogue.split() == ["<10", ">5", "<<", ">2", "<>", ">3", "<="]
    assert (package / "data/secret/lowest.ans").read_bytes() == b""
    assert "10 3" not in page_for_a_class("sum", tiny.root, tiny.root)
    tiny.write("testdata/sum/interactive/1.in", "1 0\n")
    for path in list(tiny.root.glob("testdata/sum/s*/*.in")):
        path.with_suffix(".ans").touch()
    assert "either every case is one or none is" in refusal(tiny)


def test_solutions_in_python_keep_their_language(small):
    small.configure('reference = "sum.c"\n[solutions."s.py"]')
    small.write("solutions/sum/s.py", "print(sum(map(int, input().split())))")
    mistake = (
        'name = "m"\nwhy = ""\nsolution = "s.py"\nedits = [{old="sum", new="max"}]'
    )
    small.write("problems/sum/mistakes.toml", f"[[mistake]]\n{mistake}")
    package, _ = export(small)
    assert submissions(package) > {"accepted/s.py", "wrong_answer/m.py"}
    source = (package / "submissions/accepted/s.py").read_text()
    assert source.startswith("#!/usr/bin/env python3\nprint")


# ---- Names and limits ----


def test_subfolders_stay_in_secret(small):
    for name in ("sample/a/1", "secret/é/1", "secret/é/deep/1", "secret/e/1"):
        small.case(name, "1 1\n", "2\n")
    packed = packed_cases(load_problem(small.root, "sum"))
    assert {new: case.name for new, case in packed.items() if new != case.name} == {
        "sample/a_1": "sample/a/1",
        "secret/e_2/1": "secret/é/1",
        "secret/e_2/deep/1": "secret/é/deep/1",
    }


def test_names_are_legal_and_distinct():
    taken = []
    for name in ["a b", "a_b", "A_B", "-x", "..", "é", "道", ""]:
        taken.append(legal_name(name, taken))
    assert taken == ["a_b", "a_b_2", "A_B_3", "_x", "_.", "e", "_", "__2"]


def test_any_title_and_any_limits(small):
    problem = load_problem(small.root, "sum")._replace(
        title='a: "b"\n#\\\x1b', limits=Limits(0.25, 64, 0.5)
    )
    files, notes = metadata_part(problem)
    assert rb'name: "a: \"b\" #\\\U0000001b"' in files["problem.yaml"].split(b"\n")
    assert files["problem.yaml"].endswith(b"  output: 1\n")
    assert files["domjudge-problem.ini"] == b"timelimit = 0.25\n"
    assert notes == ("limits are whole MiB: memory 64, output 1",)


# ---- The statement ----


def statement_files(tiny, text):
    tiny.write("problems/sum/statement.md", text)
    problem = load_problem(tiny.root, "sum")
    return statement_part(problem, packed_cases(problem)).files


def both_statements(tiny, text):
    files = statement_files(tiny, text)
    return files[TEX].decode(), files[PAGE].decode()


def test_dante_says_where_its_input_comes_from():
    problem = load_problem(REPO, "dante")
    files = statement_part(problem, packed_cases(problem)).files
    assert "argv" in (problem.folder / "statement.md").read_text()
    for text in files[TEX], files[PAGE]:
        assert b"The input comes on standard input." in text
        assert b"argv" not in text


@pytest.mark.parametrize("mode", ["file", "stdin"])
def test_a_statement_without_the_marks(small, mode):
    small.configure(input=mode)
    for text in both_statements(small, "# Old title\n\nRead `argv[1]`.\n"):
        assert ("comes on standard input" in text) == (mode == "file")
        assert "Old title" not in text


def test_only_kattis_prints_the_samples_itself(small):
    text = "<!-- file: testdata/sum/sample/1.in -->\n```\n1 2\n```\n\n```\n7 8\n```\n"
    tex, page = both_statements(small, "Input:\n\n" + text)
    assert "Input: See Sample Input 1." in tex and "1 2" not in tex and "7 8" in tex
    assert "1 2" in page


def test_pictures_and_links(small):
    small.write("problems/sum/my plot.PNG", b"png")
    small.write("problems/sum/b.svg", b"svg")
    text = "![A](my%20plot.PNG) ![B](b.svg) [C](editorial.md) [D](https://example.org)"
    files = statement_files(small, text)
    assert files["problem_statement/my_plot.png"] == b"png"
    assert files["attachments/b.svg"] == b"svg"
    assert re.findall(rb"includegraphics.*{(.*)}", files[TEX]) == [b"my_plot.png"]
    assert b"data:image/svg+xml;base64," + base64.b64encode(b"svg") in files[PAGE]
    assert b' C <a href="https://example.org">D</a>' in files[PAGE]


def test_linked_pictures(small):
    small.write("problems/sum/a.png", b"png")
    text = "[![A](a.png)](http://x) [![B](http://y/b.png)](http://z) [![C](a.png)](c)"
    tex, page = both_statements(small, text)
    picture = '<img src="data:image/png;base64,cG5n" alt="%s">'
    links = f'<a href="http://x">{picture % "A"}</a> <a href="http://z">B</a>'
    assert f"<p>{links} {picture % 'C'}</p>" in page
    assert tex.count("includegraphics") == 2 and r"B (\texttt{http://z})" in tex


def page_for_a_class(problem, root, folder):
    done = judge("export", problem, "--out", folder / "statement.html", cwd=root)
    assert done.returncode == 0, done.stderr
    return (folder / "statement.html").read_text()


def test_the_page_for_a_class_adds_limits_and_samples(small, tmp_path):
    small.write("problems/sum/statement.md", "# Sum\n\nAdd them.\n")
    page = page_for_a_class("sum", small.root, tmp_path)
    assert "Time limit: 2 s. Memory limit: 64 MiB." in page
    assert re.findall("<pre>\n(.*)\n</pre>", page) == ["1 2", "3"]


@pytest.mark.parametrize("problem", ["dante", "skirmish"])
def test_our_pages_stand_alone_and_add_nothing(problem, tmp_path):
    page = page_for_a_class(problem, REPO, tmp_path)
    assert set(re.findall('(?:src|href)="(data|http|)', page)) - {"http"} == {"data"}
    assert "Time limit:" not in page and page.count("<h2>Sample") == 1
    assert problem != "dante" or "argv[1]" in page


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n<!-- input-source -->\n", "line 2: <!-- input-source --> has no partner"),
        ("<!-- /input-source -->\n<!-- input-source -->", "line 1: .* has no partner"),
        ("![](missing.png)", "the picture missing.png is not a file in the set"),
        ("![](../../../outside.png)", "the picture .* is not a file in the set"),
        ("![](problem.toml)", "the picture .* must be PNG, JPEG or SVG"),
        (">" * 2000, "lists and quotes may be only 4 deep"),
        (b"ok\ncaf\xe9", "line 2 is not UTF-8"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_statement(small, text, cause):
    small.write("../outside.png", b"png")
    with pytest.raises(JudgeError, match=f"statement.md: {cause}"):
        statement_files(small, text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_statement_saved_on_windows(small, encoding):
    text = "# Sum\n\n- é\n\n```\n1\n```\n"
    saved = text.replace("\n", "\r\n").encode(encoding)
    assert statement_files(small, saved) == statement_files(small, text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a\n40. b", "<p>a 40. b</p>"),
        ("A\n---\n### B #", "<h2>A</h2><h3>B</h3>"),
        ("**a** *b* _c_", "<p><strong>a</strong> <em>b</em> <em>c</em></p>"),
        ("a_b_c, 2 * 3 * 4, \\*x\\*", "<p>a_b_c, 2 * 3 * 4, *x*</p>"),
        ("`` ` `` `*a*` ` `", "<p><code>`</code> <code>*a*</code> <code> </code></p>"),
        ("n*m*k, *a*", "<p>n*m*k, <em>a</em></p>"),
        ("a <!-- hidden --> &le; <b>", "<p>a  ≤ &lt;b&gt;</p>"),
        ("- a\nb\n  - c", "<ul><li><p>a b</p><ul><li><p>c</p></li></ul></li></ul>"),
        ("3. a\n\n4. b", '<ol start="3"><li><p>a</p></li><li><p>b</p></li></ol>'),
        ("[a[b[0]]](u)", '<p><a href="u">a[b[0]]</a></p>'),
        ("[0, 1) [x] [a](u)", '<p>[0, 1) [x] <a href="u">a</a></p>'),
        ("[`]`\\]]( u\\) 't' )", '<p><a href="u)"><code>]</code>]</a></p>'),
        ("[![a](p)](u&amp;v)", '<p><a href="u&amp;v"><img src="p" alt="a"></a></p>'),
        ("<http://a_b_>", '<p><a href="http://a_b_">http://a_b_</a></p>'),
        ("> a", "<blockquote><p>a</p></blockquote>"),
        ("````\n```\n # a \n````\n\n    b", "<pre>``` # a </pre><pre>b</pre>"),
        (
            "| `\\|` | b |\n| - | - |\n| c |",
            "<table><tr><td><code>|</code></td><td>b</td></tr>"
            "<tr><td>c</td><td></td></tr></table>",
        ),
    ],
)
def test_markdown(text, expected):
    page = webpage.document("T", markdown.parse(text))
    assert page.partition("</h1>")[2].replace("\n", "") == expected


def test_latex_escapes():
    assert latex.escaped("50% of $a_1 & {#}") == r"50\% of \$a\_1 \& \{\#\}"
    assert latex.escaped("\\x --^") == r"\textbackslash{}x -\mbox{}-\textasciicircum{}"
    tex = latex.document("T", markdown.parse("`  a  b  ` `` '` ``"))
    assert r"\texttt{~a ~b~} \texttt{\char39{}\char96{}}" in tex


def test_no_text_becomes_a_command_or_a_tag():
    pieces = [*"\\{}%$&#^_~`*[]()|<>\"' \n\n\0", "\n```\n", "\n- ", "\n|-|\n", "\n# "]
    pieces += [r"\evil", r"\end{verbatim}", "<evil>", "&#92;evil", "^^5cevil"]
    chance = random.Random(1)
    tags = []
    reader = HTMLParser()
    reader.handle_starttag = lambda tag, attributes: tags.append(tag)
    for _ in range(500):
        text = "".join(chance.choices(pieces, k=20))
        title, blocks = " ".join(text.split()), markdown.parse(text)
        reader.feed(webpage.document(title, blocks))
        tex = latex.document(title, blocks).partition("\n")[2]
        for node in markdown.walk(blocks):  # test_formulas.py looks inside these
            if node.kind == "formula" and latex.is_formula(node.text):
                tex = tex.replace(node.text, "", 1)
        live = re.sub(r"(?s)\\begin{verbatim}.*?\\end{verbatim}", "", tex)
        live = re.sub(r"\\[\\{}%$&#_]", "", live)
        assert not re.search(r"\\evil|\\end{verbatim}|[%$#^_\0]", live), text
        assert live.count("{") == live.count("}"), text
    assert "pre" in tags and "evil" not in tags
