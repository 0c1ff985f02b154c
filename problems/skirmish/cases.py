"""The cases in interactive/: `python3 -m judge.dev.generate skirmish` writes them.

judging.md describes their format. A position that is drawn here has South to
act, and is also asked with the colours changed. Random positions take the case's
name as their seed. No two keys of a config have the same value, unless the case
is about an extreme, so that a program which confuses two of them is found out.
"""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from .interactive.keys import keys
from .interactive.script import config_line
from .interactive.script import question_line as ask
from .rules import referee
from .rules.referee import Config, Position

GAMES, WINS = 30, 20  # the statement says why


def config(x: int, y: int, z: int, p: int, q: int, r: int, s: int) -> Config:
    return Config(100 * x, 100 * y, 100 * z, p, q, r, s, quiet_turns=0)


SHIPPED = Config(quiet_turns=0)
LONG_RIDE = config(73, 58, 11, p=4, q=2, r=10, s=8)
LONG_BOW = config(56, 91, 23, p=2, q=5, r=11, s=9)
CERTAIN_ODDS = config(100, 100, 0, p=7, q=9, r=10, s=1)

TRACE_HINT = """\
The console game is judged as it is played. Started as `PROGRAM game.cfg --trace`,
it reads South's actions, one a line, and with `--north human` after that North's too.
Add these lines to what it prints, and call fflush(stdout) after each:
  TRACE d3-d5 ROWS     after every turn of either side; ROWS as in engine mode
  TRACE refused        if a typed action is not legal
  TRACE result south   at the end; or north, or draw
At the end of its input it exits with 0. See "What a submission must speak" in
problems/skirmish/statement.md, and trace_turn in solutions/skirmish/plain.c."""

HANDSHAKE_HINT = """\
The rules and the AI are judged through engine mode. Started as
`PROGRAM game.cfg --engine`, it must read commands from standard input and print
only their answers, calling fflush(stdout) after each:
  position start, position ROWS SIDE PASSED QUIET -> ok
  actions -> each legal action on a line, then end
  go nodes N -> bestmove ACTION
See "Engine mode" in problems/skirmish/statement.md, and run_engine in
solutions/skirmish/plain.c."""
LARGE_HINT = """\
P, Q and R go up to 64, and S to 63. A position is then a line of over 4,096 bytes,
columns have names such as aa and bl, and there may be many thousands of actions.
Trying every path of a ride is too slow: visit each square once."""

UNTIDY_CONFIG = """\
# The keys may come in any order. This is no setting: X = 99

S = 3   # nor is this: P = 9
R = 12
Q = 4

P = 2
Z = 7 # arrows
Y = 88
X = 64
"""


@dataclass(frozen=True)
class Case:
    name: str
    about: str
    config: Config
    questions: Iterable[str]
    config_text: str = ""  # if it is not the usual one
    settings: str = ""  # more lines of TOML

    def files(self) -> dict[str, str]:
        lines = [f"# {self.about}", config_line(self.config), *self.questions]
        text = "".join(line + "\n" for line in lines)
        toml = keys(text.encode(), self.settings, self.config_text)
        return {".in": text, ".toml": toml.decode()}


def hint(text: str) -> str:
    return f"hint = '''\n{text}'''\n"


# Positions


def placed(soldiers: str, passes: int = 0, quiet: int = 0) -> Position:
    """For example placed("Cc3 sd4")."""
    squares = {referee.parse_square(man[1:]): man[0] for man in soldiers.split()}
    return Position(squares, referee.SOUTH, passes, quiet)


def drawn(picture: str, left: int = 0, bottom: int = 0) -> Position:
    """A picture's rows run from the top, with blanks between them."""
    return Position(
        {
            (left + column, bottom + row): letter
            for row, line in enumerate(reversed(picture.split()))
            for column, letter in enumerate(line)
            if letter != "."
        }
    )


def for_both_sides(positions: Iterable[Position], *verbs: str) -> Iterator[str]:
    for position in positions:
        swapped = {at: letter.swapcase() for at, letter in position.soldiers.items()}
        twin = replace(position, soldiers=swapped, side=referee.opponent(position.side))
        for verb in verbs or ["actions"]:
            yield ask(verb, position)
            yield ask(verb, twin)


