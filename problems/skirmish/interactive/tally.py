"""Count the outcomes of fights, and tell dice that do not follow the odds.

A count of k in n is refused if (n + 1) times its binomial probability is below
FALSE_ALARM. The editorial shows why right dice do that at most so often.
"""

import math
from collections import Counter

from ..rules import referee
from ..rules.referee import CAVALRY, CERTAIN, SPEARMAN, Action, Config, Position
from ..rules.rulings import KINDS

FALSE_ALARM = 1e-8


def is_incredible(hits: int, tries: int, chance: float) -> bool:
    if chance in (0, 1):  # certain odds are checked at each fight
        return False
    probability = math.comb(tries, hits) * chance**hits * (1 - chance) ** (tries - hits)
    return (tries + 1) * probability < FALSE_ALARM


class Tally:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._tries: Counter[tuple[str, int]] = Counter()  # by an event and its chance
        self._hits: Counter[tuple[str, int]] = Counter()

    def note(self, before: Position, attack: Action, after: Position) -> None:
        kills, _ = referee.odds(self._config, before, attack) or (0, 0)
        has_killed = attack.target not in after.soldiers
        attacker, target = (before.soldiers[at].upper() for at in attack[1:])
        event = f"an attacking {KINDS[attacker]} kills the {KINDS[target]}"
        self._count((event, kills), has_killed)
        if {attacker, target} == {SPEARMAN, CAVALRY}:  # both ways together tell more
            spear_has_won = has_killed == (attacker == SPEARMAN)
            self._count(
                ("a spearman beats a cavalryman", self._config.x), spear_has_won
            )

    def _count(self, event: tuple[str, int], has_happened: bool) -> None:
        self._tries[event] += 1
        self._hits[event] += has_happened

    def require_fair_dice(self) -> None:
        for (event, chance), tries in sorted(self._tries.items()):
            hits = self._hits[event, chance]
            if is_incredible(hits, tries, chance / CERTAIN):
                raise ValueError(
                    f"the dice do not follow the odds: {event} with chance "
                    f"{referee.percent(chance)}%\nIn your game that happened {hits} "
                    f"times in {tries}. Roll anew for each fight, and seed only once."
                )
