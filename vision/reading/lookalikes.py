"""Flat things that pass for dice: a numeral in a grid, or a card, mat or tray with something on it.

The poser is trained to refuse them, and is less sure of those that it lets through than of most dice. Real
dice sometimes leave it as unsure, so more is asked of it only where a look-alike is likely.
"""

import math
from dataclasses import replace

import cv2
import numpy as np

from vision.dice import Kind, Picture
from vision.imaging.arrays import log_odds, ramp
from vision.imaging.patches import DIE_PX, PATCH_PX, halved
from vision.reading.evidence import Evidence
from vision.reading.pose import Pose

USUAL_SPREAD = {Kind.D6: 0.03, Kind.D4: 0.04}
SPREAD_WEIGHT = 2.5
"""Corners that are twice as exact as usual count like odds 2 ** 2.5 times better."""
CLEAR_FACE, FACE_WEIGHT = 6.5, 0.3
"""The log odds of a usual face's value, and how much it counts that a face falls short of them."""
PRINT_SOLIDITY, SHEET_SOLIDITY = 3.0, 4.5
"""What is asked of a thing among print, and of one as large as a card. A usual die has about 7."""
ANY_SOLIDITY = 2.0
"""What is asked anywhere else, where a knuckle can pass for a die."""
FADE = 2.5
"""Falling short by this much leaves LEAST_TRUST."""
LEAST_TRUST = 0.5
"""What is left of a look-alike's confidence: it is still shown, as unsure."""

VOUCHED_ODDS = 4
"""A thing of a die's size that is new to a tray is so many times likelier to be one than the poser thinks.

A d6 whose sides are behind a wall is just a square with pips on it.
"""

SMALLEST_PX = 16
"""Below this width a pip is under three pixels, and a letter is as good a die as any."""
SHEET_PX, SHEET_SHARE = 260, 0.25
"""A card is at least this wide, in pixels and as a share of the picture. A die is so only in a close-up."""

FACE_REACH, SURROUNDINGS_REACH = 0.6, 1.1
"""From a die's middle, in half widths: where its marks end, and where its surroundings begin."""
EDGE_STRENGTH, MARKS_PERCENTILE = 0.4, 97
"""An edge counts if it is this steep, as a share of the steepest edges of the die's marks."""
PRINTED_SHARE = 0.02
"""With such edges on more of its surroundings than this, a thing may be part of a print."""


def _solidity(die: Evidence) -> float:
    """How clearly it is a die with corners and a value, in log odds."""
    inexact = SPREAD_WEIGHT * math.log(die.spread / USUAL_SPREAD[die.kind])
    unclear = FACE_WEIGHT * max(CLEAR_FACE - log_odds(float(die.chances.max())), 0)
    return log_odds(die.kind_chance) - inexact - unclear


def _among_print(patch: Picture) -> bool:
    """Print has edges that run every way. Those of wood grain and of a wall run one way, and do not count."""
    small = halved(patch).astype(np.float32)
    slopes = cv2.Sobel(small, -1, 1, 0) + 1j * cv2.Sobel(small, -1, 0, 1)
    steepness = np.linalg.norm(slopes, axis=2)
    offsets = np.abs(np.linspace(-PATCH_PX / DIE_PX, PATCH_PX / DIE_PX, len(small)))
    reach = np.maximum(offsets[:, None], offsets)
    around, marks = reach > SURROUNDINGS_REACH, np.percentile(steepness[reach < FACE_REACH], MARKS_PERCENTILE)
    edges = slopes[around & (steepness > EDGE_STRENGTH * marks)]
    # Squaring doubles each angle, so that the two sides of a line point the same way.
    directions = np.exp(1j * np.angle(np.square(edges).sum(axis=1)))
    return bool(len(edges) - abs(directions.sum()) > PRINTED_SHARE * around.sum())


def _trust(die: Evidence, picture: Picture) -> float:
    def earned(needed: float) -> float:
        return ramp(_solidity(die), (needed - FADE, needed), (LEAST_TRUST, 1))

    if die.box.size < SMALLEST_PX:
        return LEAST_TRUST
    if die.box.size > max(SHEET_PX, SHEET_SHARE * max(picture.shape[:2])):
        return earned(SHEET_SOLIDITY)
    as_print = earned(PRINT_SOLIDITY)
    return as_print if as_print < 1 and _among_print(die.patch) else earned(ANY_SOLIDITY)


def vouched_for(lie: Pose) -> Pose:
    weight = VOUCHED_ODDS * lie.kind_chance
    return replace(lie, kind_chance=weight / (weight + 1 - lie.kind_chance))


def doubted(die: Evidence, picture: Picture) -> Evidence:
    """With less trust, if it may be a look-alike."""
    return replace(die, trust=die.trust * _trust(die, picture))
