"""Setting a problem: slow Python, a model for small inputs, a new input format."""

import pytest

from judge.base import console
from judge.base.errors import JudgeError
from judge.problem import hooks
from judge.tests.support import snapshot

ENDLESS = "    while True:\n        try: data += b''\n        except Exception: pass\n"
SMALL_MODEL = """
def is_small(data):
    return len(data) < 8

def solve(data):
    assert is_small(data)
    return b"%d\\n" % sum(map(int, data.split()))
"""
SECOND = '[solutions."second.py"]\n'


@pytest.mark.parametrize(
    ("module", "source", "call"),
    [
        ("model", "def solve(data):\n" + ENDLESS, lambda h: h.solve(b"")),
        ("validator", "def validate(data):\n" + ENDLESS, lambda h: h.input_fault(b"")),
        ("model", "import time\ntime.sleep(60)", lambda h: h.can_solve),
    ],
)
def test_endless_python_is_stopped(tmp_path, monkeypatch, module, source, call):
    monkeypatch.setattr(hooks, "DEFAULT_SECONDS", 0.05)
    (tmp_path / f"{module}.py").write_text(source)
    with pytest.raises(JudgeError, match=rf"{module}.py:\d: .* after 0.05 s.*TIME_L"):
        call(hooks.Hooks(tmp_path))


def test_a_module_may_take_longer_and_shows_progress(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(hooks, "DEFAULT_SECONDS", 0.3)
    monkeypatch.setattr(console, "_LOG_SECONDS", 0)
    (tmp_path / "model.py").write_text(
        "import time\nTIME_LIMIT = 50\n"
        "def solve(data):\n    time.sleep(0.6)\n    return data\n"
    )
    assert hooks.Hooks(tmp_path).solve(b"x") == b"x"
    assert "model.py, seconds: 0 of 50" in capsys.readouterr().err


def test_a_slow_model_is_told_of_is_small_and_nothing_is_added(fresh):
    source = "TIME_LIMIT = 0.05\ndef solve(data):\n" + ENDLESS
    fresh.write("problems/sum/model.py", source)
    before = snapshot(fresh.root)
    done = fresh.judge("add", "sum", "slow", stdin=b"3 4\n")
    assert done.returncode == 2 and "def is_small" in done.stderr
    assert snapshot(fresh.root) == before


def test_large_answers_rest_on_the_solutions_agreement(fresh):
    def add(name, data):
        done = fresh.judge("add", "sum", name, stdin=data)
        return done.stdout + done.stderr

    fresh.write("problems/sum/model.py", SMALL_MODEL)
    assert "the model agrees" in add("small", b"3 4\n")
    assert "resting on solution.c alone" in add("large", b"3000 4000\n")
    alone = "not checked: 2 answers too large for the model"
    assert alone in fresh.judge("audit", "--quick").stdout

    toml = fresh.root / "problems/sum/problem.toml"
    toml.write_text(toml.read_text() + SECOND)
    source = "a, b = map(int, input().split())\nprint(a + b + (a == 7777))"
    fresh.write("solutions/sum/second.py", source)
    assert "the agreement of second.py and solution.c" in add("two", b"5000 4000\n")
    assert "disagree: second.py gets WA" in add("disputed", b"7777 4000\n")
    assert not list(fresh.root.glob("testdata/sum/secret/disputed*"))
    report = fresh.judge("audit", "--quick").stdout
    assert "ok: 3 answers too large" in report and "ok: 2 of 2 answers agree" in report


def change_the_format(fresh, has_validator=True):
    """Make the input one word, which is printed again."""
    validator = "def validate(data):\n    if b' ' in data: raise ValueError('a blank')"
    model = "def solve(data):\n    (word,) = data.split()\n    return word + b'\\n'"
    fresh.write("problems/sum/model.py", model)
    fresh.write("problems/sum/validator.py", validator)
    if not has_validator:
        (fresh.root / "problems/sum/validator.py").unlink()
    fresh.write("solutions/sum/echo.py", "print(input())")
    (fresh.root / "solutions/sum/solution.c").unlink()
    fresh.configure('[solutions."echo.py"]')


def cases(fresh):
    return sorted(path.name for path in fresh.root.glob("testdata/sum/*/*"))


@pytest.mark.parametrize("has_validator", [True, False])
def test_add_replaces_the_examples_cases(fresh, has_validator):
    change_the_format(fresh, has_validator)
    before = snapshot(fresh.root)
    assert fresh.judge("add", "sum", "sample/1", stdin=b"a b\n").returncode == 2
    assert snapshot(fresh.root) == before
    assert fresh.judge("add", "sum", "sample/1", stdin=b"word\n").returncode == 0
    assert cases(fresh) == ["1.ans", "1.in"]
    assert fresh.judge("run").returncode == 0


def test_update_removes_the_examples_cases_but_no_others(fresh):
    change_the_format(fresh)
    assert fresh.judge("update", "sum").returncode == 1
    fresh.case("sample/1", "5 6\n", "11\n")  # the user's own, by now
    assert fresh.judge("update", "sum", "--write").returncode == 2
    assert len(cases(fresh)) == 4
    fresh.case("sample/1", "word\n", "word\n")
    assert fresh.judge("update", "sum", "--write").returncode == 0
    assert cases(fresh) == ["1.ans", "1.in"]
