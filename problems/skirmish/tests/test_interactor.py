"""The interactor, against an engine in Python that can be told to lie.

The known mistakes in mistakes.toml try the cases on wrong programs in C.
"""

import functools
import math
import re
import tomllib
from dataclasses import replace

import pytest

from judge.tests.support import REPO
from problems.skirmish import cases, interactor
from problems.skirmish.interactive.engine_exam import CLEAR_LEAD
from problems.skirmish.rules import referee, rulings
from problems.skirmish.tests import engines

HEADER = "config X=73 Y=58 Z=11 P=2 Q=3 R=10 S=4 quiet_turns=17\n"
CONFIG = referee.Config(7300, 5800, 1100, 2, 3, 10, 4, 17)
FIELD = "south 0 0 Ca1 Sa2 Sb2 Ac1 sd2 ce3 ag1"


class Scripted:
    """Answers by the referee, and then lets `change` edit each answer's lines."""

    def __init__(self, change=list, choice="pass", start=CONFIG):
        self.change, self.choice, self.start = change, choice, start
        self.unread, self.heard = [], []

    def send(self, line):
        self.heard.append(line)
        command, _, rest = line.partition(" ")
        if command == "position":
            is_start = rest == "start"
            self.position = (
                referee.start(self.start) if is_start else referee.parse_position(rest)
            )
            self.unread = ["ok"]
        elif command == "actions":
            self.unread = [*self.change(engines.listing(CONFIG, self.position)), "end"]
        elif command == "go":
            self.unread = ["info depth 1", f"bestmove {self.choice}"]

    def receive(self):
        return self.unread.pop(0)


def objection(question, *args, **options):
    with pytest.raises(ValueError) as caught:
        interactor.interact((HEADER + question).encode(), Scripted(*args, **options))
    return str(caught.value)


@pytest.mark.parametrize(
    "change",
    [
        reversed,
        lambda lines: [f"  {line.replace(' ', chr(9))} \r" for line in lines],
        lambda lines: [re.sub(r"( \d+)", r"\1.000000", line) for line in lines],
        lambda lines: ["", *lines, ""],
    ],
    ids=["order", "blanks", "decimals", "empty lines"],
)
def test_free_choices_are_accepted(change):
    program = Scripted(change)
    script = f"{HEADER}handshake\nopening\nactions {FIELD}\ngo {FIELD} # why not"
    interactor.interact(script.encode(), program)
    assert (program.heard[-1], program.unread) == ("quit", [])


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("a1-a3", "the cavalryman on a1 cannot reach a3: he may not jump"),
        ("a1-a4", "it is 3 steps away, and he has only P = 2"),
        ("a2-a4", "it is 2 steps away, and only a cavalryman takes more than one"),
        ("a1-a2", "the cavalryman on a1 cannot reach a2: a soldier stands there"),
        ("a1-a1", "a move cannot end where it began"),
        ("a1-k1", "k1 is off the board"),
        ("e5-e6", "there is no soldier on e5"),
        ("d2-d3", "the spearman on d2 is the enemy's: it is South's turn"),
        ("a1xb1 50 50", "the cavalryman on a1 cannot attack b1: nobody stands there"),
        ("a1xa2 27 73", "cannot attack the spearman on a2: they are on the same side"),
        ("b2xd2 50 50", "the distance is 2, and he fights his eight neighbours only"),
        ("c1xg1 50 50", "the distance is 4, and his range is 1 to Q = 3"),
    ],
)
def test_an_illegal_action_is_refused_by_its_rule(line, rule):
    action = line.split()[0]
    listed = objection(f"actions {FIELD}", lambda lines: [*lines, line])
    chosen = objection(f"go {FIELD}", choice=action)
    assert rule in listed.splitlines()[0] == chosen.splitlines()[0]
    assert listed.splitlines()[1] == f"Your list has {action}."
    assert chosen.splitlines()[1] == f"Your AI chose {action}."


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("pass", "", "a player may always pass"),
        ("b2-c3", "", "the spearman on b2 can reach c3: a step goes to any of"),
        ("a1-c2", "", "the cavalryman on a1 can reach c2: it takes 2 steps"),
        ("c1xd2 0 100", "", "attack the spearman on d2, even though he cannot kill"),
        ("c1xd2 0 100", "c1xd2 58 0", "an archer beside another kind dies"),
        ("c1xe3 11 0", "c1xe3 11 89", "chance Z = 11, and a miss has no effect"),
        ("c1xe3 11 0", "c1xe3", "must be lines such as"),
        ("c1xe3 11 0", "c1xe3 nan 0", "must be lines such as"),
        ("b2-c3", "pass", "each action is listed once, but pass came twice"),
        ("pass", "\x1b[2J{0}", "not '\\x1b[2J{0}'"),
    ],
)
def test_a_missing_or_changed_line_is_refused_by_its_rule(old, new, rule):
    def change(lines):
        return [new if line == old else line for line in lines]

    assert rule in objection(f"actions {FIELD}", change).splitlines()[0]


