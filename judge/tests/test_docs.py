"""The docs tell the truth: their links, listings, case names and commands."""

import importlib
import re
import subprocess

import pytest

from judge.dev.generate import generating_modules
from judge.problem.mistakes import load_mistakes
from judge.tests.support import REPO, our_problems, user_environment

PAGES = [
    "README.md",
    *(str(p.relative_to(REPO)) for p in sorted(REPO.glob("judge/docs/*.md"))),
    *(str(p.relative_to(REPO)) for p in sorted(REPO.glob("problems/*/*.md"))),
]
FENCE = re.compile(
    r"^(?:<!-- (file|excerpt): (\S+) -->\n+)?```(\w*)\n(.*?)^```$",
    re.MULTILINE | re.DOTALL,
)


def prose(path):
    return FENCE.sub("", path.read_text())


def anchors(path):
    headings = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}


def blocks():
    for page in PAGES:
        for match in FENCE.finditer((REPO / page).read_text()):
            yield page, *match.groups()


def commands():
    for page, _, _, language, text in blocks():
        if language == "console":
            yield pytest.param(text, id=f"{page}: {text.splitlines()[0][:50]}")


def listings():
    for page, kind, name, _, text in blocks():
        if kind:
            yield pytest.param(kind, name, text, id=f"{page}: {name}")


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    text = re.sub(r"`[^`]*`", "", prose(REPO / page))
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", text):
        name, _, anchor = link.partition("#")
        target = (REPO / page).parent / name if name else REPO / page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@pytest.mark.parametrize("problem", our_problems(), ids=lambda p: p.id)
def test_named_cases_exist(problem):
    text = "".join(prose(path) for path in problem.folder.glob("*.md"))
    names = re.findall(r"`((?:sample|secret|robustness)/[^`\s]+)`", text)
    assert names
    assert [n for n in names if not any(c.matches(n) for c in problem.cases)] == []


@pytest.mark.parametrize("problem", our_problems(), ids=lambda p: p.id)
def test_editorial_has_ten_known_mistakes_beside_their_cases(problem):
    text = prose(problem.folder / "editorial.md")
    rows = re.findall(r"^\| `(\w+)` \|.*\| `(\S+/\S+)` \|$", text, re.MULTILINE)
    known = {(m.name, m.caught_by) for m in load_mistakes(problem).known}
    assert len(rows) == len(known.intersection(rows)) == 10


@pytest.mark.parametrize(("kind", "name", "text"), list(listings()))
def test_listing_matches_its_file(kind, name, text):
    content = (REPO / name).read_text()
    if kind == "file":
        assert text in (content, content + "\n")  # a fence always ends in a newline
    else:
        assert text in content


@pytest.fixture(scope="module")
def built():
    subprocess.run(["make", "-sj2"], cwd=REPO, env=user_environment(), check=True)


def loosely(text):
    """Times, memory figures and the number of cases vary, and so does alignment."""
    text = re.sub(r" +(\d+)(/| of )\1\b|^\d+(?= passed)", " all", text, flags=re.M)
    text = re.sub(r" +\d[\d.]* (ms|MiB)| in [\d.]+s\b.*", " N", text)
    text = re.sub(r" +cases +time +memory", " cases time memory", text)
    return "\n".join(line.rstrip() for line in text.rstrip().split("\n"))


@pytest.mark.parametrize("session", list(commands()))
def test_command_prints_what_the_page_shows(built, session):
    for step in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        done = subprocess.run(
            ["sh", "-c", command],
            cwd=REPO,
            env=user_environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        parts = re.split(r"^\.\.\.\n|\.\.\.", loosely(shown), flags=re.MULTILINE)
        # Each part is taken where it first stands, or a mismatch would take for ever.
        first, *middle, last = map(re.escape, parts if parts[1:] else [*parts, ""])
        gap = ".*" if parts[1:] else ""
        pattern = first + "".join(f"(?>.*?{part})" for part in middle) + gap + last
        assert re.fullmatch(pattern, loosely(done.stdout), re.DOTALL), done.stdout


@pytest.mark.parametrize("module", generating_modules())
def test_generated_files_are_up_to_date(module):
    files = importlib.import_module(module).files()
    assert files
    stale = [name for name, data in files.items() if (REPO / name).read_bytes() != data]
    assert stale == [], "run make generate"
