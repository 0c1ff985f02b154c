"""What a failure's report says of its cause."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from judge.explain.likeness import Failures, Suspect, resembled
from judge.judging.symptoms import symptom_of
from judge.tests.support import ANSWER, REPO, judge, needs_sandbox, program

READ = 'int a, b; if (scanf("%d %d", &a, &b) != 2) return 0;'
PRINT = r'printf("%d\n", a + b);'
STRAY_INDEX = program(f"{READ} volatile int t[4][2] = {{0}};\nb += t[0][b] + 1;{PRINT}")


def report(tiny, source, *words, name="mine.c", **environment):
    tiny.write(name, source)
    return tiny.judge("run", "sum", name, *words, **environment).stdout


def with_arguments(body):
    return program(body).replace("main(void)", "main(int argc, char **argv)")


def test_a_wrong_answer_shows_standard_error(tiny):
    shown = report(tiny, program(r'fputs("trace \033[2J\n", stderr); puts("4");'))
    assert "standard error:\n    trace \\x1b[2J\n" in shown
    assert "debug:  python3 -m judge debug sum mine.c --case sample/1\n" in shown


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("mine.c", program('printf("so %s", "far"); *(volatile int *)0 = 1;')),
        ("mine.c", program('printf("so %s", "far"); for (;;) {}')),
        ("mine.py", 'print("so", "far")\nwhile True: pass\n'),
    ],
)
def test_output_that_died_in_the_buffer_is_shown(tiny, name, source):
    tiny.configure(time=0.2)
    assert "so far" in report(tiny, source, name=name)


def test_a_sanitizer_names_the_line_but_the_verdict_stays(tiny):
    shown = report(tiny, STRAY_INDEX)
    assert shown.startswith("mine.c: WA on sample/1")
    assert "index 2 out of bounds" in shown
    assert "| b += t[0][b] + 1;" in shown
    assert "--case sample/1 --profile sanitize" in shown


def test_a_trace_is_shown_apart_from_a_sanitizers_report(tiny):
    source = STRAY_INDEX.replace("b += ", 'fputs("trace\\n", stderr); b += ')
    shown = report(tiny, source, "--profile=sanitize")
    assert "standard error:\n    trace\n  files:" in shown


def test_without_sanitizers_the_rest_is_still_said(tiny):
    script = '#!/bin/sh\ncase "$*" in *sanitize*) exit 1;; esac\nexec cc "$@"\n'
    tiny.write("cc.sh", script).chmod(0o755)
    source = program('printf("so %s", "far"); abort();')
    shown = report(tiny, source, CC=str(tiny.root / "cc.sh"))
    assert "RE on sample/1" in shown
    assert "so far" in shown
    assert "sanitizer" not in shown


@needs_sandbox
@pytest.mark.parametrize("words", [(), ("--input", "testdata/sum/sample/1.in")])
def test_no_second_run_leaves_the_sandbox(tiny, tmp_path, words):
    trace = tmp_path / "trace"
    body = f'fopen("{trace}", "w"); fopen("in.txt", "r"); abort();'
    shown = report(tiny, program(body), "--sandbox", *words)
    assert "sanitizer at mine.c" in shown
    assert "debug:" not in shown
    assert not trace.exists()
    subprocess.run(["cc", "-w", "mine.c"], cwd=tiny.root, check=True)
    subprocess.run(["./a.out"], cwd=tiny.root)
    assert trace.exists()


def test_warnings_come_with_their_flags_if_they_could_be_the_cause(tiny):
    body = f"int unused; {READ}\nif (a = 0) return 0;\n{PRINT}"
    shown = report(tiny, program(body))
    assert re.search(r"mine.c:16: warning: .* \[-Wparentheses\]\n", shown)
    assert "unused" not in shown  # which cannot be the cause
    flags = re.findall(r"\[(.*)\]", tiny.runs("mine.c", explains=True)[0]["warnings"])
    assert flags == ["-Wparentheses", "-Wunused-variable"]


def test_a_passing_file_hears_only_of_what_new_compilers_refuse(tiny):
    assert "warning" not in report(tiny, program(f"int unused; {ANSWER}"))
    source = program(f"{READ} b = toupper(b); {PRINT}")
    shown = report(tiny, source, "--cflags=-Wno-error=implicit-function-declaration")
    assert "all as expected" in shown
    assert "add #include <ctype.h>" in shown
    assert "gcc 14 and later refuse line 15" in shown


@pytest.mark.parametrize(
    ("mode", "body", "hint"),
    [
        ("file", f"{READ} a++; {PRINT}", "it reads standard input"),
        ("file", f'freopen("C:/me/in.txt", "r", stdin); {ANSWER}', "a fixed name"),
        ("stdin", f'freopen("in.txt", "r", stdin); {ANSWER}', "on standard input"),
        ("stdin", f'if (argc > 1) {{freopen(argv[1], "r", stdin); {ANSWER}}}', "argv"),
        ("file", f'freopen(argv[1], "r", stdin); {READ} a++; {PRINT}', None),
        ("file", 'fopen(argv[1], "r"); fopen("log.txt", "w"); abort();', None),
        ("stdin", f"if (argc > 1) return 2; {READ} a++; {PRINT}", None),
        ("file", 'printf("%d %p", getpid(), (void *)&argc);', None),
    ],
)
def test_a_hint_about_the_input_needs_evidence(tiny, mode, body, hint):
    tiny.configure(input=mode)
    hints = re.findall("hint: .*", report(tiny, with_arguments(body)))
    assert [hint in line for line in hints] == ([True] if hint else [])


def test_cflags_reach_the_compiler_and_the_repeat_line(tiny):
    source = program(f"{READ}\n#if A && B == 2\n{PRINT}\n#endif")
    assert "all as expected" in report(tiny, source, "--cflags", "-DA -DB=2")
    assert "--case sample/1 --cflags=-DA\n" in report(tiny, source, "--cflags=-DA")
    assert tiny.judge("run", "sum", "mine.c", "--cflags=--nonsense").returncode == 2


# ---- Known mistakes ----


def set_mistake(tiny, new):
    tiny.write(
        "problems/sum/mistakes.toml",
        '[[mistake]]\nname = "slip"\nwhy = "It slips."\nsolution = "sum.c"\n'
        f'edits = [{{ old = "a + b", new = "{new}" }}]\n',
    )


def names(tiny, expression, *words):
    shown = report(tiny, program(f"{READ} a = {expression}; b = 0; {PRINT}"), *words)
    return re.findall(r"known mistake (\w+)", shown)


def test_cached_results_follow_the_mistakes_and_the_cases(tiny):
    tiny.case("secret/2", "5 0\n", "5\n")
    set_mistake(tiny, "a - b")
    assert names(tiny, "-b + a") == ["slip"]
    assert tiny.runs("mine.c", explains=True)[0]["resembles"] == ["slip"]
    assert names(tiny, "b * a") == []
    assert names(tiny, "-b + a", "--case", "sample/1") == []
    tiny.case("sample/1", "7 4\n", "11\n")
    assert names(tiny, "-b + a") == ["slip"]
    set_mistake(tiny, "a * b")
    assert names(tiny, "b * a") == ["slip"]


def test_a_damaged_cache_or_list_costs_no_verdict(tiny, tmp_path):
    set_mistake(tiny, "a - b")
    source, cache = program(f"{READ} b = -b; {PRINT}"), str(tmp_path / "cache")
    assert "mistake slip" in report(tiny, source, JUDGE_CACHE=cache)
    for entry in filter(Path.is_file, (tmp_path / "cache").glob("[!.]*")):
        os.truncate(entry, 9)
    assert "mistake slip" in report(tiny, source, JUDGE_CACHE=cache)
    tiny.write("problems/sum/mistakes.toml", "[[")
    done = tiny.judge("run", "sum", "mine.c")
    assert (done.returncode, "mistakes.toml" in done.stderr) == (1, True)


SEARCH = r"""
#include <stdio.h>
char map[64][64];
int h, w, down[] = {1, 0, 0, -1}, right[] = {0, -1, 1, 0};
void visit(int r, int c) {
    if (r < 0 || r >= h || c < 0 || c >= w || map[r][c] != 'X') return;
    map[r][c] = 0;
    printf("(%d,%d)\n", r, c);
    for (int k = 0; k < 4; k++) visit(r + down[k], c + right[k]);
}
int main(int argc, char **argv) {
    FILE *in = fopen(argv[1], "r");
    while (fscanf(in, "%d %d", &h, &w) == 2 && h) {
        for (int r = 0; r < h; r++) fscanf(in, "%s", map[r]);
        for (int c = 0; c < w; c++) visit(0, c);
        puts("");
    }
}
"""


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("k < 4", "k < 3", "stops_where_path_climbs"),
        ("argv[1]", '"dante.be"', "opens_fixed_name_unchecked"),
        ("FILE *in", 'printf("Size? "); FILE *in', "prompt_before_input"),
        ("for (int c", 'printf("h=%d\\n", h); for (int c', "debug_output"),
        ("FILE *in", "*(volatile int *)0 = 0; FILE *in", None),
    ],
)
def test_a_program_of_another_design_is_named_or_left_alone(tmp_path, old, new, name):
    (tmp_path / "mine.c").write_text(SEARCH.replace(old, new))
    shown = judge("run", "dante", tmp_path / "mine.c").stdout
    assert re.findall(r"known mistake (\w+)", shown) == ([name] if name else [])
    assert len(shown.splitlines()) <= 45
    if name:
        path, line = re.search(r"See (.*):(\d+)", shown).groups()
        assert name in (REPO / path).read_text().splitlines()[int(line) - 1]


def failures(**outputs):
    return Failures({c: symptom_of(b"", b"1\n2\n", o) for c, o in outputs.items()})


CASES = set("abcdefghijklmnop")
EARLY, LATE = dict.fromkeys("abcd", b"1\n7\n"), dict.fromkeys("efgh", b"1\n8\n")


def test_two_mistakes_in_one_file_are_both_named():
    known = [Suspect("x", "a", failures(**EARLY)), Suspect("y", "e", failures(**LATE))]
    assert resembled(failures(**EARLY, **LATE), known, CASES) == ["x", "y"]


def test_the_same_failing_cases_name_a_mistake_only_if_no_other_has_them():
    crashes = failures(**dict.fromkeys(EARLY, b""))
    known = [Suspect("x", "a", failures(**EARLY)), Suspect("y", "b", failures(**EARLY))]
    assert resembled(crashes, known[:1], CASES) == ["x"]
    assert resembled(crashes, known, CASES) == []
    assert resembled(crashes, known[:1], set(EARLY)) == []


# ---- An input of one's own ----


def test_an_input_of_ones_own_shows_everything(fresh):
    noise = r'for (int i = 0; i < 9000; i++) fprintf(stderr, "step %d\n", i);'
    fresh.write("mine.c", program(f"{READ} {noise} a++; {PRINT}"))
    done = fresh.judge("run", "sum", "mine.c", "--input", "-", stdin=b"20 22\r\n")
    assert done.returncode == 1
    assert done.stdout.startswith("output:\n  43\nstandard error:\n  step 0\n")
    assert "step 8999\nthe reference's answer:\n  42\nmine.c: WA" in done.stdout


def test_an_input_of_ones_own_may_pass_crash_or_be_invalid(fresh):
    fresh.write("mine.c", program(f"{READ} {PRINT} if (a == 9) abort();"))

    def tried(data):
        fresh.write("in.txt", data)
        done = fresh.judge("run", "sum", "mine.c", "--input", "in.txt")
        return done.returncode, done.stdout

    status, shown = tried("1 2")
    assert (status, "mine.c: AC" in shown, "invalid" in shown) == (0, True, False)
    status, shown = tried("9 1\n")
    assert (status, shown.startswith("output:\n  10\n")) == (1, True)
    status, shown = tried("one two\n")
    assert (status, "the input is invalid" in shown, "AC" in shown) == (2, True, False)


# ---- The debugger ----

needs_gdb = pytest.mark.skipif(not shutil.which("gdb"), reason="needs gdb")


@needs_gdb
@pytest.mark.parametrize("name", ['my "own" é.c', "mine.cpp"])
def test_gdb_stops_at_the_crash_in_the_real_file(tiny, name):
    tiny.configure(input="file")
    tiny.case("secret/bad", "41 1\n", "42\n")
    crash = "if (a == 41) *(volatile int *)0 = 1; /* here */"
    body = f'freopen(argv[1], "r", stdin); {READ}\n{crash}\n{PRINT}'
    path = tiny.write(name, with_arguments(body))
    done = tiny.judge("debug", "sum", name, stdin=b"print a\ninfo source\n")
    assert "RE on secret/bad" in done.stderr
    assert "/* here */" in done.stdout
    assert "$1 = 41" in done.stdout
    assert f"Located in {path}" in done.stdout


@needs_gdb
def test_gdb_stops_where_a_sanitizer_reports(tiny):
    tiny.write("mine.c", STRAY_INDEX)
    done = tiny.judge("debug", "sum", "mine.c", "--profile=sanitize")
    assert re.search(r"#\d+ .* main \(\)\s+at .*/mine.c:16", done.stdout)


@needs_gdb
def test_the_printed_command_works_as_it_is(tiny):
    tiny.write("mine.c", program(f"{READ}\na++; {PRINT}"))
    command = tiny.judge("debug", "sum", "mine.c", "--print").stdout
    steps = "printf 'next\\nnext\\nprint b\\n' | "
    assert "$1 = 2" in os.popen(steps + command).read()


def test_pdb_gets_commands_while_the_script_gets_the_case(tiny):
    tiny.write("mine.py", "a, b = map(int, input().split())\nprint(a // (b - 2))\n")
    done = tiny.judge("debug", "sum", "mine.py", stdin=b"continue\np a + 40\n")
    assert "ZeroDivisionError" in done.stdout
    assert "(Pdb) 41" in done.stdout
