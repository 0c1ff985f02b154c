"""Judge anyone's game by the rules, through engine mode.

A case in interactive/ is a list of questions, one a line, after the config that
its .toml gives to the program. The referee works out every answer.

    config X=70 Y=60 Z=20 P=3 Q=3 R=10 S=4 quiet_turns=60
    handshake                      only the form of the answers is checked
    opening                        the actions after `position start`
    actions north 1 17 Cc3 sd4     those of a position: SIDE PASSED QUIET, soldiers
    go south 0 0 Aa1 sb2           the AI's choice there must be legal
    games 30 20 1                  play 30 games and win 20; the seed is 1

`#` begins a comment.
"""

import random
import re
from collections.abc import Callable
from functools import partial
from typing import NoReturn, Protocol

from .rules import referee, rulings
from .rules.referee import Action, Config, Position

GO = "go nodes 1000"
ODDS = re.compile(r"[0-9]{1,3}(\.[0-9]{1,20})?")

Listing = dict[Action, tuple[int, ...]]  # an attack has two chances, others none


class Program(Protocol):
    def send(self, line: str) -> None: ...
    def receive(self) -> str: ...


def interact(data: bytes, program: Program) -> None:
    """Raise ValueError at the first answer that breaks a rule."""
    for question in read_case(data, program):
        question()
    program.send("quit")


def read_case(data: bytes, program: Program) -> list[Callable[[], None]]:
    questions = []
    exam = None
    for number, line in enumerate(data.splitlines(), 1):
        try:
            words = line.decode("utf-8-sig").partition("#")[0].split()
            if words and exam:
                questions.append(_question(exam, words))
            elif words[:1] == ["config"]:
                config = referee.read_config("\n".join(words[1:]).encode())
                exam = Exam(program, config)
            elif words:
                raise ValueError("a case begins with its config")
        except ValueError as error:  # which would be blamed on the program
            raise SyntaxError(f"line {number} of the case: {error}") from None
    if not questions:
        raise SyntaxError("the case asks nothing")
    return questions


def _question(exam: "Exam", words: list[str]) -> Callable[[], None]:
    match words:
        case ["handshake"]:
            return exam.handshake
        case ["opening"]:
            return exam.opening
        case ["games", count, wins, seed]:
            return partial(exam.games, int(count), int(wins), int(seed))
        case ["actions" | "go" as verb, "south" | "north" as side, "0" | "1", _, *men]:
            soldiers = {referee.parse_square(man[1:]): man[0] for man in men}
            letters = list(soldiers.values())
            if not men or len(soldiers) < len(men) or set(letters) - set("ASCasc"):
                raise ValueError("expected soldiers such as Cc3, one to a square")
            if max(map(max, soldiers)) >= exam.config.r:
                raise ValueError("a soldier is off the board")
            if max(map(letters.count, letters)) > exam.config.s:
                raise ValueError("a side has more than S of a kind")
            position = Position(soldiers, side, int(words[2]), int(words[3]))
            if verb == "go" and referee.result(exam.config, position):
                raise ValueError("go needs a game that is not over")
            return partial(exam.actions if verb == "actions" else exam.go, position)
    raise ValueError(f"cannot read {' '.join(words)!a}")


