"""Dice that lie flat agree on which way is up, once perspective is allowed for. One that disagrees is cocked.

Ups and places are complex numbers here: right + down × j. A flat die's up turns outwards in proportion to
its distance from the picture's middle. By how much depends on the lens, so every likely lens is tried.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.dice import Kind
from vision.imaging.arrays import Array, log_odds, sigmoid, softmax
from vision.reading.evidence import TRUSTED_SPREAD, Evidence

LENS_TURNS = np.array([0.3, 0.5, 0.7, 0.9, 1.1, 1.35, 1.65, 2.0])
"""By how much up turns across the whole picture: from a long lens, or a crop, to a wide lens close by."""
LENS_CHANCES = np.array([0.05, 0.15, 0.25, 0.22, 0.15, 0.1, 0.05, 0.03])
"""Of each of those. Webcams and Pi cameras are in the middle."""
UP_ERROR = {Kind.D6: 2.5, Kind.D4: 2.0}
"""The usual error of a die's up, as a multiple of its corners' spread."""
TOUCHING, TOUCHING_ERROR = 0.02, 2.5
"""With this share of its box on another die, the error is so many times larger: their sides run together."""
TAIL = 3
"""Degrees of freedom of the error's Student distribution. Few, because the poser is now and then far out."""
LEAN, LEAN_SCATTER = 0.48, 0.15
"""The sine of a cocked die's lean: 29°, give or take 10°."""
WITNESS_KIND = 0.9
"""Only what is this surely a die says which way is up."""
CAUTION = 1.35
"""Added to the log odds of being cocked: to score a cocked die is worse than to ask about a flat one."""

UPRIGHT_UPS = -1j * np.linspace(0, 0.7, 8)
"""Up at the middle of the picture, for a camera that is upright and tilted by 0° to 45°."""
UPRIGHT = 0.85
"""The chance that a camera is. It matters only for a die with no other to compare it with."""
LONE_CAUTION = 1.6
"""Added to CAUTION for such a die. With more, flat dice beside a wall are lost faster than cocked ones."""
ANY_UP = 0.6
"""The density of a gap about which nothing is known: even, over all leans up to 45°."""
CLOSE_UP, CROP = 0.25, 0.5
"""A die this wide, as a share of the picture, is under no tray's camera; or leaves no room for a wall."""
NO_WALL = -1.5
"""Added to the log odds in a crop, whose own edge the poser takes for a wall."""
Size = tuple[int, int]
"""A picture's width and height."""


def _if_flat(gaps: Array, errors: Array | float) -> Array:
    """The density of such gaps between two ups, if both are flat."""
    return np.asarray((1 + (gaps / errors) ** 2 / TAIL) ** -(TAIL / 2 + 1) / (math.tau * errors**2))


def _if_cocked(gaps: Array) -> Array:
    """The same if one leans, in any direction: a bell curve, spread round a ring."""
    bell = np.exp(-0.5 * ((gaps - LEAN) / LEAN_SCATTER) ** 2) / (math.sqrt(math.tau) * LEAN_SCATTER)
    return np.asarray(bell / (math.tau * LEAN))


def _log_odds_of(gaps: Array, errors: Array | float, reliable: Array | float, lenses: Array) -> float:
    """What gaps to other ups (lenses × ups) add to a die's log odds. Each up is `reliable` with some chance.

    They are averaged and not multiplied, because the die's own error is in every one.
    """
    cocked, flat = (
        lenses @ (reliable * density + (1 - reliable) * ANY_UP)
        for density in (_if_cocked(gaps), _if_flat(gaps, errors))
    )
    return CAUTION + math.log(cocked.sum() / flat.sum())


def _up_error(die: Evidence, dice: Sequence[Evidence]) -> float:
    touching = any(other is not die and die.box.lies_in(other.box, TOUCHING) for other in dice)
    return UP_ERROR[die.kind] * die.spread * (TOUCHING_ERROR if touching else 1)


def _floor_ups(dice: Sequence[Evidence], size: Size) -> Array:
    """Lenses × dice: up at the picture's middle, if that die lay flat under that lens."""
    places = np.array([complex(*die.box.centre) - complex(*size) / 2 for die in dice]) / max(size)
    return np.asarray(np.array([complex(*die.up) for die in dice]) - LENS_TURNS[:, None] * places)


def _lens_chances(ups: Array, errors: Array, reliable: Array) -> Array:
    """A lens is likelier if under it these floor ups (lenses × dice) agree with one another."""
    if len(errors) == 1:  # the usual case, in which any lens fits
        return LENS_CHANCES
    gaps = np.abs(ups - np.average(ups, axis=1, weights=errors**-2, keepdims=True))
    densities = reliable * _if_flat(gaps, errors) + (1 - reliable) * ANY_UP
    return softmax(np.log(LENS_CHANCES) + np.log(densities).sum(axis=1))


def _by_witnesses(die: Evidence, witnesses: list[Evidence], dice: Sequence[Evidence], size: Size) -> float:
    """What they add to its log odds of being cocked. A witness may be cocked itself."""
    ups, errors = _floor_ups(witnesses, size), np.array([_up_error(other, dice) for other in witnesses])
    reliable = np.array([1 - other.cocked_chance for other in witnesses])
    gaps, lenses = np.abs(_floor_ups([die], size) - ups), _lens_chances(ups, errors, reliable)
    return _log_odds_of(gaps, np.hypot(_up_error(die, dice), errors), reliable, lenses)


def _alone(die: Evidence, size: Size) -> float:
    """The same with no witness. A tray's camera is most likely upright, which says something of up."""
    if die.box.size > CLOSE_UP * max(size):
        return NO_WALL if die.box.size > CROP * max(size) else 0
    gaps = np.abs(_floor_ups([die], size) - UPRIGHT_UPS)
    return LONE_CAUTION + _log_odds_of(gaps, _up_error(die, []), UPRIGHT, LENS_CHANCES)


def with_cocked_marked(
    dice: Sequence[Evidence], size: Size, earlier: Sequence[Evidence] = ()
) -> list[Evidence]:
    """Revises each die's chance of being cocked by the others, and by `earlier` dice in the same tray."""
    clear = [
        die for die in (*dice, *earlier) if die.kind_chance > WITNESS_KIND and die.spread < TRUSTED_SPREAD
    ]
    revised = []
    for die in dice:
        witnesses = [other for other in clear if other is not die]
        added = _by_witnesses(die, witnesses, dice, size) if witnesses else _alone(die, size)
        chance = sigmoid(np.array(log_odds(die.cocked_chance) + added))
        revised.append(replace(die, cocked_chance=float(chance)))
    return revised
