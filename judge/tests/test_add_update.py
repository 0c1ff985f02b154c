"""judge add and judge update."""

import itertools
import os
import pty
import random
import shutil
import signal
import subprocess
import sys
import tomllib

import pytest

from judge.authoring.changes import show_changes
from judge.problem.journal import write_together
from judge.problem.load import load_problems
from judge.problem.schema import toml_string
from judge.tests.support import (
    ANSWER,
    JUDGE,
    REPO,
    judge,
    judge_environment,
    program,
    snapshot,
)

WRONG = program(ANSWER.replace("a + b", "a + b + 1"))


def test_add_writes_a_case_that_run_passes(fresh):
    done = fresh.judge("add", "sum", "seven", stdin=b"3 4\n")
    assert done.returncode == 0
    assert "the model agrees" in done.stdout
    assert (fresh.root / "testdata/sum/secret/seven.ans").read_bytes() == b"7\n"
    assert fresh.runs()[0]["passed"] == 3


def test_add_says_when_nothing_checked_the_answer(tiny):
    done = tiny.judge("add", "sum", "seven", stdin=b"3 4\n")
    assert "no model checked the answer" in done.stdout
    assert "no validator" in done.stdout


@pytest.mark.parametrize(
    ("saved", "told"),
    [
        (b"3 4\r\n", "CRLF"),
        (b"\xef\xbb\xbf3 4\n", "byte-order mark"),
        (b"3 4", "newline"),
    ],
)
def test_add_stores_the_input_clean(fresh, saved, told):
    fresh.write("in.txt", saved)
    assert told in fresh.judge("add", "sum", "seven", "in.txt").stdout
    assert (fresh.root / "testdata/sum/secret/seven.in").read_bytes() == b"3 4\n"


@pytest.mark.parametrize(
    ("name", "data", "complaint"),
    [
        ("bad", b"3 x\n", "standard input: invalid input: line 1"),
        ("bad", "3 4\n".encode("utf-16"), "UTF-16"),
        ("largest", b"3 4\n", "exists already"),
        ("LARGEST", b"3 4\n", "exists already"),
        ("../escape", b"3 4\n", "will not do as a name"),
        ("/escape", b"3 4\n", "will not do as a name"),
        (".hidden", b"3 4\n", "will not do as a name"),
        ("", b"3 4\n", "will not do as a name"),
        ("small/../../x", b"3 4\n", "will not do as a name"),
        ("small/", b"3 4\n", "will not do as a name"),
        ("secret/largest", b"3 4\n", "exists already"),
        ("a.in/1", b"3 4\n", "a folder must not be named"),
        ("robustness/1", b"3 4\n", "no model vouches"),
    ],
)
def test_a_refused_add_writes_nothing(fresh, name, data, complaint):
    before = snapshot(fresh.root)
    done = fresh.judge("add", "sum", name, stdin=data)
    assert (done.returncode, snapshot(fresh.root)) == (2, before)
    assert complaint in done.stderr


@pytest.mark.parametrize("words", [["add", "sum", "new"], ["update", "sum", "--write"]])
@pytest.mark.parametrize(
    ("source", "complaint"),
    [(WRONG, "the model rejects"), (program("abort();"), "SIGABRT"), ("x", "compile")],
    ids=["wrong", "crashing", "broken"],
)
def test_a_bad_reference_gives_no_answers(fresh, words, source, complaint):
    fresh.write("solutions/sum/solution.c", source)
    before = snapshot(fresh.root)
    done = fresh.judge(*words, stdin=b"3 4\n")
    assert (done.returncode, snapshot(fresh.root)) == (2, before)
    assert complaint in done.stderr


