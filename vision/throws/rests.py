"""A die that keeps to one place for some frames running, and how it lies there."""

import cmath
import math
from collections.abc import Iterable

import cv2
import numpy as np

from vision.dice import Box, Kind
from vision.glimpses import patterns
from vision.glimpses.sharpness import is_blurred
from vision.glimpses.steadying import View
from vision.imaging.arrays import Array
from vision.imaging.patches import resized
from vision.reading.evidence import COCKED, SURE, Evidence
from vision.reading.search import is_one_die
from vision.throws import settings

MIDDLE, THUMBNAIL_PX, SLACK_PX = 0.8, 24, 2
"""The share of a die that is compared, its size, and how far it may have shifted. Few pixels hide noise."""


def _thumbnail(view: View, box: Box) -> Array:
    """Its fine pattern, in colour. Contrast is capped, or a bright wall there would outvote a faint die."""
    place = view.in_picture(box)
    side = max(1, round(place.size * MIDDLE))
    middle = cv2.getRectSubPix(view.frame.picture(), (side, side), place.centre)
    return np.tanh(patterns.pattern_of(resized(middle, (THUMBNAIL_PX, THUMBNAIL_PX))) / patterns.EDGE / 2)


def _likeness(one: Array, other: Array) -> float:
    middle = one[SLACK_PX:-SLACK_PX, SLACK_PX:-SLACK_PX]
    return float(cv2.matchTemplate(other, middle, cv2.TM_CCOEFF_NORMED).max())


def looks_alike(one: View, other: View, box: Box) -> bool:
    """In colour, as a die that is as bright as its floor is missing from a grey glimpse."""
    return _likeness(_thumbnail(one, box), _thumbnail(other, box)) > settings.ALIKE


def travel(before: Box, after: Box) -> float:
    return math.dist(before.centre, after.centre) / before.size


def turn_deg(before: Evidence, after: Evidence) -> float:
    """About the vertical. A d6 that has turned by a quarter lies as it did, and so does a d4 by a third."""
    ring = slice(0 if before.kind is Kind.D6 else 1, None)
    old, new = (die.corners[ring] @ (1, 1j) for die in (before, after))
    fits = [np.vdot(old - old.mean(), np.roll(new - new.mean(), step)) for step in range(len(old))]
    return min(abs(math.degrees(cmath.phase(fit))) for fit in fits)


class Rest:
    """It keeps only the die's own pixels: a frame may show a secret card."""

    def __init__(self, die: Evidence, view: View, *, before_any_hand: bool) -> None:
        self.since = self.seen_at = view.t
        self.still_since = view.t
        """Since when nothing has moved over it, such as a finger or the rocking of the die itself."""
        self.before_any_hand = before_any_hand
        """Whether no hand was in the tray when it was first seen."""
        self.was_clear = before_any_hand
        """Whether it has been seen with no hand over it."""
        self.is_picked_up = False
        """Whether a hand has come for it since, which leaves no time to see more."""
        self._sure_readings = int(die.legibility >= SURE)
        self._take(die, view)

    @property
    def is_sure(self) -> bool:
        """Of its value, however it lies. To look until one reading is sure would end in a wrong one."""
        return self._sure_readings >= 2 and not self.is_blurred

    @property
    def is_beyond_doubt(self) -> bool:
        """Whether another reading could change nothing."""
        return self.is_sure and self.was_clear and self.die.cocked_chance < COCKED

    @property
    def is_legible(self) -> bool:
        return self.die.legibility > settings.LEGIBLE

    @property
    def has_rested(self) -> bool:
        needed_s = settings.REST_S if self.was_clear else settings.REST_UNDER_HAND_S
        return self.seen_at - self.since >= needed_s or (self.is_picked_up and self.is_sure)

    def is_in_sight(self, view: View) -> bool:
        """One frame in which it cannot be made out does not count."""
        return view.t - self.seen_at < settings.REST_S

    def likeness_in(self, view: View) -> float:
        return _likeness(self._thumbnail, _thumbnail(view, self.box))

    def is_at(self, box: Box) -> bool:
        return travel(self.box, box) < settings.SAME_DIE

    def overlaps(self, die: Evidence, view: View) -> bool:
        """Whether they are one die, or one is a part of the other."""
        box = view.in_pattern(die.box)
        return self.is_at(box) or (die.kind is self.die.kind and is_one_die(box, self.box))

    def is_in_place(self, die: Evidence, view: View) -> bool:
        """The box of a die that is hard to read is rough."""
        reach = settings.STILL if min(die.legibility, self.die.legibility) >= SURE else settings.UNMOVED
        return die.kind is self.die.kind and travel(self.box, view.in_pattern(die.box)) < reach

    def accounts_for(self, die: Evidence, view: View) -> bool:
        """Whether another reading of its place is no news."""
        return self.is_in_place(die, view) or die.legibility <= self.die.legibility

    def see(self, die: Evidence | None, view: View, *, under_a_hand: bool) -> None:
        """It is still there. A reading that fails says nothing, and one that disagrees starts a new count."""
        self.seen_at, self.was_clear = view.t, self.was_clear or not under_a_hand
        if die is None:
            return
        agrees = (die.kind, die.value) == (self.die.kind, self.die.value)
        # A hand that comes for it spoils the view, so then a doubt cannot undo what was plain to see.
        must_be_sure = agrees or (under_a_hand and self.is_beyond_doubt)
        if die.legibility >= min(SURE if must_be_sure else settings.LEGIBLE, self.die.legibility):
            self._sure_readings = self._sure_readings * agrees + (die.legibility >= SURE)
            self._take(die, view)

    def _take(self, die: Evidence, view: View) -> None:
        self.die, self.is_blurred = die, is_blurred(die)
        self.box = view.in_pattern(die.box)
        self._thumbnail = _thumbnail(view, self.box)


def kinds_of(rests: Iterable[Rest]) -> set[Kind]:
    return {rest.die.kind for rest in rests}
