"""Random choices that the scenes for training share: a view, and a picture on the floor."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from vision.dice import Picture
from vision.imaging.arrays import Array, Rng, log_uniform, unit
from vision.scenes.canvas import Canvas
from vision.scenes.rig import ModelCard
from vision.scenes.shapes import UP, turn
from vision.scenes.world import Lens

ANY_ROLL_BELOW = np.radians(33)
"""Beyond this tilt, only an upright picture tells a die's top from its side."""
STEEPEST_OFF_AXIS = np.radians(48)
"""Beyond this tilt, a die that is seen sideways shows more of its side than of its top."""


@dataclass(frozen=True)
class Viewpoint:
    """The line along which a thing is seen, and what the camera makes of it."""

    tilt: float
    roll: float
    distance: float
    side: Array
    """The way along the floor from the thing to a wall, if there is one."""
    stretch: Array = field(default_factory=lambda: np.eye(2))
    """Of the picture, about the thing."""


def heading(rng: Rng) -> Array:
    return np.asarray(turn(UP, rng.uniform(0, 2 * np.pi))[0])


def tilt_and_roll(rng: Rng, steepest_deg: float) -> tuple[float, float]:
    overhead, over_a_tray = rng.uniform(0, 14), rng.triangular(0, 26, 48)
    tilt = np.radians(
        rng.choice([overhead, over_a_tray, steepest_deg * rng.random() ** 0.7], p=[0.15, 0.55, 0.3])
    )
    if tilt < ANY_ROLL_BELOW and rng.random() < 0.5:
        return tilt, rng.uniform(-np.pi, np.pi)
    return tilt, rng.normal(0, 0.42 if tilt < np.radians(48) else 0.14)


def head_on(rng: Rng, steepest_deg: float) -> Viewpoint:
    return Viewpoint(*tilt_and_roll(rng, steepest_deg), log_uniform(rng, 5, 25), heading(rng))


def off_axis(rng: Rng) -> Viewpoint:
    """Near the rim of a close lens's picture, a thing is drawn out, and seems to lean towards the wall."""
    outwards, angle = heading(rng)[:2], np.radians(rng.uniform(15, 42))
    up = outwards * np.sin(angle) - (0, np.sin(np.radians(rng.uniform(0, 30))))
    if np.linalg.norm(up) > np.sin(STEEPEST_OFF_AXIS):
        return off_axis(rng)
    tilt, roll = np.arcsin(np.linalg.norm(up)), np.arctan2(-up[0], -up[1])
    axes = Lens.aimed(np.zeros(3), 1, tilt, roll, 1, (1, 1)).axes
    side = turn(UP, rng.normal(0, 0.7)) @ unit(outwards @ axes[:2] * (1, 1, 0))
    stretch = np.eye(2) + np.outer(outwards, outwards) * (1 / np.cos(angle) - 1)
    return Viewpoint(tilt, roll, log_uniform(rng, 5.5, 14), side, stretch)


def lay_sheet(canvas: Canvas, page: Picture, size: Array, middle: Array, rng: Rng) -> None:
    """Flat on the floor, at any angle. The point `middle` of the page, in shares, is at the origin."""
    yaw = rng.uniform(0, 2 * np.pi)
    x, y, _ = np.append((0.5 - middle) * size * (1, -1), 0) @ turn(UP, yaw)
    places = ModelCard(page, x, y, yaw, size=(size[0], size[1])).seen_through(canvas.lens)
    page_px_per_px = np.linalg.norm(places[len(places) // 2, len(places) // 2 + 1 :][:2].T @ (1, -1))
    light = np.square(cv2.GaussianBlur(page, (0, 0), max(page_px_per_px / 2, 0.5)) / np.float32(255))
    cv2.remap(light, places, None, cv2.INTER_LINEAR, canvas.light, cv2.BORDER_TRANSPARENT)
