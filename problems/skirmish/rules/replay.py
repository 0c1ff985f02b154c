"""A game followed turn by turn with the referee, and what must be said of it."""

import re
from dataclasses import dataclass, field, replace

from . import dice, referee
from .referee import Action, Config, Position, Square

RESIGN = Action("resign")
KIND_NAMES = {"A": "archer", "S": "spearman", "C": "cavalryman"}
SQUARE = r"([a-z]{1,2})0*([0-9]+)"


@dataclass
class Game:
    """`positions[n]` is the position after the first n of `actions`."""

    config: Config
    seed: int
    players: dict[str, str]
    positions: list[Position] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.positions.append(referee.start(self.config))

    @property
    def position(self) -> Position:
        return self.positions[-1]

    def winner(self) -> str | None:
        """A side or DRAW once the game is over."""
        if self.actions[-1:] == [RESIGN]:
            return self.position.side
        return referee.result(self.config, self.position)

    def allows(self, action: Action) -> bool:
        if self.winner():
            return False
        return action == RESIGN or referee.is_legal(self.config, self.position, action)

    def read(self, typed: str) -> Action | None:
        """The action that a typed line means, be it legal or not."""
        typed = typed.strip().lower()
        if typed in ("pass", "resign"):
            return Action(typed)
        match = re.fullmatch(rf"{SQUARE} *([-x]?) *{SQUARE}", typed)
        if not match or "0" in (match[2], match[5]) or len(match[2] + match[5]) > 4:
            return None
        try:
            source = referee.parse_square(match[1] + match[2])
            target = referee.parse_square(match[4] + match[5])
        except ValueError:
            return None
        enemies = referee.army(self.position, referee.opponent(self.position.side))
        return Action(match[3] or ("x" if target in enemies else "-"), source, target)

    def play(self, action: Action) -> str:
        """Play an action, and return the words in which the game must tell it."""
        if not self.allows(action):
            raise ValueError(f"{name_of(action)} is illegal")
        side = self.position.side.title()
        dead = None
        if action.verb == "x":
            dead, story = self._fight(action)
            told = f"{side} plays {self.describe_attack(action)}. {story}."
        elif action.verb == "-":
            told = f"{side} plays {name_of(action)}: {self.kind(action.source)}."
        else:
            told = f"{side} {'resigns' if action == RESIGN else 'passes'}."
        self.positions.append(referee.play(self.position, action, dead))
        self.actions.append(action)
        return told

    def take_back(self) -> Action:
        self.positions.pop()
        return self.actions.pop()

    def start_again(self, seed: int) -> None:
        self.seed = seed
        del self.positions[1:], self.actions[:]

    def risk(self, move: Action) -> int:
        """The best chance that an enemy has to kill a soldier after his move."""
        side = referee.owner(self.position.soldiers[move.source])
        after = referee.play(replace(self.position, side=side), move)
        chances = [
            (referee.odds(self.config, after, attack) or (0, 0))[0]
            for attack in referee.attacks(self.config, after)
            if attack.target == move.target
        ]
        return max(chances, default=0)

    def kind(self, square: Square) -> str:
        return KIND_NAMES[self.position.soldiers[square].upper()]

    def soldier(self, square: Square) -> str:
        """As in "North's archer on d10"."""
        side = referee.owner(self.position.soldiers[square]).title()
        return f"{side}'s {self.kind(square)} on {referee.format_square(square)}"

    def describe_attack(self, attack: Action) -> str:
        kills, dies = referee.odds(self.config, self.position, attack) or (0, 0)
        return (
            f"{name_of(attack)}: {self.kind(attack.source)} on "
            f"{self.kind(attack.target)}, {referee.percent(kills)}% to kill, "
            f"{referee.percent(dies)}% to die"
        )

    def describe_result(self) -> str:
        winner = self.winner() or referee.DRAW
        first = referee.SOUTH if winner == referee.DRAW else winner
        own, other = (
            len(referee.army(self.position, side))
            for side in (first, referee.opponent(first))
        )
        loser = referee.opponent(first).title()
        if self.actions[-1] == RESIGN:
            return f"Game over: {loser} resigned. {winner.title()} wins."
        if other == 0:
            cause = f"{loser}'s army is destroyed"
        elif self.actions[-2:] == [referee.PASS] * 2:
            cause = "both sides passed"
        else:
            cause = f"{counted(self.config.quiet_turns, 'turn')} without a death"
        verdict = "It is a draw" if winner == referee.DRAW else f"{winner.title()} wins"
        armies = f"{counted(own, 'soldier')} against {other}"
        return f"Game over: {cause}. {verdict}, with {armies}."

    def _fight(self, attack: Action) -> tuple[Square | None, str]:
        kills, dies = referee.odds(self.config, self.position, attack) or (0, 0)
        roll = dice.roll(self.seed, len(self.actions), attack)
        dead = None
        if roll <= kills + dies:
            dead = attack.target if roll <= kills else attack.source
        end = f"{self.soldier(dead)} dies" if dead else "the arrow misses"
        if kills in (0, referee.CERTAIN):
            return dead, f"For certain: {end}"
        needed = f"needing {referee.percent(kills)} or less"
        return dead, f"Rolled {referee.percent(roll)}, {needed}: {end}"


def name_of(action: Action) -> str:
    return "resign" if action == RESIGN else referee.format_action(action)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def load(data: bytes) -> Game:
    """Replay a saved game."""
    lines = [
        line.split("#")[0].strip() for line in data.decode("utf-8-sig").splitlines()
    ]
    lines = [line for line in lines if line]
    if lines[:1] != ["skirmish save 1"] or lines[-1] != "end" or "actions" not in lines:
        raise ValueError("not a whole saved game of version 1")
    first = lines.index("actions")
    seed, south, north = (line.partition("=")[2].strip() for line in lines[1:4])
    config = referee.read_config("\n".join(lines[4:first]).encode())
    game = Game(config, int(seed), {referee.SOUTH: south, referee.NORTH: north})
    for line in lines[first + 1 : -1]:
        action = game.read(line)
        if action is None:
            raise ValueError(f"{line!r} is not an action")
        game.play(action)
    return game