@pytest.mark.parametrize(
    ("validator", "complaint"),
    [
        ("def validate(data):\n    1 / 0\n", "validator.py:2: ZeroDivisionError"),
        ("def validate(data):\n    return False\n", "must return nothing"),
        ("def validate(data", "SyntaxError"),
        ("", "must define validate()"),
    ],
)
def test_a_faulty_validator_is_named(fresh, validator, complaint):
    fresh.write("problems/sum/validator.py", validator)
    done = fresh.judge("add", "sum", "seven", stdin=b"3 4\n")
    assert done.returncode == 2
    assert complaint in done.stderr


def test_a_games_case_gets_a_seed_and_takes_its_files_along(tiny):
    def setup_of(name):
        return tomllib.loads(
            (tiny.root / f"testdata/sum/secret/{name}.toml").read_text()
        )

    tiny.configure('seed_option = "--seed"')
    config = tiny.write("../my.cfg", 'R = "10"\\\n')
    tiny.judge("add", "sum", "a", "--", config, '"\n', stdin=b"1 1\n")
    tiny.judge("add", "sum", "b", "--", "--seed", "7", stdin=b"1 1\n")
    assert setup_of("a")["args"] == ["my.cfg", '"\n', "--seed", "1"]
    assert setup_of("a")["files"] == {"my.cfg": 'R = "10"\\\n'}
    assert setup_of("b")["args"] == ["--seed", "7"]
    assert tiny.runs()[0]["passed"] == 3


def test_any_text_survives_toml():
    chance = random.Random(1)
    for _ in range(500):
        text = "".join(chance.choices("a\"'\\\n\r\t\0\x7fé\u2028\U000e0001#", k=6))
        assert tomllib.loads(f"key = {toml_string(text)}") == {"key": text}


@pytest.mark.parametrize("problem", sorted(os.listdir(REPO / "testdata")))
def test_add_serves_each_of_our_problems(our_set, problem):
    sample = min((our_set / "testdata" / problem / "sample").glob("*.in"))
    done = judge("add", problem, "again", sample, cwd=our_set)
    assert "the model agrees" in done.stdout, done.stderr
    assert judge("run", problem, "--case", "again", cwd=our_set).returncode == 0


def secret_inputs(tiny, glob):
    paths = sorted((tiny.root / "testdata/sum/secret").glob(f"{glob}.in"))
    return {path.stem: path.read_bytes() for path in paths}


def test_generated_cases_are_new_and_repeat_with_their_seed(fresh):
    words = ["add", "sum", "few", "--generate", "10", "--size", "1", "--seed", "5"]
    assert "secret/few_01 to secret/few_10" in fresh.judge(*words).stdout
    first = secret_inputs(fresh, "few_*")
    assert list(first) == [f"few_{n:02}" for n in range(1, 11)]
    for name, data in first.items():
        a, b = map(int, data.split())
        answer = fresh.root / f"testdata/sum/secret/{name}.ans"
        assert max(a, b) <= 10 and answer.read_text() == f"{a + b}\n"
    fresh.judge(*words[:2], "more", *words[3:])
    assert len(set(secret_inputs(fresh, "*").values())) == 21
    for path in fresh.root.glob("testdata/sum/secret/*_*"):
        path.unlink()
    fresh.judge(*words)
    assert secret_inputs(fresh, "few_*") == first


def test_generated_sizes_rise(fresh):
    code = "def generate(choose, size): return b'%d 0\\n' % size"
    fresh.write("problems/sum/generator.py", code)
    fresh.judge("add", "sum", "g", "--generate", "2")
    assert secret_inputs(fresh, "g_*") == {"g_1": b"50 0\n", "g_2": b"100 0\n"}


@pytest.mark.parametrize(
    ("inputs", "words", "complaint"),
    [
        ("b'1 %d\\n' % choose(1, 3)", "--generate 3", "only 2 new inputs"),
        ("b'%d 0\\n' % (60 - size)", "--generate 2", "input 2 from --seed"),
        ("b''", "--generate 1001", "at most 1000"),
        ("b''", "--generate 1 --size 101", "at most 100"),
        ("b''", "in.txt --generate 1", "not both"),
        ("b''", "--seed 0", "go with --generate"),
    ],
)
def test_a_refused_generate_writes_nothing(fresh, inputs, words, complaint):
    code = f"def generate(choose, size): return {inputs}"
    fresh.write("problems/sum/generator.py", code)
    before = snapshot(fresh.root)
    done = fresh.judge("add", "sum", "g", *words.split())
    assert (done.returncode, snapshot(fresh.root)) == (2, before)
    assert complaint in done.stderr


