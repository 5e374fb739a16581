"""What has lately moved in the tray, and where: small things that tumble, and hands."""

import math
from collections import deque
from itertools import compress
from typing import NamedTuple

import cv2
import numpy as np

from vision.dice import Box
from vision.imaging.arrays import Array
from vision.throws import patterns
from vision.throws.hands import FINGERS, NEXT_FRAME_S, Hands, is_at_rim
from vision.throws.patterns import Piece
from vision.throws.steadying import View

LEAST_MOVEMENT = 0.08
"""Of a die's area. A die that rolls changes more pixels; one in a jittery picture, fewer."""
LARGEST_TUMBLE = 10
"""In a die's area: two dice with their shadows, each smeared over a frame's travel."""
SLIVER = 3
"""What is this many times longer than it is wide, and narrower than half a die, is a shadow's edge."""
UPHEAVAL = 0.6
"""Of the picture. A change so large is of focus or light, and says nothing about any one die."""
STIRS_KEPT_S = 4.0
"""Long enough for a die that is found only when the lens has focused again."""
FEWEST_TUMBLING_FRAMES = 2
"""A die that appears from one frame to the next was uncovered, or lit."""
HANDS_REACH = 0.7
"""What stirs within this much of a die's size of a hand is part of that hand."""
LAST_STEPS = 1.5
"""A die's last movements lie within this many of its own sizes of where it stops."""
LAST_MOVEMENT_S = 0.3
"""And they take about this long."""
RESTLESS_S, PAUSE_S = 4.0, 1.0
"""No die spins for so long. What keeps moving in one place, with no such pause, holds up no throw."""
STILL_SHARE = 0.25
"""Of a still die's box, this much may flicker, or be brushed by a neighbour."""


class Stir(NamedTuple):
    """Something that changed its look from one frame to the next."""

    t: float
    piece: Piece
    before: Array
    """The whole pattern, a frame earlier."""
    is_hand: bool


def _is_sliver(piece: Piece, die_size: float) -> bool:
    width, length = sorted(cv2.minAreaRect(piece.hull)[1])
    return width < die_size / 2 and length > SLIVER * width


def _is_still_a_hand(stir: Stir, die_size: float) -> bool:
    """Before the tray has taught its size, a large die can be taken for fingers."""
    return stir.is_hand and stir.piece.area > FINGERS * die_size**2


