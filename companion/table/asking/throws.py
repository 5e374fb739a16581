"""The question about a throw: "5 and 2: what was that?"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.rules import (
    N_,
    Act,
    Attack,
    Character,
    Counter,
    Dice,
    EndTurn,
    Go,
    Message,
    Purpose,
    State,
    UseAbility,
    UseCompass,
    Who,
    allows,
    awaited,
    choices,
    may_reveal_and_counter,
    say,
)
from companion.rules.attack import would_deal
from companion.rules.catalogue import area_rolled
from companion.rules.engine import is_part_of_a_turn
from companion.rules.pace import with_forced_acts
from companion.rules.reach import attack_dice
from companion.table.ask import Ask, Button, Form, ShownDie
from companion.table.asking.buttons import button_for, worded
from companion.table.asking.dialogue import Dialogue, Done, in_slots
from companion.table.asking.offers import Offer, next_taps, path_to, turn_offers
from companion.table.asking.storing import store
from companion.table.asking.turn import targets_of
from companion.table.dice.throw import TableThrow, kinds
from companion.table.present import clauses
from companion.table.taps import Face, Verb
from vision.dice import Kind, Problem

CALLS_FOR_A_ROLL = Attack | Counter | UseCompass | UseAbility


def uses_of(state: State, throw: TableThrow) -> list[Offer]:
    """Each roll that it could be, in this turn or at the start of the next. `Verb.YES` is the plain one."""
    if state.over:
        return []
    offers = [Offer((Verb.YES,), ())] if awaited(state) else []
    offers += _callers(state, ())
    if allows(state, EndTurn()):
        offers.append(Offer((Verb.YES,), (EndTurn(),)))
        offers += _callers(with_forced_acts(state, [EndTurn()])[1], (EndTurn(),))
    return [offer for offer in offers if _takes(state, offer, throw)]


def _callers(state: State, lead: tuple[Act, ...]) -> Iterator[Offer]:
    for act in (*choices(state), *map(Counter, may_reveal_and_counter(state))):
        if isinstance(act, CALLS_FOR_A_ROLL) and is_part_of_a_turn(state, act):
            yield Offer(path_to(act, state), (*lead, act))


def _after(state: State, acts: Sequence[Act]) -> State:
    return with_forced_acts(state, acts)[1] if acts else state


def _takes(state: State, offer: Offer, throw: TableThrow) -> bool:
    wanted = awaited(_after(state, offer.acts))
    calls_for_it = wanted and (wanted.purpose is not Purpose.MOVE or offer.path == (Verb.YES,))
    return bool(wanted and calls_for_it and throw.covers(wanted.dice))


def ask_about_throw(talk: Dialogue, throw: TableThrow, uses: list[Offer], call: Dice | None) -> Done:
    line, wanted = talk.tray.line, awaited(talk.state)
    ask, others = throw_question(talk.state, throw, uses, bool(uses) and has_other_acts(talk.state, uses))
    taken_back = all(throw.touched_s > die.landed_s for die in throw.dice.values())
    if taken_back or not uses or not all(die.sure for die in ask.dice):
        ask = with_faces(ask, ask.dice)
    if call and uses and not throw.spoilt:
        ask = replace(ask, details=(say(N_("Or throw again")), *ask.details))
    tap = talk.pick_among(replace(ask, call=call, marked=targets_of(talk.state, wanted)), others)
    if isinstance(tap, Face):
        line.change(throw.with_face(tap.kind, tap.value))
    elif tap is Verb.NO:
        line.set_aside([throw])
    elif tap is Verb.NOT_YET:
        talk.said.not_yet = throw.number, talk.state.moment
    else:
        return store(talk, talk.complete(uses, tap).acts, throw)
    return Done()


def has_other_acts(state: State, uses: list[Offer]) -> bool:
    """Whether answering would give up something that the table may not have entered yet."""
    answers = {offer.acts for offer in uses}
    acts = (offer.acts[0] for offer in turn_offers(state) if offer.acts not in answers)
    return any(is_part_of_a_turn(state, act) and not isinstance(act, Go | Attack) for act in acts)


def throw_question(
    state: State, throw: TableThrow, uses: list[Offer], not_yet: bool
) -> tuple[Ask, list[Button]]:
    """And the buttons that share one slot."""
    taps, wanted = next_taps(uses), awaited(state)
    others = [button_for(tap, state) for tap in taps if not isinstance(tap, Who) and tap is not Verb.YES]
    others += [worded(Verb.NOT_YET, N_("Something else first"))] * not_yet
    seats = {tap.seat: _attack_on(state, tap, throw) for tap in taps if isinstance(tap, Who)}
    needed = (
        wanted.dice if wanted and throw.expected else Dice.BOTH if throw.spoilt or throw.expected else None
    )
    dice = shown_dice(throw, needed)
    words, spoken = _wording(throw, dice, only_one_use=len(uses) == 1 and throw.expected, usable=bool(uses))
    plain = next((offer for offer in uses if offer.path == (Verb.YES,)), None)
    details = (say(N_("Tap a lit seat if it was an attack")),) if seats else ()
    buttons = (*(in_slots(others, 1) or (None,)), None, worded(Verb.NO, N_("Nothing"), "close"))
    answer = Button(Verb.YES, _plain_use(_after(state, plain.acts), throw), "check") if plain else None
    return Ask(
        Form.QUESTION, words, None, details, buttons, answer, seats=seats, dice=dice, spoken=spoken
    ), others


def with_faces(ask: Ask, dice: tuple[ShownDie, ...]) -> Ask:
    return replace(
        ask, details=(*ask.details, say(N_("To change a die, tap its face"))), dice=dice, faces=True
    )


def shown_dice(throw: TableThrow, needed: Dice | None = None) -> tuple[ShownDie, ...]:
    return tuple(
        ShownDie(kind, die.value, die.sure) if (die := throw.dice.get(kind)) else ShownDie(kind, None, False)
        for kind in (kinds(needed) if needed else [kind for kind in Kind if kind in throw.dice])
    )


def _wording(
    throw: TableThrow, dice: Sequence[ShownDie], *, only_one_use: bool, usable: bool
) -> tuple[Message, tuple[Message, ...]]:
    """On the screen, and aloud."""
    lacking = tuple(die.kind for die in dice if throw.lacks(die.kind))
    again = next((each for each in Dice if kinds(each) == lacking), None)
    if throw.problem is Problem.EXTRA:
        return say(N_("Too many dice. Take one out and throw again")), (say(clauses.TOO_MANY_DICE),)
    if again and throw.spoilt:
        cocked = any(die.cocked for die in throw.dice.values())
        words = N_("Cocked: throw {dice} again") if cocked else N_("Out of sight: throw {dice} again")
        return say(words, dice=again), (say(clauses.THROW_AGAIN, dice=again),)
    if again and not usable:
        return say(N_("Now throw {dice}"), dice=again), ()
    values = [die.value for die in dice if die.value]
    numbers, aloud = clauses.numbers(values)
    if only_one_use:
        return say(N_("{numbers}: is that right?"), numbers=numbers), (aloud, say(clauses.IS_THAT_RIGHT))
    return say(N_("{numbers}: what was that?"), numbers=numbers), (aloud, say(clauses.WHAT_WAS_THAT))


def _attack_on(state: State, who: Who, throw: TableThrow) -> Button:
    dice = tuple(throw.dice[kind].value for kind in kinds(attack_dice(state, state.turn)))
    amount = would_deal(state, state.turn, who.seat, dice)
    return Button(
        who, say(N_("Takes {amount}"), amount=amount) if amount else say(N_("Miss")), "attack", who.seat
    )


def _plain_use(state: State, throw: TableThrow) -> Message:
    wanted = awaited(state)
    assert wanted
    player = Who(wanted.seat)
    if wanted.purpose is Purpose.MOVE:
        area = area_rolled(sum(die.value for die in throw.dice.values()))
        where = say(N_("Same area")) if area and area is state.current.area else area or say(N_("Anywhere"))
        return say(N_("{player}'s move: {where}"), player=player, where=where)
    if wanted.purpose in (Purpose.ATTACK, Purpose.COUNTER) and wanted.target is not None:
        return say(N_("The attack on {player}"), player=Who(wanted.target))
    cause = wanted.cause
    return say(N_("For: {what}"), what=say(cause.ability) if isinstance(cause, Character) else cause)
