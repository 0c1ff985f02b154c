"""The values that describe a problem, wherever it came from."""

import os
from collections.abc import Iterator
from enum import StrEnum
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from ..base.errors import JudgeError, error_in
from ..base.files import MIB
from ..base.litter import visible_files
from ..base.verdict import Verdict
from .languages import OTHER, C, Language, language_of
from .profiles import PROFILES
from .schema import suggest

# Not input.txt: a program that opens that name would pass here and nowhere else.
INPUT_FILE = "case-input.txt"
MAX_CASE_MIB = 1024  # for each of its files


class Limits(NamedTuple):
    """What a program may use on one case."""

    cpu_seconds: float
    memory_mib: float
    output_mib: float

    @property
    def wall_seconds(self) -> float:
        return 2 * self.cpu_seconds + 1

    def scaled(self, leeway: float) -> "Limits":
        return self._replace(
            cpu_seconds=self.cpu_seconds * leeway, memory_mib=self.memory_mib * leeway
        )


# ---- The ways to compare; checking/ carries them out ----


class Exact(NamedTuple):
    """Byte for byte."""

    is_picture: bool = False  # a difference is then drawn as cells


class Tokens(NamedTuple):
    """Word for word, and numbers within a tolerance."""

    ignore_case: bool = False
    tolerance: float | None = None  # stands for both of the next two
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None
    exact_spaces: bool = False
    is_assumed: bool = False  # nobody said how to compare, so reports give advice


class Checker(NamedTuple):
    """The problem's own program reads the output, and rules on it."""

    path: Path
    function: str = ""  # empty: the path is a whole program
    args: tuple[str, ...] = ()
    testlib: bool = False  # it follows testlib's convention rather than ICPC's
    is_foreign: bool = False  # it came with a download, so it runs confined
    shown_as: str = ""  # its place in a package, of which the path is a copy
    then: "Checker | None" = None  # reads the file that a testlib interactor writes

    @property
    def role(self) -> str:
        return type(self).__name__.lower()


class Interactor(Checker):
    """A checker that talks with the submission while it runs."""


Comparison = Exact | Tokens | Checker


# ---- Cases ----


class Group(StrEnum):
    SAMPLE = "sample"
    SECRET = "secret"
    ROBUSTNESS = "robustness"  # untidy and invalid input
    INTERACTIVE = "interactive"  # the dialogues of a problem that has transcripts too


class InputMode(StrEnum):
    STDIN = "stdin"
    FILE = "file"  # named in the last argument


class NamedFiles(NamedTuple):
    """The files that a task names in place of the standard streams; "" for none."""

    input: str = ""
    output: str = ""


class Setup(NamedTuple):
    """How an input is run and judged: the problem's way, and the keys of NAME.toml."""

    comparison: Comparison
    input: InputMode = InputMode.STDIN
    args: tuple[str, ...] = ()
    files: tuple[tuple[str, bytes], ...] = ()
    status: int = 0
    stderr: str = ""
    piece_size: int = 0
    terminal: bool = False
    prompt: str = "> "
    time_limit: float = 0  # 0: as the problem says
    hint: str = ""
    gate: bool = False
    io: NamedFiles = NamedFiles()
    optional: bool = False  # a user's file meets the case only on request

    @property
    def is_dialogue(self) -> bool:
        return isinstance(self.comparison, Interactor)


class Case(NamedTuple):
    name: str  # in a set, GROUP/NAME
    group: Group
    # Plain strings, since pathlib is too slow for ten thousand cases.
    input_path: str
    answer_path: str  # os.devnull for a dialogue that has none
    setup: Setup
    borrowed_paths: tuple[Path, ...] = ()  # where some of setup.files came from

    @property
    def is_valid_input(self) -> bool:
        return self.group is not Group.ROBUSTNESS

    @property
    def is_sample(self) -> bool:
        return self.group is Group.SAMPLE

    def read_input(self) -> bytes:
        return _read(self.input_path)

    def read_answer(self) -> bytes:
        return _read(self.answer_path)

    def matches(self, glob: str) -> bool:
        """Match GROUP/NAME, just NAME, or a subfolder. The very name always matches."""
        if "/" in glob and self.name.startswith(glob.rstrip("/") + "/"):
            return True
        names = (self.name, self.name.partition("/")[2])
        return any(name == glob or fnmatchcase(name, glob) for name in names)


def require_modest_size(path: str | Path, size: int) -> None:
    """Refuse a case's file that is too large to hold in memory."""
    if size > MAX_CASE_MIB * MIB:
        raise error_in(path, f"is larger than {MAX_CASE_MIB} MiB, the most for a case")


