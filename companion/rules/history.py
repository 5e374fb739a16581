"""Rewriting the past: a misread roll or a wrong set-up. late.py does it for a card that was turned late.

The acts after the change are played again. One that is now illegal, or would now mean something else (a dead
player's roll must not move the next player), is left out and reported. What remains always replays.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.rules.acts import (
    Act,
    Attack,
    Counter,
    DeclareDeath,
    EndTurn,
    Leave,
    Overrule,
    Reveal,
    Roll,
    SetExtraTurns,
    SetHidden,
    SetSeats,
    SetTurn,
    Take,
)
from companion.rules.catalogue import Card, Character
from companion.rules.differences import differences
from companion.rules.draft import fate
from companion.rules.engine import acceptable_roll, allows, apply, is_part_of_a_turn, start
from companion.rules.moments import states_of
from companion.rules.reach import targets
from companion.rules.reveal import must_turn_card
from companion.rules.setup import Seat, Setup
from companion.rules.state import Purpose, Spoil, State
from companion.rules.text import N_, Message, RefusalError, Who, say


@dataclass(frozen=True, slots=True)
class Misfit:
    index: int  # in the old history
    act: Act
    reason: Message


@dataclass(frozen=True, slots=True)
class Rewrite:
    question: Message  # the table keeps the rewrite by answering yes
    acts: tuple[Act, ...]
    origins: tuple[int | None, ...]  # each act's index in the old history, if it had one
    state: State
    misfits: tuple[Misfit, ...]
    changes: tuple[Message, ...]  # how the game now stands differently
    spoil: Spoil | None = None  # what the killer could loot at the fatal hit, or Bob could rob
    reminders: tuple[Message, ...] = ()  # what the change asked of the table, which is owed still


class Retelling:
    """The history up to `index` as it was, and from there as it is told anew."""

    def __init__(self, history: Sequence[Act], states: Sequence[State], index: int) -> None:
        self.history, self.states = history, states
        self.acts = list(history[:index])
        self.origins: list[int | None] = list(range(index))
        self.state = states[index]
        self.misfits: list[Misfit] = []
        self.turns_stay_put = True  # see `_catch_up`
        self._old_turn_number = self.state.turn_number

    def add(self, act: Act, origin: int | None = None) -> None:
        self.state = apply(self.state, act).state
        self.acts.append(act)
        self.origins.append(origin)

    def show(self, reveal: Reveal, origin: int | None = None) -> None:
        """Turns a card that everyone has seen, if it can lie there."""
        if self.state.players[reveal.seat].hidden and allows(self.state, reveal):
            self.add(reveal, origin)

    def finish(self, first: int, question: Message) -> Rewrite:
        for index in range(first, len(self.history)):
            self.retell(index)
        changes = differences(self.states[-1], self.state)
        acts, origins = tuple(self.acts), tuple(self.origins)
        return Rewrite(question, acts, origins, self.state, tuple(self.misfits), changes)

    def retell(self, index: int) -> None:
        act, old = self.history[index], self.states[index]
        try:
            if declines_last_loot(old, act) and not self.state.over:
                raise RefusalError(say(N_("The game goes on")))
            if is_part_of_a_turn(old, act) or isinstance(act, SetExtraTurns):
                self._catch_up(old)
                _require_same_meaning(old, self.state, act)
            elif isinstance(act, SetSeats):
                pass  # it holds even after the end, as Agnes's win turns on it
            elif isinstance(act, SetHidden):  # likewise, but only for the card that it took back
                if self.state.players[act.seat].character is not old.players[act.seat].character:
                    raise RefusalError(say(N_("That card was not turned")))
            elif isinstance(act, Overrule) and self.state.over and not old.over:
                raise RefusalError(say(N_("The game is over")))
            self.add(_reaimed(self.state, act), index)
        except RefusalError as refusal:
            self.misfits.append(Misfit(index, act, refusal.message))
            if seen := _card_turned(old, act):
                self.show(seen, index)

    def _catch_up(self, old: State) -> None:
        """Each turn that was played stays its player's, even if the one before can no longer be ended."""
        if old.turn_number == self._old_turn_number or not self.turns_stay_put:
            return
        self._old_turn_number, new = old.turn_number, self.state
        adrift = (new.turn, new.phase) != (old.turn, old.phase)
        if adrift and new.players[old.turn].alive and not new.over and not must_turn_card(new):
            self.add(SetTurn(old.turn))


def declines_last_loot(state: State, act: Act) -> bool:
    """After the end, that is all that `EndTurn` says. In a game that goes on, it would cut a turn short."""
    return state.over and isinstance(act, EndTurn)


def _card_turned(state: State, act: Act) -> Reveal | None:
    if isinstance(act, DeclareDeath) or (isinstance(act, Leave) and state.players[act.seat].hidden):
        return Reveal(act.seat, act.character)
    if isinstance(act, Counter) and state.players[act.seat].hidden:
        return Reveal(act.seat, Character.WEREWOLF)
    return None


def _reaimed(state: State, act: Act) -> Act:
    """The Machine Gun's attack stands whoever in range was named."""
    if isinstance(act, Attack) and Card.MACHINE_GUN in state.current.equipment:
        in_range = targets(state, state.turn)
        if in_range and act.seat not in in_range:
            return Attack(in_range[0])
    return act


def _require_same_meaning(old: State, new: State, act: Act) -> None:
    if new.over or must_turn_card(new):
        return  # the engine has the better reason
    if old.turn != new.turn:
        if not new.players[old.turn].alive:
            raise RefusalError(fate(new, old.turn))
        raise RefusalError(say(N_("It is not {player}'s turn"), player=Who(old.turn)))
    if isinstance(act, Roll) and _why_rolling(old) != _why_rolling(new):
        raise RefusalError(say(N_("This roll is no longer called for")))
    if isinstance(act, Take) and old.players[act.seat].alive != new.players[act.seat].alive:
        if not new.players[act.seat].alive:
            raise RefusalError(fate(new, act.seat))
        raise RefusalError(say(N_("{player} is not dead"), player=Who(act.seat)))


def _why_rolling(state: State) -> tuple[Purpose, Seat, Card | Character | None] | None:
    roll = acceptable_roll(state)
    return (roll.purpose, roll.seat, roll.cause) if roll else None


def correct_roll(setup: Setup, history: Sequence[Act], index: int, roll: Roll) -> Rewrite:
    if not 0 <= index < len(history) or not isinstance(history[index], Roll):
        raise RefusalError(say(N_("That is not a roll")))
    story = Retelling(history, states_of(setup, history), index)
    story.add(roll, index)
    return story.finish(index + 1, say(N_("Correct the roll?")))


def correct_setup(setup: Setup, history: Sequence[Act], corrected: Setup) -> Rewrite:
    """The same acts by the same seats, from another set-up, as when other numbers were dealt."""
    states = states_of(setup, history)
    story = Retelling(history, states, 0)
    story.state = opening = start(corrected)
    for seat, player in enumerate(states[-1].players):
        if player.character:  # refuses a set-up that has no room for the cards that lie face up
            opening = apply(opening, Reveal(seat, player.character)).state
    return story.finish(0, say(N_("Correct the set-up?")))
