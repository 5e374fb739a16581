"""The rules' legal acts, each as the taps that choose it."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.rules import (
    Act,
    Area,
    Attack,
    Card,
    Character,
    Draw,
    EndTurn,
    Give,
    Go,
    Hermit,
    Seat,
    State,
    Take,
    UseAbility,
    Who,
    Woods,
    choices,
)
from companion.rules.attack import robbable
from companion.rules.engine import is_part_of_a_turn
from companion.table.taps import AbilityTap, Tap, Verb

Path = tuple[Tap, ...]


class Offer(NamedTuple):
    path: Path
    acts: tuple[Act, ...]


def _aim(target: Seat | Area | Card | None) -> Path:
    return () if target is None else (Who(target) if isinstance(target, int) else target,)


def path_to(act: Act, state: State) -> Path:
    """What is done to a player begins with a tap on their seat, where it can."""
    match act:
        case Go(area):
            return (area,)
        case Attack(seat) | Woods(seat, heal=False):
            return (Who(seat),)
        case Woods(seat):
            return (Verb.HEAL, Who(seat))
        case Draw(card, target):
            return (card.deck, card, *_aim(target))
        case Hermit(seat, done, card):
            return (Who(seat), done, *_aim(card))
        case Take(seat, card) | Give(seat, card) if state.players[seat].alive and seat not in robbable(state):
            return (Who(seat), card)
        case UseAbility(seat, target):
            return (AbilityTap(seat), *_aim(target))
    return (act,)


def works_at_any_time(state: State, seat: Seat) -> bool:
    """Of this seat's ability."""
    return not is_part_of_a_turn(state, UseAbility(seat))


def any_time_offers(state: State, seat: Seat) -> list[Offer]:
    acts = choices(state) if works_at_any_time(state, seat) else ()
    return [
        Offer(path_to(act, state), (act,)) for act in acts if isinstance(act, UseAbility) and act.seat == seat
    ]


def _is_left_out(state: State, act: Act) -> bool:
    """Another player's ability is on their seat, and an unhurt Catherine has nothing to heal."""
    if not isinstance(act, UseAbility):
        return False
    return act.seat != state.turn or (
        state.current.character is Character.CATHERINE and not state.current.damage
    )


def turn_offers(state: State) -> list[Offer]:
    """All but End turn. While the seats stand for the area's action, an attack begins with a button."""
    acts = [act for act in choices(state) if act != EndTurn() and not _is_left_out(state, act)]
    offers = [Offer(path_to(act, state), (act,)) for act in acts]
    if any(isinstance(path[0], Who) and not isinstance(acts[0], Attack) for path, acts in offers):
        return [
            Offer((Verb.ATTACK, *path) if isinstance(acts[0], Attack) else path, acts)
            for path, acts in offers
        ]
    return offers


def beyond(offers: Sequence[Offer], path: Path) -> list[Offer]:
    return [offer for offer in offers if offer.path[: len(path)] == path]


def next_taps(offers: Sequence[Offer], path: Path = ()) -> list[Tap]:
    longer = (offer.path for offer in beyond(offers, path) if offer.path != path)
    return list(dict.fromkeys(taps[len(path)] for taps in longer))
