"""The cases under --trace, against a game in Python that can be told to go wrong."""

import math
import random
import re
from collections import Counter

import pytest

from judge.tests.support import REPO, copy_of_repo, judge
from problems.skirmish import cases, interactor
from problems.skirmish.interactive import generator, tally
from problems.skirmish.interactive.script import read_script
from problems.skirmish.rules import referee

GAMES = {
    case.name: case.files()[".in"].encode()
    for case in cases.all_cases()
    if "north human" in case.questions and "handshake" not in case.name
}


class Game:
    """Plays by the referee. `odds` turns a fight's chance into that of its dice."""

    def __init__(self, data, seed, odds=lambda config, chance: chance):
        self.config, self.odds = read_script(data).config, odds
        self.position, self.dice = referee.start(self.config), random.Random(seed)
        self.unread, self.fights, self.refusals = [], Counter(), 0

    def send(self, line):
        action, position = referee.parse_action(line), self.position
        enemies = referee.army(position, referee.opponent(position.side))
        assert action == referee.PASS or (action.verb == "x") == (
            action.target in enemies
        )
        assert max(*action.source, *action.target) < self.config.r
        if not referee.is_legal(self.config, position, action):
            self.refusals += 1
            self.unread += ["No.", "South> TRACE refused"]
            return
        self.position = referee.play(position, action, self._victim(action))
        self.unread.append(
            f"TRACE {line} {referee.format_rows(self.config, self.position)}"
        )
        if result := referee.result(self.config, self.position):
            self.unread.append(f"TRACE result {result}")

    def _victim(self, action):
        if action.verb != "x":
            return None
        pair = "".join(self.position.soldiers[at] for at in action[1:])
        self.fights[pair, referee.distance(*action[1:]) > 1] += 1
        kills, dies = referee.odds(self.config, self.position, action)
        if self.dice.randrange(referee.CERTAIN) < self.odds(self.config, kills):
            return action.target
        return action.source if dies or kills == referee.CERTAIN else None

    def receive(self):
        if not self.unread:
            raise ValueError("the program ended")
        return self.unread.pop(0)

    def close(self):
        pass


def played(name, seed, **faults):
    game = Game(GAMES[name], seed, **faults)
    interactor.interact(GAMES[name], game)
    return game


@pytest.mark.parametrize("seed", range(3))
def test_every_fight_and_ending_comes_about_whatever_the_dice(seed):
    games = {name: played(name, seed) for name in GAMES}
    fights = (
        games["trace_fights_by_south"].fights + games["trace_fights_by_north"].fights
    )
    assert len(fights) == 24  # nine pairs close and three from afar, for each side
    assert games["trace_moves"].refusals >= 20
    results = {name: referee.result(g.config, g.position) for name, g in games.items()}
    for name, result in {
        "south_destroys": "south",
        "north_destroys": "north",
        "last_attacker_dies": "north",
        "passes_at_once": "draw",
        "passes_apart": "draw",
        "passes_south_leads": "south",
        "passes_north_leads": "north",
    }.items():
        game = games[f"trace_{name}"]
        assert results[f"trace_{name}"] == result, name
        assert (game.position.passes == 2) == name.startswith("passes")
    assert results["end_quiet_limit_in_a_game"] == "south"


def instead_of(key, value):
    return lambda config, chance: value if chance == getattr(config, key) else chance


@pytest.mark.parametrize(
    ("name", "odds"),
    [
        ("dice_of_arrows", instead_of("y", 10_000)),
        ("dice_of_arrows", instead_of("z", 0)),
        ("dice_of_arrows", instead_of("z", 7600)),
        ("dice_of_arrows", lambda _, chance: 10_000 if chance == 5000 else chance),
        ("dice_of_horses", lambda _, chance: 10_000 if chance > 5000 else 0),
        ("dice_of_horses", lambda _, chance: 10_000),
        ("dice_of_equals", lambda _, chance: 0 if chance == 5000 else chance),
    ],
)
@pytest.mark.parametrize("seed", range(2))
def test_dice_that_ignore_the_odds_are_caught(name, odds, seed):
    with pytest.raises(ValueError, match="the dice do not follow the odds"):
        played(f"trace_{name}", seed, odds=odds)


def test_right_dice_fail_as_seldom_as_the_editorial_says():
    """Follow every run of dice exactly, and add up those that are ever refused."""
    for chance in (0.24, 0.5, 0.58):
        alive, refused = {0: 1.0}, 0.0
        for tries in range(1, 301):
            after = Counter()
            for hits, weight in alive.items():
                after[hits] += weight * (1 - chance)
                after[hits + 1] += weight * chance
            alive = {
                k: w
                for k, w in after.items()
                if not tally.is_incredible(k, tries, chance)
            }
            refused += math.fsum(w for k, w in after.items() if k not in alive)
        assert 0 < refused < tally.FALSE_ALARM
    counting = sum(b"\ncount\n" in data for data in GAMES.values())
    assert counting * 8 * tally.FALSE_ALARM < 1e-6  # eight events in each such case


def test_a_generated_game_suits_any_right_program():
    chance = random.Random(1)
    made = [generator.generate(chance.randint, size) for size in range(1, 101, 3)]
    games = [data for data in made if read_script(data).north]
    assert 15 < len(games) < len(made)
    for data in games:
        assert b"quiet" not in data and b"count" not in data
        interactor.interact(data, Game(data, 1))


def test_a_garbled_case_raises_only_an_error_that_names_its_line():
    chance, refused = random.Random(1), 0
    texts = [case.files()[".in"].encode()[:400] for case in cases.all_cases()]
    for _ in range(1500):
        data = bytearray(chance.choice(texts))
        data[chance.randrange(len(data))] = chance.choice(b" \n#x-=09aAs\xff")
        try:
            read_script(bytes(data))
        except ValueError as error:
            refused += 1
            assert re.match(r"line \d+: ", str(error))
    assert refused > 300


def test_a_game_with_only_the_seven_keys_passes(tmp_path):
    source = (REPO / "solutions/skirmish/plain.c").read_text()
    (tmp_path / "mine.c").write_text(source.replace('{"quiet_turns"', '{"other"'))
    for words, status in (
        (["--case=interactive/end_*"], 0),
        (["--case=end_quiet_limit"], 1),
    ):
        done = judge("run", "skirmish", tmp_path / "mine.c", *words)
        assert done.returncode == status, done.stdout


def test_stress_and_add_play_by_the_rules(tmp_path):
    root = copy_of_repo(tmp_path / "set", "problems", "solutions", "testdata")
    source = (REPO / "solutions/skirmish/plain.c").read_text()
    (root / "mine.c").write_text(source.replace("game->passes == 2 ||", ""))
    done = judge("stress", "skirmish", "mine.c", "--seed=1", cwd=root)
    assert "north human\n    pass\n    pass\n" in done.stdout
    game = (REPO / "problems/skirmish/tests/fixtures/case-version-1.txt").read_bytes()
    done = judge("add", "skirmish", "interactive/mine", cwd=root, stdin=game)
    assert "It tests anyone's file" in done.stdout
    assert judge("run", "skirmish", "mine.c", "--case=mine", cwd=root).returncode == 0
    for name, words in (
        ("interactive/bad", "line 1: a case begins"),
        ("bad", "interactive/NAME"),
    ):
        done = judge(
            "add", "skirmish", name, cwd=root, stdin=b"position start\nactions\n"
        )
        assert (done.returncode, words in done.stderr) == (2, True)
