"""A few honours for one game, each for the most of something."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from companion.rules import N_, HermitPlayed, Named, Seat
from companion.stats.review import Review
from companion.table.present.headlines import fruitless_attack


class Honour(Named):
    BLOODIEST = N_("Bloodiest hands"), N_("Damage dealt: {count}")
    HARDEST_BLOW = N_("Hardest blow"), N_("Damage in one blow: {count}")
    PUNCHBAG = N_("Punchbag"), N_("Damage taken: {count}")
    FRIENDLY_FIRE = N_("With friends like these"), N_("Damage to their own side: {count}")
    WORST_AIM = N_("Worst aim"), N_("Misses: {count}")
    NOSIEST = N_("Nosiest"), N_("Hermit cards given: {count}")

    def __init__(self, title: str, measure: str) -> None:
        self.title = title
        self.measure = measure


class Award(NamedTuple):
    honour: Honour
    seats: tuple[Seat, ...]
    score: int


MOST_SHARING = 2
"""An honour that more players tie for sets nobody apart."""


def awards(review: Review) -> list[Award]:
    given = []
    for honour, scores in _scores(review):
        best = max(scores.values(), default=0)
        seats = tuple(sorted(seat for seat, score in scores.items() if score == best))
        if best > 0 and len(seats) <= MOST_SHARING:
            given.append(Award(honour, seats, best))
    return given


def _scores(review: Review) -> Iterator[tuple[Honour, dict[Seat, int]]]:
    seats, events = review.setup.seats, list(review.events())
    attacks = filter(None, (fruitless_attack(moment.events) for moment in review.moments))
    yield Honour.BLOODIEST, {seat: review.dealt(seat) for seat in seats}
    yield Honour.HARDEST_BLOW, {seat: _hardest_blow(review, seat) for seat in seats}
    yield Honour.PUNCHBAG, {seat: review.taken(seat) for seat in seats}
    yield Honour.FRIENDLY_FIRE, {seat: review.dealt_to_own_side(seat) for seat in seats}
    yield Honour.WORST_AIM, Counter(attack.attacker for attack in attacks if not attack.blocked)
    yield Honour.NOSIEST, Counter(event.seat for event in events if isinstance(event, HermitPlayed))


def _hardest_blow(review: Review, seat: Seat) -> int:
    blows = (wound for wound in review.wounds if wound.is_blow and wound.dealer == seat != wound.victim)
    return max((blow.amount for blow in blows), default=0)
