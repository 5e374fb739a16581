"""Photographs have values but no corners. A reader supplies those, kept only where they fit the value."""

from dataclasses import replace

import numpy as np

from vision.dice import Box, Kind, Picture
from vision.imaging import patches
from vision.reading import faces, pose
from vision.reading.reader import Reader
from vision.training.examples import CloseUp, packed

EXACT_SPREAD = 0.04


def _corner_labels(reader: Reader, patch: Picture, lie: pose.Pose, value: int) -> tuple[int, ...] | None:
    seen = faces.visible(lie.kind, lie.corners)
    scores = [faces.look(reader.faces, patch, lie.corners[list(face)]) for face in seen]
    fits = faces.value_chances(lie.kind, seen, scores)[value - 1]
    if fits < 0.3 and lie.spread > EXACT_SPREAD * 0.8:
        return None
    if lie.kind is Kind.D6:
        return (value,) * 4
    numbering, chance = faces.likeliest_numbering(value, seen, scores)
    return tuple((numbering + 1).tolist()) if chance > 0.8 else None


def _turned_back(lie: pose.Pose) -> pose.Pose:
    """By a quarter, clockwise."""
    last, (x0, y0, x1, y1) = patches.PATCH_PX - 1, lie.box
    corners, up = lie.corners[:, ::-1] * (-1, 1) + (last, 0), lie.up[::-1] * (-1, 1)
    return replace(lie, box=Box(last - y1, x0, last - y0, x1), corners=corners, up=up)


def surest_pose(reader: Reader, patch: Picture, kind: Kind) -> pose.Pose:
    """The poser expects a die's sides below its top. If it is in doubt, the patch is turned each way."""
    lies = [pose.estimate(reader.poser, patch, kind)]
    for turns in range(1, 4) if lies[0].spread > EXACT_SPREAD else ():
        lie = pose.estimate(reader.poser, np.ascontiguousarray(np.rot90(patch, turns)), kind)
        for _ in range(turns):
            lie = _turned_back(lie)
        lies.append(lie)
    return min(lies, key=lambda lie: lie.spread)


def close_up(reader: Reader, picture: Picture, kind: Kind, value: int, box: Box) -> CloseUp | None:
    for _ in range(3):
        patch = patches.cut(picture, box)
        lie = surest_pose(reader, patch.picture, kind)
        box = patch.box_in_picture(lie.box)
    labels = _corner_labels(reader, patch.picture, lie, value)
    if labels is None or lie.spread > EXACT_SPREAD * 1.5 or lie.off_centre > 0.06:
        return None
    tilt = float(np.arcsin(min(float(np.linalg.norm(lie.up)), 1)))
    box_in_patch = np.array(lie.box)
    return CloseUp(packed(patch.picture, 95), kind, box_in_patch, lie.corners, labels, lie.up, tilt=tilt)
