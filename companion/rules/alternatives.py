"""What a past act could have been instead, and what could have been forgotten before it.

Each alternative comes with the picks that lead to it, one question at a time. Hidden seats get the same ones.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from companion.rules import acts
from companion.rules.acts import Act
from companion.rules.catalogue import HIGHEST_HP, Area, Card, Character, Deck, HermitOutcome
from companion.rules.editing import Past, PastEdit, rolls_for, ways_to_finish
from companion.rules.engine import allows, apply, is_part_of_a_turn
from companion.rules.legal import choices, may_reveal_and_counter
from companion.rules.reveal import must_turn_card, nameable
from companion.rules.setup import Seat
from companion.rules.state import State
from companion.rules.text import N_, Named, Who


class Aspect(Named):
    """A part of an act that can be changed alone."""

    PLAYER = N_("Change the player")
    CARD = N_("Change the card")
    TARGET = N_("Change the target")
    OUTCOME = N_("Change the outcome")
    AREA = N_("Change the area")
    DICE = N_("Change the dice")


class Omission(NamedTuple):
    """A kind of forgotten act."""

    template: str
    seat: Seat | None = None
    """Who `{player}` is."""


Pick = Omission | Who | Card | Character | Area | HermitOutcome | acts.Roll | int
"""A number is an amount of damage."""


class Alternative(NamedTuple):
    picks: tuple[Pick, ...]
    edit: PastEdit


_DRAWS = {Deck.WHITE: N_("{player} drew a White card"), Deck.BLACK: N_("{player} drew a Black card")}
_OF_THE_MOVER: dict[type, str] = {
    acts.Hermit: N_("{player} gave a Hermit card"),
    acts.Woods: N_("{player} used the Weird Woods"),
    acts.Attack: N_("{player} attacked"),
}


def _aspects(act: Act) -> dict[Aspect, Pick]:  # noqa: C901 (one case for each act)
    """In the order in which they are asked for."""
    found: dict[Aspect, Pick | None] = {}
    match act:
        case acts.Roll():
            found = {Aspect.DICE: act}
        case acts.Go(area):
            found = {Aspect.AREA: area}
        case acts.Draw(card, target):
            found = {Aspect.CARD: card, Aspect.TARGET: None if target is None else Who(target)}
        case acts.Hermit(seat, outcome, given):
            found = {Aspect.TARGET: Who(seat), Aspect.OUTCOME: outcome, Aspect.CARD: given}
        case acts.Woods(seat, heal):
            outcome = HermitOutcome.HEALS if heal else HermitOutcome.TAKES_2  # the table sees the same
            found = {Aspect.TARGET: Who(seat), Aspect.OUTCOME: outcome}
        case acts.Take(seat, card) | acts.Give(seat, card):
            found = {Aspect.TARGET: Who(seat), Aspect.CARD: card}
        case acts.Attack(seat):
            found = {Aspect.TARGET: Who(seat)}
        case acts.UseAbility(_, aim):
            found = {Aspect.TARGET: Who(aim) if isinstance(aim, int) else aim}
        case acts.Reveal(seat, who) | acts.DeclareDeath(seat, who) | acts.Leave(seat, who):
            found = {Aspect.PLAYER: Who(seat), Aspect.CARD: who}
        case acts.SetDamage(seat, damage):
            found = {Aspect.PLAYER: Who(seat), Aspect.OUTCOME: damage}
        case acts.SetArea(seat, place):
            found = {Aspect.PLAYER: Who(seat), Aspect.AREA: place}
        case acts.SetEquipment(seat) | acts.SetStatus(seat):
            found = {Aspect.PLAYER: Who(seat)}
    return {aspect: pick for aspect, pick in found.items() if pick is not None}


def _of_its_kind(state: State, act: Act) -> Iterator[Act]:
    seats = state.living
    match act:
        case acts.Roll():
            yield from rolls_for(state)
        case acts.Reveal() | acts.DeclareDeath() | acts.Leave():
            hidden = (seat for seat in seats if state.players[seat].hidden)
            yield from (type(act)(seat, who) for seat, who in product(hidden, nameable(state)))
        case acts.SetDamage():
            yield from (replace(act, seat=s, damage=d) for s, d in product(seats, range(HIGHEST_HP + 1)))
        case acts.SetArea():
            yield from (acts.SetArea(seat, area) for seat, area in product(seats, state.setup.board))
        case acts.SetEquipment() | acts.SetStatus():
            yield from (replace(act, seat=seat) for seat in seats)
        case acts.UseAbility(seat):
            yield from (a for a in choices(state) if isinstance(a, acts.UseAbility) and a.seat == seat)
        case _:
            yield from (other for other in choices(state) if type(other) is type(act))


def changes_to(past: Past, index: int) -> dict[Aspect, list[Alternative]]:
    """For each aspect that could have been otherwise. Later aspects are kept where they still can be."""
    state, act = past.states[index], past.history[index]
    was = _aspects(act)
    others = {other: _aspects(other) for other in _of_its_kind(state, act) if allows(state, other)}
    likeness = {other: len(now.items() & was.items()) for other, now in others.items()}
    found: dict[Aspect, list[Alternative]] = {}
    for place, aspect in enumerate(was):
        earlier = list(was.items())[:place]  # another target is for the same card
        by_pick: dict[Pick, list[Act]] = {}
        for other, now in others.items():
            if now.get(aspect, was[aspect]) != was[aspect] and now.items() >= set(earlier):
                by_pick.setdefault(now[aspect], []).append(other)
        for group in by_pick.values():
            most_alike = max(likeness[other] for other in group)
            found.setdefault(aspect, []).extend(
                Alternative(
                    tuple(others[other].values())[place:],
                    past.changing(index, other),
                )
                for other in group
                if likeness[other] == most_alike
            )
    return found


def completions(past: Past, edit: PastEdit) -> list[Alternative]:
    """Empty once the edit is whole."""
    return [Alternative(tuple(_aspects(act).values()), edit.then(act)) for act in past.missing_from(edit)]


def omissions_before(past: Past, index: int) -> list[Alternative]:
    """Before a turn's first act, they include the end of the turn before: End turn has no row to tap."""
    first = past.step_at(index)[0]
    after_an_end = first > 0 and past.history[first - 1] == acts.EndTurn()
    found: dict[tuple[Pick, ...], PastEdit] = {}
    for place in (first - 1, first) if after_an_end else (first,):
        state, by_kind = past.states[place], dict[Omission, list[Act]]()
        for act in _could_be_forgotten(state, past.states[-1]):
            if kind := _omission(state, act):
                by_kind.setdefault(kind, []).append(act)
        for kind, group in by_kind.items():
            if any(_leaves_room(state, act, past.history[place]) for act in group):
                for act in group:
                    found.setdefault((kind, *_aspects(act).values()), past.inserting(place, act))
    return [Alternative(picks, edit) for picks, edit in found.items()]


