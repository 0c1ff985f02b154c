"""Turn an input into the files of a new case, with a checked answer."""

import os
import re
from pathlib import Path

from ..base.errors import JudgeError
from ..base.files import INSTALLED_SET
from ..base.text import display_path, escape, shell_word
from ..judging.oracle import Oracle, with_seed
from ..problem.cases import MAX_ARGUMENT_BYTES, arguments_fit
from ..problem.hooks import Hooks
from ..problem.journal import add_files
from ..problem.model import INPUT_FILE, Group, Problem, Setup
from ..problem.schema import FORMAT, toml_string
from ..problem.typed_input import read_limited
from .example import outgrown_cases, remove_outgrown


def full_name(problem: Problem, name: str) -> str:
    group, slash, _ = name.partition("/")
    is_group = group in list(Group) and (
        group != Group.INTERACTIVE or problem.transcripts
    )
    return name if slash and is_group else f"secret/{name}"


def group_of(problem: Problem, name: str) -> Group:
    return Group(full_name(problem, name).partition("/")[0])


def require_free_name(problem: Problem, name: str) -> None:
    require_own_set(problem.root)
    name = full_name(problem, name)
    group, *folders, stem = name.split("/")
    if group == Group.ROBUSTNESS:
        raise JudgeError("no model vouches for robustness/; write its files yourself")
    for part in (*folders, stem):
        require_plain_name(part)
    if any(re.search(r"(?i)\.(in|ans|out|toml|txt)$", folder) for folder in folders):
        raise JudgeError(f"{name}: a folder must not be named like a case's file")
    for case in problem.cases:  # letter case does not count on a Mac or Windows
        is_taken = case.name.casefold() == name.casefold()
        if is_taken and case not in outgrown_cases(problem):
            raise JudgeError(f"{case.name} exists already; choose another name")


def add_case(
    problem: Problem, oracle: Oracle, name: str, label: str, data: bytes, setup: Setup
) -> None:
    files = case_files(problem, oracle, name, label, data, setup)
    store_cases(problem, files)
    print(f"added {full_name(problem, name)}: {oracle.provenance()}")
    for path in files:
        print(" ", escape(display_path(path)))
    say_who_is_tested(problem, oracle.setup_of(data))


def say_who_is_tested(problem: Problem, setup: Setup) -> None:
    """Say whose files meet a new case, if that is not everyone's in this problem."""
    if problem.transcripts and not setup.is_dialogue:
        names = escape(" and ".join(s.name for s in problem.solutions if s.transcripts))
        print(f"A transcript tests only {names}, and forks run with --transcripts.")
        print("For a case that tests anyone's file, name it interactive/NAME.")
    elif setup.optional:
        print("It tests the set's solutions, and another file only if --case names it.")
    elif problem.transcripts:
        print("It tests anyone's file, and the set's solutions.")


def store_cases(problem: Problem, files: dict[Path, bytes]) -> None:
    remove_outgrown(outgrown_cases(problem))
    add_files(problem.root, files)


def case_files(
    problem: Problem, oracle: Oracle, name: str, label: str, data: bytes, setup: Setup
) -> dict[Path, bytes]:
    name = full_name(problem, name)
    contents = {"in": data}
    if oracle.hooks.has("keys"):
        oracle.require_valid(label, data)
        setup, contents["toml"] = oracle.setup_of(data), oracle.hooks.keys(data)
    elif setup.args:
        contents["toml"] = _setup_text(setup).encode()
    contents["ans"] = oracle.answer(label, data, setup)
    if setup.is_dialogue and not contents["ans"]:
        del contents["ans"]
    stem = problem.testdata / name
    return {Path(f"{stem}.{suffix}"): content for suffix, content in contents.items()}


def setup_for(problem: Problem, name: str, words: list[str]) -> Setup:
    """Return a new case's setup. A file among its arguments goes along."""
    files: dict[str, bytes] = {}
    args = []
    for word in words:
        if re.search("[\udc80-\udcff]", word):
            raise JudgeError(f"the argument '{word}' is not UTF-8")
        path = Path(word)
        if os.path.isfile(word):
            content = read_limited(path)
            if (
                path.name == INPUT_FILE
                or files.setdefault(path.name, content) != content
            ):
                raise JudgeError(f"{word}: the name {path.name} is taken; rename it")
        args.append(path.name if os.path.isfile(word) else word)
    group = group_of(problem, name)
    if words and Hooks(problem.folder, group).has("keys"):
        raise JudgeError("this case's arguments follow from its input; omit the --")
    setup = problem.setup_in(group)._replace(
        args=tuple(args), files=tuple(files.items())
    )
    if group is not Group.INTERACTIVE:  # where the dice are the interactor's
        setup = with_seed(problem, setup)
    if not arguments_fit(setup.args):
        raise JudgeError(f"the arguments may hold at most {MAX_ARGUMENT_BYTES} bytes")
    return setup


def _setup_text(setup: Setup) -> str:
    lines = [
        f"format = {FORMAT}",
        f"args = [{', '.join(map(toml_string, setup.args))}]",
    ]
    if setup.files:
        lines += ["", "[files]"]
    for name, content in setup.files:
        try:
            value = toml_string(content.decode())
        except UnicodeDecodeError:
            value = f'{{ hex = "{content.hex()}" }}'
        lines.append(f"{toml_string(name)} = {value}")
    return "\n".join(lines) + "\n"


def require_plain_name(name: str) -> None:
    """Refuse a name that could lead out of its folder, or not suit every system."""
    if not re.fullmatch(r"\w[\w.-]{0,59}", name):
        raise JudgeError(
            f"'{name}' will not do as a name: use up to 60 letters, digits, "
            "'_', '-' and '.', and begin with a letter or a digit"
        )


def require_own_set(root: Path) -> None:
    """Refuse the installed set: it is pip's, and an upgrade would drop a change."""
    if root == INSTALLED_SET:
        raise JudgeError(
            "the set that came with the judge cannot be changed. Get one of your own:\n"
            f"  cp -R {shell_word(str(root))} my-set && cd my-set    (a copy of ours)\n"
            "  judge new ID --root my-set    (a new one)"
        )
