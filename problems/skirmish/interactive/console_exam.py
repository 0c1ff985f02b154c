"""Play a program's own console game under --trace, and follow it by the rules."""

import random
from collections.abc import Sequence
from typing import NoReturn

from ..rules import referee, rulings
from ..rules.referee import PASS, Action, Config, Position
from . import tactics
from .engine_exam import Program
from .tally import Tally

TURNS_FOR_A_FIGHT = 80  # after so many without one, the referee gives up on it


class ConsoleExam:
    """Each public method is a line of a case. Once the game is over, none types."""

    def __init__(self, program: Program, config: Config, north_is_typed: bool) -> None:
        self.program, self.config = program, config
        self.position = referee.start(config)
        self.tally = Tally(config)
        self.is_over = False
        self._north_is_typed = north_is_typed
        self._turns = 0
        self._was_refused = False

    def handshake(self) -> None:
        """Check only that a move and a refusal each get a line of the right form."""
        column = (self.config.r - self.config.s) // 2
        for row in (2, 3):  # the second time, nobody stands on the source
            name = referee.format_action(Action("-", (column, 2), (column, row + 1)))
            self.program.send(name)
            if (words := self._trace(f"after {name} was typed")) != ["refused"]:
                self._action_in(words)
                if not self._north_is_typed:
                    self._action_in(self._trace("for the AI's turn"))
        self.is_over = True  # we have not followed the board

    def attempt(self, action: Action) -> None:
        """Type an action, legal or not, and see the AI's answer if there is one."""
        if self.is_over:
            return
        action = tactics.well_formed(self.position, action)
        name = referee.format_action(action)
        self.program.send(name)
        words = self._trace(f"after {name} was typed")
        if not referee.is_legal(self.config, self.position, action):
            if words != ["refused"]:
                why = rulings.why_illegal(self.config, self.position, action)
                self._reject(why, f"Your game did not refuse {name}.", action)
            self._was_refused = True
            return
        if words == ["refused"]:
            why = rulings.why_legal(self.config, self.position, action)
            also = " After a refusal, the same side acts again." * self._was_refused
            self._reject(why, f"Your game refused {name}.{also}", action)
        if (traced := self._action_in(words)) != action:
            rule = "a legal action is played as it was typed, by the side to act"
            self._reject(
                rule,
                f"Your game played {referee.format_action(traced)}, not {name}.",
                action,
            )
        self._follow(action, words[1])
        if not (self._north_is_typed or self.is_over):
            self._follow_the_ai()

    def at_random(self, turns: int, seed: int) -> None:
        dice = random.Random(seed)
        for _ in range(turns):
            if not self.is_over:
                self.attempt(tactics.any_attempt(self.config, self.position, dice))

    def bring_about(self, pairs: Sequence[str], from_afar: bool, count: int) -> None:
        """Have `count` fights, by turns of each attacker and target, such as "Cs"."""
        dice, waited = random.Random(count), 0
        while count and waited < TURNS_FOR_A_FIGHT and not self.is_over:
            action = tactics.towards_fight(
                self.config, self.position, pairs, from_afar, dice
            )
            if action is None:
                return
            self.attempt(action)
            waited += 1
            if action.verb == "x":
                count, waited, pairs = count - 1, 0, [*pairs[1:], pairs[0]]

    def count_dice(self) -> None:
        self.tally.require_fair_dice()

    def finish(self) -> None:
        self.program.close()

    # Following the game

    def _follow_the_ai(self) -> None:
        words = self._trace("for the AI's turn")
        action = self._action_in(words)
        if not referee.is_legal(self.config, self.position, action):
            why = rulings.why_illegal(self.config, self.position, action)
            self._reject(why, f"Your AI played {words[0]}.", action)
        self._follow(action, words[1])

    def _follow(self, action: Action, rows: str) -> None:
        before = self.position
        ends = [end for _, end in referee.outcomes(self.config, before, action)]
        after = next(
            (e for e in ends if referee.format_rows(self.config, e) == rows), None
        )
        if after is None:
            self._reject_board(action, rows, ends)
        if action.verb == "x":
            self.tally.note(before, action, after)
        self.position, self._was_refused = after, False
        self._turns += 1
        if winner := referee.result(self.config, after):
            self._expect_result(winner)

    def _expect_result(self, winner: str) -> None:
        self.is_over = True
        self.program.close()  # or a game that goes on would wait for ever
        ending = rulings.why_over(self.config, self.position)
        words = self._next_trace() or ["no result"]
        if words[0] != "result":
            self._reject(
                f"the game is over: {ending}",
                f"Your game did not print 'TRACE result {winner}'.",
            )
        if words[1:] != [winner]:
            south, north = (
                len(referee.army(self.position, s)) for s in ("south", "north")
            )
            self._reject(
                "the larger army wins, and equal armies draw",
                f"South has {south} and North {north}, so the result is {winner}. "
                f"Your game said {' '.join(words)[:40]!a}.",
            )

    # Reading the trace

    def _next_trace(self) -> list[str] | None:
        """Return the words after the next TRACE; None at the end of the output."""
        try:
            while "TRACE" not in (line := self.program.receive()):
                pass
        except ValueError:
            return None
        return line.partition("TRACE")[2].split()

    def _trace(self, when: str) -> list[str]:
        words = self._next_trace()
        if words is None and not self._turns:
            raise ValueError(f"the program ended without a TRACE line {when}")
        if words is None or words[:1] == ["result"]:
            why = rulings.why_not_over(self.config, self.position)
            self._reject(why, f"Your game ended, where a TRACE line was due {when}.")
        return words

    def _action_in(self, words: list[str]) -> Action:
        try:
            name, _rows = words
            return referee.parse_action(name)
        except ValueError:
            line = " ".join(["TRACE", *words])[:60]
            raise ValueError(
                f"expected a line such as 'TRACE d3-d5 ROWS', not {line!a}"
            ) from None

    def _reject_board(
        self, action: Action, rows: str, ends: list[Position]
    ) -> NoReturn:
        lines, size = rows.split("/"), self.config.r
        if [len(line) for line in lines] != [size] * size or set(rows) - set(
            "ASCasc./"
        ):
            raise ValueError(
                f"ROWS must be {size} rows of {size} of the signs ASCasc. "
                f"with / between them, not {rows[:60]!a}"
            )
        got = referee.parse_position(f"{rows} south 0 0").soldiers
        wrong = min(
            (
                sorted(
                    at
                    for at in {*got, *end.soldiers}
                    if got.get(at) != end.soldiers.get(at)
                )
                for end in ends
            ),
            key=len,
        )
        rule = rulings.what_follows(self.config, self.position, action)
        if not self._turns and not set(wrong) <= {action.source, action.target}:
            rule = rulings.OPENING.replace("'position start'", "the game")
        shown = ", ".join(
            f"'{got.get(at, '.')}' on {referee.format_square(at)}" for at in wrong[:6]
        )
        self._reject(
            rule,
            (
                f"After {referee.format_action(action)}, your board has "
                f"{shown}. This is the board before it:"
            ),
            action,
        )

    def _reject(self, rule: str, fault: str, action: Action = PASS) -> NoReturn:
        picture = rulings.draw(self.config, self.position, action)
        raise ValueError(f"{rule}\n{fault}\n{picture}")
