"""Fit statement.md to a grader: its input, its samples, its links and pictures."""

import base64
import re
import shlex
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote

from ..base.errors import error_in
from ..base.files import read_text
from ..problem.model import Case, InputMode, Problem
from . import Part, latex, legal_name, markdown, webpage
from .formula import typeset
from .markdown import Node
from .metadata import title_of

ON_STDIN = "The input comes on standard input."
NOT_IN_A_FILE = (
    "**The input comes on standard input**, even where this text speaks of a file "
    "or a command-line argument."
)
_SOURCE_MARK = re.compile(r"<!--\s*(/?)input-source\s*-->")
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_MEDIA_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".svg": "svg+xml"}

Blocks = tuple[Node, ...]


def statement_part(problem: Problem, cases: dict[str, Case]) -> Part:
    path = problem.folder / "statement.md"
    notes = []
    if path.exists():
        from_file = any(case.setup.input is InputMode.FILE for case in cases.values())
        blocks = _for_graders(path, from_file or problem.input is InputMode.FILE)
    else:
        blocks = markdown.parse(ON_STDIN)
        notes.append("there is no statement.md: the statement is little but a title")
    pictures = _Pictures(problem, path, blocks)
    printed = _without_samples(problem, cases, blocks)
    title = title_of(problem)
    tex = latex.document(title, _replace(printed, "picture", pictures.for_latex))
    page, unset = _page(problem, blocks, pictures)
    notes += unset
    notes += (
        f"LaTeX shows {node.text} as typed, since it is no well-formed formula"
        for node in markdown.walk(blocks)
        if node.kind == "formula" and not latex.is_formula(node.text)
    )
    files = {
        "problem_statement/problem.en.tex": tex.encode(),
        "problem.html": page.encode(),
    }
    return Part(files | pictures.files, (*notes, *pictures.notes))


def class_page(problem: Problem) -> tuple[str, list[str]]:
    """Return the statement as one page with its limits and samples, and notes."""
    path = problem.folder / "statement.md"
    blocks = _parse(path, read_text(path))
    if "time limit" not in markdown.plain_text(blocks).lower():
        seconds, memory, _ = problem.limits
        limits = f"Time limit: {seconds:g} s. Memory limit: {memory:g} MiB."
        blocks = markdown.parse(limits) + blocks
    blocks += _missing_samples(problem, blocks)
    return _page(problem, blocks, _Pictures(problem, path, blocks))


def _page(
    problem: Problem, blocks: Blocks, pictures: "_Pictures"
) -> tuple[str, list[str]]:
    """Return the page, and a note for each formula that it shows as typed."""
    notes = []

    def as_text(formula: Node) -> Blocks:
        signs = 2 if formula.text.startswith("$$") else 1
        try:
            spans = typeset(formula.text[signs:-signs])
        except ValueError as error:
            notes.append(f"the page shows {formula.text} as typed: cannot set {error}")
            return (formula,)
        return (Node("display", spans),) if signs == 2 else spans

    blocks = _replace(blocks, "picture", pictures.for_webpage)
    page = webpage.document(title_of(problem), _replace(blocks, "formula", as_text))
    return page, list(dict.fromkeys(notes))


def _missing_samples(problem: Problem, blocks: Blocks) -> Blocks:
    """Return the samples, unless the statement has chosen some to show."""
    samples = [
        case
        for case in problem.cases  # a dialogue's input is the interactor's secret
        if case.is_sample and not case.setup.is_dialogue
    ]
    shown = {n.text.strip() for n in markdown.walk(blocks) if n.kind == "listing"}
    if any(_listing(case.read_input()).text.strip() in shown for case in samples):
        return ()
    added: Blocks = ()
    for number, case in enumerate(samples, 1):
        added += markdown.parse(f"## Sample {number}")
        if case.setup.args:
            arguments = _listing(shlex.join(case.setup.args).encode())
            added += (*markdown.parse("Arguments:"), arguments)
        added += (*markdown.parse("Input:"), _listing(case.read_input()))
        added += (*markdown.parse("Output:"), _listing(case.read_answer()))
    return added


def _listing(data: bytes) -> Node:
    return Node("listing", text=data.decode(errors="replace").removesuffix("\n"))


def _for_graders(path: Path, from_file: bool) -> Blocks:
    text = read_text(path)
    blocks = _parse(path, _with_input_on_stdin(path, text))
    if from_file and not _SOURCE_MARK.search(text):
        blocks = markdown.parse(NOT_IN_A_FILE) + blocks
    return blocks


def _parse(path: Path, text: str) -> Blocks:
    try:
        blocks = markdown.parse(text)
    except ValueError as error:
        raise error_in(path, str(error)) from None
    first = next((block for block in blocks if block.kind != "comment"), None)
    if first and (first.kind, first.text) == ("heading", "1"):  # the title is added
        blocks = blocks[blocks.index(first) + 1 :]
    return _replace(_replace(blocks, "picture", _web_picture), "link", _outside_link)


