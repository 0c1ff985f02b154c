"""The sample and secret cases, which graders can only feed to standard input."""

from collections import defaultdict

from ..base.errors import JudgeError
from ..base.text import plural
from ..problem.model import Case, Group, Problem
from . import Part, legal_name

_GROUPS = (Group.SAMPLE, Group.SECRET)


def packed_cases(problem: Problem) -> dict[str, Case]:
    """Map each case's GROUP/NAME in the package to the case, in graders' order."""
    packed = {}
    folders = {str(group): str(group) for group in _GROUPS}  # ours, and the package's
    taken: dict[str, list[str]] = defaultdict(list)  # in each folder of the package

    def place(name: str) -> str:
        parent, _, last = name.rpartition("/")
        if parent not in folders:
            folders[parent] = place(parent)
        siblings = taken[folders[parent]]
        siblings.append(legal_name(last, siblings))
        return f"{folders[parent]}/{siblings[-1]}"

    for case in problem.cases:
        group, _, rest = case.name.partition("/")
        if group in _GROUPS:
            _require_plain(case)
            # Kattis prints only the samples that lie directly in sample/.
            rest = rest.replace("/", "_") if group == "sample" else rest
            packed[place(f"{group}/{rest}")] = case
    if problem.transcripts:
        raise JudgeError(
            "only its cases in interactive/ are dialogues, but in a package "
            "either every case is one or none is"
        )
    if not any(name.startswith("secret/") for name in packed):
        raise JudgeError("a package needs a case in secret/; 'judge add' makes one")
    return dict(sorted(packed.items()))


def _require_plain(case: Case) -> None:
    needs = {
        "arguments": case.setup.args,
        "files": case.setup.files,
        "the files that io names": any(case.setup.io),
        "a terminal": case.setup.terminal,
        "an exit status": case.setup.status,
        "a text on standard error": case.setup.stderr,
        "a time limit of its own": case.setup.time_limit,
    }
    if unmet := [need for need, setting in needs.items() if setting]:
        raise JudgeError(
            f"{case.name} asks for {' and '.join(unmet)}, but a case in a package "
            "is only standard input and standard output"
        )


def data_part(problem: Problem, cases: dict[str, Case]) -> Part:
    files, notes = {}, []
    for name, case in cases.items():
        files[f"data/{name}.in"] = case.read_input()
        files[f"data/{name}.ans"] = case.read_answer()
        if name != case.name:
            notes.append(f"{case.name} is renamed {name}")
        if case.setup.piece_size:
            notes.append(f"{case.name} loses its piece_size")
    if untidy := len(problem.cases) - len(cases):
        count = plural(untidy, "case")
        notes.append(f"left out robustness/ ({count}): a package's inputs are valid")
    return Part(files, tuple(notes))
