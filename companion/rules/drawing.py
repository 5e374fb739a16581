"""Whether the mover can draw a card that has been shown to the game, and how."""

from companion.rules.acts import Draw
from companion.rules.catalogue import Aim, Card, Deck
from companion.rules.engine import allows, apply
from companion.rules.state import Phase, State
from companion.rules.text import Message, RefusalError
from companion.rules.turn import BEFORE_MOVE

FACE_UP_DECKS = (Deck.WHITE, Deck.BLACK)
"""Everyone sees what is drawn from these."""


def _attempts(state: State, card: Card) -> list[Draw]:
    seats = (None,) if card.aim is Aim.NOTHING else state.living
    return [Draw(card, seat) for seat in seats]


def draws(state: State, card: Card) -> tuple[Draw, ...]:
    """Each legal way to draw it now: one for each target."""
    return tuple(act for act in _attempts(state, card) if allows(state, act))


def why_not_drawn(state: State, card: Card) -> Message | None:
    reason = None
    for act in _attempts(state, card):
        try:
            apply(state, act)
        except RefusalError as refusal:
            reason = refusal.message
        else:
            return None
    return reason


def open_decks(state: State) -> tuple[Deck, ...]:
    """The face-up decks that the mover may draw from now."""
    if state.phase is not Phase.AREA:
        return ()
    return tuple(
        deck for deck in FACE_UP_DECKS if any(draws(state, card) for card in Card if card.deck is deck)
    )


def move_is_to_come(state: State) -> bool:
    return state.phase in BEFORE_MOVE and not state.over
