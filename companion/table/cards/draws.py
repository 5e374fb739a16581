"""The draws that a game holds."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.rules import Awaited, Card, Draw, Give, Handover, Moved, Purpose, Reveal, Roll, Take
from companion.rules.pace import forced_act
from companion.table.match import Match, Moment


class Drawing(NamedTuple):
    """Tells a draw from the others in its game, since a turn has one at most."""

    turn: int
    card: Card


def drawings(moments: Iterable[Moment]) -> set[Drawing]:
    return {
        Drawing(moment.state.turn_number, moment.act.card)
        for moment in moments
        if isinstance(moment.act, Draw)
    }


def drawn_since_the_last_move(match: Match) -> Card | None:
    for moment in reversed(match.moments):
        if isinstance(moment.act, Draw):
            return moment.act.card
        if any(isinstance(event, Moved) for event in moment.events):
            break
    return None


def fresh_draw(match: Match) -> tuple[int, Drawing] | None:
    """The last draw and its place, if all that has followed is reveals and what it called for or forced."""
    for at in reversed(range(len(match.moments))):
        act, before = match.moments[at].act, match.before(at)
        if isinstance(act, Draw):
            return at, Drawing(before.turn_number, act.card)
        pending = before.pending
        asked = isinstance(pending, Handover) or (
            isinstance(pending, Awaited) and pending.purpose is Purpose.CARD
        )
        answers_the_card = asked and isinstance(act, Roll | Take | Give)
        if not (answers_the_card or isinstance(act, Reveal) or act == forced_act(before)):
            break
    return None
