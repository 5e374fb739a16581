"""A see-through d6 shows its underside's marks too, more faintly. With them, a 3 reads as a 5."""

import cv2
import numpy as np

from vision.dice import Picture
from vision.imaging.patches import INNER_FACE

STRONG, FAINT = 0.7, 0.3
"""Shares of the strongest mark's contrast: what a mark on top has at least, and what any mark has."""
LEAST_FAINT_PX = 30
"""About two small pips."""
_BLURRED_EDGE = np.ones((5, 5), np.uint8)


def without_faint_marks(face: Picture) -> Picture | None:
    """A d6's straightened face with those painted over, or None if it has none."""
    grey = cv2.GaussianBlur(cv2.cvtColor(face, cv2.COLOR_BGR2GRAY), (3, 3), 0)
    middle = np.argsort(grey[INNER_FACE], axis=None)[grey[INNER_FACE].size // 2]
    contrast = np.abs(grey.astype(np.int16) - grey[INNER_FACE].flat[middle])
    strongest = contrast[INNER_FACE].max()
    on_top = cv2.dilate(np.asarray(contrast > STRONG * strongest).view(np.uint8), _BLURRED_EDGE) > 0
    if np.count_nonzero((contrast[INNER_FACE] > FAINT * strongest) & ~on_top[INNER_FACE]) < LEAST_FAINT_PX:
        return None
    return np.where(on_top[..., None], face, face[INNER_FACE].reshape(-1, 3)[middle])