def test_a_long_stale_answer_is_compared_only_as_far_as_it_is_shown():
    """A million lines would take difflib a day."""
    new = [b"%d" % n for n in range(1_000_000)]
    old = [line if n % 2 else b"stale" for n, line in enumerate(new)]
    shown = show_changes("a", b"\n".join(old), b"\n".join(new))
    assert "\n-stale\n+0\n 1\n-stale\n+2\n" in shown
    assert shown.endswith("more changes, from line 41 on\n")


def test_a_change_far_to_the_right_is_shown():
    shown = show_changes("a", *(b"x" * 900 + end + b"y" * 900 for end in (b"1", b"2")))
    removed, added = shown.splitlines()[2:]
    assert "x1y" in removed and "x2y" in added and len(added) < 250
    assert added.startswith("+(from column 861) ...")


def test_the_changes_shown_turn_the_old_answer_into_the_new():
    chance = random.Random(1)
    for _ in range(300):
        old = chance.choices("abc", k=chance.randint(1, 200))
        new = old.copy()
        for _ in range(2):
            at = chance.randrange(len(new) + 1)
            new[at : at + chance.randint(0, 1)] = "xy"[: chance.randint(1, 2)]
        old, new = chance.sample([old, new], 2)
        patched, done = [], 0
        shown = show_changes("a", *("\n".join(lines).encode() for lines in (old, new)))
        for row in shown.splitlines()[2:]:
            if row[0] == "@":
                start = int(row.split()[2]) - 1
                patched, done = patched + old[done:start], start
                continue
            assert row[0] == "+" or old[done] == row[1:]
            patched += row[1:] * (row[0] != "-")
            done += row[0] != "+"
        assert patched + old[done:] == new


def test_update_shows_changes_and_writes_only_on_request(fresh):
    answer = fresh.write("testdata/sum/sample/1.ans", "stale\n")
    done = fresh.judge("update", "sum")
    assert (done.returncode, answer.read_text()) == (1, "stale\n")
    assert "-stale\n+3\n" in done.stdout
    assert fresh.judge("update", "sum", "--case", "secret/*", "--write").returncode == 0
    assert answer.read_text() == "stale\n"
    assert fresh.judge("update", "sum", "--write").returncode == 0
    assert answer.read_text() == "3\n"


@pytest.mark.parametrize(("typed", "kept"), [(b"y\n", "3\n"), (b"\n", "stale\n")])
def test_update_asks_on_a_terminal(fresh, typed, kept):
    answer = fresh.write("testdata/sum/sample/1.ans", "stale\n")
    ours, theirs = pty.openpty()
    os.write(ours, typed)
    command = [*JUDGE, "update", "sum"]
    subprocess.run(command, cwd=fresh.root, env=judge_environment(), stdin=theirs)
    os.close(ours)
    os.close(theirs)
    assert answer.read_text() == kept


@pytest.mark.parametrize(
    ("kind", "right", "wrong"),
    [("tolerance", "1.4142136\n", "1.41\n"), ("checker", "7\n", "8\n")],
)
def test_update_leaves_alone_another_right_answer(tiny, kind, right, wrong):
    tiny.judge("new", "p", "--kind", kind)
    answer = tiny.write("testdata/p/sample/1.ans", right)
    assert "up to date" in tiny.judge("update", "p", "--write").stdout
    assert answer.read_text() == right
    answer.write_text(wrong)
    assert "rewrote 1 answer" in tiny.judge("update", "p", "--write").stdout
    assert answer.read_text() == {"tolerance": "1.414213562\n", "checker": "4\n"}[kind]


