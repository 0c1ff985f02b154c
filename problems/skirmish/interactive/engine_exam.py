"""Ask a program about the rules, through engine mode."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NoReturn, Protocol

from ..rules import referee, rulings
from ..rules.referee import Action, Config, Position

GO = "go nodes 1000"
STALLED = 60  # turns without a death, after which the referee stops a game
CLEAR_LEAD = 10  # wins, less twice the other games, that end a match early
USUAL_LINE = re.compile(r"[a-z]+\d+(-[a-z]+\d+|x[a-z]+\d+ \d+ \d+)")
ODDS = re.compile(r"[0-9]{1,3}(\.[0-9]{1,20})?")

Listing = dict[Action, tuple[int, ...]]  # an attack has two chances, others none


class Program(Protocol):
    def send(self, line: str) -> None: ...
    def receive(self) -> str: ...

    def close(self) -> None: ...


class EngineExam:
    """The questions that can be put to a program under one config."""

    def __init__(self, program: Program, config: Config) -> None:
        self.program, self.config = program, config

    def finish(self) -> None:
        self.program.send("quit")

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
        lines = self._ask_for_lines()
        if sorted(lines) != sorted(self._usual_lines(position)):  # else it is quick
            self._compare(position, _parse_listing(lines))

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
            if needed and (wins >= needed or wins - 2 * (played - wins) >= CLEAR_LEAD):
                return
            if wins + count - played < needed:
                raise ValueError(
                    f"the AI must win {needed} of {count} games against a random "
                    f"player, but of the first {played} it won {wins}, drew {draws} "
                    f"and lost {played - wins - draws}"
                )

    def _game(self, side: str, dice: random.Random) -> str:
        position = referee.start(self.config)
        limited = replace(self.config, quiet_turns=self.config.quiet_turns or STALLED)
        while not (winner := referee.result(limited, position)):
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

    def _usual_lines(self, position: Position) -> Iterator[str]:
        for action in referee.actions(self.config, position):
            line = referee.format_action(action)
            if action.verb == "x":
                odds = referee.odds(self.config, position, action) or ()
                line = " ".join([line, *map(referee.percent, odds)])
            yield line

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

    def _ask_for_lines(self) -> list[str]:
        """Read the answer to `actions`. A stray line is reported before any wait."""
        self.program.send("actions")
        lines = []
        while (line := self.program.receive().strip()) != "end":
            if line and not USUAL_LINE.fullmatch(line):
                _parse_listing([line])
            if line:
                lines.append(line)
        return lines

    def _ask_for_actions(self) -> Listing:
        return _parse_listing(self._ask_for_lines())

    def _ask_for_choice(self) -> Action:
        self.program.send(GO)
        while (words := self._words())[0] == "info":
            pass
        action = _parse_action(words[-1])
        if not action or words[:-1] != ["bestmove"]:
            forms = "a line such as 'bestmove c3-c5' or 'bestmove c3xd4'"
            raise _misspoken("go", forms, words)
        return action


def _parse_listing(lines: list[str]) -> Listing:
    listed: Listing = {}
    for words in map(str.split, lines):
        action, odds = _parse_action(words[0]), words[1:]
        count = 2 if action and action.verb == "x" else 0
        if not action or len(odds) != count or not all(map(ODDS.fullmatch, odds)):
            forms = "lines such as 'c3-c5', 'c3xd4 70 30' and 'pass', then 'end'"
            raise _misspoken("actions", forms, words)
        if action in listed:
            raise ValueError(f"each action is listed once, but {words[0]} came twice")
        listed[action] = tuple(round(float(chance) * 100) for chance in odds)
    return listed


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
