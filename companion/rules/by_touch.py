"""What it means when the table enters a roll or a turned card by touch."""

from companion.rules.acts import DeclareDeath, Leave, Reveal, Roll
from companion.rules.catalogue import Character
from companion.rules.damage import base
from companion.rules.engine import allows
from companion.rules.reveal import face_down, nameable
from companion.rules.setup import Seat
from companion.rules.state import Awaited, Purpose, State


def roll_result(wanted: Awaited, roll: Roll) -> int:
    """An attack counts the gap between two dice, and every other roll their sum."""
    dice = tuple(value for value in (roll.d6, roll.d4) if value)
    return base(dice) if wanted.purpose in (Purpose.ATTACK, Purpose.COUNTER) else sum(dice)


def cards_to_name(state: State, seat: Seat, *, dying: bool) -> tuple[Character, ...]:
    """The cards that this seat may say it holds."""
    cards = nameable(state) if state.over else face_down(state)
    return tuple(card for card in cards if not dying or card.hp <= state.players[seat].worst_damage)


def card_turned(state: State, seat: Seat, character: Character) -> Reveal | DeclareDeath:
    """Whoever has once had as much damage as their card's HP died then, even if they have healed since."""
    died = character.hp <= state.players[seat].worst_damage
    return DeclareDeath(seat, character) if died else Reveal(seat, character)


def turned_now(
    state: State, seat: Seat, character: Character, *, leaving: bool
) -> Reveal | DeclareDeath | Leave:
    """What turning the card is if the past is left alone. One who has been healed since then lives."""
    act = card_turned(state, seat, character)
    if isinstance(act, DeclareDeath) and allows(state, act):
        return act
    return Leave(seat, character) if leaving else Reveal(seat, character)
