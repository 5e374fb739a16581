"""Changes that make one example look like many, without changing its labels."""

import cv2
import numpy as np

from vision.dice import Picture
from vision.imaging.arrays import Array, Rng, log_uniform
from vision.imaging.patches import INNER_FACE, blank
from vision.scenes.materials import GRAIN_PX, grain

STRETCHED, MOST_STRETCH = 0.4, 1.55
"""The share of examples that are stretched. 16:9 in a 5:4 frame is stretched by 1.42."""
_LEVELS, _CHANNELS = np.linspace(0, 1, 256), np.eye(3)


def recoloured(picture: Picture, rng: Rng, *, negative: float = 0.0) -> Picture:
    """`negative` is how often light and dark are swapped."""
    mix = _CHANNELS[rng.permutation(3)] if rng.random() < 0.5 else _CHANNELS
    saturation = 0 if rng.random() < 0.07 else rng.uniform(0.5, 1.4)
    mix = mix * saturation + (1 - saturation) / 3 + rng.normal(0, 0.05, (3, 3))
    curve = _LEVELS ** log_uniform(rng, 0.7, 1.5) * log_uniform(rng, 0.7, 1.35)
    table = (np.minimum(curve, 1) * 255).astype(np.uint8)
    return cv2.LUT(cv2.transform(picture, mix), 255 - table if rng.random() < negative else table)


def noisy(picture: Picture, rng: Rng) -> Picture:
    """As in a dim room, where the sensor's noise is a good part of the picture's own contrast."""
    noise = rng.standard_normal(picture.shape, np.float32) * rng.uniform(0.3, 1)
    noise += rng.standard_normal((*picture.shape[:2], 1), np.float32)
    noise = np.asarray(cv2.GaussianBlur(noise, (3, 3), rng.uniform(0.3, 0.7)), np.float32)
    noise *= cv2.meanStdDev(picture)[1].mean() * rng.uniform(0.1, 0.6) / noise.std()
    return cv2.add(picture, noise, dtype=cv2.CV_8U)


def marbled(face: Picture, rng: Rng) -> Picture:
    """Pearl plastic has swirls as bright as its numerals."""
    side = int(rng.integers(20, 70))
    x, y = rng.integers(0, GRAIN_PX - side, 2)
    swirl = cv2.resize(grain("swirl", int(rng.integers(8)))[y : y + side, x : x + side], face.shape[:2]) - 0.5
    swirl = np.asarray(swirl * cv2.meanStdDev(face)[1].mean() * rng.uniform(0.4, 1.6), np.float32)
    return cv2.add(face, cv2.merge([swirl] * 3), dtype=cv2.CV_8U)


def worn(face: Picture, rng: Rng) -> Picture:
    """A d6's straightened face, with most of the paint gone from where one pip might be."""
    side = len(face)
    x, y = (rng.choice([0.3, 0.5, 0.7], 2) if rng.random() < 0.6 else np.full(2, 0.5)) * side
    wear = cv2.circle(np.zeros((side, side), np.float32), (round(x), round(y)), side // 8, 1, cv2.FILLED)
    wear = cv2.GaussianBlur(wear, (0, 0), 1)[..., None] * rng.uniform(0.4, 0.8)
    body = np.median(face[INNER_FACE], axis=(0, 1))
    return np.asarray(cv2.convertScaleAbs(face + (body - face) * wear))


def cropped_tight(picture: Picture, box: Array, rng: Rng) -> Picture:
    """As if the picture ended near the die, or cut into it."""
    margins = rng.uniform(-0.08, 0.25, 4) * (box[2:] - box[:2]).max()
    x0, y0, x1, y1 = np.maximum(box + margins * (-1, -1, 1, 1), 0).astype(int)
    page = blank(picture[y0:y1, x0:x1], *picture.shape[1::-1])
    page[y0:y1, x0:x1] = picture[y0:y1, x0:x1]
    return page


def cut_off(picture: Picture, box: Array, rng: Rng) -> Picture:
    """As if the die lay at one edge of the picture. What fills in beyond it is another part's colour."""
    edge, page = int(rng.integers(4)), picture.copy()
    margin = rng.uniform(-0.22, 0.12) * (box[2:] - box[:2]).max()
    at = max(0, round(box[edge] + (margin if edge > 1 else -margin)))
    beyond = slice(at, None) if edge > 1 else slice(at)
    colour = blank(picture, 1, 1)[0, 0] * rng.uniform(0.5, 1.2) + rng.normal(0, 20, 3)
    page[(beyond, slice(None)) if edge % 2 else (slice(None), beyond)] = np.clip(colour, 0, 255)
    return page


def stretch(rng: Rng) -> Array:
    """Factors for x and y, of which one is 1. Video and resized pictures often have oblong pixels."""
    squeeze = log_uniform(rng, 1 / MOST_STRETCH, 1) if rng.random() < STRETCHED else 1
    return np.array([squeeze, 1] if rng.random() < 0.7 else [1, squeeze])


def similarity(source: Array, target: Array, scale: float, angle: float) -> Array:
    """2 × 3: turns and scales about `source`, and moves it to `target`."""
    spin = scale * np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    return np.column_stack([spin, target - spin @ source])


def mapped(points: Array, mapping: Array) -> Array:
    return np.asarray(points @ mapping[:, :2].T + mapping[:, 2])


def warped(picture: Picture, mapping: Array, side_px: int, *, mirror_edges: bool = False) -> Picture:
    if mirror_edges:
        return cv2.warpAffine(picture, mapping, (side_px, side_px), borderMode=cv2.BORDER_REFLECT)
    return cv2.warpAffine(
        picture, mapping, (side_px, side_px), borderValue=blank(picture, 1, 1)[0, 0].tolist()
    )
