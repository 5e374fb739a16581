"""What the game would do with a throw just now."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.rules import DamageChanged, Dice, EndTurn, Seat, TurnBegan, awaited
from companion.rules.pace import nothing_left, with_forced_acts
from companion.storage.settings import Settings
from companion.table.match import Match


class NextRoll(NamedTuple):
    dice: Dice
    ends_turn: bool = False
    """Whether it is the move of a turn that has not begun."""


def next_roll(match: Match, settings: Settings) -> NextRoll | None:
    """None while a throw has to wait for a tap."""
    if wanted := awaited(match.state):
        return NextRoll(wanted.dice)
    if settings.throw_starts_turn and nothing_left(match.state, set(_hurt_this_turn(match))):
        # Not every turn begins with a roll: in the Hermit round, none does.
        wanted = awaited(with_forced_acts(match.state, [EndTurn()])[1])
        return NextRoll(wanted.dice, ends_turn=True) if wanted else None
    return None


def _hurt_this_turn(match: Match) -> Iterator[Seat]:
    for moment in reversed(match.moments):
        for event in reversed(moment.events):
            if isinstance(event, TurnBegan):
                return
            if isinstance(event, DamageChanged) and event.after > event.before:
                yield event.seat
