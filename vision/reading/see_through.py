"""A see-through d6 shows its underside's marks too, more faintly. With them, a 3 reads as a 5."""

import cv2
import numpy as np

from vision.dice import Picture
from vision.imaging.patches import FACE_RIM_PX

STRONG, FAINT = 0.7, 0.3
"""Shares of the strongest mark's contrast: what a mark on top has at least, and what any mark has."""
LEAST_FAINT_PX = 30
"""About two small pips."""
_INNER = (slice(FACE_RIM_PX, -FACE_RIM_PX),) * 2
_BLURRED_EDGE = np.ones((5, 5), np.uint8)


def without_faint_marks(face: Picture) -> Picture | None:
    """A d6's straightened face with those painted over, or None if it has none."""
    grey = cv2.GaussianBlur(cv2.cvtColor(face, cv2.COLOR_BGR2GRAY), (3, 3), 0)
    middle = np.argsort(grey[_INNER], axis=None)[grey[_INNER].size // 2]
    contrast = np.abs(grey.astype(np.int16) - grey[_INNER].flat[middle])
    strongest = contrast[_INNER].max()
    on_top = cv2.dilate(np.asarray(contrast > STRONG * strongest).view(np.uint8), _BLURRED_EDGE) > 0
    if np.count_nonzero((contrast[_INNER] > FAINT * strongest) & ~on_top[_INNER]) < LEAST_FAINT_PX:
        return None
    return np.where(on_top[..., None], face, face[_INNER].reshape(-1, 3)[middle])
