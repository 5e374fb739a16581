"""Tells a hand from dice in what has moved: it is large, and it reaches in over the picture's rim."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.dice import Box
from vision.imaging.arrays import Array
from vision.throws import patterns
from vision.throws.patterns import Piece
from vision.throws.steadying import View

GAP_PX = 3
"""An arm that moves along itself, or a smeared finger, changes nothing. Gaps of twice this are bridged."""
FINGERS, PALM, WHOLE_HAND = 3.5, 7, 16
"""In a die's area: more than one smeared die, more than two, and more than two with their shadows."""
LEAST_FILL = 0.1
"""Of its outline's area. The edge of a hard shadow encloses as much as a hand, but changes fewer pixels."""
RIM = 0.5
"""In a die's size. A wrist as bright as the table does not show, so a hand may seem to end this far in."""
ARM_BAND_PX = 6
"""An arm draws at least one line across a band this wide along the rim."""
ARM_GAP_PX = 6
"""An arm's outline breaks where the table is as bright. Gaps of twice this are bridged."""
SAME_HAND = 0.5
"""What moves with this share of it where a hand last moved is that hand."""
NEXT_FRAME_S = 0.15
"""Even if one was dropped."""
SHORTEST_VISIT_S = 0.3
"""No hand reaches in and leaves again in less."""


def is_at_rim(box: Box, shape: tuple[int, ...], die_size: float) -> bool:
    return min(box.x0, box.y0, shape[1] - box.x1, shape[0] - box.y1) < RIM * die_size


def _has_an_arm(piece: Piece, view: View, scenery: Array) -> bool:
    """Whether anything, moving or not, leads from it across the picture's rim. A far sleeve does not."""
    changed = patterns.changed(scenery, view.pattern, view.noise)
    with_piece = changed.copy()
    piece.fill(with_piece)
    _, parts = cv2.connectedComponents(patterns.widened(with_piece, ARM_GAP_PX))
    x, y = piece.hull[0, 0]
    changed[ARM_BAND_PX:-ARM_BAND_PX, ARM_BAND_PX:-ARM_BAND_PX] = 0
    return bool(np.count_nonzero(changed[parts == parts[y, x]]) > ARM_BAND_PX)


class Hands:
    def __init__(self) -> None:
        self._last: list[Piece] = []
        """Where they last moved. A hand that rests is still there."""
        self._fingers_at = self._seen_at = -math.inf
        self.came_at = -math.inf
        """When the latest of them began to move without a pause."""

    def moving_in(self, before: View, view: View, scenery: Array, die_size: float) -> list[Piece]:
        """`scenery` is the tray's pattern without them."""
        large = [
            piece
            for piece in patterns.pieces(view.moved, GAP_PX)
            if piece.area > FINGERS * die_size**2
            and piece.pixels > LEAST_FILL * piece.area
            and patterns.match(before.pattern, view.pattern, piece.box) < patterns.SAME  # or walls that blur
            and any(_has_an_arm(piece, each, scenery) for each in (view, before))
        ]
        hands, had_fingers = [], view.t - self._fingers_at < NEXT_FRAME_S
        for piece in large:
            area, at_rim = piece.area / die_size**2, is_at_rim(piece.box, scenery.shape, die_size)
            self._fingers_at = view.t if at_rim else self._fingers_at
            # Dice that fly in over the rim can be as large as fingers, but only for one frame.
            if area > WHOLE_HAND or (at_rim and had_fingers) or (area > PALM and self._goes_on(piece)):
                hands.append(piece)
        if hands:
            self.came_at = self.came_at if view.t - self._seen_at < NEXT_FRAME_S else view.t
            self._last, self._seen_at = hands, view.t
        return hands

    def were_dice(self, view: View, moved: Sequence[Piece], scenery: Array, die_size: float) -> bool:
        """Dice with long shadows can pass for a hand as they fly in. They roll on, and leave no arm."""
        if not 0 < view.t - self._seen_at < NEXT_FRAME_S or self._seen_at - self.came_at > SHORTEST_VISIT_S:
            return False
        there = [piece for piece in moved if any(piece.box.shared_area(hand.box) for hand in self._last)]
        return bool(there) and not any(
            is_at_rim(piece.box, scenery.shape, die_size) or _has_an_arm(piece, view, scenery)
            for piece in there
        )

    def _goes_on(self, piece: Piece) -> bool:
        return any(piece.box.lies_in(hand.box, SAME_HAND) for hand in self._last)
