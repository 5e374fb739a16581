"""Changes what the last throw was."""

from dataclasses import replace

from companion.rules import N_, Awaited, EndTurn, Reveal, Roll, UseAbility, awaited, correct_roll, say
from companion.table.ask import Ask, Form, ShownDie
from companion.table.asking import storing
from companion.table.asking.dialogue import Dialogue, Done
from companion.table.asking.storing import rewind_to, was_forced
from companion.table.asking.throws import (
    CALLS_FOR_A_ROLL,
    has_other_acts,
    throw_question,
    uses_of,
    with_faces,
)
from companion.table.asking.turn import targets_of
from companion.table.dice.throw import faces_of, roll_of
from companion.table.match import Match
from companion.table.present import clauses
from companion.table.taps import Face, Verb
from companion.table.update import Why


def reopen_roll(talk: Dialogue, at: int) -> Done:
    """Its dice can always be put right. What it was for can be, until the turn has gone on from it."""
    match, throw, rewind = (
        talk.match,
        talk.tray.throw_behind(at),
        rewind_to(talk.match, _first_call(talk, at)),
    )
    roll, then, state = match.moments[at].act, match.before(at), rewind.state(match)
    assert isinstance(roll, Roll)
    dice, uses = tuple(ShownDie(*face) for face in faces_of(roll).items()), uses_of(state, throw)
    later = (place for place in range(at + 1, len(match.moments)) if not was_forced(match, place))
    if uses and all(isinstance(match.moments[place].act, Reveal | EndTurn) for place in later):
        unrolled = rewind_to(match, at).state(match)
        ask, others = throw_question(state, throw, uses, has_other_acts(unrolled, uses_of(unrolled, throw)))
        words = say(N_("{numbers}: what was that?"), numbers=clauses.numbers([*faces_of(roll).values()])[0])
        ask = replace(ask, words=words, marked=targets_of(then, awaited(then)), spoken=())
    else:
        ask, others = Ask(Form.QUESTION, say(N_("What did the dice show?"))), []
    tap = talk.pick_among(with_faces(ask, dice), others)
    if isinstance(tap, Face):
        return _correct_die(talk, at, roll_of(faces_of(roll) | {tap.kind: tap.value}))
    if tap is Verb.NO:
        talk.tray.store(*rewind_to(match, _turn_ended_by(match, at)))
        talk.tray.line.set_aside([throw])
    elif tap is Verb.NOT_YET:
        talk.tray.store(*rewind_to(match, at))
        talk.said.not_yet = throw.number, match.state.moment
    else:
        return storing.store(talk, talk.complete(uses, tap).acts, throw, rewind)
    return Done(Why.CORRECTION)


def _turn_ended_by(match: Match, at: int) -> int:
    """The place of the End turn that came with this roll, or else the roll's own."""
    step = match.next_undo
    first = len(match.moments) - len(step.added) if step and not step.removed else at
    return first if first < at and match.moments[first].act == EndTurn() else at


def _first_call(talk: Dialogue, at: int) -> int:
    """The place of the End turn, or the choice of a target, that called for this roll."""
    moments = talk.match.moments
    for calls in (CALLS_FOR_A_ROLL, EndTurn):
        place = at - 1
        while place >= 0 and (isinstance(moments[place].act, Reveal) or _is_catherines_heal(talk, place)):
            place -= 1
        pending = place >= 0 and (calls is EndTurn or isinstance(moments[place].state.pending, Awaited))
        if pending and isinstance(moments[place].act, calls):
            at = place
    return at


def _is_catherines_heal(talk: Dialogue, at: int) -> bool:
    return isinstance(talk.match.moments[at].act, UseAbility) and was_forced(talk.match, at)


def _correct_die(talk: Dialogue, at: int, roll: Roll) -> Done:
    match = talk.match
    if roll == match.moments[at].act:
        return Done()
    rewrite = correct_roll(match.setup, match.acts, at, roll)
    asks = rewrite.misfits or storing.is_grave(talk.state, rewrite.state)
    if asks and not storing.confirmed(talk, rewrite.question, storing.what_changes(talk.state, rewrite)):
        return Done()
    corrected = talk.tray.recorder.corrected_entry(match, match.moments[at].entry, roll)
    return storing.store_rewrite(talk, rewrite, {at: corrected})
