"""A stored game, looked back on: every moment of it, the damage over its turns, and who hit whom."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from companion.rules import Blow, Event, Faction, Left, Seat, State, settled, start
from companion.stats.wounds import Wound, wounds_in
from companion.storage.game import StoredGame
from companion.storage.playback import play_back
from companion.storage.record import parse_header
from companion.table.match import Moment


class Death(NamedTuple):
    turn: int
    blow: Blow


class Review:
    def __init__(self, game: StoredGame, played: Sequence[Moment] = ()) -> None:
        """Raises `CompanionError` for a header that cannot be read. Giving its moments saves replaying it."""
        self.setup = parse_header(game.header)
        self.moments = list(played) or play_back(game, self.setup)
        self.lines_lost = len(game.entries) - len(self.moments)
        """How many lines are left out, from the first that the rules refuse. Whoever shows it says so."""
        self.states = [start(self.setup), *(moment.state for moment in self.moments)]
        """At each place: before the first act, and then after each."""
        self.states[-1] = settled(self.states[-1])

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def turns(self) -> int:
        return self.state.turn_number

    @property
    def rounds(self) -> int:
        """How often play went round the table, counting the round that it ended in."""
        turns = [state for state in self.states if state.turn_number]
        return bool(turns) + sum(
            now.seating.index(now.turn) < now.seating.index(before.turn) for before, now in pairwise(turns)
        )

    def events(self) -> Iterator[Event]:
        return (event for moment in self.moments for event in moment.events)

    def faction(self, seat: Seat) -> Faction | None:
        """None until the card is turned."""
        character = self.state.players[seat].character
        return character.faction if character else None

    def same_side(self, one: Seat, other: Seat) -> bool:
        """As far as turned cards show. Each Neutral is a side alone."""
        return one != other and self.faction(one) == self.faction(other) not in (None, Faction.NEUTRAL)

    @cached_property
    def deaths(self) -> dict[Seat, Death]:
        """Without those that were taken back."""
        return {
            seat: Death(
                next(state.turn_number for state in self.states if state.players[seat].death == blow), blow
            )
            for seat, player in enumerate(self.state.players)
            if (blow := player.death)
        }

    @cached_property
    def leavers(self) -> dict[Seat, int]:
        """The turn in which each went home, without those who came back."""
        return {
            event.seat: moment.state.turn_number
            for moment in self.moments
            for event in moment.events
            if isinstance(event, Left) and self.state.players[event.seat].left
        }

    def damage_by_turn(self, seat: Seat) -> list[int]:
        """At the start, then as each turn ended, up to the player's death or leaving."""
        damage = {0: 0} | {state.turn_number: state.players[seat].damage for state in self.states}
        last = self.deaths[seat].turn if seat in self.deaths else self.leavers.get(seat, self.turns)
        return [damage[turn] for turn in range(last + 1)]

    @cached_property
    def hits(self) -> Counter[tuple[Seat | None, Seat]]:
        """Damage by (dealer, victim). What the table entered directly has no dealer."""
        hits: Counter[tuple[Seat | None, Seat]] = Counter()
        for wound in self.wounds:
            hits[wound.dealer, wound.victim] += wound.amount
        return hits

    @cached_property
    def wounds(self) -> list[Wound]:
        return wounds_in(self.states[0], self.moments)

    def dealt(self, seat: Seat | None) -> int:
        """To others."""
        return sum(self.hits[seat, victim] for victim in self.setup.seats if victim != seat)

    def dealt_to_own_side(self, seat: Seat) -> int:
        return sum(self.hits[seat, victim] for victim in self.setup.seats if self.same_side(seat, victim))

    def taken(self, seat: Seat) -> int:
        return sum(amount for (_, victim), amount in self.hits.items() if victim == seat)

    def turn_start(self, place: int, *, later: bool) -> int:
        """The nearest place on that side of `place` where a turn begins, or else the game's end."""
        places = range(place + 1, len(self.states)) if later else range(place - 1, 0, -1)
        begins = (at for at in places if self.states[at].turn_number != self.states[at - 1].turn_number)
        return next(begins, len(self.states) - 1 if later else 0)
