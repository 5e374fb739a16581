"""What can be asked of the table, and which of it cannot have been meant."""

import math
from collections.abc import Callable
from typing import NamedTuple

from companion.rules import N_, Act, EndTurn, Message, RefusalError, say
from companion.table.taps import Tap, Verb

DOUBLE_TAP_S = 0.45
"""Double taps come up to 0.35 s apart. Reading a new control and choosing it takes longer."""
LATE_END_TURN_S = 1.5
"""End turn this soon after a throw began the turn was meant for the turn before."""


class Verbatim(NamedTuple):
    """Acts just as a record gives them: nothing is added to them, and nothing is asked."""

    acts: tuple[Act, ...]


class Request(NamedTuple):
    what: Tap | Verbatim
    revision: int | None = None
    """Of the update that its sender saw. A key or a button sees none."""
    by: Message | None = None
    """Whose phone sent it."""
    id: str = ""
    """Its sender's name for it. It is stored with the change, so that a repeat is known after a restart."""


class StaleError(RefusalError):
    def __init__(self) -> None:
        super().__init__(say(N_("The table has changed since. Look again")))


class SlipError(RefusalError):
    """It is not worth a remark."""


class Guard:
    """The device's own screen is redrawn under a finger, so a revision does not protect its taps."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._last: tuple[object, float] = None, -math.inf
        self._changed_s = self._turn_thrown_s = -math.inf

    def changed_unasked(self, *, began_a_turn: bool) -> None:
        """A finger that is already on its way was meant for what was there before."""
        self._changed_s = self._clock()
        if began_a_turn:
            self._turn_thrown_s = self._clock()

    def check(self, request: Request) -> None:
        what, now_s, (last, last_s) = request.what, self._clock(), self._last
        doubled = what == last and now_s - last_s < DOUBLE_TAP_S
        overtaken = what not in (EndTurn(), Verb.UNDO) and now_s - self._changed_s < DOUBLE_TAP_S
        if request.by is None and (doubled or overtaken):
            raise SlipError(say(N_("That tap came too soon")))
        thrown_s, self._turn_thrown_s = self._turn_thrown_s, -math.inf
        if what == EndTurn() and now_s - thrown_s < LATE_END_TURN_S:
            self.done(what)
            raise RefusalError(say(N_("The throw has already ended the last turn")))

    def done(self, what: Tap | Verbatim) -> None:
        """Timed from when the work is done, since a slow save holds the second tap back."""
        self._last = what, self._clock()
