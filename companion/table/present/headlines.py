"""What has happened, in words: at a glance for the play screen, and in full for the history."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.i18n import N_, _, listed
from companion.rules import (
    Area,
    Cause,
    Change,
    DamageChanged,
    Died,
    EndTurn,
    EquipmentMoved,
    Event,
    GameEnded,
    Revealed,
    Rolled,
    Seat,
    Setup,
    TurnBegan,
    arithmetic,
    describe,
    narrate,
)
from companion.rules.damage import base
from companion.table.match import GameSoFar, Moment
from companion.table.present.captions import tell
from companion.table.seating import names

LOOKS_BACK = 4
"""Acts. Ending a turn is no news, so what came before it stays in view."""
_SHORT_NAMES = {
    Area.CABIN: N_("Cabin"),
    Area.GATE: N_("Gate"),
    Area.WOODS: N_("Woods"),
    Area.ALTAR: N_("Altar"),
}


class Headline(NamedTuple):
    text: str
    detail: str = ""


class FruitlessAttack(NamedTuple):
    attacker: Seat
    targets: tuple[Seat, ...]
    blocked: bool
    """Whether the dice would have hit."""


def fruitless_attack(events: Sequence[Event]) -> FruitlessAttack | None:
    """The attack among these events, if it hurt nobody."""
    blows = [e for e in events if isinstance(e, DamageChanged) and e.cause in (Cause.ATTACK, Cause.COUNTER)]
    if not blows or blows[0].source is None or any(blow.after != blow.before for blow in blows):
        return None
    return FruitlessAttack(blows[0].source, tuple(blow.seat for blow in blows), bool(base(blows[0].dice)))


def latest(match: GameSoFar) -> tuple[Headline, int | None]:
    """The latest news, and the place of the roll behind it, if there is one."""
    count = len(match.moments)
    for index in reversed(range(max(count - LOOKS_BACK, 0), count)):
        moment = match.moments[index]
        if news := headline(moment.events, match.setup):
            # A roll is also behind the acts that it forced, which are one step for Undo with it.
            step = match.next_undo
            first = min(index, count - len(step.added)) if step and not step.removed else index
            rolled = moment.last_roll
            return news, rolled if rolled is not None and rolled >= first else None
    return Headline("" if count else _("The game begins")), None


def headline(events: Sequence[Event], setup: Setup) -> Headline | None:
    """The most telling of what one act did."""
    if changes := [event for event in events if isinstance(event, DamageChanged)]:
        fates = [tell(narrate(event), setup) for event in events if isinstance(event, Died)]
        return _of_damage(changes, listed(fates) or tell(arithmetic(changes[0]), setup), setup)
    told = [event for event in events if not isinstance(event, TurnBegan | GameEnded)]
    if not told:
        return None
    best = max(
        reversed(told), key=lambda event: (isinstance(event, Died | Revealed), not isinstance(event, Rolled))
    )
    return Headline(tell(narrate(best), setup))


def _of_damage(changes: Sequence[DamageChanged], detail: str, setup: Setup) -> Headline:
    if attack := fruitless_attack(changes):
        text = _("{name} is blocked") if attack.blocked else _("{name} misses")
        return Headline(text.format(name=names(setup)[attack.attacker]), detail)
    if len(changes) > 2 and all(change.change is Change.HURT for change in changes):
        return Headline(_("{count} players are hit").format(count=len(changes)), detail)
    return Headline("  ".join(_move(change, setup) for change in changes), detail)


def short_name(area: Area) -> str:
    return _(_SHORT_NAMES.get(area, area.title))


def _move(change: DamageChanged, setup: Setup) -> str:
    return f"{names(setup)[change.seat]} {change.before} → {change.after}"


def is_worth_telling(moment: Moment) -> bool:
    """The history leaves out an End turn that did nothing else."""
    return not (isinstance(moment.act, EndTurn) and all(isinstance(e, TurnBegan) for e in moment.events))


def in_full(moment: Moment, setup: Setup) -> Headline:
    """All that one act did, and the arithmetic of its damage."""
    events, loot = with_loot_apart(moment, setup)
    events = [event for event in events if not isinstance(event, TurnBegan)]
    if len(events) > 1:
        events = [event for event in events if not isinstance(event, Rolled)]  # the dice are drawn
    told = [_move(e, setup) if isinstance(e, DamageChanged) else tell(narrate(e), setup) for e in events]
    sums = (tell(arithmetic(event), setup) for event in events if isinstance(event, DamageChanged))
    text = " · ".join(told + loot) or tell(describe(moment.act), setup)
    return Headline(text, " · ".join(dict.fromkeys(sums)))


def with_loot_apart(moment: Moment, setup: Setup) -> tuple[list[Event], list[str]]:
    """The rules keep loot among the discards until it is taken. This tells of it as loot, in their place."""
    died = {event.seat for event in moment.events if isinstance(event, Died)}
    spoils = [spoil for spoil in moment.state.spoils if spoil.victim in died]
    on_offer = {card for spoil in spoils for card in spoil.cards}
    events = [e for e in moment.events if not (isinstance(e, EquipmentMoved) and e.card in on_offer)]
    offer = _("{name} may loot one of: {cards}")
    return events, [
        offer.format(name=names(setup)[spoil.killer], cards=listed([_(card.title) for card in spoil.cards]))
        for spoil in spoils
    ]
