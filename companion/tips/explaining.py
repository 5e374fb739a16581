"""For every table, new or not: what the card that has just come into play does."""

from collections.abc import Sequence
from typing import Any

from companion.rules import (
    N_,
    Card,
    CardUsed,
    Character,
    EndTurn,
    EquipmentMoved,
    Message,
    Moment,
    Option,
    Purpose,
    Revealed,
    Rolled,
    goal_text,
    help_text,
    say,
)


def newest_card_explained(moments: Sequence[Moment[Any]]) -> Message | None:
    """A card that was drawn or taken, or a character who revealed. It stands until the next real act."""
    for moment in reversed(moments):
        if card := _brought_in(moment):
            setup = moment.state.setup
            if isinstance(card, Character) and Option.NO_ABILITIES in setup.rules:
                text = goal_text(card, setup)
            else:
                text = help_text(card, setup)
            return say(N_("{label}: {words}"), label=card, words=say(text))
        rolled_for_it = any(
            isinstance(e, Rolled) and e.awaited.purpose is Purpose.CARD for e in moment.events
        )
        if not (rolled_for_it or isinstance(moment.act, EndTurn)):
            break
    return None


def _brought_in(moment: Moment[Any]) -> Card | Character | None:
    for event in moment.events:
        match event:
            case CardUsed(card=card) | EquipmentMoved(card=card, taker=int()):
                return card
            case Revealed(seat, character) if moment.state.players[seat].alive:
                return character
    return None
