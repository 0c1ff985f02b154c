"""The pictures in the docs, from the referee, skirmish.c and a real terminal."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from judge.dev import svg, toolbox
from judge.process.toolchain import require_compiler

from .rules import referee
from .rules.referee import Action, Config, Position
from .rules.replay import KIND_NAMES
from .tools import tmux
from .tools.paths import SOURCE

CONFIG = Config()
CELL = 34
BLUE, RED, GREY, YELLOW = "#1f5fa8", "#b3261e", "#cccccc", "#fff2b3"
BLACK, WHITE = "#1c1f24", "#d7dae0"
COLUMNS, ROWS = 120, 35
CHAR_WIDTH, CHAR_HEIGHT = 9, 18
GAME_ON_SCREEN = (
    "d1-c2 e8-e7 g3-g5 f8-h6 g5xh6 g9-f8 c2-c3 g10-h9 f2-g3 e7-e6 c3-c4 e6-c5"
)


def files() -> dict[str, bytes]:
    pictures = {"board": board(), "fights": fights(), "classes": classes()}
    try:
        pictures["screen"] = screen()
    except toolbox.MissingToolError as error:
        print(f"screen.svg is left out: {error}", file=sys.stderr)
    return {f"problems/skirmish/pictures/{k}.svg": v for k, v in pictures.items()}


def board() -> bytes:
    """The opening position, with every square that one cavalryman can reach."""
    position = referee.start(CONFIG)
    rider = min(at for at, letter in position.soldiers.items() if letter == "C")
    reachable = referee.destinations(CONFIG, position, rider)
    shapes = []
    for n in range(CONFIG.r):
        name = referee.format_square((n, n))
        shapes.append(svg.text((n + 1.5) * CELL, (CONFIG.r + 0.9) * CELL, name[0]))
        shapes.append(svg.text(CELL / 2, (CONFIG.r - n) * CELL, name[1:]))
        for column in range(CONFIG.r):
            x, y = (column + 1) * CELL, (CONFIG.r - n - 0.5) * CELL
            fill = YELLOW if (column, n) in {rider, *reachable} else "white"
            shapes.append(svg.rect(x, y, CELL, CELL, fill=fill, stroke=GREY))
            if letter := position.soldiers.get((column, n)):
                ink = BLUE if letter.isupper() else RED
                middle = x + CELL / 2, y + CELL / 2
                shapes.append(svg.text(*middle, letter, fill=ink, font_size=20))
    x, y = (rider[0] + 1) * CELL, (CONFIG.r - rider[1] - 0.5) * CELL
    shapes.append(svg.rect(x, y, CELL, CELL, fill="none", stroke=BLUE, stroke_width=2))
    side = (CONFIG.r + 1.5) * CELL
    return svg.document(side, side, "The opening position", shapes)


def fights() -> bytes:
    """A bar for every attack there is, split by who dies."""
    left, length = 370, 400
    shapes = [
        svg.text(left, 18, "the target dies", fill=BLUE, text_anchor="start"),
        svg.text(left + length / 2, 18, "a miss (grey)"),
        svg.text(left + length, 18, "the attacker dies", fill=RED, text_anchor="end"),
    ]
    y = 36
    for label, (kills, dies) in _every_attack():
        shapes.append(svg.text(left - 10, y + 11, label, text_anchor="end"))
        x: float = left
        miss = referee.CERTAIN - kills - dies
        for chance, fill in (kills, BLUE), (miss, "#777777"), (dies, RED):
            if chance:
                width = length * chance / referee.CERTAIN
                share = f"{referee.percent(chance)}%"
                shapes.append(svg.rect(x, y, width, 22, fill=fill))
                shapes.append(svg.text(x + width / 2, y + 11, share, fill="white"))
                x += width
        y += 28
    return svg.document(left + length + 20, y + 10, "The odds of each fight", shapes)


def _every_attack() -> list[tuple[str, tuple[int, int]]]:
    attacks = []
    for gap, verb in (CONFIG.q, "shoots at a distant"), (1, "attacks a neighbouring"):
        attack = Action("x", (0, 0), (gap, 0))
        for attacker, name in KIND_NAMES.items():
            for target, other in KIND_NAMES.items():
                pair = {attack.source: attacker, attack.target: target.lower()}
                if odds := referee.odds(CONFIG, Position(pair), attack):
                    attacks.append((f"{name} {verb} {other}", odds))
    return attacks


def classes() -> bytes:
    """Each method table's type, over the tables that fill it in."""
    source = SOURCE.read_text(encoding="utf-8")
    shapes = []
    y, widest = 15, 0
    for name, body in re.findall(
        r"^struct (\w+)_methods {(.*?)^};", source, re.S | re.M
    ):
        methods = ", ".join(f"{m}()" for m in re.findall(r"\(\*(\w+)\)\(", body))
        tables = re.findall(
            rf"const struct {name}_methods (\w+?)(?:_methods)? =", source
        )
        array = re.search(rf"_methods {name}_methods\[.*?^}};", source, re.S | re.M)
        tables += re.findall(r"^ +\[(\w+)\] =", array[0].lower(), re.M) if array else []
        shapes += _family(y, f"struct {name}", methods, tables)
        y, widest = y + 135, max(widest, len(tables))
    return svg.document(max(widest, 3) * 130 + 20, y - 10, "The classes", shapes)


