"""Each seat, as `state.json` gives it."""

from collections import Counter
from itertools import product

from companion.i18n import _
from companion.rules import (
    Dice,
    Seat,
    State,
    Status,
    attack_range,
    goal_text,
    help_text,
    targets,
)
from companion.rules.attack import would_deal
from companion.rules.damage import base
from companion.rules.reach import attack_dice
from companion.table.present.headlines import short_name
from companion.table.present.seat_facts import arms_in_full, hermit_exchanges
from companion.table.present.views import SeatView, seat_views
from companion.table.snapshot import Snapshot
from companion.web.things import Json, pictured, player

_THROWS: dict[Dice, list[tuple[int, ...]]] = {
    Dice.BOTH: list(product(range(1, 7), range(1, 5))),
    Dice.D4: list(product(range(1, 5))),
}
_ONE_OF_EACH_VALUE = {
    dice: sorted({base(throw): throw for throw in throws}.values(), key=base)
    for dice, throws in _THROWS.items()
}


def seats_of(snapshot: Snapshot) -> list[Json]:
    return [_seat(view, snapshot) for view in seat_views(snapshot)]


def _seat(view: SeatView, snapshot: Snapshot) -> Json:
    state, setup = snapshot.state, snapshot.setup
    area = state.players[view.seat].area
    return player(setup, view.seat) | {
        "known_as": setup.names[view.seat],  # the same in every language
        "damage": view.damage,
        "was": view.was,
        "fatal": [view.character.hp] if view.character else view.thresholds,
        "alive": view.alive,
        "left": view.left,
        "playing": view.playing,
        "won": view.won,
        "area": pictured(area) | {"title": short_name(area)} if area else None,
        "arms": view.arms,
        "character": _character(state, view.seat),
        "equipment": [pictured(card) | {"text": _(help_text(card, setup))} for card in view.equipment],
        "statuses": [
            {"title": _(status.title), "word": status.word}
            for status in Status
            if status in view.statuses and view.alive
        ],
        "attack": _attack(state, view.seat) if view.alive and not state.over else None,
        "hermit": [
            {"turn": exchange.turn, "text": exchange.told(setup)}
            for exchange in hermit_exchanges(snapshot, view.seat)
            if not exchange.gave
        ],
    }


def _character(state: State, seat: Seat) -> Json | None:
    character = state.players[seat].character
    if character is None:
        return None
    gone = [status for status in (Status.CURSED, Status.SPENT) if status in state.players[seat].statuses]
    return pictured(character) | {
        "ability_gone": _(gone[0].title) if gone else "",
        "text": _(help_text(character, state.setup)),
        "goal": _(goal_text(character, state.setup, state)),
    }


def damages_dealt(state: State, seat: Seat, target: Seat) -> list[int]:
    """For each thing that the dice can come to, least first."""
    return [would_deal(state, seat, target, throw) for throw in _ONE_OF_EACH_VALUE[attack_dice(state, seat)]]


def _attack(state: State, seat: Seat) -> Json:
    """For each thing that the dice can come to: its chance, and what it would deal to each seat in range."""
    dice = attack_dice(state, seat)
    throws = _THROWS[dice]
    ways = Counter(map(base, throws))
    return {
        "text": arms_in_full(state, seat),
        "areas": [area.word for area in attack_range(state, seat)],
        "dice": _("Gap between the dice") if dice is Dice.BOTH else _("The d4 shows"),
        "rolls": [
            {"value": value, "percent": round(100 * ways[value] / len(throws))} for value in sorted(ways)
        ],
        "targets": [
            {"seat": target, "deals": damages_dealt(state, seat, target)} for target in targets(state, seat)
        ],
    }
