"""Tells when a card has been laid in the tray, once for each laying. A still tray costs it nothing."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from vision.cards.laid import LaidCard
from vision.cards.lying_cards import LyingCard, still_lying
from vision.cards.recogniser import Recogniser
from vision.cards.view import MANY_MARKS
from vision.glimpses import patterns
from vision.glimpses.hindrances import Hindrances
from vision.glimpses.movement import Movement
from vision.glimpses.steadying import View
from vision.imaging.arrays import Array

SMALLEST_CARD, SMALLEST_ARM = 0.045, 0.015
"""Shares of the picture. A card changes a tenth or more, and two dice with their shadows less than this."""
LARGEST_STRANGER = 0.28
"""Of the picture. A grained floor has a card's shape and marks, and at first only its size tells it apart."""
FEWEST_DICE_A_CARD = 6
"""In a die's area. A card has about 11. Two dice with long shadows can have its shape, and about 5."""
GAP_PX = 3
"""Bare paper on pale felt changes nothing. Gaps of twice this are bridged."""
RIM_PX = 2
"""A change that comes this near the picture's rim is taken for an arm."""
STILL_S, MOST_STIRRING = 0.12, 0.02
"""A place is looked at when no more than this share of it has moved for this long."""
HELD_S, LONGEST_REACH_S = 1.0, 8.0
"""An arm is given so long to leave before a look. What stays for the longer time is no arm."""
SECOND_LOOK_S, FOCUS_PATIENCE_S = 0.4, 2.5
"""A card is not called unknown until it has had this long to settle, and a lens this long to focus."""


