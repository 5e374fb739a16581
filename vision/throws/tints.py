"""Finds a die that is as bright as its floor, and so missing from a grey glimpse, by its colour."""

from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np

from vision.dice import Box
from vision.imaging.arrays import Array
from vision.imaging.patches import resized
from vision.throws import patterns
from vision.throws.hands import is_at_rim
from vision.throws.leftovers import LARGEST_THING, SHADOW, SMALLEST_THING
from vision.throws.steadying import View

REMEMBERED = 4
"""Pictures of the tray. Each place is bare in one of so many, as dice land somewhere else each time."""
GRAIN_PX, SURROUNDINGS_PX = 1.5, 41
"""What is finer than the first is grain or noise. What is broader than the second is the lamp's colour."""
BLACK_LIFT = 8
"""Grey levels added before the logarithm. With more, a dimmer lamp would pale every colour."""
LEVELS_A_UNIT = 128
"""Puts changes of up to 1 either way into a byte."""
LEAST_CHANGE = 0.04
"""In the logarithm of red, or blue, over green."""
NOISE_MARGIN = 5
"""Times the median change."""
FAINTEST = 0.15
"""The share of a die's area that must have changed."""


def _tint(view: View) -> Array:
    """Blue and red over green, which a shadow leaves as they are. It lies as the view's pattern does."""
    size = view.pattern.shape[1], view.pattern.shape[0]
    small = cv2.GaussianBlur(resized(view.frame.picture(), size).astype(np.float32), (0, 0), GRAIN_PX)
    light = np.log(small + BLACK_LIFT)
    back = np.column_stack([np.eye(2), np.negative(view.slide)])
    return cv2.warpAffine(light[..., ::2] - light[..., 1:2], back, size, borderMode=cv2.BORDER_REPLICATE)


def _change(before: Array, now: Array) -> Array:
    change = now - before
    # A median, as a mean would put a halo round each die. OpenCV takes a broad one only of bytes.
    levels = np.clip(change * LEVELS_A_UNIT + 128.5, 0, 255).astype(np.uint8)
    lamp = cv2.merge([cv2.medianBlur(plane, SURROUNDINGS_PX) for plane in cv2.split(levels)])
    return np.asarray(np.linalg.norm(change - (lamp - np.float32(128)) / LEVELS_A_UNIT, axis=2))


def _blots(mask: Array, die_size: float) -> list[Box]:
    """Those of a die's size. `patterns.pieces` would miss them inside a ring, such as the tray's walls."""
    _, _, extents, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    return [
        Box(x, y, x + width, y + height)
        for x, y, width, height, pixels in extents[1:].tolist()
        if pixels > FAINTEST * die_size**2 and SMALLEST_THING < max(width, height) / die_size < LARGEST_THING
    ]


class Tints:
    def __init__(self, tray: Array) -> None:
        self._tray = tray
        self._earlier: deque[tuple[View, Sequence[Box]]] = deque(maxlen=REMEMBERED)

    def remember(self, view: View, things: Sequence[Box]) -> None:
        """The tray at rest, and what is known to lie in it."""
        self._earlier.append((view, things))

    def stand_out(self, view: View, known: Sequence[Box], die_size: float) -> list[Box]:
        """Places of a die's size, apart from the `known` things, whose colour is one they have not had."""
        now, least = _tint(view), np.full(self._tray.shape, np.inf, np.float32)
        for earlier, things in self._earlier:
            change = _change(_tint(earlier), now)
            for box in things:
                change[patterns.window(box.grown(SHADOW))] = np.inf
            np.minimum(least, change, out=least)
        compared = np.isfinite(least) & (self._tray > 0)
        for box in known:
            compared[patterns.window(box.grown(SHADOW))] = False
        if not compared.any():
            return []
        new = compared & (least > max(LEAST_CHANGE, NOISE_MARGIN * float(np.median(least[compared]))))
        return [box for box in _blots(new, die_size) if not is_at_rim(box, new.shape, die_size)]
