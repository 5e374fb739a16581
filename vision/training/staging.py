"""Random choices that the scenes for training share: a view, a thing, a picture on the floor."""

import cv2
import numpy as np

from vision.dice import Kind, Picture
from vision.imaging.arrays import Array, Rng
from vision.scenes import pieces
from vision.scenes.canvas import Canvas
from vision.scenes.rig import ModelCard
from vision.scenes.shapes import UP, turn
from vision.scenes.world import Body
from vision.training.fonts import any_typeface

ANY_ROLL_BELOW = np.radians(33)
"""Beyond this tilt, only an upright picture tells a die's top from its side."""


def heading(rng: Rng) -> Array:
    return np.asarray(turn(UP, rng.uniform(0, 2 * np.pi))[0])


def tilt_and_roll(rng: Rng, steepest_deg: float) -> tuple[float, float]:
    tilt = np.radians(
        rng.triangular(0, 28, 48) if rng.random() < 0.68 else steepest_deg * rng.random() ** 0.7
    )
    if tilt < ANY_ROLL_BELOW and rng.random() < 0.5:
        return tilt, rng.uniform(-np.pi, np.pi)
    return tilt, rng.normal(0, 0.42 if tilt < np.radians(48) else 0.14)


def anything(rng: Rng) -> Body:
    if rng.random() < 0.25:
        return pieces.stray(rng, any_typeface(rng))
    return pieces.any_die(rng, any_typeface(rng), Kind.D6 if rng.random() < 0.5 else Kind.D4).body


def lay_sheet(canvas: Canvas, page: Picture, size: Array, middle: Array, rng: Rng) -> None:
    """Flat on the floor, at any angle. The point `middle` of the page, in shares, is at the origin."""
    yaw = rng.uniform(0, 2 * np.pi)
    x, y, _ = np.append((0.5 - middle) * size * (1, -1), 0) @ turn(UP, yaw)
    places = ModelCard(page, x, y, yaw, size=(size[0], size[1])).seen_through(canvas.lens)
    page_px_per_px = np.linalg.norm(places[len(places) // 2, len(places) // 2 + 1 :][:2].T @ (1, -1))
    light = np.square(cv2.GaussianBlur(page, (0, 0), max(page_px_per_px / 2, 0.5)) / np.float32(255))
    cv2.remap(light, places, None, cv2.INTER_LINEAR, canvas.light, cv2.BORDER_TRANSPARENT)
