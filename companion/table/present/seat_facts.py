"""What the table knows of one seat beyond its damage: how it attacks, and its Hermit cards."""

from typing import NamedTuple

from companion.i18n import _, listed
from companion.rules import Card, Dice, HermitOutcome, HermitPlayed, Seat, Setup, State, attack_range
from companion.rules.attack import attack_bonus
from companion.rules.reach import attack_dice
from companion.table.match import GameSoFar
from companion.table.seating import names


class HermitExchange(NamedTuple):
    turn: int
    gave: bool
    other: Seat
    outcome: HermitOutcome

    def told(self, setup: Setup) -> str:
        text = _("To {name}: {outcome}") if self.gave else _("From {name}: {outcome}")
        return text.format(name=names(setup)[self.other], outcome=_(self.outcome.title))


def hermit_exchanges(match: GameSoFar, seat: Seat) -> list[HermitExchange]:
    """Latest first."""
    return [
        HermitExchange(
            moment.state.turn_number,
            event.seat == seat,
            event.receiver if event.seat == seat else event.seat,
            event.outcome,
        )
        for moment in reversed(match.moments)
        for event in moment.events
        if isinstance(event, HermitPlayed) and seat in (event.seat, event.receiver)
    ]


def _signed(bonus: int) -> str:
    return f"{bonus:+}".replace("-", "−") if bonus else ""


def arms_in_brief(state: State, seat: Seat) -> str:
    """How this seat's attack differs from a bare one, such as "+2, hits all"."""
    player = state.players[seat]
    if not player.alive or (player.hidden and not player.equipment):
        return ""
    words = (
        ("d4" if attack_dice(state, seat) is Dice.D4 else "") + _signed(attack_bonus(state, seat)),
        _("hits other pairs") if Card.HANDGUN in player.equipment else "",
        _("hits all") if Card.MACHINE_GUN in player.equipment else "",
    )
    return listed([word for word in words if word])


def arms_in_full(state: State, seat: Seat) -> str:
    """Such as "Attack: both dice +2 · Range: Church, Weird Woods"."""
    if not state.players[seat].alive:
        return ""
    roll = f"{_(attack_dice(state, seat).title)} {_signed(attack_bonus(state, seat))}".strip()
    told = [_("Attack: {roll}").format(roll=roll)]
    if areas := attack_range(state, seat):
        everyone = Card.MACHINE_GUN in state.players[seat].equipment
        reach = _("Hits everyone at: {areas}") if everyone else _("Range: {areas}")
        told.append(reach.format(areas=listed([_(area.title) for area in areas])))
    return " · ".join(told)
