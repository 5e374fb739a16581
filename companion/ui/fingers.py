"""Tells a tap that was meant from a double tap, a touchscreen's echo and a resting palm.

Only the place and the control that were just tapped go deaf, so a quick tap elsewhere is never slowed. The
table has a guard of its own, which also knows the keys, the buttons and what the camera has just changed.
"""

import math
from collections.abc import Callable, Hashable
from typing import NamedTuple

from companion.table.door import DOUBLE_TAP_S
from companion.ui.kit.target import Action, Target

ECHO_S = 0.12
"""Some panels report one touch twice. No finger comes back this soon."""
SAME_PLACE = 30
"""In units: a fingertip's wobble, and less than the way to the middle of the next button."""
LONGEST_PRESS_S = 1.5
"""Whatever stays down longer is resting there."""
STALL_S = 0.25
"""A longer gap between two ticks is the app's own, and a finger may have lifted at its start."""
ONE_HAND_S = 0.08
"""A palm lands in several places within this time. Two people's taps hardly ever do."""

Place = tuple[float, float]


class Press(NamedTuple):
    at_s: float
    key: Hashable
    place: Place | None = None
    repeats: bool = False


class Fingers:
    def __init__(self, clock: Callable[[], float], perform: Callable[[Action], None]) -> None:
        self.clock, self._perform = clock, perform
        self._down: list[Finger] = []
        self._last = Press(-math.inf, None)
        self._changed_s = self._ticked_s = -math.inf

    def tick(self) -> None:
        """A slow frame or a slow disk must not turn a tap into a resting palm."""
        before_s, self._ticked_s = self._ticked_s, self.clock()
        for finger in self._down:
            finger.stalled_s += max(self._ticked_s - max(before_s, finger.down_s) - STALL_S, 0)

    def screen_changed(self) -> None:
        """Unasked. A finger that is already on its way was meant for what was there before."""
        self._changed_s = self.clock()

    def touch(self, place: Place) -> "Finger | None":
        """None for an echo, or for one that cannot have been meant. Call `release` when it lifts."""
        now_s, last = self.clock(), self._last
        if now_s - self._changed_s < DOUBLE_TAP_S:
            return None
        recent = [(finger.down_s, finger.place) for finger in self._down] + [(last.at_s, last.place)]
        if any(now_s - at_s < ECHO_S and _near(place, other) for at_s, other in recent):
            return None
        finger = Finger(self, place)
        self._down = [other for other in self._down if now_s - other.down_s < LONGEST_PRESS_S]
        for other in self._down:
            if now_s - other.down_s < ONE_HAND_S:
                other.alone = finger.alone = False
        self._down.append(finger)
        return finger

    def release(self, finger: "Finger") -> None:
        self._down = [other for other in self._down if other is not finger]

    def is_double(self, press: Press) -> bool:
        last = self._last
        if press.at_s - last.at_s >= DOUBLE_TAP_S or (press.repeats and last.repeats):
            return False
        return press.key == last.key or _near(press.place, last.place)

    def act(self, press: Press, action: Action) -> None:
        try:
            self._perform(action)
        finally:  # timed from when the work is done, since a slow save holds the second tap back
            self._last = press._replace(at_s=self.clock())


class Finger:
    """One touch, from when it comes down until it lifts."""

    def __init__(self, fingers: Fingers, place: Place) -> None:
        self.place, self.down_s = place, fingers.clock()
        self.alone, self.stalled_s = True, 0.0
        self._fingers = fingers

    def comes_down_on(self, target: Target) -> bool:
        """Whether it may press it."""
        return not self._fingers.is_double(self._press(target))

    def lifts_from(self, target: Target) -> None:
        brief = self._fingers.clock() - self.down_s - self.stalled_s < LONGEST_PRESS_S
        # Two thumbs overlap as they type. Another finger may have done the same since it came down.
        if brief and (self.alone or target.repeats) and self.comes_down_on(target):
            self._fingers.act(self._press(target), target.on_tap)

    def _press(self, target: Target) -> Press:
        return Press(self.down_s, target.key, self.place, target.repeats)


def _near(place: Place | None, other: Place | None) -> bool:
    return place is not None and other is not None and math.dist(place, other) < SAME_PLACE