def _family(y: int, name: str, methods: str, tables: list[str]) -> list[str]:
    shapes = [
        svg.rect(15, y, 250, 50, fill=YELLOW, stroke=svg.INK),
        svg.text(140, y + 15, name, font_weight="bold"),
        svg.text(140, y + 36, methods),
        svg.line(140, y + 50, 140, y + 65),
        svg.line(75, y + 65, max(140, len(tables) * 130 - 55), y + 65),
    ]
    for number, table in enumerate(tables):
        x = 15 + number * 130
        shapes.append(svg.line(x + 60, y + 65, x + 60, y + 80))
        shapes.append(svg.rect(x, y + 80, 120, 30, fill="white", stroke=svg.INK))
        shapes.append(svg.text(x + 60, y + 95, table))
    return shapes


def screen() -> bytes:
    """The full screen as tmux shows it, after a click on an archer in danger."""
    width, height = (COLUMNS + 2) * CHAR_WIDTH, (ROWS + 1) * CHAR_HEIGHT
    shapes = [svg.rect(0, 0, width, height, fill=BLACK)]
    ink, paper = WHITE, BLACK
    for row, line in enumerate(_capture_screen().splitlines()):
        column = 1
        for codes, text in re.findall(r"\x1b\[([\d;]*)m|([^\x1b]+)", line):
            for code in re.findall(r"[34]8;5;\d+|\d+", codes):
                ink = WHITE if code in ("0", "39") else ink
                paper = BLACK if code in ("0", "49") else paper
                if code.startswith("38;"):
                    ink = _xterm_colour(int(code[5:]))
                elif code.startswith("48;"):
                    paper = _xterm_colour(int(code[5:]))
            shapes += _characters(column, row, text, ink, paper)
            column += len(text)
    return svg.document(width, height, "A game on the full screen", shapes)


def _xterm_colour(number: int) -> str:
    """One of the colours from 16 to 231, which form a cube of 6 steps a side."""
    steps = [(number - 16) // place % 6 for place in (36, 6, 1)]
    return "#" + "".join(f"{step and 55 + 40 * step:02x}" for step in steps)


def _characters(column: int, row: int, text: str, ink: str, paper: str) -> list[str]:
    x, y = column * CHAR_WIDTH, (row + 1) * CHAR_HEIGHT
    shapes = []
    if text and paper != BLACK:
        area = x, y - CHAR_HEIGHT / 2, len(text) * CHAR_WIDTH, CHAR_HEIGHT
        shapes.append(svg.rect(*area, fill=paper, shape_rendering="crispEdges"))
    for word in re.finditer(r"\S+", text):
        middle = x + (word.start() + word.end()) / 2 * CHAR_WIDTH
        font = {"font_family": "monospace", "font_size": "15"}
        shapes.append(svg.text(middle, y, word[0], fill=ink, **font))
    return shapes


def _capture_screen() -> str:
    tmux.program()  # before the compiler works for nothing
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        build = [*require_compiler().command, "-std=c11", "-o", "game", str(SOURCE)]
        subprocess.run(build, cwd=folder, check=True)
        command = ["./game", "--north", "human", "--seed", "7"]
        with tmux.open_window(folder, command, COLUMNS, ROWS) as window:
            window.wait_for("^South>")
            window.type(GAME_ON_SCREEN.replace(" ", "\r"))
            window.wait_for("Turn 13, South")
            window.click(20, 20)
            window.wait_for("on c4 has(.*\n)+South>")
            return window.text("-e")
