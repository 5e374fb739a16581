"""Editing the past: any act can be changed, removed, or have a forgotten one put before it.

A card that the table has seen stays face up. Only editing the very act that turned it can turn it down again,
and the rewrite then says so.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.rules.acts import Act, Go, Reveal, Roll
from companion.rules.cards import handovers
from companion.rules.engine import allows, awaited, is_part_of_a_turn
from companion.rules.history import Retelling, Rewrite
from companion.rules.legal import destinations
from companion.rules.moments import states_of
from companion.rules.setup import Seat, Setup
from companion.rules.state import Handover, Phase, State
from companion.rules.text import N_, Message, Who, say
from companion.rules.wording import describe


@dataclass(frozen=True, slots=True)
class PastEdit:
    """`acts` go in before the act at `at`, and the acts at `removed` come out."""

    question: Message
    at: int
    acts: tuple[Act, ...] = ()
    removed: frozenset[int] = frozenset()

    def then(self, act: Act) -> "PastEdit":
        return replace(self, acts=(*self.acts, act))


def rolls_for(state: State) -> tuple[Roll, ...]:
    """Every way in which the awaited dice can fall."""
    if not (wanted := awaited(state)):
        return ()
    d6s: Sequence[int | None] = range(1, 7) if wanted.dice.has_d6 else [None]
    d4s: Sequence[int | None] = range(1, 5) if wanted.dice.has_d4 else [None]
    return tuple(Roll(d6, d4) for d4 in d4s for d6 in d6s)


def _is_mid_step(state: State) -> bool:
    return bool(state.pending) or state.phase is Phase.MOVE


def ways_to_finish(state: State) -> tuple[Act, ...]:
    """For a step that has been begun: its roll, the area after a 7, or the equipment that changes hands."""
    if not _is_mid_step(state):
        return ()
    if isinstance(state.pending, Handover):
        return tuple(act for act in handovers(state, state.pending) if allows(state, act))
    return rolls_for(state) or tuple(act for act in map(Go, destinations(state)) if allows(state, act))


class Past:
    """A game's acts so far. It makes edits and works out what they would do, and changes nothing itself."""

    def __init__(self, setup: Setup, history: Sequence[Act]) -> None:
        self.history, self.states = tuple(history), states_of(setup, history)

    def step_at(self, index: int) -> list[int]:
        """The act with those that make no sense without it, such as an attack and its roll."""
        if not self._is_of_a_turn(index):
            return [index]
        first = last = index
        while first and _is_mid_step(self.states[first]):
            first -= 1
        while last + 1 < len(self.history) and _is_mid_step(self.states[last + 1]):
            last += 1
        return [at for at in range(first, last + 1) if self._is_of_a_turn(at)]

    def changing(self, index: int, act: Act) -> PastEdit:
        return PastEdit(say(N_("Change it?")), index, (act,), frozenset({index}))

    def inserting(self, index: int, act: Act) -> PastEdit:
        return PastEdit(say(N_("Insert it?")), index, (act,))

    def removing(self, index: int) -> PastEdit:
        step = self.step_at(index)
        return PastEdit(say(N_("Remove it?")), step[0], (), frozenset(step))

    def undoing_to(self, index: int) -> PastEdit:
        """To just before this act."""
        question = say(N_("Go back to turn {number}?"), number=self.states[index].turn_number)
        return PastEdit(question, index, (), frozenset(range(index, len(self.history))))

    def missing_from(self, edit: PastEdit) -> tuple[Act, ...]:
        """The acts of which the edit needs one more, as an inserted attack needs its roll.

        It needs none if the next act in the history serves, or if the game can simply ask for it now.
        """
        ways = ways_to_finish(self._begun(edit).state) if edit.acts else ()
        following = next((at for at in self._kept(edit) if self._is_of_a_turn(at)), None)
        if ways and any(misfit.index == following for misfit in self.rewrite(edit).misfits):
            return ways
        return ()

    def rewrite(self, edit: PastEdit) -> Rewrite:
        """Raises `RefusalError` if the edit's own acts are illegal where they go."""
        story, old = self._begun(edit), self.states[-1]
        for index in self._kept(edit):
            story.retell(index)
        unturned = self._turned_by(edit.at) if edit.at in edit.removed else None
        for seat, player in enumerate(old.players):
            if player.character and seat != unturned:
                story.show(Reveal(seat, player.character))
        rewrite = story.finish(len(self.history), edit.question)
        return replace(rewrite, changes=(*rewrite.changes, *_of_cards(old, rewrite.state)))

    def _begun(self, edit: PastEdit) -> Retelling:
        story = Retelling(self.history, self.states, edit.at)
        for place, act in enumerate(edit.acts):
            story.add(act, edit.at if place == 0 and edit.at in edit.removed else None)
        return story

    def _kept(self, edit: PastEdit) -> Iterator[int]:
        return (index for index in range(edit.at, len(self.history)) if index not in edit.removed)

    def _is_of_a_turn(self, index: int) -> bool:
        return is_part_of_a_turn(self.states[index], self.history[index])

    def _turned_by(self, index: int) -> Seat | None:
        pairs = enumerate(zip(self.states[index].players, self.states[index + 1].players, strict=True))
        return next((seat for seat, (was, now) in pairs if was.hidden and not now.hidden), None)


def _of_cards(old: State, new: State) -> Iterator[Message]:
    for seat, (was, now) in enumerate(zip(old.players, new.players, strict=True)):
        if now.character and now.character is not was.character:
            yield describe(Reveal(seat, now.character))
        elif was.character and now.hidden:
            yield say(N_("{player}'s card counts as face down again"), player=Who(seat))
