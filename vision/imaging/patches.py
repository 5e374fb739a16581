"""Cuts a die out of a picture and straightens its faces. Training and reading share this geometry."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice import Box, Picture
from vision.imaging.arrays import Array

PATCH_PX = 160
"""The side of a patch: a die, and room to frame it differently."""
DIE_PX = 96
"""The longer side of a die's box, in a patch."""
POSE_PX = 64
"""The poser sees the middle of a patch, halved to this."""
POSE_MARGIN_PX = (PATCH_PX - 2 * POSE_PX) // 2
FACE_PX = 48
"""The side of a straightened face."""
INNER_FACE = (slice(8, -8),) * 2
"""The part of a straightened d6's face that is clear of its bevel."""
LEAST_CONTRAST = 3
"""Added to a picture's contrast before dividing by it, so that a blank one's noise is not blown up."""

# Where the corners land, anticlockwise. A d4's corners are rounded off, so they may fall outside.
_SQUARE = np.array([[5, 5], [5, 43], [43, 43], [43, 5]], np.float32)
_TRIANGLE = np.array([[24, -4], [-4, 46], [52, 46]], np.float32)
_FITS = {
    len(places): np.linalg.pinv(np.column_stack([places * 2 - 0.5, np.ones(len(places))]))
    for places in (_SQUARE, _TRIANGLE)
}
"""From corners to the least-squares affine map, at twice the size against aliasing."""
D4_FACES = ((0, 1, 2), (0, 2, 3), (0, 3, 1))
"""The corners of each upright face: the tip, then left and right along the floor."""


@dataclass(frozen=True)
class Patch:
    picture: Picture
    origin: tuple[int, int]
    scale: float
    """Picture pixels to a patch pixel."""

    def box_in_picture(self, box: Box) -> Box:
        return box.moved(0.5, 0.5).scaled(self.scale).moved(*self.origin)


def blank(picture: Picture, width: int, height: int) -> Picture:
    """For what lies beyond a picture: the colour of its rim, or the picture itself would look like a die."""
    step = max(1, len(picture) // 8)
    rim = np.concatenate([picture[0, ::step], picture[-1, ::step], picture[::step, 0], picture[::step, -1]])
    rim.sort(axis=0)
    return cv2.repeat(rim[None, None, len(rim) // 2], height, width)


def cut(picture: Picture, box: Box) -> Patch:
    side = max(8, round(box.size * PATCH_PX / DIE_PX))
    x, y = (round(middle - side / 2) for middle in box.centre)
    # A huge photograph is thinned first; averaging all of its pixels would add nothing.
    step = max(1, side // (4 * PATCH_PX))
    picture, x, y, side = picture[::step, ::step], x // step, y // step, side // step
    height, width = picture.shape[:2]
    inside = picture[max(y, 0) : max(y + side, 0), max(x, 0) : max(x + side, 0)]
    square = inside
    if inside.shape[:2] != (side, side):
        square = blank(picture, side, side)
        top, left = max(-y, 0), max(-x, 0)
        if x < width and y < height:
            square[top : top + inside.shape[0], left : left + inside.shape[1]] = inside
    return Patch(resized(square, (PATCH_PX, PATCH_PX)), (x * step, y * step), side * step / PATCH_PX)


def resized(picture: Picture, size: tuple[int, int]) -> Picture:
    """Nearly INTER_AREA, which is slow unless it halves exactly. Linear steps of up to 2.75× alias little."""
    while picture.shape[1] > 5.5 * size[0]:
        picture = cv2.resize(picture, (picture.shape[1] // 2, max(1, picture.shape[0] // 2)))
    if picture.shape[1] < 1.6 * size[0]:
        return cv2.resize(picture, size)
    return halved(cv2.resize(picture, (size[0] * 2, size[1] * 2)))


def fitted(picture: Picture, side_px: int) -> Picture:
    """With this for its longer side."""
    height, width = (max(1, round(side * side_px / max(picture.shape[:2]))) for side in picture.shape[:2])
    return resized(picture, (width, height))


def halved(picture: Picture) -> Picture:
    size = max(1, picture.shape[1] // 2), max(1, picture.shape[0] // 2)
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def pose_view(patch: Picture) -> Picture:
    return halved(patch[POSE_MARGIN_PX:-POSE_MARGIN_PX, POSE_MARGIN_PX:-POSE_MARGIN_PX])


def straightened(patch: Picture, corners: Array) -> Picture:
    """A face as seen head-on, from its three or four corners."""
    mapping = (_FITS[len(corners)] @ corners).T
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return halved(
        cv2.warpAffine(patch, mapping, (FACE_PX * 2,) * 2, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    )


def facing(triangle: Array) -> float:
    """The cosine of the angle at which a d4's face is seen; negative if it is turned away."""
    return _facing(*(complex(x, y) for x, y in triangle.tolist()))


def d4_views(corners: Array) -> list[tuple[float, tuple[int, int, int]]]:
    """Each upright face after its `facing`, the most frontal first."""
    points = [complex(x, y) for x, y in corners.tolist()]
    return sorted(
        [(_facing(points[a], points[b], points[c]), (a, b, c)) for a, b, c in D4_FACES], reverse=True
    )


def _facing(a: complex, b: complex, c: complex) -> float:
    area = ((c - a).conjugate() * (b - a)).imag / 2
    # 1 for an equilateral triangle. Squashed by a cosine c, it is 2c / (1 + c²), which is solved for c.
    roundness = 4 * math.sqrt(3) * area / max(abs(a - b) ** 2 + abs(b - c) ** 2 + abs(c - a) ** 2, 1e-9)
    return roundness / (1 + math.sqrt(max(1 - roundness**2, 0)))


def standardised(pictures: list[Picture]) -> Array:
    """A network's input, without each picture's own brightness, colour cast and contrast."""
    batch = np.empty((len(pictures), 3, *pictures[0].shape[:2]), np.float32)
    for planes, picture in zip(batch, pictures, strict=True):
        means, deviations = cv2.meanStdDev(picture)
        planes[:] = picture.transpose(2, 0, 1)
        planes -= means.astype(np.float32)[..., None]
        planes *= np.float32(1 / (math.sqrt(float(np.square(deviations).sum()) / 3) + LEAST_CONTRAST))
    return batch