def _with_input_on_stdin(path: Path, text: str) -> str:
    """Replace each part between <!-- input-source --> and <!-- /input-source -->."""
    marks = list(_SOURCE_MARK.finditer(text))
    for index, mark in enumerate(marks):
        should_close = index % 2 == 1
        if bool(mark[1]) != should_close or (mark is marks[-1] and not should_close):
            line = text.count("\n", 0, mark.start()) + 1
            raise error_in(path, f"line {line}: {mark[0]} has no partner")
    for opening, closing in reversed(list(zip(marks[::2], marks[1::2], strict=True))):
        text = text[: opening.start()] + ON_STDIN + text[closing.end() :]
    return text


def _replace(nodes: Blocks, kind: str, change: Callable[[Node], Blocks]) -> Blocks:
    """Put change(node) in the place of each node of a kind, at any depth."""
    changed: list[Node] = []
    for node in nodes:
        node = node._replace(children=_replace(node.children, kind, change))
        changed += change(node) if node.kind == kind else [node]
    return tuple(changed)


def _web_picture(picture: Node) -> Blocks:
    is_remote = _WEB_ADDRESS.match(picture.text)
    words = picture.children or (Node("text", text=picture.text),)
    return (Node("link", words, picture.text) if is_remote else picture,)


def _outside_link(link: Node) -> Blocks:
    """Keep only the words of a link into the set, which a grader does not have."""
    if not _WEB_ADDRESS.match(link.text):
        return link.children
    words = _replace(link.children, "link", lambda inner: inner.children)  # none nest
    return (link._replace(children=words),)


def _without_samples(
    problem: Problem, cases: dict[str, Case], blocks: Blocks
) -> Blocks:
    """Replace each sample with its number, since Kattis prints them itself."""
    samples = [case for case in cases.values() if case.is_sample]
    references = {
        f"file: {Path(path).relative_to(problem.root)}": f"See Sample {role} {number}."
        for number, case in enumerate(samples, 1)
        for role, path in (("Input", case.input_path), ("Output", case.answer_path))
        if not case.setup.is_dialogue
    }
    kept: list[Node] = []
    for block in blocks:
        reference = references.get(kept[-1].text) if kept else None
        if block.kind == "listing" and reference:
            kept.pop()  # the comment that names the file
            has_lead_in = bool(kept) and kept[-1].kind == "paragraph"
            lead_in = kept.pop().children if has_lead_in else ()
            block = Node("paragraph", (*lead_in, Node("text", text=f" {reference}")))
        kept.append(block)
    return tuple(kept)


class _Pictures:
    """The pictures that a statement shows, and their files in the package."""

    def __init__(self, problem: Problem, statement: Path, blocks: Blocks) -> None:
        self.files: dict[str, bytes] = {}
        self.notes: list[str] = []
        self._packed: dict[str, Path] = {}  # by the target in statement.md
        for node in markdown.walk(blocks):
            if node.kind == "picture" and node.text not in self._packed:
                self._add(node.text, _picture_file(problem, statement, node.text))

    def _add(self, target: str, path: Path) -> None:
        taken = (packed.stem for packed in self._packed.values())
        name = legal_name(path.stem.replace(".", "_"), taken) + path.suffix.lower()
        folder = "problem_statement"
        if name.endswith(".svg"):
            folder = "attachments"
            self.notes.append(f"LaTeX cannot show SVG: for Kattis, {name} is attached")
        self._packed[target] = Path(folder, name)
        self.files[f"{folder}/{name}"] = path.read_bytes()

    def for_latex(self, picture: Node) -> Blocks:
        packed = self._packed[picture.text]
        if packed.suffix != ".svg":
            return (picture._replace(text=packed.name),)
        label = Node("text", text=f"Picture, attached as {packed.name}: ")
        return (Node("emphasis", (label, *picture.children)),)

    def for_webpage(self, picture: Node) -> Blocks:
        packed = self._packed[picture.text]
        content = base64.b64encode(self.files[str(packed)]).decode()
        address = f"data:image/{_MEDIA_TYPES[packed.suffix]};base64,{content}"
        return (picture._replace(text=address),)


def _picture_file(problem: Problem, statement: Path, target: str) -> Path:
    path = statement.parent / unquote(target)
    if not (path.is_file() and path.resolve().is_relative_to(problem.root)):
        raise error_in(statement, f"the picture {target} is not a file in the set")
    if path.suffix.lower() not in _MEDIA_TYPES:
        raise error_in(statement, f"the picture {target} must be PNG, JPEG or SVG")
    return path
