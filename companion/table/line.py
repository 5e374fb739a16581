"""The throws and cards that the game has not used yet, in the order in which they came.

    arrives → waits → is used, and Undo puts it back
                ↓ ↑
             set aside        by an answer, by a newer throw or by time; one tap has it back

Nothing here knows the rules.
"""

import math
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count

from companion.rules import Dice
from companion.table.cards.card import TableCard, card_named
from companion.table.dice.throw import TableThrow, kinds, landed_dice
from vision.cards.laid import LaidCard
from vision.dice import Throw

Arrival = TableThrow | TableCard

SAME_HAND_S = 3
"""Dice that land this close together left one hand, even if the roll needs only one of them."""
PAIR_S = 10
"""Time enough to pick up the other die and throw it."""
THROW_LAPSES_S, CARD_LAPSES_S = 15, 60
"""Without a tap. A card is read out, and then its name has to be found."""
MOST_WAITING = 8
"""No table is this far behind: someone is toying with the dice."""


class Line:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.numbers = count(1)
        self.waiting: tuple[Arrival, ...] = ()
        self.aside: deque[Arrival] = deque(maxlen=MOST_WAITING)
        """Since the last roll or draw. Each one's `touched_s` is when it came here."""
        self._tapped_s = -math.inf
        self._last_used: TableThrow | None = None

    @property
    def throws(self) -> list[TableThrow]:
        return [arrival for arrival in self.waiting if isinstance(arrival, TableThrow)]

    def before(self, arrival: Arrival) -> list[TableThrow]:
        return [throw for throw in self.throws if throw.number < arrival.number]

    # Time

    def attend(self) -> None:
        """Someone is at the screen, and working through what waits."""
        self._tapped_s = self._clock()

    def lapse(self) -> None:
        def is_old(arrival: Arrival) -> bool:
            limit_s = THROW_LAPSES_S if isinstance(arrival, TableThrow) else CARD_LAPSES_S
            return self._clock() - max(arrival.touched_s, self._tapped_s) >= limit_s

        if old := list(filter(is_old, self.waiting)):
            self.set_aside(old)
            self.doubt_cards()  # without the throw before it, a card could fall to the wrong player

    # What the camera sees

    def land(self, seen: Throw, *, expected: bool) -> None:
        now_s = self._clock()
        new = TableThrow(next(self.numbers), landed_dice(seen, now_s), seen.problem, now_s, now_s, expected)
        last = self.throws[-1] if self.throws else None
        if self._is_straggler(new):
            return
        if last and self._joins(new, last):
            self.change(replace(last, dice={**last.dice, **new.dice}, problem=new.problem, touched_s=now_s))
            return
        if last and last.spoilt and not last.is_sure_of(Dice.BOTH):
            self.set_aside([last])  # it was thrown again, as the screen asked
        self._add(new)

    def _is_straggler(self, new: TableThrow) -> bool:
        """The other die of a hand whose first was all that the roll needed."""
        used = self._last_used
        if used is None or self.throws or len(new.dice) != 1:
            return False
        return new.dice.keys().isdisjoint(used.dice) and new.fell_s - used.fell_s < SAME_HAND_S

    def _joins(self, new: TableThrow, old: TableThrow) -> bool:
        """A die that the game asked for is never completed by a stray one."""
        asked_for = old.spoilt or old.expected
        in_time = asked_for or (new.fell_s - old.touched_s < PAIR_S and not new.expected)
        return old.is_mended_by(new) and in_time and not old.passed

    def lay(self, laid: LaidCard, *, expected: bool) -> None:
        new = TableCard(next(self.numbers), card_named(laid.name), self._clock(), self._clock(), expected)
        last = self.waiting[-1] if self.waiting else None
        if isinstance(last, TableCard) and last.card in (None, new.card):
            self.remove([last])  # most likely this one, seen again
        self._add(replace(new, laid=laid))

    def _add(self, new: Arrival) -> None:
        self.waiting = (*self.waiting, new)
        self.set_aside(self.waiting[:-MOST_WAITING])

    # What the game and the table do

    def use(self, throw: TableThrow, wanted: Dice) -> TableThrow:
        """Older throws are set aside. A die that is not needed, and fell apart, goes on waiting."""
        self.set_aside(self.before(throw))
        self.remove([throw])
        needed = {kind: throw.dice[kind] for kind in kinds(wanted)}
        spare = {kind: die for kind, die in throw.dice.items() if kind not in needed}
        landings = [die.landed_s for die in throw.dice.values()]
        if spare and max(landings) - min(landings) >= SAME_HAND_S:
            self.waiting = (replace(throw, dice=spare, expected=False), *self.waiting)
            throw = replace(throw, number=next(self.numbers), dice=needed)
        self._last_used = throw
        return throw

    def change(self, changed: Arrival) -> None:
        self.remove([changed])
        self.waiting = tuple(sorted((*self.waiting, changed), key=lambda arrival: arrival.number))

    def game_changed(self) -> None:
        """The roll that a throw fell for is no longer the one that is asked for."""
        for throw in self.throws:
            self.change(replace(throw, expected=False))

    def pass_over(self) -> None:
        """A tap has called for a roll, and not used these throws."""
        for throw in self.throws:
            self.change(replace(throw, passed=True))

    def doubt_cards(self, *, unknown_only: bool = False) -> None:
        for card in self.waiting:
            if isinstance(card, TableCard) and not (unknown_only and card.card):
                self.change(replace(card, expected=False))

    def remove(self, arrivals: Iterable[Arrival]) -> None:
        numbers = {arrival.number for arrival in arrivals}
        self.waiting = tuple(arrival for arrival in self.waiting if arrival.number not in numbers)
        for arrival in [arrival for arrival in self.aside if arrival.number in numbers]:
            self.aside.remove(arrival)

    def set_aside(self, arrivals: Iterable[Arrival]) -> None:
        """A card that is not known may be a secret, so nothing of it is kept."""
        now_s = self._clock()
        for arrival in tuple(arrivals):
            self.remove([arrival])
            if isinstance(arrival, TableThrow) or arrival.card:
                self.aside.append(replace(arrival, touched_s=now_s))

    def put_back(self, arrivals: Iterable[Arrival]) -> None:
        """In their old places, to be asked about."""
        for arrival in tuple(arrivals):
            self.change(replace(arrival, touched_s=self._clock(), expected=False, passed=True))

    def have_back(self) -> None:
        """The last that was set aside, and any that went with it."""
        self.put_back(arrival for arrival in self.aside if arrival.touched_s == self.aside[-1].touched_s)