def test_a_dialogue_has_an_answer_only_from_a_model(tiny):
    tiny.judge("new", "p", "--kind", "interactor")
    secret = tiny.root / "testdata/p/secret"
    done = tiny.judge("add", "p", "small/1", stdin=b"5 4\n")
    assert "the interactor accepts solution.c" in done.stdout
    assert os.listdir(secret / "small") == ["1.in"]
    tiny.write("testdata/p/secret/lowest.ans", "by hand")
    assert "up to date" in tiny.judge("update", "p").stdout
    tiny.write("problems/p/model.py", "def solve(data): return data[::-1]")
    assert tiny.judge("update", "p", "--case", "small/*", "--write").returncode == 0
    assert (secret / "small/1.ans").read_bytes() == b"\n4 5"
    tiny.write("solutions/p/solution.c", "int main(void) { return 0; }")
    assert "gets WA" in tiny.judge("add", "p", "again", stdin=b"6 4\n").stderr


def test_add_reaches_the_dialogues_of_a_problem_with_transcripts(tiny):
    tiny.configure('seed_option = "--seed"\ninteractor = "i.py:f"')
    talk = "def f(data, program): program.send('1 2'); assert program.receive() == '3'"
    tiny.write("problems/sum/i.py", talk)
    tiny.write("solutions/sum/sum.c", program(ANSWER + "fflush(stdout);"))
    folder = tiny.write("testdata/sum/interactive/1.in", "").parent
    assert tiny.judge("add", "sum", "interactive/2", stdin=b"x\n").returncode == 0
    assert sorted(os.listdir(folder)) == ["1.in", "2.in"]  # no answer, and no seed


KILLED_AT_A_RENAME = """
import os, sys
from judge.cli import main

def count_down(event, arguments, left=[int(sys.argv[1])]):
    if event == "os.rename" and os.getcwd() in os.path.abspath(arguments[1]):
        left[0] -= 1
        if not left[0]:
            os.kill(os.getpid(), 9)

sys.addaudithook(count_down)
sys.exit(main(sys.argv[2:]))
"""


@pytest.mark.parametrize("command", ["add sum small/a -- word", "new other"])
def test_a_kill_at_any_rename_leaves_all_or_nothing(fresh, tmp_path, command):
    def visible_files(root):
        load_problems(root)
        files = {str(p.relative_to(root)): c for p, c in snapshot(root).items() if c}
        return {name: files[name] for name in files if "/." not in f"/{name}"}

    outcomes = []
    for rename in itertools.count(1):
        root = shutil.copytree(fresh.root, tmp_path / str(rename))
        done = subprocess.run(
            [sys.executable, "-c", KILLED_AT_A_RENAME, str(rename), *command.split()],
            cwd=root,
            input=b"3 4\n",
            env=judge_environment(TMPDIR=str(tmp_path)),
        )
        outcomes.append(visible_files(root))
        if done.returncode != -signal.SIGKILL:
            break
    nothing, *others, everything = outcomes
    assert nothing == visible_files(fresh.root) != everything
    assert len(others) > 3 and all(f in (nothing, everything) for f in others)


def test_a_failed_write_undoes_the_others(tmp_path):
    (tmp_path / "old").write_text("old")
    before = snapshot(tmp_path)
    files = {
        tmp_path / name: b"new" for name in ("old", "folder/new", "old/impossible")
    }
    with pytest.raises(NotADirectoryError):
        write_together(files)
    assert snapshot(tmp_path) == before


def test_ctrl_c_waits_until_all_is_written(tmp_path):
    class Interrupting(dict):
        def items(self):
            for item in super().items():
                yield item
                signal.raise_signal(signal.SIGINT)

    files = Interrupting({tmp_path / "a.in": b"1", tmp_path / "a.ans": b"2"})
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        write_together(files)
    signal.signal(signal.SIGINT, previous)
    assert snapshot(tmp_path) == files