def _could_be_forgotten(state: State, latest: State) -> Iterator[Act]:
    yield from choices(state)
    counters: Iterator[acts.Counter] = map(acts.Counter, may_reveal_and_counter(state))
    yield from (act for act in counters if Character.WEREWOLF in _may_hold(latest, act.seat))
    for seat in (seat for seat in state.living if state.players[seat].hidden):
        reveals = (acts.Reveal(seat, character) for character in _may_hold(latest, seat))
        yield from (reveal for reveal in reveals if allows(state, reveal))


def _may_hold(state: State, seat: Seat) -> tuple[Character, ...]:
    known = state.players[seat].character
    return (known,) if known else nameable(state)


def _omission(state: State, act: Act) -> Omission | None:
    match act:
        case acts.Draw(card):
            return Omission(_DRAWS[card.deck], state.turn)
        case acts.Take():
            return Omission(N_("Equipment was taken"))
        case acts.Counter(seat):
            return Omission(N_("{player} struck back"), seat)
        case acts.UseAbility(seat):
            return Omission(N_("{player} used their ability"), seat)
        case acts.Reveal():
            return Omission(N_("Someone revealed"))
    return Omission(_OF_THE_MOVER[type(act)], state.turn) if type(act) in _OF_THE_MOVER else None


def _leaves_room(state: State, act: Act, following: Act) -> bool:
    """Nothing is offered that would only push the next act out, as a second attack would the first."""
    if not is_part_of_a_turn(state, act) or not is_part_of_a_turn(state, following):
        return True
    state = apply(state, act).state
    while ways := ways_to_finish(state):
        state = apply(state, ways[0]).state
    return state.over or bool(must_turn_card(state)) or allows(state, following)
