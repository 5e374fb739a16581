"""The 1 of East Asian dice is a wide red hollow. With the lamp's glint in it, it reads as the loop of a 6."""

import math

import cv2
import numpy as np

from vision.dice import Picture
from vision.imaging.arrays import Array
from vision.imaging.patches import FACE_PX, FACE_RIM_PX

REDDER = 30
"""Red less green, of 255: by how much the hollow exceeds the plain face round it."""
RADII_PX = (5, 14)
"""On a straightened face, which is 38 pixels wide. A card's disc is wider."""
OFF_CENTRE_PX = 5
"""As far as inexact corners shift it."""
ROUND = 0.72
"""The least share of its enclosing circle that the hollow covers. A bold red 6 covers less."""
_MIDDLE = slice(FACE_PX // 3, -FACE_PX // 3)


def _is_hollow(outline: Array) -> bool:
    centre, radius = cv2.minEnclosingCircle(outline)
    return (
        math.dist(centre, (FACE_PX / 2, FACE_PX / 2)) < OFF_CENTRE_PX
        and RADII_PX[0] < radius < RADII_PX[1]
        and cv2.contourArea(outline) > ROUND * math.pi * radius**2
    )


def without_glint(face: Picture) -> Picture:
    """A d6's straightened face. If it has a red hollow, that is painted over in one colour."""
    redness = face[..., 2].astype(np.int16) - face[..., 1]
    rim = sorted(redness[[FACE_RIM_PX, -FACE_RIM_PX], FACE_RIM_PX:-FACE_RIM_PX].ravel().tolist())
    plain = rim[len(rim) // 2]
    reddest = redness[_MIDDLE, _MIDDLE].max()
    if reddest - plain < REDDER:
        return face
    red = redness > (plain + reddest) / 2
    outlines, nesting = cv2.findContours(red.astype(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    # The floor may be red too, so every red shape is tried; but not the holes in one, such as a 6's loop.
    shapes = [outline for outline, (*_, parent) in zip(outlines, nesting[0], strict=True) if parent < 0]
    hollows = [outline for outline in shapes if _is_hollow(outline)]
    if not hollows:
        return face
    colour = np.median(face[_MIDDLE, _MIDDLE][red[_MIDDLE, _MIDDLE]], axis=0)
    return cv2.fillPoly(face.copy(), [max(hollows, key=cv2.contourArea)], colour.tolist())
