"""What has lately moved in the tray, and where a hand is."""

import math
from collections import deque
from collections.abc import Sequence

import numpy as np

from vision.dice import Box
from vision.glimpses import patterns
from vision.glimpses.patterns import Piece
from vision.glimpses.steadying import View
from vision.imaging.arrays import Array

GAP_PX = 5
"""A hand's outline breaks where the floor is as bright. Gaps of twice this are bridged."""
RIM = 0.6
"""In a die's size. A wrist as bright as the table does not show, so a hand may seem to end this far in."""
HAND_REACH, HAND_AREA = 1.5, 3
"""A hand comes in by so many dice, and is as large as so many. A sleeve beside the tray does not."""
SHADOW = 0.3
"""What changes within this share of its size round a die belongs to the die."""
ROLLING_SIZES = (0.5, 4)
"""In a die's size: from a corner that still rocks, to two dice that are smeared over a frame's travel."""
ROLLS_KEPT = 60


class Movement:
    """Boxes and masks are in the pixels of a view's pattern."""

    def __init__(self, view: View, tray: Array) -> None:
        self.backdrop = view
        """The tray when it was last at rest."""
        self._earlier_backdrop = view.pattern
        """The one before. A fingertip that got into one backdrop must not leave a ghost."""
        self.strange = np.zeros_like(tray)
        """What is in neither backdrop, and is no known die."""
        self.hand = np.zeros_like(tray)
        """The part of that which is large, and reaches in over the picture's rim."""
        self.moved_at = self.hand_at = self.rolled_at = -math.inf
        """When anything last moved; when a hand was last seen; when something last moved clear of it."""
        self._tray = tray
        self._moved_at = np.full(tray.shape, -math.inf)
        self._hand_at = np.full(tray.shape, -math.inf)
        self._rolls: deque[tuple[float, Box]] = deque(maxlen=ROLLS_KEPT)

    def note(self, before: View, view: View, dice: Sequence[Box], die_size: float) -> None:
        """`dice` are the places where they lie, or lay in the backdrop."""
        self.strange = patterns.changed(self.backdrop.pattern, view.pattern, view.noise)
        self.strange &= patterns.changed(self._earlier_backdrop, view.pattern, view.noise)
        for box in dice:
            self.strange[box.grown(SHADOW).window] = 0
        earlier_hand, self.hand = self.hand, self._hand_in(view, die_size)
        if self.hand.any():
            self.hand_at = self._hand_at[self.hand > 0] = view.t
        if not (moved := view.moved & self._tray).any():
            return
        self.moved_at = self._moved_at[patterns.widened(moved, 1) > 0] = view.t
        handled = patterns.widened(self.hand | earlier_hand, round(SHADOW * die_size))
        for piece in patterns.pieces(moved):
            if (
                ROLLING_SIZES[0] < piece.box.size / die_size < ROLLING_SIZES[1]
                and self._inset(piece.box) > RIM * die_size
                and not patterns.at_centre(handled, piece.box)
                and _has_changed_its_look(piece, before, view)
            ):
                self.rolled_at = view.t
                self._rolls.append((view.t, piece.box))

    def settle(self, view: View) -> None:
        """Takes whatever is in sight for part of the tray."""
        self._earlier_backdrop = self.backdrop.pattern
        self.backdrop, self.hand = view, np.zeros_like(self._tray)

    def since(self, t: float) -> Array:
        """A mask of what has moved after this time."""
        return np.asarray(self._moved_at > t).view(np.uint8)

    def hand_over_at(self, box: Box) -> float:
        """When a hand last covered any of it."""
        return float(self._hand_at[box.window].max(initial=-math.inf))

    def frames_rolled(self, place: Box, since: float) -> int:
        """In how many frames something has moved there with no hand on it."""
        return len({t for t, box in self._rolls if t > since and box.shared_area(place)})

    def _hand_in(self, view: View, die_size: float) -> Array:
        hand = np.zeros_like(self._tray)
        for piece in patterns.pieces(self.strange, GAP_PX):
            if (
                self._inset(piece.box) < RIM * die_size
                and min(piece.box.x1 - piece.box.x0, piece.box.y1 - piece.box.y0) > HAND_REACH * die_size
                and piece.area > HAND_AREA * die_size**2
                and _has_changed_its_look(piece, self.backdrop, view)
            ):
                piece.fill(hand)  # only its outline has a pattern
        return np.asarray(hand & self._tray)

    def _inset(self, box: Box) -> float:
        """How far it is from the picture's rim."""
        height, width = self._tray.shape
        return min(box.x0, box.y0, width - box.x1, height - box.y1)


def _has_changed_its_look(piece: Piece, before: View, view: View) -> bool:
    """What is only dimmed or out of focus has not."""
    return patterns.match(before.pattern, view.pattern, piece.box) < patterns.SAME