class Movement:
    """Boxes and masks are in the pixels of a view's pattern."""

    def __init__(self, tray: Array) -> None:
        self.stirred_at = -math.inf
        """When anything last moved."""
        self.rolled_at = -math.inf
        """When something that may be a die last moved."""
        self.upheaval_at = -math.inf
        self._tray, self._hands = tray, Hands()
        self._moved_at = np.full(tray.shape, -math.inf)
        self._hand_at = np.full(tray.shape, -math.inf)
        self._earlier_hand_at = self._hand_at.copy()
        self._moving_since = np.zeros(tray.shape)
        self._stirs: deque[Stir] = deque()

    def note(self, before: View, view: View, scenery: Array, die_size: float) -> None:
        while self._stirs and self._stirs[0].t < view.t - STIRS_KEPT_S:
            self._stirs.popleft()
        watched = self._tray & ~self._restless(view)
        pieces = [
            piece
            for piece in patterns.pieces(view.moved)
            if piece.pixels > LEAST_MOVEMENT * die_size**2
            and (view.moved & watched)[patterns.window(piece.box)].any()
            and not _is_sliver(piece, die_size)
        ]
        if not pieces:
            return
        self.stirred_at = view.t
        # What merely dims or blurs keeps its look. So does a die that creeps, but that is still rolling.
        changing = [
            patterns.match(before.pattern, view.pattern, piece.box) < patterns.SAME for piece in pieces
        ]
        if any(piece.area > UPHEAVAL * watched.size for piece in compress(pieces, changing)):
            self.upheaval_at = view.t
            return
        covered = self._note_hands(before, view, scenery, die_size)
        if self._hands.were_dice(view, pieces, scenery, die_size):
            self._forget_the_last_hand()
        for piece, changes in zip(pieces, changing, strict=True):
            if patterns.at_centre(covered, piece.box):
                continue  # a finger, or what the hand uncovers
            if changes:
                self._stirs.append(Stir(view.t, piece, before.pattern, is_hand=False))
            if not self._is_at_rim(piece, die_size) and patterns.at_centre(watched, piece.box):
                self.rolled_at = view.t

    def _note_hands(self, before: View, view: View, scenery: Array, die_size: float) -> Array:
        """Gives the mask of what they cover."""
        covered = np.zeros_like(self._tray)
        for hand in self._hands.moving_in(before, view, scenery, die_size):
            self._stirs.append(Stir(view.t, hand, before.pattern, is_hand=True))
            hand.fill(covered)  # only its outline has a pattern
        if self._hands.came_at == view.t:
            self._earlier_hand_at = self._hand_at.copy()
        self._hand_at[covered > 0] = view.t
        return covered

    def _forget_the_last_hand(self) -> None:
        came_at, self._hand_at = self._hands.came_at, self._earlier_hand_at.copy()
        self._stirs = deque(
            stir._replace(is_hand=False) if stir.t >= came_at else stir for stir in self._stirs
        )

    def _restless(self, view: View) -> Array:
        """Notes when each place moved, and gives the mask of those that never stop."""
        near = patterns.widened(view.moved, 1) > 0
        self._moving_since[near & (self._moved_at < view.t - PAUSE_S)] = view.t
        self._moved_at[near] = view.t
        return patterns.widened((near & (self._moving_since < view.t - RESTLESS_S)).view(np.uint8), 2)

    def _is_at_rim(self, piece: Piece, die_size: float) -> bool:
        return is_at_rim(piece.box, self._tray.shape, die_size)

    def forget_stirs(self) -> None:
        self._stirs.clear()

    def since(self, t: float) -> Array:
        """A mask of what has moved after this time."""
        return np.asarray(self._moved_at > t).view(np.uint8)

    def still_since(self, box: Box) -> float:
        times = np.sort(self._moved_at[patterns.window(box.grown(-0.1))], axis=None)
        return float(times[int(len(times) * (1 - STILL_SHARE))]) if len(times) else -math.inf

    def hand_over_at(self, box: Box) -> float:
        """When a moving hand last covered any of it."""
        return float(self._hand_at[patterns.window(box)].max(initial=-math.inf))

    def tumbled_to(self, box: Box, die_size: float) -> bool:
        """Whether what lies here came by itself: it was seen on its way, and no hand has covered it since."""
        hands = [stir for stir in self._stirs if _is_still_a_hand(stir, die_size)]
        uncovered_at = max(
            (hand.t for hand in hands if hand.piece.distance(box.centre) <= 0), default=-math.inf
        )

        def is_on_its_way(piece: Piece) -> bool:
            reach = 0 if self._is_at_rim(piece, die_size) else LAST_STEPS  # the rim has fingertips
            fits = piece.box.size > box.size / 2 and piece.area < LARGEST_TUMBLE * die_size**2
            return fits and piece.box.shared_area(box.grown(reach)) > 0

        def is_by_a_hand(stir: Stir) -> bool:
            lately = (hand.piece for hand in hands if 0 <= stir.t - hand.t < NEXT_FRAME_S)
            return any(hand.distance(stir.piece.box.centre) < HANDS_REACH * die_size for hand in lately)

        frames = {
            stir.t
            for stir in self._stirs
            if stir.t > uncovered_at and is_on_its_way(stir.piece) and not is_by_a_hand(stir)
        }
        return len(frames) >= FEWEST_TUMBLING_FRAMES

    def was_left_by_a_hand(self, box: Box, landed_at: float, die_size: float) -> bool:
        """Whether a hand was the last thing to stir here, before what lies here kept still."""
        here = [stir for stir in self._stirs if stir.t <= landed_at and stir.piece.box.shared_area(box)]
        return bool(here) and _is_still_a_hand(here[-1], die_size)

    def trails(self, die_size: float) -> Array:
        """A mask of where something has tumbled since a hand was last near."""
        trails = np.zeros_like(self._tray)
        for stir in self.tumbles(die_size):
            stir.piece.fill(trails)
        return trails & self._tray

    def tumbles(self, die_size: float) -> list[Stir]:
        """What has stirred away from the rim, where no hand has been since."""
        return [
            stir
            for stir in self._stirs
            if not self._is_at_rim(stir.piece, die_size)
            and stir.t > self.hand_over_at(stir.piece.box.grown(0.1))
        ]

    def pattern_before_throw(self, die_size: float, until: float = math.inf) -> Array | None:
        """How the tray looked between the last hand and the first tumble after it, if that was in time."""
        hand_at = max((stir.t for stir in self._stirs if stir.is_hand), default=-math.inf)
        return next((stir.before for stir in self.tumbles(die_size) if hand_at < stir.t < until), None)

    def patterns_before(self, box: Box, die_size: float) -> list[Array]:
        """How the tray looked in the frames before the latest tumbling here began, if there was any."""
        times = {t for t, piece, *_ in self.tumbles(die_size) if piece.box.shared_area(box)}
        if len(times) < FEWEST_TUMBLING_FRAMES:
            return []
        began = min(t for t in times if t > max(times) - LAST_MOVEMENT_S)
        return list({stir.t: stir.before for stir in self._stirs if stir.t <= began}.values())
