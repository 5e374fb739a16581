"""The last step of a conversation: it confirms what cannot be unseen, and then changes the game."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.rules import (
    N_,
    Act,
    Counter,
    DamageChanged,
    Died,
    Event,
    GameEnded,
    Message,
    Overrule,
    Reveal,
    Rewrite,
    Roll,
    Seat,
    State,
    Who,
    apply,
    awaited,
    describe,
    must_turn_card,
    say,
)
from companion.rules.differences import differences
from companion.rules.pace import forced_act, with_forced_acts
from companion.storage.game import Entry
from companion.table.ask import Ask, Form
from companion.table.asking.buttons import button_for, worded
from companion.table.asking.dialogue import Dialogue, Done
from companion.table.dice.throw import TableThrow
from companion.table.line import Arrival
from companion.table.match import Match
from companion.table.present import clauses
from companion.table.taps import Verb
from companion.table.update import Why


class Rewind(NamedTuple):
    """The acts from `at` on are taken back, and `kept` follow in their place."""

    at: int
    kept: tuple[Entry, ...] = ()

    def state(self, match: Match) -> State:
        state = match.before(self.at)
        for entry in self.kept:
            state = apply(state, match.act_of(entry)).state
        return state


def rewind_to(match: Match, at: int) -> Rewind:
    """Whoever has revealed since has been seen to."""
    return Rewind(at, tuple(moment.entry for moment in match.moments[at:] if isinstance(moment.act, Reveal)))


def was_forced(match: Match, at: int) -> bool:
    return match.moments[at].act == forced_act(match.before(at))


def store(
    talk: Dialogue, acts: Sequence[Act], used: Arrival | None = None, rewind: Rewind | None = None
) -> Done:
    """One step for Undo, with the acts that it forces. A `used` throw is the roll that they call for."""
    match, rewind = talk.match, rewind or Rewind(len(talk.match.moments))
    before = rewind.state(match)
    thrown = used if isinstance(used, TableThrow) else None
    wanted = awaited(with_forced_acts(before, acts)[1] if acts else before) if thrown else None
    played, after = with_forced_acts(before, [*acts, thrown.roll(wanted.dice)] if thrown and wanted else acts)
    events = _events_of(before, played)
    question = _needs_a_yes(talk, played, events, after)
    if question and not confirmed(talk, question, _consequences(talk.state, after)):
        talk.tray.line.put_back(each for each in talk.waiting if used and each.number == used.number)
        return Done()
    seen = talk.tray.entry_for(thrown, wanted.dice) if thrown and wanted else None
    entries = [seen if seen and isinstance(act, Roll) else match.entry(act) for act in played]
    talk.tray.store(rewind.at, [*rewind.kept, *entries], used)
    quiet = all(isinstance(act, Overrule) for act in acts) and not any(isinstance(e, Died) for e in events)
    return Done(Why.CORRECTION if acts and quiet and not after.over else Why.PLAY, events)


def _events_of(state: State, acts: Sequence[Act]) -> tuple[Event, ...]:
    events: list[Event] = []
    for act in acts:
        state, caused = apply(state, act)
        events += caused
    return tuple(events)


def _doomed(before: State, after: State) -> list[Seat]:
    return [seat for seat in must_turn_card(after) if seat not in must_turn_card(before)]


def is_grave(before: State, after: State) -> bool:
    """Whether the change tells anyone to turn their card, or takes back the end."""
    return before.over != after.over or bool(_doomed(before, after))


def _needs_a_yes(
    talk: Dialogue, acts: Sequence[Act], events: Sequence[Event], after: State
) -> Message | None:
    before = talk.state
    for act in acts:
        if isinstance(act, Counter) and before.players[act.seat].hidden:
            return say(N_("Is {player} the Werewolf?"), player=Who(act.seat))
    if after.over and not before.over:
        return say(N_("{act}: end the game?"), act=describe(acts[0]))
    harms = any(isinstance(e, Died) or (isinstance(e, DamageChanged) and e.after > e.before) for e in events)
    grave = (talk.tapped and _doomed(before, after)) or (talk.by_console and harms)
    return say(N_("{act}?"), act=describe(acts[0])) if grave else None


def _consequences(before: State, after: State) -> tuple[Message, ...]:
    shown = [
        say(N_("Everyone learns that {player} is {character}"), player=Who(seat), character=now.character)
        for seat, (was, now) in enumerate(zip(before.players, after.players, strict=True))
        if was.hidden and now.character and now.alive
    ]
    return (*shown, *differences(before, after), *cards_to_turn(before, after))


def cards_to_turn(before: State, after: State) -> list[Message]:
    template = N_("{player} has died, and turns their card")
    lines = [say(template, player=Who(seat)) for seat in _doomed(before, after)]
    if after.over and not before.over and any(player.hidden for player in after.players):
        lines.append(say(N_("Everyone turns their card")))
    return lines


def confirmed(talk: Dialogue, question: Message, details: Sequence[Message], *, no: str = "") -> bool:
    """`no` is for a no that does something too. Then there is a Cancel as well."""
    buttons = worded(Verb.YES, N_("Yes"), "check"), worded(Verb.NO, no or N_("No, go back"), "close")
    way_out = button_for(Verb.CANCEL, talk.state) if no else None
    spoken = (say(clauses.CONFIRM),)
    ask = Ask(Form.CONFIRMATION, question, None, tuple(details), buttons, way_out=way_out, spoken=spoken)
    return talk.pick(ask) is Verb.YES


def what_changes(before: State, rewrite: Rewrite) -> tuple[Message, ...]:
    dropped = [say(N_("Dropped: {act}"), act=describe(misfit.act)) for misfit in rewrite.misfits]
    if len(dropped) > 1:
        dropped = [say(N_("{count} later acts are dropped"), count=len(dropped))]
    return (*rewrite.changes, *dropped, *cards_to_turn(before, rewrite.state))


def store_rewrite(talk: Dialogue, rewrite: Rewrite, fresh: dict[int, Entry] | None = None) -> Done:
    talk.match.rewrite(rewrite, fresh)
    talk.said.owed = talk.match.state, rewrite.reminders
    ends = rewrite.state.over and not talk.state.over
    return Done(Why.PLAY, (GameEnded(),)) if ends else Done(Why.CORRECTION)
