"""Cuts a photographed die out and lays it on another floor, so that its own floor cannot give it away."""

from dataclasses import replace

import cv2
import numpy as np

from vision.dice import Picture
from vision.imaging.arrays import Array, Rng
from vision.imaging.patches import DIE_PX, PATCH_PX, halved
from vision.scenes import materials, sensor
from vision.scenes.canvas import Canvas
from vision.scenes.world import Lamp, Lens
from vision.training.examples import CloseUp, packed, unpacked

BOX_MARGIN_PX = 4
"""The box is the poser's, and may cut into the die by this much."""


def _silhouette(patch: Picture, die: CloseUp) -> Array:
    """1 on the die and 0 off it. A die is convex, holds its corners, and lies within its box."""
    marks = np.full((PATCH_PX // 2,) * 2, cv2.GC_BGD, np.uint8)
    x0, y0, x1, y1 = ((die.box + np.array([-1, -1, 1, 1]) * BOX_MARGIN_PX) / 2).round().astype(int)
    marks[y0:y1, x0:x1] = cv2.GC_PR_BGD
    middle = die.corners.mean(axis=0)
    for share, mark in ((1, cv2.GC_PR_FGD), (0.85, cv2.GC_FGD)):
        corners = ((middle + (die.corners - middle) * share) / 2).round().astype(np.int32)
        cv2.fillConvexPoly(marks, cv2.convexHull(corners), mark)
    cv2.grabCut(
        halved(patch), marks, (0, 0, 0, 0), np.zeros((1, 65)), np.zeros((1, 65)), 1, cv2.GC_INIT_WITH_MASK
    )
    on_die = cv2.findNonZero(np.isin(marks, (cv2.GC_FGD, cv2.GC_PR_FGD)).astype(np.uint8))
    shape = cv2.fillConvexPoly(np.zeros(patch.shape[:2], np.float32), cv2.convexHull(on_die * 2), 1)
    return cv2.GaussianBlur(shape, (0, 0), 1)


def on_other_floors(die: CloseUp, count: int, rng: Rng) -> list[CloseUp]:
    """The old floor's shadows are kept."""
    patch = unpacked(die.jpeg)
    on_die = _silhouette(patch, die)
    grey, on_floor = cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY).astype(np.float32), 1.001 - on_die
    lit = cv2.GaussianBlur(grey * on_floor, (0, 0), 2.5) / cv2.GaussianBlur(on_floor, (0, 0), 2.5)
    shadows = np.minimum(lit / (np.median(grey[on_die < 0.5]) + 1), 1.1)
    lens = Lens.aimed(np.zeros(3), 15, 0, 0, DIE_PX / 1.3, (PATCH_PX, PATCH_PX))
    copies = []
    for _ in range(count):
        floor = sensor.photograph(Canvas(lens, Lamp.random(rng), materials.matte(rng)).light, rng, coarsest=3)
        pasted = patch * on_die[..., None] + floor * (shadows * (1 - on_die))[..., None]
        copies.append(replace(die, jpeg=packed(cv2.convertScaleAbs(pasted))))
    return copies