def _read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        require_modest_size(path, os.fstat(file.fileno()).st_size)
        return file.readall()


# ---- Solutions and problems ----


class Solution(NamedTuple):
    """A source file: one of the set's own, with its keys, or a user's."""

    name: str
    path: Path
    is_own: bool = False
    flags: tuple[str, ...] | None = None
    profiles: tuple[str, ...] = tuple(PROFILES)
    expect: str = Verdict.AC
    byte_limit: int | None = None
    robustness: bool = False
    coverage: float | None = None
    mutate: bool = False
    transcripts: bool = False
    companions: tuple[
        Path, ...
    ] = ()  # the sources that were named or handed in with it
    command: tuple[str, ...] = ()  # runs it, if the judge does not know its language

    @property
    def language(self) -> Language:
        return OTHER if self.command else language_of(self.path) or C


class Problem(NamedTuple):
    """The first five fields are all that judging needs; the others come from a set."""

    id: str
    title: str
    limits: Limits
    comparison: Comparison
    cases: tuple[Case, ...] = ()
    input: InputMode = InputMode.STDIN
    set_root: Path | None = None
    solutions: tuple[Solution, ...] = ()
    reference: str = ""
    seed_option: str = ""
    languages: tuple[str, ...] = (C.name,)
    points: tuple[tuple[str, float], ...] = ()
    # A game holds its dialogues in interactive/, and compares the rest this way.
    transcripts: Exact | None = None
    io: NamedFiles = NamedFiles()
    is_package: bool = False
    include: Path | None = None  # its subfolders hold files for every submission

    @property
    def root(self) -> Path:
        assert self.set_root, "only a problem of a set has these folders"
        return self.set_root

    @property
    def folder(self) -> Path:
        return self.root / "problems" / self.id

    @property
    def testdata(self) -> Path:
        return self.root / "testdata" / self.id

    @property
    def generated_group(self) -> Group:
        """The group whose generator makes inputs that suit anyone's file."""
        has_own = (self.folder / Group.INTERACTIVE / "generator.py").is_file()
        return Group.INTERACTIVE if self.transcripts and has_own else Group.SECRET

    def paths(self) -> Iterator[str | Path]:
        """Yield the files and folders that the problem is read from."""
        for case in self.cases:
            yield from (case.input_path, case.answer_path)
            yield from case.borrowed_paths
        if isinstance(checker := self.comparison, Checker):
            yield checker.path
        if self.include:
            yield self.include
        if self.set_root:
            yield from (self.testdata, self.root / "solutions" / self.id)
            exported = (".html", ".htm", ".zip")
            yield from (p for p in self.folder.iterdir() if p.suffix not in exported)

    def setup_in(self, group: Group = Group.SECRET) -> Setup:
        """Return how an input of a group is run, if it has no keys of its own."""
        if self.transcripts and group is not Group.INTERACTIVE:
            return Setup(self.transcripts, self.input)
        setup = Setup(self.comparison, io=self.io)
        return setup if setup.is_dialogue else setup._replace(input=self.input)

    def supplied(self, language: Language) -> dict[str, bytes]:
        """Return the files that the problem adds to every submission in a language."""
        names = (language.name, f"{language.name}3", "default")  # ICPC says python3
        folders = (self.include / name for name in names) if self.include else iter(())
        folder = next(filter(Path.is_dir, folders), None)
        files = visible_files(folder) if folder else ()
        return {name: Path(file).read_bytes() for name, file in sorted(files)}

    def solution(self, name: str) -> Solution:
        by_name = {solution.name: solution for solution in self.solutions}
        if name not in by_name:
            hint = suggest(name, by_name)
            raise JudgeError(f"{self.id} has no solution '{name}'; {hint}")
        return by_name[name]

    @property
    def right_solutions(self) -> tuple[Solution, ...]:
        return tuple(s for s in self.solutions if s.expect == Verdict.AC)

    @property
    def right_reference(self) -> Solution | None:
        """The reference, if the problem has one and it should pass."""
        if not self.reference and len(self.solutions) != 1:
            return None
        solution = self.reference_solution()
        return solution if solution.expect == Verdict.AC else None

    def reference_solution(self) -> Solution:
        if self.reference:
            return self.solution(self.reference)
        if len(self.solutions) == 1:
            return self.solutions[0]
        question = f"say which file in solutions/{self.id} gives the answers"
        raise error_in(
            self.folder / "problem.toml", f'{question}: reference = "NAME.c"'
        )
