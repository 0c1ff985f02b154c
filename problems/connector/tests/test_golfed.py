"""golfed.c under each build that it promises, and the note that explains it."""

import platform
import re
import shutil
import subprocess

import pytest

from judge.problem.load import load_problem
from judge.tests.support import REPO
from problems.connector import model
from problems.connector.tests.support import every_grid, is_valid, run, solved_inputs

SOURCE = REPO / "solutions/connector/golfed.c"
NOTE = REPO / "problems/connector/golf.md"
TOKEN = re.compile(r'L?"(?:\\.|[^"\\])*"|\w+|\+\+|--|<<|>>|&&|\|\||[-+|=!<>]=|\S')
DEFAULT_STACK_KIB = 8192


@pytest.fixture(scope="module", params=["gcc -O0", "gcc -O2", "clang -O0", "clang -O2"])
def program(request, tmp_path_factory):
    compiler, level = request.param.split()
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")
    path = tmp_path_factory.mktemp("golfed") / "golfed"
    subprocess.run(
        [compiler, "-w", "-std=gnu89", level, SOURCE, "-o", path], check=True
    )
    return path


@pytest.mark.skipif(not shutil.which("clang"), reason="clang is not installed")
def test_passes_no_pointer_that_newer_clang_refuses():
    strict = ["-Wno-everything", "-Werror=incompatible-pointer-types"]
    command = ["clang", "-std=gnu89", *strict, "-fsyntax-only", SOURCE]
    assert subprocess.run(command).returncode == 0


def test_agrees_with_the_model(program):
    for data, answer in solved_inputs(200):
        assert run(program, data) == (0, answer, ""), data


def test_every_tiny_grid(program):
    for height, width in [(1, 3), (3, 1), (2, 2), (3, 2)]:
        for data in filter(is_valid, every_grid(height, width, most_letters=2)):
            for text in (data, data[:-1]):
                assert run(program, text) == (0, model.solve(text), ""), text


@pytest.mark.parametrize("name", ["longest_row_no_newline", "longest_column"])
def test_longest_rays_fit_the_default_stack(program, name):
    case = REPO / "testdata/connector/secret" / name
    done = subprocess.run(
        ["sh", "-c", f'ulimit -s {DEFAULT_STACK_KIB}; exec "$0"', program],
        input=case.with_suffix(".in").read_bytes(),
        capture_output=True,
    )
    assert done.returncode == 0
    assert done.stdout == case.with_suffix(".ans").read_bytes()


def test_annotated_listing_has_the_files_tokens():
    listing = re.search(r"## Laid out\n.*?```c\n(.*?)```", NOTE.read_text(), re.DOTALL)
    code = re.sub(r"/\*.*?\*/", " ", listing[1], flags=re.DOTALL)
    assert TOKEN.findall(code) == TOKEN.findall(SOURCE.read_text())


def gcc_only_forms():
    """The note's shorter forms, each after the size that the note gives for it."""
    found = re.findall(r'(\d+) bytes":\n\n```c\n(.*)\n```', NOTE.read_text())
    return [(int(size), code) for size, code in found]


def test_gcc_only_forms_have_their_stated_sizes():
    (size, code), (shorter_size, shorter_code) = gcc_only_forms()
    assert code == SOURCE.read_text().replace("?:f", "")
    assert (size, shorter_size) == (len(code), len(shorter_code))


@pytest.mark.parametrize("form", [0, 1], ids=["any gcc", "x86-64"])
def test_gcc_only_form_passes_every_valid_case(form, tmp_path):
    if "Free Software" not in subprocess.getoutput("gcc --version"):
        pytest.skip("gcc is missing, or is another compiler under that name")
    if form == 1 and platform.machine() != "x86_64":
        pytest.skip("this form is for x86-64")
    source, program = tmp_path / "golfed.c", tmp_path / "golfed"
    source.write_text(gcc_only_forms()[form][1])
    subprocess.run(["gcc", "-w", "-std=gnu89", source, "-o", program], check=True)
    inputs = sorted(REPO.glob("testdata/connector/s*/*.in"))
    cases = [(p.read_bytes(), p.with_suffix(".ans").read_bytes()) for p in inputs]
    assert cases
    for data, answer in cases + solved_inputs(200):
        assert run(program, data) == (0, answer, ""), data


def test_limit_and_note_give_the_real_size():
    size = SOURCE.stat().st_size
    assert load_problem(REPO, "connector").solution("golfed.c").byte_limit == size
    assert NOTE.read_text().startswith(f"# The connector in {size} bytes\n")
