"""Random choices that the scenes for training share: a view, and a picture on the floor."""

import cv2
import numpy as np

from vision.dice import Picture
from vision.imaging.arrays import Array, Rng
from vision.scenes.canvas import Canvas
from vision.scenes.rig import ModelCard
from vision.scenes.shapes import UP, turn

ANY_ROLL_BELOW = np.radians(33)
"""Beyond this tilt, only an upright picture tells a die's top from its side."""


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


def lay_sheet(canvas: Canvas, page: Picture, size: Array, middle: Array, rng: Rng) -> None:
    """Flat on the floor, at any angle. The point `middle` of the page, in shares, is at the origin."""
    yaw = rng.uniform(0, 2 * np.pi)
    x, y, _ = np.append((0.5 - middle) * size * (1, -1), 0) @ turn(UP, yaw)
    places = ModelCard(page, x, y, yaw, size=(size[0], size[1])).seen_through(canvas.lens)
    page_px_per_px = np.linalg.norm(places[len(places) // 2, len(places) // 2 + 1 :][:2].T @ (1, -1))
    light = np.square(cv2.GaussianBlur(page, (0, 0), max(page_px_per_px / 2, 0.5)) / np.float32(255))
    cv2.remap(light, places, None, cv2.INTER_LINEAR, canvas.light, cv2.BORDER_TRANSPARENT)
