"""Formulas in a statement: as they are in LaTeX, and as text on the page."""

import html
import random
import re
import zipfile

import pytest

from judge.export import latex, markdown, webpage
from judge.export.formula import typeset


def shown(formula):
    page = webpage.document("T", typeset(formula)).partition("</h1>\n")[2]
    return html.unescape(re.sub("</?em>", "", page))


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (r"1 \le n \le 2 \cdot 10^5", "1 ≤ n ≤ 2 · 10<sup>5</sup>"),
        (r"0\leq a_{i+1}<10^{18}", "0 ≤ a<sub>i+1</sub> < 10<sup>18</sup>"),
        (r"-9 \ne (-x)", "\N{MINUS SIGN}9 ≠ (\N{MINUS SIGN}x)"),
        (r"a_1, \ldots, a_n", "a<sub>1</sub>, …, a<sub>n</sub>"),
        (r"O(n \log n)", "O(n log n)"),
        (r"\log_2 n", "log<sub>2</sub>n"),
        (r"\frac{n+1}{2}", "((n + 1)/2)"),
        (r"\left\lfloor \sqrt{n} \right\rfloor", "⌊√n⌋"),
        (r"\{\text{a b}\} \pmod 7", "{a b} (mod 7)"),
        (r"10^{-6}", "10<sup>\N{MINUS SIGN}6</sup>"),
    ],
)
def test_the_usual_signs_are_set(formula, expected):
    assert shown(formula) == expected


@pytest.mark.parametrize(
    "text", ["costs $5 or $6", r"\$a\$", "`$a$`", "$ a $", "a $", "$5-$6"]
)
def test_a_dollar_sign_is_not_always_a_formula(text):
    assert "formula" not in {n.kind for n in markdown.walk(markdown.parse(text))}


@pytest.mark.parametrize(
    "text", ["$5%$", "${a$", "$}a{$", r"$\input{a}$", "$^^5c$", r"$\end{document}$"]
)
def test_what_would_upset_the_document_stays_text(text):
    assert text not in latex.document("T", markdown.parse(text))


def test_export_keeps_formulas_and_names_what_it_cannot_set(fresh):
    usual, rare = r"$1 \le a_i * b_i * c \le 10^5$", r"$$\binom{n}{k} < 5\%$$"
    fresh.write("problems/sum/statement.md", f"# Sum\n\n{usual}, and\n{rare}\n")
    note = f"note: the page shows {rare} as typed: cannot set \\binom"
    for name in ("page.html", "sum.zip"):
        done = fresh.judge("export", "sum", "--out", name)
        assert done.stdout.count("note:") == 1 and note in done.stdout
    page = (fresh.root / "page.html").read_text()
    assert "≤ 10<sup>5</sup>" in page and html.escape(rare) in page
    with zipfile.ZipFile(fresh.root / "sum.zip") as package:
        tex = package.read("problem_statement/problem.en.tex").decode()
    assert f"{usual}, and {rare}" in tex


def test_any_formula_is_set_or_refused():
    pieces = [*"{}^_ -+1n,[<&", "<b>", r"\le", r"\frac", r"\sqrt", r"\text", "\\"]
    pieces += [r"\left", r"\pmod", r"\log", r"\texttt{", r"\{"]
    chance, pages = random.Random(1), []
    for _ in range(3000):
        formula = "".join(chance.choices(pieces, k=chance.randrange(1, 8)))
        try:
            pages.append(webpage.document("T", typeset(formula)))
        except ValueError as error:
            assert str(error), formula
    assert len(pages) > 300 and not any("<b>" in page for page in pages)
    with pytest.raises(ValueError, match="so long"):
        typeset("{" * 5000)
