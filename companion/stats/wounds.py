"""The damage that was dealt in a game, less what the table took back."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.rules import Cause, Change, DamageChanged, Phase, Seat, SetDamage, State
from companion.table.match import Moment


@dataclass
class Wound:
    dealer: Seat | None
    """None for what the table entered directly."""
    victim: Seat
    amount: int
    is_blow: bool
    """False for damage that was set, as by First Aid or on a seat's sheet."""
    turn: int
    moment: int


def wounds_in(opening: State, moments: Sequence[Moment]) -> list[Wound]:
    """Oldest first."""
    wounds: list[Wound] = []
    before = opening
    for moment in moments:
        for event in (event for event in moment.events if isinstance(event, DamageChanged)):
            suffered = [wound for wound in wounds if wound.victim == event.seat and wound.amount]
            amount, is_blow = event.after - event.before, event.change is Change.HURT
            if is_blow and suffered and _amends(suffered[-1], event, moment.state):
                suffered[-1].amount += amount
            elif amount > 0:
                state = moment.state
                wounds.append(
                    Wound(event.source, event.seat, amount, is_blow, state.turn_number, state.moment)
                )
            elif event.cause is Cause.TABLE and not _is_unnamed_healing(moment, before, suffered):
                _take_back(-amount, suffered)
        before = moment.state
    return [wound for wound in wounds if wound.amount]


def _amends(wound: Wound, event: DamageChanged, state: State) -> bool:
    """A Spear that is revealed on the hit, or a robbery, changes the blow before it."""
    strike = state.strike
    return strike is not None and wound.moment == strike.blow.moment and event.source == wound.dealer


def _is_unnamed_healing(moment: Moment, before: State, suffered: Sequence[Wound]) -> bool:
    """Naming a drawn card is optional, so its healing may have been set on the seat's sheet."""
    hurt_lately = any(wound.turn >= before.turn_number - 1 for wound in suffered)
    return isinstance(moment.act, SetDamage) and before.phase is Phase.AREA and not hurt_lately


def _take_back(amount: int, suffered: Sequence[Wound]) -> None:
    for wound in reversed(suffered):
        taken = min(amount, wound.amount)
        wound.amount -= taken
        amount -= taken