class Exam:
    """The questions that can be put to a program under one config."""

    def __init__(self, program: Program, config: Config) -> None:
        self.program, self.config = program, config

    def handshake(self) -> None:
        self._set_position("start")
        self._ask_for_actions()
        position = referee.start(self.config)
        self._set_position(referee.format_position(self.config, position))
        self._ask_for_choice()

    def opening(self) -> None:
        start = referee.start(self.config)
        self._set_position("start")
        listed = self._ask_for_actions()
        self.actions(start)  # if this is right, any fault is in the setting up
        try:
            self._compare(start, listed)
        except ValueError as error:
            raise ValueError(f"{rulings.OPENING}\nThere {error}") from None

    def actions(self, position: Position) -> None:
        self._set_position(referee.format_position(self.config, position))
        self._compare(position, self._ask_for_actions())

    def go(self, position: Position) -> None:
        self._legal_choice(position)

    def games(self, count: int, needed: int, seed: int) -> None:
        """Play until the count of wins is settled; with none needed, play all."""
        wins = draws = 0
        for played in range(1, count + 1):
            side = referee.SOUTH if played % 2 else referee.NORTH
            winner = self._game(side, random.Random(f"{seed}/{played}"))
            wins += winner == side
            draws += winner == referee.DRAW
            if 0 < needed <= wins:
                return
            if wins + count - played < needed:
                raise ValueError(
                    f"the AI must win {needed} of {count} games against a random "
                    f"player, but of the first {played} it won {wins}, drew {draws} "
                    f"and lost {played - wins - draws}"
                )

    def _game(self, side: str, dice: random.Random) -> str:
        position = referee.start(self.config)
        while not (winner := referee.result(self.config, position)):
            if position.side == side:
                action = self._legal_choice(position)
            else:
                action = dice.choice(referee.actions(self.config, position))
            outcomes = referee.outcomes(self.config, position, action)
            _, position = dice.choices(outcomes, [odds for odds, _ in outcomes])[0]
        return winner

    # Judging answers

    def _legal_choice(self, position: Position) -> Action:
        self._set_position(referee.format_position(self.config, position))
        action = self._ask_for_choice()
        if not referee.is_legal(self.config, position, action):
            why = rulings.why_illegal(self.config, position, action)
            self._reject(why, "AI chose {}", position, action)
        return action

    def _compare(self, position: Position, listed: Listing) -> None:
        config = self.config
        legal = referee.actions(config, position)
        if legal and not listed:
            why = rulings.why_not_over(config, position)
            self._reject(why, "list is empty", position, referee.PASS)
        # The shortest wrong action is the easiest to check by eye.
        for action in sorted(listed.keys() ^ set(legal), key=_length)[:1]:
            if action in listed:
                why = rulings.why_illegal(config, position, action)
                self._reject(why, "list has {}", position, action)
            why = rulings.why_legal(config, position, action)
            self._reject(why, "list lacks {}", position, action)
        for attack in (action for action in legal if action.verb == "x"):
            odds = referee.odds(config, position, attack) or ()
            if listed[attack] != odds:
                given = " ".join(map(referee.percent, listed[attack]))
                right = " ".join(map(referee.percent, odds))
                why = rulings.why_these_odds(config, position, attack)
                fault = f"list has '{{0}} {given}', not '{{0}} {right}'"
                self._reject(why, fault, position, attack)

    def _reject(
        self, rule: str, fault: str, position: Position, action: Action
    ) -> NoReturn:
        fault = fault.format(referee.format_action(action))
        picture = rulings.draw(self.config, position, action)
        raise ValueError(f"{rule}\nYour {fault}.\n{picture}")

    # Reading answers

    def _words(self) -> list[str]:
        while not (words := self.program.receive().split()):
            pass
        return words

    def _set_position(self, text: str) -> None:
        self.program.send("position " + text)
        if (words := self._words()) != ["ok"]:
            raise _misspoken("position", "'ok'", words)

    def _ask_for_actions(self) -> Listing:
        self.program.send("actions")
        listed: Listing = {}
        while (words := self._words()) != ["end"]:
            action, odds = _parse_action(words[0]), words[1:]
            count = 2 if action and action.verb == "x" else 0
            if not action or len(odds) != count or not all(map(ODDS.fullmatch, odds)):
                forms = "lines such as 'c3-c5', 'c3xd4 70 30' and 'pass', then 'end'"
                raise _misspoken("actions", forms, words)
            if action in listed:
                raise ValueError(
                    f"each action is listed once, but {words[0]} came twice"
                )
            listed[action] = tuple(round(float(chance) * 100) for chance in odds)
        return listed

    def _ask_for_choice(self) -> Action:
        self.program.send(GO)
        while (words := self._words())[0] == "info":
            pass
        action = _parse_action(words[-1])
        if not action or words[:-1] != ["bestmove"]:
            forms = "a line such as 'bestmove c3-c5' or 'bestmove c3xd4'"
            raise _misspoken("go", forms, words)
        return action


def _length(action: Action) -> tuple[int, Action]:
    return referee.distance(action.source, action.target), action


def _parse_action(text: str) -> Action | None:
    try:
        return referee.parse_action(text)
    except ValueError:
        return None


def _misspoken(command: str, expected: str, words: list[str]) -> ValueError:
    line = " ".join(words)[:60]
    return ValueError(f"the answer to '{command}' must be {expected}, not {line!a}")
