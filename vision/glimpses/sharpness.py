"""How sharp a picture is, whatever its contrast: smoothing flattens a sharp edge more than a soft one."""

import cv2
import numpy as np

from vision.dice import Picture
from vision.imaging.arrays import Array
from vision.imaging.patches import pose_view, resized
from vision.reading.evidence import Evidence

LIGHT_SMOOTHING_PX, HEAVY_SMOOTHING_PX = 0.8, 2.0
"""The lighter one takes out the sensor's noise, which would pass for sharpness."""
SHARP_DIE = 1.3
"""Below this, pips run together and a numeral can be read, with confidence, as another."""
SHARP_PICTURE, JUDGED_PX = 1.22, 480
"""The same for a whole picture, when its longer side is brought to this size."""


def _steepness(grey: Array, smoothing_px: float) -> Array:
    """Across and down. The fourth power lets the edges outweigh the plain areas."""
    smooth = cv2.GaussianBlur(grey, (0, 0), smoothing_px)
    slopes = (cv2.Sobel(smooth, -1, dx, dy, ksize=1) for dx, dy in ((1, 0), (0, 1)))
    return np.array([cv2.mean(np.square(np.square(slope)))[0] ** 0.25 + 1e-6 for slope in slopes])


def sharpness(grey: Array) -> float:
    """From 1, for no edge at all, to about 2.5. A shake smears one way only, so the worse way counts."""
    light, heavy = (
        _steepness(grey.astype(np.float32), smoothing_px)
        for smoothing_px in (LIGHT_SMOOTHING_PX, HEAVY_SMOOTHING_PX)
    )
    return float((light / heavy).min())


def is_blurred(die: Evidence) -> bool:
    """By its strongest colour. In grey, a die as bright as its floor is mostly noise, which looks sharp."""
    view = pose_view(die.patch)
    return sharpness(view[..., cv2.meanStdDev(view)[1].argmax()]) < SHARP_DIE


def focus_of(picture: Picture) -> float:
    """The sharpness of a whole picture, of whatever size."""
    height, width = (max(1, side * JUDGED_PX // max(picture.shape[:2])) for side in picture.shape[:2])
    return sharpness(resized(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), (width, height)))


def crispness(glimpse: Array, edges: Array) -> float:
    """How much of these edges' contrast is in the finest detail. It is quick, but only good to compare."""
    fine, coarse = (
        cv2.norm(cv2.subtract(glimpse, cv2.blur(glimpse, (side, side)), dtype=cv2.CV_16S), mask=edges)
        for side in (3, 9)
    )
    return (fine + 1) / (coarse + 1)
