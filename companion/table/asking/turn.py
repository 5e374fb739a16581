"""The steps of a turn, when nothing else has to be asked."""

from dataclasses import replace

from companion.rules import (
    N_,
    Area,
    Attack,
    Awaited,
    Dice,
    Draw,
    EndTurn,
    Message,
    Purpose,
    Roll,
    Seat,
    State,
    Step,
    UseAbility,
    Who,
    allows,
    awaited,
    must_turn_card,
    prompt,
    say,
)
from companion.rules.drawing import open_decks
from companion.rules.pace import coming_movers, nothing_left
from companion.rules.prompts import invited_to_reveal
from companion.table.ask import Ask, Button, Form
from companion.table.asking.buttons import button_for
from companion.table.asking.dialogue import Dialogue, Done, in_slots, lit_seats
from companion.table.asking.offers import Offer, next_taps, path_to, turn_offers
from companion.table.asking.storing import Rewind, store
from companion.table.taps import Tap, TurnCard, Verb

_SEAT_HINTS = {
    "attack": N_("Tap a lit seat to attack"),
    "hermit": N_("Tap who gets the Hermit card"),
    "woods": N_("Tap who takes 2"),
}


def roll_called_for(talk: Dialogue) -> Dice | None:
    if wanted := awaited(talk.state):
        return wanted.dice
    return Dice.BOTH if talk.tray.throws_start_turns and nothing_left(talk.state) else None


def play_turn(talk: Dialogue, call: Dice | None) -> Done:
    """`call` is None while a throw that was put off stands in the way of new ones."""
    state, wanted = talk.state, awaited(talk.state)
    other_targets = _other_targets(talk, wanted)
    offers = turn_offers(state) + other_targets
    taps = next_taps(offers)
    areas = tuple(tap for tap in taps if isinstance(tap, Area))
    # A move is entered by tapping its area, and a camera that is ready needs no pad.
    pad = wanted if not areas and not talk.tray.watched else None
    buttons = _buttons(state, [*[Verb.ENTER_DICE] * bool(wanted and not pad), *taps])
    step, seats = prompt(state), lit_seats(offers, state)
    ask = Ask(
        Form.STEP,
        step.message,
        step.seat,
        _how_to(talk, seats, by_area=bool(areas), chosen=bool(other_targets)),
        in_slots(buttons),
        seats=seats,
        marked=targets_of(state, wanted),
        areas=areas,
        pad=pad,
        call=call,
    )
    if call and not wanted:
        (mover,) = coming_movers(state, 1)
        words = say(N_("{player} rolls {dice} to move"), player=Who(mover), dice=call)
        hint = say(N_("{player} has nothing left to do, so just throw"), player=Who(state.turn))
        ask = replace(ask, words=words, seat=mover, details=(hint,))
    tap = talk.pick_among(ask, buttons)
    if tap is Verb.ENTER_DICE:
        tap = talk.pick(replace(ask, details=(), buttons=(), seats={}, areas=(), pad=wanted))
    if isinstance(tap, Roll):
        talk.tray.line.set_aside(talk.tray.line.throws)  # the table gives the roll in their place
        return store(talk, [tap])
    offer = talk.complete(offers, tap)
    rewind = Rewind(len(talk.match.moments) - 1) if offer in other_targets else None
    done = store(talk, offer.acts, rewind=rewind)
    if awaited(talk.match.state):
        talk.tray.line.pass_over()
    return done


def targets_of(state: State, wanted: Awaited | None) -> tuple[Seat, ...]:
    if wanted is None or wanted.target is None:
        return ()
    return state.attacked if wanted.purpose is Purpose.ATTACK else (wanted.target,)


def _other_targets(talk: Dialogue, wanted: Awaited | None) -> list[Offer]:
    """Until the dice fall, a tap on another seat changes the target."""
    match, chosen = talk.match, targets_of(talk.state, wanted)
    if not chosen or not isinstance(last := match.moments[-1].act, Attack | Draw | UseAbility):
        return []
    before = match.before(len(match.moments) - 1)
    others = (
        Attack(seat) if isinstance(last, Attack) else replace(last, target=seat)
        for seat in before.living
        if seat not in chosen
    )
    return [Offer(path_to(act, before)[-1:], (act,)) for act in others if allows(before, act)]


def _buttons(state: State, taps: list[Tap]) -> list[Button]:
    cards = [TurnCard(seat, dying=True) for seat in must_turn_card(state)[:1]]
    if (invited := invited_to_reveal(state)) is not None:
        cards.append(TurnCard(invited))
    return [button_for(tap, state) for tap in (*cards, *taps) if not isinstance(tap, Who | Area)]


def _how_to(talk: Dialogue, seats: dict[Seat, Button], *, by_area: bool, chosen: bool) -> tuple[Message, ...]:
    """How to do what the step asks, when that is not a button."""
    state, watched, hints = talk.state, talk.tray.watched, []
    if awaited(state):
        by_touch = N_("Throw, then tap the area") if by_area else N_("Throw, then tap the roll")
        hints.append(N_("Throw into the tray") if watched else by_touch)
    elif by_area:
        hints.append(N_("Tap a lit area"))
    elif watched and open_decks(state):
        hints.append(N_("Lay a White or Black card face up in the tray"))
    if chosen:
        hints.append(N_("Another lit seat changes the target"))
    elif seats:
        hints.append(_SEAT_HINTS.get(next(iter(seats.values())).icon, N_("Tap a lit seat")))
    told = tuple(map(say, hints))
    if prompt(state).step is Step.AREA and not allows(state, EndTurn()):
        return (*told, say(N_("{player} holds the Masamune and must attack"), player=Who(state.turn)))
    return told
