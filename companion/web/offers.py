"""Every tap that a phone is offered, and the key by which it names one."""

from collections.abc import Iterator
from dataclasses import astuple
from enum import Enum
from functools import cache
from itertools import product

from companion.rules import HIGHEST_HP, Dice, EndTurn, Roll, Seat, SetDamage, State
from companion.table.ask import Ask, ShownDie
from companion.table.asking.buttons import seat_buttons
from companion.table.snapshot import Snapshot
from companion.table.taps import Face, Tap, Verb


@cache
def key_of(tap: Tap) -> str:
    """Such as "Who 2" or "Area GATE". It is the same in every language, and holds no name."""
    parts = (tap,) if isinstance(tap, Enum) else astuple(tap)
    return " ".join(
        [type(tap).__name__, *(part.name if isinstance(part, Enum) else str(part) for part in parts)]
    )


def faces(die: ShownDie) -> list[Face]:
    return [Face(die.kind, value) for value in range(1, die.kind.sides + 1)]


def rolls(dice: Dice) -> list[Roll]:
    """Row by row, as on the device's pad."""
    d6s, d4s = range(1, 7) if dice.has_d6 else [None], range(1, 5) if dice.has_d4 else [None]
    return [Roll(d6, d4) for d4, d6 in product(d4s, d6s)]


def damages(state: State, seat: Seat) -> list[SetDamage]:
    return [SetDamage(seat, damage) for damage in range(HIGHEST_HP + 1) if state.players[seat].alive]


def _answers(ask: Ask) -> Iterator[Tap]:
    yield from (one.tap for one in (*ask.buttons, ask.answer, ask.way_out, *ask.seats.values()) if one)
    yield from ask.areas
    yield from rolls(ask.pad.dice) if ask.pad else ()
    yield from (face for die in ask.dice for face in faces(die))


def tap_called(key: str, snapshot: Snapshot) -> Tap | None:
    """Whether it is allowed is still for the table to say."""
    state, ask = snapshot.state, snapshot.update.ask
    assert ask
    taps: list[Tap] = [*_answers(ask), EndTurn(), Verb.UNDO, Verb.LAST, Verb.SKIP_TIP]
    for seat in state.setup.seats:
        taps += [*(button.tap for button in seat_buttons(state, seat)), *damages(state, seat)]
    return next((tap for tap in taps if key_of(tap) == key), None)
