"""Proposes a box for everything in a picture that might be a die."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.dice import Box, Picture
from vision.imaging.arrays import Array, log_odds, sigmoid
from vision.imaging.patches import blank, resized
from vision.reading import channels
from vision.reading.network import Network

STRIDE_PX = 16
"""The network halves its input four times, so both sides must be multiples of this."""
LEAST_SCORE = 0.3
"""Low, because a false proposal costs only a look, and a missed die costs a throw."""
MID_GREY, USUAL_CONTRAST = 114, 64
"""Training brings its pictures to about -2 to 2 with these."""
SAME_PLACE, SAME_LOG_SIZE = 0.4, 0.55
"""Two cells see one die if their centres are within this share of its size, and their sizes within 1.7×."""
SCORE_POWER = 3
"""A cell's weight in the pooled box grows with this power of its score: those on the die's rim are rough."""
SIZE_BIAS = 1.07
"""The poser's box is usually this much larger than the network's. To allow for it saves reframings."""
MOST_SKIPPING_ZOOM = 7
"""Up to this, a picture is shrunk by skipping pixels. Averaging would take a third as long as the network."""


class Proposal(NamedTuple):
    box: Box
    score: float


def finder_input(picture: Picture) -> Array:
    planes = picture.transpose(2, 0, 1)[None].astype(np.float32, order="C")
    planes -= MID_GREY
    planes /= USUAL_CONTRAST
    return planes


def _merged(centres: Array, sizes: Array, scores: Array) -> list[Proposal]:
    """Cells that see the same die pool their boxes. Centres are complex: right + down × j."""
    proposals = []
    while len(scores):
        best = scores.argmax()
        near = np.abs(centres - centres[best]) < SAME_PLACE * np.maximum(sizes, sizes[best])
        same = near & (np.abs(np.log(sizes / sizes[best])) < SAME_LOG_SIZE)
        weights = scores**SCORE_POWER * same
        weights /= weights.sum()
        centre, half = complex(weights @ centres), float(weights @ sizes) / 2
        box = Box(-half, -half, half, half).moved(centre.real, centre.imag)
        proposals.append(Proposal(box, float(scores[best])))
        others = ~same
        centres, sizes, scores = centres[others], sizes[others], scores[others]
    return proposals


def propose(finder: Network, picture: Picture, side_px: int) -> list[Proposal]:
    """Best first: what is 10 to 56 pixels wide when the picture's longer side is brought to `side_px`."""
    zoom = max(picture.shape[:2]) / side_px
    height, width = (max(1, round(length / zoom)) for length in picture.shape[:2])
    size = width, height
    page = small = cv2.resize(picture, size) if zoom < MOST_SKIPPING_ZOOM else resized(picture, size)
    if width % STRIDE_PX or height % STRIDE_PX:
        page = blank(small, width + -width % STRIDE_PX, height + -height % STRIDE_PX)
        page[:height, :width] = small
    output = finder(finder_input(page))
    rows, columns = np.nonzero(output[channels.FINDER_SCORE] > log_odds(LEAST_SCORE))
    if not len(rows):
        return []
    cells = output[:, rows, columns].T
    right, down = cells[:, channels.FINDER_SHIFT].T
    centres = (columns + right + 0.5 + (rows + down + 0.5) * 1j) * channels.FINDER_CELL_PX
    sizes = np.exp(cells[:, channels.FINDER_LOG_SIZE]) * channels.FINDER_USUAL_PX * SIZE_BIAS
    return _merged(centres * zoom, sizes * zoom, sigmoid(cells[:, channels.FINDER_SCORE]))