def test_the_end_is_explained():
    goes_on = objection("actions south 1 16 Aa1 sj9", lambda lines: [])
    assert "not over: both sides have soldiers; one pass is no end" in goes_on
    quiet = objection("actions south 0 17 Aa1 sj9", lambda lines: ["pass"])
    assert "17, has reached quiet_turns = 17" in quiet
    destroyed = objection("actions south 0 0 Aa1", lambda lines: ["pass"])
    assert "North has no soldiers left" in destroyed


def test_a_wrong_opening_is_told_from_a_wrong_rule():
    assert objection("opening", start=replace(CONFIG, s=3)).startswith(
        "'position start'"
    )
    assert objection("opening", lambda lines: lines[:-1]).startswith("a player may")


def test_a_failure_draws_the_position():
    picture = objection(f"go {FIELD}", choice="a1-a3").splitlines()[-4:]
    assert picture == [
        " 3 [.] .  .  .  c  .  .  .  .  .",
        " 2  S  S  .  s  .  .  .  .  .  .",
        " 1 (C) .  A  .  .  .  a  .  .  .",
        "    a  b  c  d  e  f  g  h  i  j",
    ]


def test_of_a_large_board_the_part_with_the_action_is_drawn():
    config, position = replace(CONFIG, r=64), engines.position(ba50="A", bl64="s")
    picture = rulings.draw(config, position, referee.parse_action("ba50xbl64"))
    assert re.search(r"^64 .*\[s\]$.*^50 .*\(A\).* bl$", picture, re.M | re.S)
    assert len(picture.splitlines()) == rulings.WINDOW + 4


def test_a_draw_is_no_win_and_play_stops_once_it_is_settled():
    told = objection("games 30 28 1")
    assert re.search(r"win 28 of 30 .* first 3 it won 0, drew 3 and lost 0", told)


@pytest.mark.parametrize(
    "script",
    [
        "",
        "opening",
        "config X=70\nopening",
        HEADER + "openign",
        HEADER + "actions south 0 0 Ka1",
        HEADER + "actions south 0 0 Aa1 sa1",
        HEADER + "actions south 0 0 Ak1",
        HEADER + "actions south 0 0 Aa1 Aa2 Aa3 Aa4 Aa5",
        HEADER + "go south 0 0 Aa1",
        HEADER + "games many 1 1",
    ],
)
def test_a_bad_case_is_not_blamed_on_the_program(script):
    with pytest.raises(SyntaxError):
        interactor.interact(script.encode(), Scripted())


def test_program_and_referee_get_the_same_config():
    paths = list(REPO.glob("testdata/skirmish/interactive/*.in"))
    assert len(paths) >= len(cases.all_cases())
    for path in paths:
        given = tomllib.loads(path.with_suffix(".toml").read_text())["files"][
            "game.cfg"
        ]
        header = re.search("^config (.*)", path.read_text(), re.M)[1].replace(" ", "\n")
        assert referee.read_config(given.encode()) == referee.read_config(
            header.encode()
        )


def chance_to_pass(p):
    @functools.cache
    def from_here(wins, others):
        if wins >= cases.WINS or wins - 2 * others >= CLEAR_LEAD:
            return 1
        if others > cases.GAMES - cases.WINS:
            return 0
        return p * from_here(wins + 1, others) + (1 - p) * from_here(wins, others + 1)

    return from_here(0, 0)


def test_the_threshold_follows_from_its_measurements():
    statement = (REPO / "problems/skirmish/judging.md").read_text()
    assert f"must win {cases.WINS} of {cases.GAMES} games" in statement
    row = r"^\| `(\w+)` \| ([\d,]+) \| .* \| (passes|fails) less than once in ([\d,]+) "
    rows = re.findall(row, statement, re.M)
    assert [name for name, *_ in rows] == ["greedy", "random", "passer"]
    for _, won, event, once_in in rows:
        rate, once_in = int(won.replace(",", "")) / 2000, int(once_in.replace(",", ""))
        margin = 3.3 * math.sqrt(rate * (1 - rate) / 2000)
        p = rate + margin if event == "passes" else rate - margin
        chance = chance_to_pass(p) if event == "passes" else 1 - chance_to_pass(p)
        assert chance < 1 / once_in <= 1 / 1000
