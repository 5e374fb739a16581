"""Compares glimpses by their fine pattern, which dice and hands have, and light and shadows have not."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.dice import Box
from vision.imaging.arrays import Array
from vision.imaging.frames import GLIMPSE_PX

BLACK_LIFT = 40
"""Grey levels added before the logarithm, which would otherwise magnify the noise in what is black."""
COARSEST_PX = 7
"""Anything broader is taken out. A shadow's edge is broader, and so are the bands of mains flicker."""
LEAST_CHANGE = 0.02
"""In log brightness. Compression alone changes a pattern by less."""
NOISE_MARGIN = 6.5
"""Times the median change, which puts the threshold over four deviations of the noise."""
EDGE_SLACK = 0.4
"""An edge may change by this share of its contrast: other light or a tremor does as much."""
LEAST_PIXELS = 6
"""Changed, within five by five. Noise changes pixels one by one."""
EDGE = 0.04
"""The contrast, in log brightness, from which something counts as an edge."""
LONG_EDGE_PX = GLIMPSE_PX // 3
"""Longer than two dice that touch."""
SAME = 0.75
"""The correlation from which two patterns are one thing, though dimmed or out of focus."""

_LOG = np.log(np.arange(256, dtype=np.float32) + BLACK_LIFT)


def pattern_of(glimpse: Array) -> Array:
    """Logarithmic, so that a change of light adds the same everywhere and drops out."""
    brightness = cv2.LUT(glimpse, _LOG)
    return cv2.subtract(cv2.GaussianBlur(brightness, (3, 3), 0), cv2.blur(brightness, (COARSEST_PX,) * 2))


def widened(mask: Array, by_px: int) -> Array:
    return cv2.dilate(mask, np.ones((2 * by_px + 1,) * 2, np.uint8))


def long_edges(pattern: Array) -> Array:
    """A mask of the edges of walls and mats, without those of dice."""
    edges = np.asarray(np.abs(pattern) > EDGE).view(np.uint8)
    _, parts, extents, _ = cv2.connectedComponentsWithStats(widened(edges, 1))
    lengths = extents[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(axis=1)
    return np.asarray((parts > 0) & (lengths > LONG_EDGE_PX)[parts]).view(np.uint8)


def typical_change(before: Array, after: Array) -> float:
    """The median, of a sample."""
    sample = np.sort(np.abs(before[::7, ::7] - after[::7, ::7]), axis=None)
    return float(sample[len(sample) // 2])


def changed(before: Array, after: Array, noise: float) -> Array:
    """A mask of the pixels that differ by more than light explains, and a `typical_change` of `noise`."""
    difference, threshold = cv2.absdiff(before, after), max(LEAST_CHANGE, NOISE_MARGIN * noise)
    if difference.max(initial=0) <= threshold:  # a still tray stops here, for speed
        return np.zeros(difference.shape, np.uint8)
    lasting_contrast = np.minimum(widened(np.abs(before), 1), widened(np.abs(after), 1))
    mask = np.asarray(difference > threshold + EDGE_SLACK * lasting_contrast).view(np.uint8)
    return np.asarray(mask & (cv2.boxFilter(mask, -1, (5, 5), normalize=False) >= LEAST_PIXELS))


def at_centre(mask: Array, box: Box) -> bool:
    (x, y), (height, width) = box.centre, mask.shape
    return bool(mask[min(max(int(y), 0), height - 1), min(max(int(x), 0), width - 1)])


def likeness(before: Array, after: Array) -> float:
    """The correlation of two patterns: 1 if they differ in contrast alone."""
    old, new = before.ravel(), after.ravel()
    return float(old @ new / (np.sqrt((old @ old) * (new @ new)) + 1e-9))


def alike(before: Array, after: Array) -> Array:
    """A mask of the places where they differ in contrast or focus alone."""
    shared, old, new = (
        cv2.blur(one * other, (2 * COARSEST_PX,) * 2)
        for one, other in ((before, after), (before, before), (after, after))
    )
    return np.asarray(shared > SAME * np.sqrt(np.abs(old * new))).view(np.uint8)


def match(before: Array, after: Array, box: Box) -> float:
    """The likeness in a box. Contrast is capped, or a bright wall there would outvote a faint die."""
    old, new = (np.clip(pattern[box.window], -EDGE, EDGE) for pattern in (before, after))
    return likeness(old, new)


class Piece(NamedTuple):
    """A connected part of a mask."""

    box: Box
    hull: Array
    pixels: int
    """How many in its box are set."""

    @property
    def area(self) -> float:
        return cv2.contourArea(self.hull)

    def distance(self, point: tuple[float, float]) -> float:
        """Negative inside it."""
        return -cv2.pointPolygonTest(self.hull, point, measureDist=True)

    def fill(self, mask: Array) -> None:
        cv2.fillConvexPoly(mask, self.hull, 1)


def pieces(mask: Array, gap_px: int = 1) -> list[Piece]:
    """Parts that meet when each is widened by `gap_px` are one."""
    found, joined = [], widened(mask, gap_px)
    if gap_px > 1:
        joined = cv2.erode(joined, np.ones((2 * gap_px - 1,) * 2, np.uint8))
    for contour in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(contour)
        pixels = cv2.countNonZero(mask[y : y + height, x : x + width])
        found.append(Piece(Box(x, y, x + width, y + height), cv2.convexHull(contour), pixels))
    return found
