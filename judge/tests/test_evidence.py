"""What a report shows: one case, at the place where the output goes wrong."""

import subprocess

from judge.tests.support import ANSWER, JUDGE, REPO, judge, judge_environment, program
from problems.dante import drawing, model

PLAIN = (REPO / "solutions/dante/plain.c").read_text()


def dante(tmp_path, old, new, *words):
    assert old in PLAIN
    (tmp_path / "a.c").write_text(PLAIN.replace(old, new))
    return judge("run", "dante", "a.c", *words, cwd=tmp_path)


def test_dante_draws_the_block_that_goes_wrong(tmp_path):
    data = "3 3\n.X.\n.X.\n.X.\n4 5\nX....\nX.XXX\nXXX.X\n....X\n0 0\n"
    answer = model.solve(data.encode())
    output = answer.replace(b"(1,2)", b"(3,2)")
    assert drawing.draw(data.encode(), output, answer).decode().splitlines()[:6] == [
        "block 2 of 2, 4 by 5, from line 5 of the input:",
        "     01234",
        "   0 o....",
        "   1 o.EXX",
        "   2 ooo.X",
        "   3 ..!.X",
    ]
    assert (
        "E  the expected step" in dante(tmp_path, "row > 0 && grid", "0 && grid").stdout
    )


def test_a_lucky_pass_gets_its_line_and_keeps_its_verdict(tmp_path):
    done = dante(tmp_path, "row > 0 && grid", "grid")
    assert done.returncode == 0
    assert done.stdout.index(" AC ") < done.stdout.index("by luck")
    assert "grid[row - 1]" in done.stdout


def test_a_flood_shows_its_first_wrong_line(tiny):
    tiny.case("sample/1", "1 2\n", "1\n2\n3\n")
    tiny.write("a.c", program('puts("1"); for (int n = 7; ; n++) printf("%d\\n", n);'))
    assert (
        'went wrong: line 2, column 1: expected "2\\n", got "7\\n"'
        in tiny.judge("run", "sum", "a.c").stdout
    )


def test_the_report_and_the_table_name_a_crash_before_a_missing_newline(tiny):
    tiny.case("sample/2", "10 20\n", "30\n")
    tiny.case("secret/1", "0 0\n", "0\n")
    tiny.write("a.c", program(ANSWER.replace("\\n", "") + "if (a > 9) abort();"))
    shown = tiny.judge("run", "sum", "a.c").stdout
    assert "a.c: RE on sample/2\n" in shown.partition("  ")[0]
    assert "fails sample/2" in shown


def test_the_verdict_comes_before_any_second_run(tiny, tmp_path):
    """The second run waits for a file that we make only once we have the verdict."""
    seen = tmp_path / "seen"
    waits = (
        f'#ifdef __SANITIZE_ADDRESS__\nwhile (access("{seen}", F_OK)) '
        f'usleep(1000);\nputs("again"); abort();\n#endif\nraise(SIGTERM);'
    )
    tiny.write("a.c", program(waits))
    command, environment = [*JUDGE, "run", "sum", "a.c"], judge_environment()
    with subprocess.Popen(
        command, cwd=tiny.root, env=environment, stdout=subprocess.PIPE
    ) as judging:
        assert judging.stdout.readline() == b"a.c: RE on sample/1\n"
        seen.touch()
        assert b"again" in judging.stdout.read()
