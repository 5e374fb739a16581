"""What spoils the picture at a real table. Each is a function of a picture and the time, for a Film."""

from functools import cache

import cv2
import numpy as np


def clear(picture, t):
    return picture


def dimmed(gain):
    return lambda picture, t: cv2.convertScaleAbs(picture, alpha=gain)


def hunting(picture, t):
    """An exposure that cannot settle."""
    return cv2.convertScaleAbs(picture, alpha=1 + 0.25 * np.sin(t * 9))


def _shaded(picture, light):
    """`light` is a small map of shares."""
    shade = cv2.resize(cv2.convertScaleAbs(light, alpha=200), picture.shape[1::-1])
    return cv2.multiply(picture, cv2.cvtColor(shade, cv2.COLOR_GRAY2BGR), scale=1 / 200)


def flickering(picture, t):
    """Bands that crawl down the picture, as a rolling shutter sees a mains lamp."""
    return _shaded(picture, 1 + 0.12 * np.sin(np.linspace(0, 25, 120)[:, None] + t * 31))


@cache
def _noise(level):
    return (level * np.random.default_rng(0).standard_normal(6_000_000, np.float32)).astype(np.int8)


def grainy(picture, rng, level):
    start = rng.integers(len(_noise(level)) - picture.size)
    return cv2.add(
        picture, _noise(level)[start : start + picture.size].reshape(picture.shape), dtype=cv2.CV_8U
    )


def candlelight(rng):
    gain, level = rng.uniform(0.35, 0.5), int(rng.integers(5, 9))
    return lambda picture, t: grainy(cv2.convertScaleAbs(picture, alpha=gain), rng, level)


def tremor(rng, px=2.0, *, smeared=False):
    """A mast that trembles. With a slow shutter, each frame is smeared along the way."""
    rates, phases = rng.uniform(15, 26, 2), rng.uniform(0, 6, 2)

    def trembling(picture, t):
        right, down = np.round(px * np.sin(t * rates + phases)).astype(int).tolist()
        height, width = picture.shape[:2]
        margin = int(px) + 1
        padded = cv2.copyMakeBorder(picture, *[margin] * 4, cv2.BORDER_REPLICATE)
        slid = padded[margin + down : margin + down + height, margin + right : margin + right + width]
        smear = 1 + np.abs(px * np.cos(t * rates + phases)).astype(int)
        return cv2.blur(slid, smear.tolist()) if smeared else slid

    return trembling


def blurred(picture, t):
    """Too soft to read."""
    small = cv2.resize(picture, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    return cv2.resize(cv2.GaussianBlur(small, (0, 0), picture.shape[1] / 600), picture.shape[1::-1])


def refocusing(film):
    """The lens hunts while the dice land, and is sharp again up to 0.7 s after they stop."""
    late_s = film.rng.uniform(0.3, 0.7)

    def hunting(picture, t):
        is_hunting = any(-0.8 < t - label["rest_s"] < late_s for label in film.labels)
        return blurred(picture, t) if is_hunting else picture

    return hunting


def between(start_s, end_s, trouble):
    return lambda picture, t: trouble(picture, t) if start_s <= t < end_s else picture


def shadow(rng):
    """Of someone who sways beside the lamp."""
    rate, depth, softness = rng.uniform(0.6, 1.5), rng.uniform(0.3, 0.5), rng.uniform(3, 7)
    y, x = np.mgrid[:120, :160].astype(np.float32)

    def swaying(picture, t):
        beyond = np.hypot(x - 80 - 70 * np.sin(t * rate), (y - 110) / 2) - 35
        return _shaded(picture, 1 - depth * (0.5 - 0.5 * np.tanh(beyond / softness)))

    return swaying


def sleeve(rng):
    """It fidgets at the picture's left or right edge."""
    rate, level, side = rng.uniform(3, 7), rng.uniform(0.2, 0.8), rng.integers(2)
    colour = rng.uniform(20, 230, 3).tolist()

    def fidgeting(picture, t):
        height, width = picture.shape[:2]
        centre = int(width * (side + 0.03 * np.sin(t * rate))), int(height * (level + 0.04 * np.sin(t * 2.7)))
        return cv2.ellipse(picture.copy(), centre, (width // 20, height // 6), 0, 0, 360, colour, -1)

    return fidgeting


def lid(picture, t):
    """The box's lid, left on the tray."""
    height, width = picture.shape[:2]
    corners = (width // 10, height // 5), (width * 9 // 10, height)
    return cv2.rectangle(picture.copy(), *corners, (60, 50, 110), -1)