class Layings:
    """Masks are in the pixels of a view's pattern."""

    def __init__(
        self, view: View, tray: Array, movement: Movement, hindrances: Hindrances, recogniser: Recogniser
    ) -> None:
        self._tray, self._movement, self._hindrances = tray, movement, hindrances
        self._backdrop = view
        """The tray when it was last settled."""
        self._armless, self._reached_at = view, math.inf
        """The same with no arm in it, and when it was first settled with one since."""
        self._moved_at: float | None = None
        """When anything last moved, unless the tray has been settled since."""
        self._rested_at: float | None = None
        self._look_at = -math.inf
        self._doubted: LyingCard | None = None
        """A card that was not known at the first look."""
        there = _card_in(view, recogniser, None)
        self._lying = [there] if there and (there.card.name or there.place.mean() < LARGEST_STRANGER) else []

    @property
    def in_sight(self) -> list[LyingCard]:
        """The uppermost first."""
        return [each for each in (self._doubted, *self._lying) if each and not each.buried]

    def follow(
        self, view: View, recogniser: Recogniser, die_px: Callable[[], float | None]
    ) -> LaidCard | None:
        """`die_px` gives a die's size. It is asked seldom, as it may have to search the picture."""
        if view.has_moved:
            self._moved_at = view.t
        if self._moved_at is None:
            return None
        changed = self._large_changes(view)
        if not changed.any():
            if view.t - self._moved_at >= STILL_S:
                self._settle(view, self._arm(view, None))
            return None
        stirring = changed & self._movement.since(view.t - STILL_S)
        if np.count_nonzero(stirring) > MOST_STIRRING * np.count_nonzero(changed):
            self._rested_at = None
            return None
        if self._rested_at is None:
            is_held = (self._arm(view, None) & changed).any()
            self._rested_at, self._look_at = view.t, view.t + (HELD_S if is_held else 0)
        if view.t < self._look_at:
            return None
        seen = self._find(view, recogniser, changed)
        is_a_die = seen and not seen.card.name and _is_too_small(seen, die_px())
        return self._look(view, None if is_a_die else seen, view.t - self._rested_at)

    def _large_changes(self, view: View) -> Array:
        # A hand can swap a card for one that lies just so, and only its middle then changes.
        handled = any(self._movement.hand_over_at(each.box) > self._backdrop.t for each in self._lying)
        changed, least = np.zeros_like(self._tray), SMALLEST_ARM if handled else SMALLEST_CARD
        for piece in patterns.pieces(
            patterns.changed(self._backdrop.pattern, view.pattern, view.noise), GAP_PX
        ):
            if piece.area > least * changed.size:
                piece.fill(changed)
        return np.asarray(changed & self._tray)

    def _arm(self, view: View, seen: LyingCard | None) -> Array:
        """What reaches in over the picture's rim, other than the card that is seen."""
        arm, (height, width) = np.zeros_like(self._tray), self._tray.shape
        new = patterns.changed(self._armless.pattern, view.pattern, view.noise)
        if seen:
            new[patterns.widened(seen.place, 1) > 0] = 0
        for piece in patterns.pieces(new, GAP_PX):
            x0, y0, x1, y1 = piece.box
            if min(x0, y0, width - x1, height - y1) < RIM_PX and piece.area > SMALLEST_ARM * arm.size:
                piece.fill(arm)
        return patterns.widened(arm, GAP_PX)

    def _find(self, view: View, recogniser: Recogniser, changed: Array) -> LyingCard | None:
        # The earlier picture hides a card that lies much as the last one did.
        seen = _card_in(view, recogniser, self._armless) or _card_in(view, recogniser, None)
        if seen is None or not (seen.place & changed).any() or self._is_the_floor(seen):
            return None
        return seen if 2 * np.count_nonzero(seen.place & self._tray) > np.count_nonzero(seen.place) else None

    def _is_the_floor(self, seen: LyingCard) -> bool:
        """Whether an unknown card looks as its place did when no card lay there."""
        if seen.card.name or any((each.place & seen.place).any() for each in self._lying):
            return False
        bare, now = (view.pattern * seen.place for view in (self._armless, seen.seen_in))
        return patterns.likeness(bare, now) > patterns.SAME

    def _look(self, view: View, seen: LyingCard | None, rested_s: float) -> LaidCard | None:
        arm = self._arm(view, seen)
        earlier = seen and next((each for each in self._lying if each.is_seen_again_as(seen)), None)
        if seen and not earlier and not seen.card.name:
            refocusing = rested_s < FOCUS_PATIENCE_S and self._hindrances.is_refocusing(view)
            if rested_s < SECOND_LOOK_S or refocusing:
                self._doubted, self._look_at = seen, view.t + SECOND_LOOK_S
                return None
            if (seen.place & arm).any():
                seen = None  # or it would be taught with fingers on it. It is found again when they leave
        on_top = seen and replace(seen, held=bool((seen.place & arm).any()))
        if seen and earlier and not earlier.held and earlier.shows_in(view, arm):
            on_top = replace(earlier, buried=False)  # whose picture has no new dice on it
        self._lying = still_lying([each for each in self._lying if each is not earlier], on_top, view, arm)
        self._settle(view, arm)
        return LaidCard(view.t, seen.card.name, seen.card) if seen and not earlier else None

    def _settle(self, view: View, arm: Array) -> None:
        self._backdrop, self._moved_at, self._rested_at, self._doubted = view, None, None, None
        self._reached_at = min(self._reached_at, view.t)
        if not arm.any() or view.t - self._reached_at > LONGEST_REACH_S:
            self._armless, self._reached_at = view, math.inf


def _is_too_small(seen: LyingCard, die_px: float | None) -> bool:
    die_size = (die_px or 0) / seen.seen_in.zoom
    return int(np.count_nonzero(seen.place)) < max(
        SMALLEST_CARD * seen.place.size, FEWEST_DICE_A_CARD * die_size**2
    )


def _card_in(view: View, recogniser: Recogniser, before: View | None) -> LyingCard | None:
    card = recogniser.look(view.frame.picture(), before.frame.picture() if before else None)
    return LyingCard(card, view) if card and (card.name or card.marks > MANY_MARKS) else None
