"""The cards that lie in the tray. Each is remembered only while it does, so as not to be reported again."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.cards import faces
from vision.cards.recogniser import look_alike
from vision.cards.view import CardView
from vision.dice import Box
from vision.glimpses import patterns
from vision.glimpses.steadying import View
from vision.imaging.arrays import Array

UNMOVED = 0.04
"""Of a card's width."""
STILL_THERE = 0.6
"""A card's place correlates so well with how it was, though dice lie on it."""
SHOWING = 0.12
"""With a smaller share of its place in sight, a card may or may not lie there."""
MOST_REMEMBERED = 4


@dataclass(eq=False)
class LyingCard:
    card: CardView
    seen_in: View
    held: bool = False
    """Whether a hand is on it in that view."""
    buried: bool = False
    """Whether it went out of sight under a later card."""

    @cached_property
    def corners(self) -> Array:
        """In the pixels of a view's pattern."""
        return np.asarray(self.card.corners / self.seen_in.zoom - self.seen_in.slide)

    @cached_property
    def place(self) -> Array:
        return cv2.fillConvexPoly(
            np.zeros_like(self.seen_in.moved), np.round(self.corners).astype(np.int32), 1
        )

    @property
    def box(self) -> Box:
        return Box(*self.corners.min(axis=0), *self.corners.max(axis=0))

    def is_printed_with(self, view: View, box: Box) -> bool:
        """Whether what this view shows in the box is part of the card, though it may look like a die."""
        in_picture = self.seen_in.in_picture(box)
        if not self.card.lies_under(in_picture):
            return False
        if patterns.match(self.seen_in.pattern, view.pattern, box) < patterns.SAME:
            return False  # it came later
        may_be_a_die = self.card.name and self.card.fits_a_die(in_picture)
        return self.card.shows_print_in(in_picture) if may_be_a_die else True

    def is_seen_again_as(self, seen: "LyingCard") -> bool:
        """Whether it has lain there all along, or was only pushed. A deck has two or three of some cards."""
        if faces.distance(self.corners, seen.corners) < UNMOVED * math.dist(*self.corners[:2]):
            return not seen.card.name or look_alike(self.card, seen.card)
        has_left = not self.buried and not self.shows_in(seen.seen_in, seen.place)
        return has_left and look_alike(self.card, seen.card)

    def shows_in(self, view: View, cover: Array) -> bool | None:
        """Whether it is where it was. None if too little of that place is outside the cover."""
        showing = self.place > cover
        if np.count_nonzero(showing) < SHOWING * np.count_nonzero(self.place):
            return None
        before, now = (
            np.clip(each.pattern[showing], -patterns.EDGE, patterns.EDGE) for each in (self.seen_in, view)
        )
        return patterns.likeness(before, now) > STILL_THERE


def still_lying(
    earlier: list[LyingCard], on_top: LyingCard | None, view: View, arm: Array
) -> list[LyingCard]:
    """The uppermost first. A card that is out of sight under a hand or another card has not gone."""
    kept, cover = ([on_top], on_top.place) if on_top else ([], np.zeros_like(arm))
    for old in earlier:
        shows = old.shows_in(view, cover)
        if shows is not False or (old.place & arm).any():
            old.buried, cover = shows is None, cover | old.place
            kept.append(old)
    return kept[:MOST_REMEMBERED]
