"""The match at one instant, which another thread may read while play goes on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from companion.rules import Colour, Event, Setup, State
from companion.storage.game import Operation, Revision
from companion.table.match import Moment
from companion.table.seating import Ring, ring
from companion.table.table import Table
from companion.table.update import Update, Why

NEWS_KEPT = 4
"""A viewer who is slow skips some snapshots, and finds their news in the next."""


class News(NamedTuple):
    number: int
    events: tuple[Event, ...]
    before: State
    after: State


@dataclass(frozen=True, eq=False)
class Snapshot:
    update: Update
    state: State
    moments: tuple[Moment, ...]
    next_undo: Revision | None
    ring: Ring
    number: int
    started: str
    operations: tuple[Operation, ...]
    minutes: int | None
    why: Why
    news: tuple[News, ...]
    """The latest, oldest first. Whatever is not play, such as Undo, clears it."""
    news_count: int

    @property
    def setup(self) -> Setup:
        return self.state.setup

    @classmethod
    def of(cls, table: Table, updates: Sequence[Update], earlier: Self | None) -> Self:
        """`updates` led here from `earlier`. They are news only if all of them are play."""
        match, stored = table.match, table.stored_game(None)
        why = next((update.why for update in updates if update.why is not Why.PLAY), Why.PLAY)
        news, count = (
            earlier.news if earlier and why is Why.PLAY else (),
            earlier.news_count if earlier else 0,
        )
        events = tuple(event for update in updates for event in update.news)
        if earlier and events and why is Why.PLAY:
            count += 1
            news = (*news, News(count, events, earlier.state, match.state))
        assert stored
        return cls(
            update=table.latest,
            state=match.state,
            moments=tuple(match.moments),
            next_undo=match.next_undo,
            ring=ring(match, table.settings.players),
            number=stored.number,
            started=stored.started,
            operations=tuple(stored.operations),
            minutes=table.stopwatch.minutes,
            why=why,
            news=news[-NEWS_KEPT:],
            news_count=count,
        )


class Shared(NamedTuple):
    """All that phones are shown at one instant."""

    revision: int
    snapshot: Snapshot | None
    """None until there is a game."""
    chairs: tuple[tuple[Colour, str], ...] | None = None
    """Who is to play, clockwise, while the next game is being set up."""
    warning: str = ""
    """The device's banner, in English."""
    unsaved: bool = False
