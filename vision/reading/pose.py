"""What a patch shows and how it lies: the poser's cells vote."""

from dataclasses import dataclass, replace
from statistics import fmean

import cv2
import numpy as np

from vision.dice import Box, Kind, Picture
from vision.imaging.arrays import Array, sigmoid, softmax
from vision.imaging.patches import DIE_PX, PATCH_PX, d4_views, pose_view, standardised
from vision.reading import channels
from vision.reading.network import Network

LEAST_SPREAD = 0.02
"""In cells. Training adds this to each vote's stated error, so that none claims to be exact."""
SPREAD_POWER = 4
"""A vote's weight falls with this power of its error: cells that see a corner outvote those that guess it."""


@dataclass(frozen=True)
class Pose:
    """Places are in the patch's pixels."""

    kind: Kind
    """The likelier of our two."""
    kind_chance: float
    cocked_chance: float
    up: Array
    """The right and down parts of the unit vector out of the die's top."""
    box: Box
    corners: Array
    """A d6's top face, or a d4's tip and base; anticlockwise from above."""
    spread: float
    """The expected error of a corner, as a share of the die's size."""

    @property
    def off_centre(self) -> float:
        """How far the patch is from framing the die, as a share of the die's size."""
        shift = max(abs(middle - PATCH_PX / 2) for middle in self.box.centre)
        return max(shift, abs(self.box.size - DIE_PX) / 2) / DIE_PX


def _elect(cells: Array, kind: Kind) -> tuple[Array, float]:
    """The corners, and their spread. Each cell votes for all four, and states its error on each."""
    votes = cells[:, channels.POSE_CORNERS[kind]].reshape(-1, 4, 2) * channels.POSE_CELL_PX
    votes += channels.POSE_CELLS[:, None]
    spreads = (np.exp(cells[:, channels.POSE_LOG_SPREAD[kind]]) + LEAST_SPREAD) * channels.POSE_CELL_PX
    leader, turns = spreads.sum(axis=1).argmin(), channels.CORNER_TURNS[kind]
    # Each cell starts from its own side of the die, so its vote is turned to match the surest cell's.
    order = turns[np.abs(votes[:, turns] - votes[leader]).sum(axis=(2, 3)).argmin(axis=1)]
    each = np.arange(len(votes))[:, None]
    votes, spreads = votes[each, order], spreads[each, order]
    weights = 1 / spreads**SPREAD_POWER
    weights /= weights.sum(axis=0)
    corners = (votes * weights[..., None]).sum(axis=0)
    spread = (spreads * weights).sum(axis=0) / DIE_PX
    if kind is Kind.D4:  # seen from low down, one corner is hidden and does not matter
        spread = spread[list(d4_views(corners)[0][1])]
    return corners, fmean(spread.tolist())


def estimate(poser: Network, patch: Picture, kind: Kind | None = None) -> Pose:
    """`kind` is for a die whose kind is known."""
    cells = poser(standardised([pose_view(patch)])).reshape(channels.POSE_CHANNELS, -1).T
    whole = cells.sum(axis=0) / len(cells)
    chances = softmax(whole[channels.POSE_KIND])
    kind = kind or max(Kind, key=lambda either: chances[channels.POSE_KINDS.index(either)])
    corners, spread = _elect(cells, kind)
    return Pose(
        kind=kind,
        kind_chance=float(chances[channels.POSE_KINDS.index(kind)]),
        cocked_chance=float(sigmoid(whole[channels.POSE_COCKED])),
        up=whole[channels.POSE_UP],
        box=Box(*(whole[channels.POSE_BOX] * channels.POSE_CELL_PX + (PATCH_PX - 1) / 2).tolist()),
        corners=corners,
        spread=spread,
    )


def estimate_in_mirror(poser: Network, patch: Picture) -> Pose:
    """A second opinion: a die's mirror image has the same shape, but the poser errs differently on it."""
    seen, last = estimate(poser, cv2.flip(patch, 1)), PATCH_PX - 1
    x0, y0, x1, y1 = seen.box
    clockwise = seen.corners * (-1, 1) + (last, 0)
    box = Box(last - x1, y0, last - x0, y1)
    return replace(seen, up=seen.up * (-1, 1), box=box, corners=clockwise[[0, 3, 2, 1]])