def turned(config: Config, positions: Iterable[Position]) -> Iterator[Position]:
    """Each position as it is, and after one, two and three quarter turns."""
    for position in positions:
        for _ in range(4):
            yield position
            soldiers = position.soldiers.items()
            moved = {(r, config.r - 1 - c): letter for (c, r), letter in soldiers}
            position = replace(position, soldiers=moved)


def random_position(config: Config, dice: random.Random, most: int) -> Position:
    """Up to `most` of a kind, crowded or not, in a game that is not over."""
    most = dice.randint(1, min(most, config.s))
    letters = [dice.choice("ASC"), dice.choice("asc")]
    for letter in "ASCasc":
        letters += letter * dice.randint(0, most - letters.count(letter))
    width = dice.randint(min(int(len(letters) ** 0.5) + 2, config.r), config.r)
    room = config.r - width
    left, bottom = (dice.choice([0, room, dice.randint(0, room)]) for _ in range(2))
    spots = dice.sample(range(width * width), len(letters))
    squares = [(left + spot % width, bottom + spot // width) for spot in spots]
    return Position(
        dict(zip(squares, letters, strict=True)),
        dice.choice([referee.SOUTH, referee.NORTH]),
        passes := dice.randint(0, 1),
        dice.randint(passes, (config.quiet_turns or 200) - 1),
    )


# Cases


def opening_cases() -> Iterator[Case]:
    """Only attacks show who stands where, so here arrows cross the whole board."""
    shapes = {
        "even_board_even_army": (2, 12, 4),
        "even_board_odd_army": (4, 10, 3),
        "odd_board_even_army": (3, 11, 6),
        "odd_board_odd_army": (7, 13, 5),
        "one_of_a_kind": (16, 14, 1),
        "widest_army": (5, 10, 9),
    }
    yield Case("opening_shipped", "The shipped values.", SHIPPED, ["opening"])
    for name, (p, r, s) in shapes.items():
        values = config(81, 66, 17, p=p, q=r + 1, r=r, s=s)
        about = "The archers reach every enemy, which shows where each stands."
        yield Case(f"opening_{name}", about, values, ["opening"])
    before = replace(placed("Cb5 sb6 Aj9", passes=1, quiet=1), side=referee.NORTH)
    yield Case(
        "opening_after_another_game",
        "`position start` also resets the side to act.",
        LONG_RIDE,
        [ask("actions", before), "opening"],
    )


def move_cases() -> Iterator[Case]:
    for name, values in ("long_ride", LONG_RIDE), ("short_ride", LONG_BOW):
        alone = [placed(f"{kind}f5 aa10") for kind in "ASC"]
        about = "One soldier in the open: one step, or up to P for a cavalryman."
        yield Case(f"move_{name}", about, values, for_both_sides(alone))
    rims = [placed(f"{k}{at} sh8") for k in "ASC" for at in ("a1", "a4", "b2")]
    yield Case(
        "move_at_the_edges",
        "Every corner and edge: the first and last rows and columns are in play.",
        LONG_RIDE,
        for_both_sides(turned(LONG_RIDE, rims)),
    )
    pictures = [
        "??? ?C? ???",  # walled in
        "??. ?C? ???",  # a way out between two corners
        "?.? ?C? ???",
        ".?. ?C? .?.",
        "... .?. .C.",  # a soldier straight ahead costs no step
        "??? .C. ...",
        "????? ..C.. .....",  # but a wall does
        "?.??? ?.?C? ?...? ?????",  # a way that doubles back
        "???.. ?C.?. ??.?. ..?..",
        "?.? .A. ?.?",
        "??? ?S? ?.?",
    ]
    blocked = [
        drawn(_fill(picture, fillers), 3, 3)
        for picture in pictures
        for fillers in ("AS", "as")
    ]
    blocked = [replace(p, soldiers={**p.soldiers, (9, 0): "c"}) for p in blocked]
    yield Case(
        "move_blocked",
        "Friends and enemies block a square alike. A rider goes round, not over.",
        LONG_RIDE,
        for_both_sides(blocked),
    )


def _fill(picture: str, letters: str) -> str:
    for number in range(picture.count("?")):
        picture = picture.replace("?", letters[number % len(letters)], 1)
    return picture


def fight_cases() -> Iterator[Case]:
    pairs = [(attacker, target) for attacker in "ASC" for target in "asc"]
    rings = [drawn(f"{t * 3} {t}{a}{t} {t * 3}", 4, 4) for a, t in pairs]
    yield Case(
        "fight_neighbours",
        "Each kind attacks each kind, in all eight directions.",
        LONG_BOW,
        for_both_sides(rings),
    )
    rows = [placed(f"{a}b2 {t}c3 {t}d1 {t}b5 {t}g7 {t}h2 {t}d8") for a, t in pairs]
    yield Case(
        "fight_at_a_distance",
        "Only archers fight from afar, from 2 squares up to Q, in any direction.",
        LONG_BOW,
        for_both_sides(turned(LONG_BOW, rows)),
    )
    screens = [placed(f"Ac3 {s}c4 {s}d4 {s}d3 sc6 cf6 ae3 se4") for s in "SCAsca"]
    yield Case(
        "fight_over_other_soldiers",
        "Nobody stops an arrow, not even an enemy at the archer's side.",
        LONG_BOW,
        for_both_sides(screens),
    )
    corners = "{}b2 aa1 sa2 cb1", "{}a1 ab2 sa2 cb1 sa3", "{}c3 sa1 ca3"
    yield Case(
        "fight_in_the_corners",
        "Attacks into each corner, and out of it.",
        LONG_RIDE,
        for_both_sides(
            turned(LONG_RIDE, [placed(c.format(k)) for c in corners for k in "ASC"])
        ),
    )
    seams = [placed(f"{k}a5 sj4 cj5 aj6 {k}e1 se10 ad10 cf10") for k in "ASC"]
    yield Case(
        "fight_across_the_edge",
        "The end of one row is not beside the start of the next.",
        LONG_RIDE,
        for_both_sides(turned(LONG_RIDE, seams)),
    )
    every = [placed(f"{kind}e5 ad6 se6 cf6 ac3 se3 cg3 sh5") for kind in "ASC"]
    for name, (x, y, z) in ("certain", (100, 100, 0)), ("closest", (51, 51, 24)):
        yield Case(
            f"fight_{name}_odds",
            "The ends of the chances' ranges. An attack that cannot kill is legal.",
            config(x, y, z, p=5, q=2, r=10, s=3),
            for_both_sides(every),
        )


def end_cases() -> Iterator[Case]:
    armies = ["Ad4", "Sd4", "Cd4", "Aa1 Sb1 Cc1", "ad4", "sd4", "cd4", "aa1 sb1 cc1"]
    armies += [f"{own}c3 {other}h8" for own in "ASC" for other in "asc"]
    yield Case(
        "end_destruction",
        "The game is over when either side has nobody left, and not before.",
        LONG_RIDE,
        for_both_sides(map(placed, armies)),
    )
    balances = ["Sd4 ce5", "Sd4 Ab2 ce5", "Sd4 ce5 ah8"]

    def after(passes: int, *counts: int) -> Iterator[str]:
        return for_both_sides(placed(b, passes, n) for n in counts for b in balances)

    yield Case("end_one_pass", "One pass is no end.", LONG_RIDE, after(1, 1, 2, 16))
    yield Case(
        "end_quiet_limit",
        "The game ends when QUIET reaches quiet_turns, whoever leads.",
        replace(LONG_RIDE, quiet_turns=17),
        [*after(0, 8, 9, 15, 16, 17, 18, 34, 0), *after(1, 17), "opening"],
    )
    yield Case(
        "end_quiet_limit_large",
        "A limit that fits neither a char nor a short.",
        replace(LONG_RIDE, quiet_turns=70_000),
        after(0, 60, 300, 5_000, 69_999, 70_000),
    )
    yield Case(
        "end_quiet_limit_in_a_game",
        "A death restarts the count, and a miss or a pass does not.",
        replace(CERTAIN_ODDS, quiet_turns=5),
        [
            "north human",
            *[
                "e3-d3",
                "pass",
                "d3-c3",
                "pass",
                "e1xe9",
                "pass",
                "e1xe8",
                "pass",
                "c3-d3",
                "pass",
            ],
        ],
    )
    counts = 0, 1, 60, 100_000
    yield Case(
        "end_quiet_limit_zero",
        "0 is no limit.",
        LONG_BOW,
        after(0, *counts),
        referee.format_config(LONG_BOW).replace("%", ""),
        settings="optional = true\n",
    )
    about = "A config with only the seven keys has no quiet limit."
    yield Case("end_without_a_limit", about, LONG_BOW, after(0, *counts))


def random_case(name: str, values: Config, count: int, most: int, go: int) -> Case:
    """`count` positions. In the first `go` of them the AI also chooses."""
    dice = random.Random(name)
    positions = [random_position(values, dice, most) for _ in range(count)]
    questions = [ask("go", position) for position in positions[:go]]
    questions += [ask("actions", position) for position in positions]
    return Case(name, "Random positions.", values, ["opening", *questions])


def mixed_cases() -> Iterator[Case]:
    untidy = referee.read_config(UNTIDY_CONFIG.encode())
    yield replace(
        random_case("untidy_config", untidy, 10, 3, 0),
        about="The config has comments and empty lines, and its keys run backwards.",
        config_text=UNTIDY_CONFIG,
    )
    yield random_case("random_long_ride", LONG_RIDE, 50, 8, 10)
    yield random_case("random_long_bow", LONG_BOW, 50, 9, 10)
    yield random_case("random_no_limit", config(95, 52, 2, 3, 4, 13, 5), 40, 5, 10)
    yield random_case("random_far_reach", config(62, 77, 9, 8, 6, 15, 4), 20, 4, 0)
    large = {
        "size_27_columns": (config(67, 84, 19, 3, 7, 27, 26), 8, 8),
        "size_long_reach": (config(78, 69, 5, 19, 33, 53, 2), 4, 2),
        "size_longest_ride": (config(59, 97, 14, 64, 41, 64, 1), 2, 1),
        "size_largest_armies": (config(86, 75, 21, 2, 64, 64, 63), 1, 63),
    }
    for name, (values, count, most) in large.items():
        case = random_case(name, values, count, most, 0)
        top = referee.format_square((values.r - 1, values.r - 1))
        corners = for_both_sides([placed(f"C{top} sa1"), placed(f"Aa1 s{top}")])
        questions = [*case.questions, *corners]
        yield replace(case, questions=questions, settings=hint(LARGE_HINT))


def play_cases() -> Iterator[Case]:
    corners = [
        placed("Aa1 sa2 sb2 sb1"),  # no move, and every attack is hopeless
        placed("Ca1 sa2 sb2 sb1"),
        placed("Aa1 sa2 sb2 sb1", passes=1, quiet=1),  # lost, whatever he does
        placed("Sa1 aj10 ai10", passes=1, quiet=1),
        placed("Sa1 Sb1 aj10", passes=1, quiet=1),  # won, if he passes
        placed("Ca1 Sa2 Sb2 Sb1 ad4"),  # a jump would pay
        placed("Aa1 sd4"),  # and so would a longer shot
    ]
    yield Case(
        "play_without_a_good_action",
        "The AI must name a legal action even where all are equally good or bad.",
        LONG_RIDE,
        for_both_sides(corners, "go"),
    )
    for name, values in ("long_ride", LONG_RIDE), ("long_bow", LONG_BOW):
        about = "A whole game as each side. Every action must be legal."
        yield Case(f"play_{name}", about, replace(values, s=3), ["games 2 0 1"])
    yield Case(
        "play_to_win",
        "The AI must beat a player who picks among the legal actions at random.",
        SHIPPED,
        [f"games {GAMES} {WINS} 1"],
        settings="time_limit = 30\n",
    )


def game(
    name: str, about: str, values: Config, lines: str, north: str = "human"
) -> Case:
    """`lines` has commas between them."""
    steps = [f"north {north}", *(line.strip() for line in lines.split(","))]
    return Case(f"trace_{name}", about, values, steps)


def trace_cases() -> Iterator[Case]:
    yield game(
        "moves",
        "Each kind moves, and each kind of illegal action is refused, for both sides.",
        config(73, 58, 11, p=4, q=2, r=11, s=4),
        "a5-a6, d9-d8, d3-d3, d3-e3, d1-d4, d2-b2, d3-d8, d3xd9, d1xd9, d3-h7, "
        "h7-h8, d9-d9, g11-g8, g9xh7, d9-a5, d2-c3, g10-h9, d1-c1, d11-c11, "
        "e1-d2, a5-e4, e2-f4, h7-h8, h9xh7, e4-e8, random 150 1",
    )
    yield game(
        "walled_in",
        "A cavalryman rides round a soldier, and not over one.",
        config(64, 88, 7, p=2, q=4, r=10, s=9),
        "e3-e4, pass, e2-e3, pass, e4-e2, e4-d5, pass, d5-e4, e8-e7, e4-e2, "
        "d3-d4, e9-e8, e3-d3, e7-e9, pass, e7-e6, e4-e2, pass, e2-e4, pass",
    )
    close = [own + enemy for own in "CSA" for enemy in "csa"]
    for side, pairs in ("south", close), ("north", [p.swapcase() for p in close]):
        shots = [f"shoot {pair} 1" for pair in pairs[6:]]
        yield game(
            f"fights_by_{side}",
            "Every kind of fight, under odds that leave as little as can be to chance.",
            config(100, 100, 0, p=6, q=8, r=10, s=5),
            ", ".join([*shots, *(f"fight {pair} 1" for pair in pairs), "pass, pass"]),
        )
    endings = {
        "passes_apart": (
            "Two passes end it only in a row; a refusal between them is no turn.",
            (
                "pass, e8-d8, pass, d8-c8, e3-d3, pass, e1xe8, "
                "pass, e1xc8, pass, d3-d3, pass"
            ),
        ),
        "passes_at_once": ("Equal armies draw.", "pass, pass"),
        "passes_south_leads": (
            "The larger army wins, whoever passes last.",
            "e1xe9, pass, pass",
        ),
        "passes_north_leads": (
            "The larger army wins, whoever passes last.",
            "e3-d3, e10xe2, d3-c3, pass, pass",
        ),
        "south_destroys": (
            "The last of North's dies.",
            "shoot As 1, fight Ca 1, fight Sc 1",
        ),
        "north_destroys": (
            "The last of South's dies.",
            "shoot aS 1, fight cA 1, fight sC 1",
        ),
        "last_attacker_dies": (
            "South's last soldier attacks, and dies.",
            "shoot aS 1, fight Cs 1, fight Ac 1",
        ),
    }
    for name, (about, lines) in endings.items():
        yield game(name, about, CERTAIN_ODDS, lines)
    yield game(
        "whole_game",
        "Anything, until one army is gone.",
        config(67, 84, 19, p=3, q=5, r=12, s=3),
        "random 200 2, fight "
        + " ".join(close + [p.swapcase() for p in close])
        + " 20",
    )
    yield game(
        "against_the_ai",
        "The AI answers each turn.",
        SHIPPED,
        "d3-d4, d4-d4, pass, g3-g4",
        "ai",
    )


def dice_cases() -> Iterator[Case]:
    """Only these count, so only these can fail a right game. See the editorial."""
    yield game(
        "dice_of_arrows",
        "Y and Z, counted; then the even chance of two archers.",
        config(100, 55, 24, p=2, q=24, r=24, s=23),
        "shoot Ac aC 160, shoot As aS 100, shoot Aa aA 50, count",
    )
    yield game(
        "dice_of_horses",
        "X, counted, with each of the two as the attacker.",
        config(58, 100, 0, p=22, q=2, r=22, s=21),
        "fight Cs cS 30, fight Sc sC 40, count",
    )
    yield game(
        "dice_of_equals",
        (
            "An arrow never kills with Z = 0, and of two of "
            "a kind each is as likely to die."
        ),
        config(100, 100, 0, p=19, q=19, r=19, s=18),
        "shoot Ac aC 300, fight Cc cC 40, fight Ss sS 40, count",
    )


def all_cases() -> list[Case]:
    handshake = Case(
        "handshake",
        "Does the program speak engine mode at all?",
        replace(SHIPPED, s=1),
        ["handshake"],
        settings="gate = true\ntime_limit = 1.5\n" + hint(HANDSHAKE_HINT),
    )
    greeting = replace(
        game(
            "handshake",
            "Does it speak --trace at all?",
            replace(SHIPPED, s=1),
            "handshake",
        ),
        settings="gate = true\ntime_limit = 1\n" + hint(TRACE_HINT),
    )
    groups = opening_cases, move_cases, fight_cases, end_cases, mixed_cases, play_cases
    every = (case for group in (*groups, trace_cases, dice_cases) for case in group())
    return [handshake, greeting, *every]


def files() -> dict[str, bytes]:
    return {
        f"testdata/skirmish/interactive/{case.name}{suffix}": text.encode()
        for case in all_cases()
        for suffix, text in case.files().items()
    }
