"""What real cameras make of a scene. They do more to a picture than a bare sensor does."""

import cv2
import numpy as np

from vision.dice import Picture
from vision.imaging.arrays import Array, Rng, log_uniform
from vision.scenes import sensor
from vision.training.examples import packed, unpacked

PROCESSED, DIM = 0.6, 0.08
"""The shares of pictures that get a camera's own processing, and far too little light."""
_LEVELS = np.linspace(0, 1, 256)


def _graded(picture: Picture, rng: Rng) -> Picture:
    """With more contrast and colour than the scene had."""
    curve = _LEVELS + rng.uniform(-0.2, 1) * (_LEVELS**2 * (3 - 2 * _LEVELS) - _LEVELS)
    saturation = rng.uniform(0.6, 1.5)
    mix = np.eye(3) * saturation + (1 - saturation) / 3
    return cv2.transform(cv2.LUT(picture, (curve * 255 + 0.5).astype(np.uint8)), mix)


def _processed(light: Array, rng: Rng, coarsest: float) -> Picture:
    """Smoothed, sharpened and compressed at the camera's own resolution, so halos grow as a die shrinks."""
    size, shrink = light.shape[1::-1], log_uniform(rng, 1, coarsest)
    glow = cv2.blur(cv2.blur(light, (9, 9)), (9, 9)) * np.float32(log_uniform(rng, 0.01, 0.15))
    light = cv2.GaussianBlur(light, (0, 0), log_uniform(rng, 0.5, 1 + coarsest / 4)) + glow
    picture = sensor.exposed(
        light + np.float32(log_uniform(rng, 0.001, 0.03)), np.exp(rng.normal(0, 0.12, 3))
    )
    picture = cv2.resize(picture, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    picture = _graded(sensor.with_noise(picture, rng, log_uniform(rng, 0.5, 4)), rng)
    if rng.random() < 0.3:
        picture = cv2.medianBlur(picture, 3) if shrink < 2 else cv2.GaussianBlur(picture, (3, 3), 0.6)
    amount, reach_px = rng.uniform(0, 1.5), rng.uniform(0.8, 2)
    picture = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (0, 0), reach_px), -amount, 0)
    return cv2.resize(unpacked(packed(picture, int(rng.integers(55, 96)))), size)


def photograph(light: Array, rng: Rng, *, coarsest: float, burnt_out: float = 0.04) -> Picture:
    """Resolution drops by at most `coarsest` times. `burnt_out` is how often there is too much light."""
    chance = rng.random()
    if chance < burnt_out:
        light = light * np.float32(rng.uniform(1.3, 3))
    if rng.random() < PROCESSED:
        picture = _processed(light * np.float32(log_uniform(rng, 0.6, 1.6)), rng, coarsest)
    else:
        picture = sensor.photograph(light, rng, coarsest=coarsest)
    if chance < 1 - DIM:
        return picture
    dimmed = cv2.convertScaleAbs(picture, alpha=rng.uniform(0.3, 0.6))
    return sensor.with_noise(dimmed, rng, log_uniform(rng, 1, 7))
