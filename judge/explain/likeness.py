"""Decide which known mistakes a file fails like. Silence beats a wrong name."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from ..judging.symptoms import Symptom

_CERTAIN, _LIKELY, _POSSIBLE = 1.0, 0.8, 0.58  # what a piece of evidence is worth
_ENOUGH = 0.5  # the least mean worth of the cases that either program fails
_LEAD = 0.04  # over the likest mistake of another kind
_LEAST_CASES = 3  # that must agree before we see a habit in them
_HABIT_SHARE = 0.8  # of a file's failures, that must have stray text
_REPEATED_SHARE = 0.6  # of a mistake's wrong outputs, that a file must print too
_NEARLY_ALL, _SLACK_CASES = 0.85, 2  # so many failed cases tell no fault from another
_DISPUTED_SHARE = 0.12  # of the cases, that only one of two like programs may fail


class Failures(NamedTuple):
    """How one program fails."""

    symptoms: Mapping[str, Symptom]  # by the case's name
    kind: str = ""  # of its first failure, as Finding.signature
    cure: str = ""  # another way to feed the input, with which it does better
    is_slow: bool = False  # it only runs out of time, and only on large inputs

    def on(self, cases: Set[str]) -> "Failures":
        kept = {name: s for name, s in self.symptoms.items() if name in cases}
        return self._replace(symptoms=kept)

    @property
    def added(self) -> str:
        """Its stray text: "fixed" like a prompt, "varying" like a debugging print."""
        texts = [symptom.added for symptom in self.symptoms.values() if symptom.added]
        if len(texts) < max(_LEAST_CASES, _HABIT_SHARE * len(self.symptoms)):
            return ""
        return "fixed" if len(set(texts)) <= len(texts) // _LEAST_CASES else "varying"


class Suspect(NamedTuple):
    name: str
    caught_by: str
    failures: Failures


def may_resemble(
    mine: Failures, theirs: Failures, probes: Set[str], cases: Set[str]
) -> bool:
    """Tell from a few cases whether a mistake is worth judging on the others."""
    shared = mine.symptoms.keys() & theirs.symptoms.keys()
    pairs = [(mine.symptoms[case], theirs.symptoms[case]) for case in shared]
    passed_by_me = theirs.symptoms.keys() - shared
    if len(passed_by_me) > 1:
        return False
    if any(0 != a.output == b.output or (a.added and b.added) for a, b in pairs):
        return True
    disputed = len(passed_by_me) + len((probes & mine.symptoms.keys()) - shared)
    if mine.cure or _fail_nearly_all(len(mine.symptoms), len(cases)):
        return bool(mine.cure) and not disputed
    same_places = sum(0 != a.place == b.place for a, b in pairs)
    return 2 * same_places >= len(pairs) > 0 or (len(probes) > 1 and not disputed)


def is_twin(mine: Failures, theirs: Failures, cases: Set[str]) -> bool:
    """Tell the same wrong output on several cases and no other difference."""
    is_telling = len(mine.symptoms) >= _LEAST_CASES and not mine.cure
    return is_telling and _likeness(mine, theirs, cases) == _CERTAIN


def _fail_nearly_all(failed: int, cases: int) -> bool:
    return failed + _SLACK_CASES >= _NEARLY_ALL * cases


def resembled(mine: Failures, known: Sequence[Suspect], cases: Set[str]) -> list[str]:
    """Name one mistake that explains the failures, or two that share them."""
    known = [s for s in known if s.caught_by in ("", *mine.symptoms)]
    whole = _likest(mine, known, cases)
    part = max(known, key=lambda s: _repeated(mine, s.failures), default=None)
    if part is None or not _repeated(mine, part.failures) or part == whole:
        return [whole.name] if whole else []
    if whole and _likeness(mine, whole.failures, cases) >= _LIKELY:
        return [whole.name]
    rest = cases - part.failures.symptoms.keys()
    others = [s._replace(failures=s.failures.on(rest)) for s in known]
    second = _likest(mine.on(rest), others, rest)
    return [part.name, second.name] if second else [part.name]


def _likest(
    mine: Failures, known: Sequence[Suspect], cases: Set[str]
) -> Suspect | None:
    scores = [(_likeness(mine, s.failures, cases), s) for s in known]
    best, likest = max(scores, key=lambda pair: pair[0], default=(0.0, None))
    if likest is None or best < _ENOUGH:
        return None
    # Mistakes that one case was made to catch are of a kind, so either will do.
    # A sample was made for none of them.
    is_kind = bool(mine.cure) or likest.caught_by.split("/")[0] not in ("", "sample")
    rivals = (
        score
        for score, s in scores
        if s is not likest and not (is_kind and s.caught_by == likest.caught_by)
    )
    return likest if best >= max(rivals, default=0) + _LEAD else None


def _likeness(mine: Failures, theirs: Failures, cases: Set[str]) -> float:
    """Score two programs' failures, from 0 for nothing in common to 1."""
    if (mine.cure, mine.is_slow) != (theirs.cure, theirs.is_slow):
        return 0
    if mine.cure:
        return _CERTAIN if mine.kind == theirs.kind else _LIKELY
    if mine.added and mine.added == theirs.added:
        return _LIKELY
    failed = mine.symptoms.keys() | theirs.symptoms.keys()
    shared = mine.symptoms.keys() & theirs.symptoms.keys()
    is_lone = len(failed) == 1 and mine.kind != theirs.kind
    telling = min(len(failed), len(cases - shared))  # the rarer of failing and passing
    if is_lone or _fail_nearly_all(len(failed), len(cases)):
        same_place, neither = 0.0, 0.0  # too many faults fail these cases
    elif len(failed - shared) <= _DISPUTED_SHARE * telling:
        same_place, neither = _LIKELY, _POSSIBLE
    else:
        same_place, neither = _ENOUGH, 0.0
    worth = 0.0
    for case in shared:
        a, b = mine.symptoms[case], theirs.symptoms[case]
        if 0 != a.output == b.output:
            worth += _CERTAIN
        else:
            worth += same_place if 0 != a.place == b.place else neither
    return worth / max(len(failed), 1)


def _repeated(mine: Failures, theirs: Failures) -> int:
    """Count a mistake's wrong outputs that a file repeats, if it repeats most."""
    if not theirs.symptoms.keys() <= mine.symptoms.keys():
        return 0
    same = sum(
        0 != symptom.output == mine.symptoms[case].output
        for case, symptom in theirs.symptoms.items()
    )
    needed = max(_LEAST_CASES, _REPEATED_SHARE * len(theirs.symptoms))
    return same if same >= needed else 0
