"""Colours and surfaces. Colours are linear blue, green, red."""

import colorsys
from dataclasses import dataclass
from functools import cache

import numpy as np

from vision.imaging.arrays import Array, Rng, log_uniform

GRAIN_PX = 256


@dataclass(frozen=True)
class Surface:
    colour: Array
    second_colour: Array
    grain: Array
    """A tiling picture of how much of the second colour shows."""
    grain_map: Array
    """2 × 4: from a point on the body to a place in `grain`."""
    ink: Array
    gloss: float = 0.0
    shininess: float = 20.0
    engraving: float = 0.0
    clarity: float = 0.0
    """How much of the far faces shows through."""
    wear: float = 0.0


def hsv(hue: float, saturation: float, value: float) -> Array:
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1], np.float32) ** 2


def lightness(colour: Array) -> float:
    return float(np.sqrt(colour @ (0.11, 0.59, 0.3)))


def any_colour(rng: Rng) -> Array:
    family = rng.random()
    if family < 0.16:  # the game's own dark green
        return hsv(rng.uniform(0.3, 0.45), rng.uniform(0.5, 0.95), rng.uniform(0.18, 0.55))
    if family < 0.3:
        return hsv(rng.uniform(0.05, 0.2), rng.uniform(0, 0.25), rng.uniform(0.7, 0.98))
    if family < 0.42:
        return hsv(rng.random(), rng.uniform(0, 0.25), rng.uniform(0.08, 0.55))
    return hsv(rng.random(), rng.uniform(0.25, 0.98), rng.uniform(0.3, 0.98))


def wood_colour(rng: Rng) -> Array:
    return hsv(rng.uniform(0.04, 0.12), rng.uniform(0.15, 0.7), rng.uniform(0.3, 0.9))


def nearby(colour: Array, rng: Rng, spread: float) -> Array:
    return np.asarray(np.clip(colour * np.exp(rng.normal(0, spread) + rng.normal(0, spread / 3, 3)), 0, 1))


@cache
def _noise(seed: int) -> Array:
    """Tiling noise of unit spread. Low seeds are cloudy, high seeds gritty."""
    frequency = np.hypot(np.fft.fftfreq(GRAIN_PX)[:, None], np.fft.rfftfreq(GRAIN_PX)) + 0.008
    white = np.fft.rfft2(np.random.default_rng(seed).normal(size=(GRAIN_PX, GRAIN_PX)))
    noise = np.fft.irfft2(white / frequency ** (2.4 - seed / 10))
    return np.asarray((noise - noise.mean()) / noise.std(), np.float32)


@cache
def grain(pattern: str, variant: int) -> Array:
    if pattern == "swirl":
        return np.asarray(0.5 + 0.5 * np.sin(_noise(variant // 2) * (1.5 + variant * 0.6)))
    if pattern == "speckle":
        return np.asarray(np.clip((_noise(15 + variant) - 0.15 * variant) * 2, 0, 1))
    return np.asarray(np.clip(0.5 + 0.22 * _noise(variant + (13 if pattern == "grit" else 2)), 0, 1))


def grain_map(rng: Rng, px_per_length: float, streak: float = 1) -> Array:
    axes = np.linalg.qr(rng.normal(size=(3, 2)))[0].T * px_per_length * np.array([[1], [1 / streak]])
    return np.column_stack([axes, rng.uniform(0, GRAIN_PX, 2)]).astype(np.float32)


def _ink(body: Array, rng: Rng) -> Array:
    """White, black or gold mostly, and always legible on this body."""
    while True:
        white, black = (
            hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.75, 1)),
            hsv(0, 0, rng.uniform(0.05, 0.3)),
        )
        gold = hsv(rng.uniform(0.09, 0.16), rng.uniform(0.4, 0.9), rng.uniform(0.6, 0.98))
        ink = (white, black, gold, any_colour(rng))[rng.choice(4, p=[0.36, 0.24, 0.27, 0.13])]
        if abs(lightness(ink) - lightness(body)) > rng.uniform(0.17, 0.4):
            return ink


def plastic(rng: Rng, *, clear: bool = False) -> Surface:
    """What a die is made of: plain, pearl, marbled, speckled, translucent or wooden."""
    style = str(rng.choice(["plain", "cloud", "swirl", "speckle", "wood"], p=[0.3, 0.22, 0.25, 0.17, 0.06]))
    colour = wood_colour(rng) if style == "wood" else any_colour(rng)
    second = nearby(colour, rng, 0.1 if style == "plain" else 0.7)
    if style not in ("plain", "wood") and rng.random() < 0.55:
        second = colour + (any_colour(rng) - colour) * rng.uniform(0.15, 0.7)
    pattern = {"plain": "cloud", "wood": "grit"}.get(style, style)
    streak = (
        log_uniform(rng, 3, 20) if style == "wood" else log_uniform(rng, 1, 3 if style != "speckle" else 1.2)
    )
    return Surface(
        colour=colour,
        second_colour=second,
        grain=grain(pattern, int(rng.integers(8))),
        grain_map=grain_map(rng, log_uniform(rng, 25, 110), streak),
        ink=_ink((colour + second) / 2, rng),
        gloss=log_uniform(rng, 0.03, 1.2),
        shininess=log_uniform(rng, 8, 200),
        engraving=rng.uniform(0, 0.6) * (rng.random() < 0.7),
        clarity=rng.uniform(0.15, 0.8) if clear or rng.random() < 0.22 else 0,
        wear=rng.uniform(0, 0.6) * (rng.random() < 0.3),
    )


def matte(rng: Rng, colour: Array | None = None) -> Surface:
    """A floor or a wall: felt, card, wood or stone."""
    wooden = colour is None and rng.random() < 0.33
    if colour is None:
        colour = wood_colour(rng) if wooden else any_colour(rng)
    pattern = str(rng.choice(["grit", "cloud", "swirl", "speckle"], p=[0.55, 0.3, 0.08, 0.07]))
    if wooden and rng.random() < 0.4:  # open grain, with nearly black pores
        pores = grain_map(rng, log_uniform(rng, 25, 110), log_uniform(rng, 5, 30))
        pale = nearby(colour * 0.5 + colour.mean() * 0.5, rng, 0.3)
        return Surface(
            pale, colour * rng.uniform(0.03, 0.4), grain("speckle", int(rng.integers(4))), pores, colour
        )
    return Surface(
        colour=colour,
        second_colour=nearby(
            colour, rng, log_uniform(rng, 0.4, 2) if wooden else log_uniform(rng, 0.08, 0.9)
        ),
        grain=grain(pattern, int(rng.integers(8))),
        grain_map=grain_map(rng, log_uniform(rng, 12, 120), log_uniform(rng, 5, 40) if wooden else 1),
        ink=colour,
    )
