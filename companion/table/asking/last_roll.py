"""Changes what the last throw was."""

import math
from dataclasses import replace

from companion.rules import N_, Awaited, EndTurn, Reveal, Roll, UseAbility, awaited, correct_roll, say
from companion.table.ask import Ask, Form, ShownDie
from companion.table.asking.dialogue import Dialogue, Done
from companion.table.asking.storing import (
    Rewind,
    confirmed,
    is_grave,
    rewind_to,
    store,
    store_rewrite,
    was_forced,
    what_changes,
)
from companion.table.asking.throws import CALLS_FOR_A_ROLL, has_other_acts, throw_question, uses_of
from companion.table.asking.turn import targets_of
from companion.table.dice.throw import faces_of, roll_of
from companion.table.present import clauses
from companion.table.taps import Face, Tap, Verb
from companion.table.update import Why


def reopen_roll(talk: Dialogue, at: int) -> Done:
    """Its dice can always be put right. What it was for can be, until the turn has gone on from it."""
    match, throw = talk.match, talk.tray.throw_behind(at)
    later = (
        match.moments[place].act
        for place in range(at + 1, len(match.moments))
        if not was_forced(match, place)
    )
    rewind, just_the_roll = rewind_to(match, _first_call(talk, at)), rewind_to(match, at)
    roll = match.moments[at].act
    assert isinstance(roll, Roll)
    dice = tuple(ShownDie(kind, value) for kind, value in faces_of(roll).items())
    tap: Tap
    if not all(isinstance(act, Reveal | EndTurn) for act in later) or not _can_rewind(talk, rewind):
        words = say(N_("What did the dice show?"))
        tap = talk.pick(
            Ask(
                Form.QUESTION,
                words,
                details=(say(N_("To change a die, tap its face")),),
                dice=dice,
                faces=True,
            )
        )
    else:
        state, then = rewind.state(match), match.before(at)
        uses = uses_of(state, throw)
        not_yet = has_other_acts(just_the_roll.state(match), uses_of(just_the_roll.state(match), throw))
        ask, others = throw_question(
            state, replace(throw, expected=False, touched_s=math.inf), uses, not_yet=not_yet
        )
        words = say(N_("{numbers}: what was that?"), numbers=clauses.numbers([*faces_of(roll).values()])[0])
        tap = talk.pick_among(
            replace(ask, words=words, dice=dice, marked=targets_of(then, awaited(then)), spoken=()), others
        )
        if not isinstance(tap, Face | Verb) or tap is Verb.YES:
            return store(talk, talk.complete(uses, tap).acts, throw, rewind)
    if isinstance(tap, Face):
        return _correct_die(talk, at, roll_of(faces_of(roll) | {tap.kind: tap.value}))
    talk.tray.store(just_the_roll.at, just_the_roll.kept)
    if tap is Verb.NO:
        talk.tray.line.set_aside([throw])
    else:
        talk.said.not_yet = throw.number, match.state.moment
    return Done(Why.CORRECTION)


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


def _can_rewind(talk: Dialogue, rewind: Rewind) -> bool:
    """A card that has been turned since may have ended the game there."""
    return not rewind.state(talk.match).over


def _correct_die(talk: Dialogue, at: int, roll: Roll) -> Done:
    match = talk.match
    if roll == match.moments[at].act:
        return Done()
    rewrite = correct_roll(match.setup, match.acts, at, roll)
    asks = rewrite.misfits or is_grave(talk.state, rewrite.state)
    if asks and not confirmed(talk, rewrite.question, what_changes(talk.state, rewrite)):
        return Done()
    return store_rewrite(
        talk, rewrite, {at: talk.tray.recorder.corrected_entry(match, match.moments[at].entry, roll)}
    )
