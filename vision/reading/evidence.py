"""The evidence on one die, from one look or several, and the verdict that it allows."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision.dice import Box, Die, Kind, Picture
from vision.imaging.arrays import Array
from vision.imaging.patches import DIE_PX, PATCH_PX

SURE = 0.9
"""The confidence from which a die is scored unasked."""
BEYOND_DOUBT = 0.985
"""A first look as legible as this needs no others."""
COCKED = 0.5
"""The chance from which a die is called cocked."""
TRUSTED_SPREAD = 0.05
"""Corners less exact than this, as a share of the die's size, may have straightened the wrong face."""
SPREAD_ALLOWANCE = {Kind.D6: 1.0, Kind.D4: 1.5}
"""A d4's may be so many times less exact: from wrong corners, its numerals would not fit each other."""
SPREAD_FADE = 0.01
"""Confidence is 0.98 at one of these below TRUSTED_SPREAD, 0.88 at it, and half at one above."""
ENOUGH_KIND, ENOUGH_FLAT = 0.85, 0.75
"""These chances count as certain. The poser doubts a die's kind and lie far more often than it is wrong."""
FAMILIAR_SPREAD, FAMILIAR_KIND = 0.075, 0.55
"""TRUSTED_SPREAD and ENOUGH_KIND, for a face just like those that were taught."""
LEAST_CHANCE = 1e-5
"""No single look can rule a value out."""
LEAST_AGREEMENT = 0.6
"""Joined chances are scaled up to 1 from no less than this, so that looks which contradict leave doubt."""
CONSENSUS = {Kind.D6: 1.0, Kind.D4: 1.4}
"""The power of averaged chances that fits renders best. A d4's looks share fewer faults than a d6's."""
CROP_PX = 116
"""The part of a patch that is shown and kept."""
CROP_MARGIN = (CROP_PX - DIE_PX) / 2 / CROP_PX
"""On each side of a crop, the share that is not the die."""
_CROP = slice((PATCH_PX - CROP_PX) // 2, (PATCH_PX + CROP_PX) // 2)


def _between(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


@dataclass(frozen=True)
class Evidence:
    kind: Kind
    box: Box
    corners: Array
    """In the picture's pixels."""
    patch: Picture
    chances: Array
    """Of each value, from 1 up."""
    kind_chance: float
    cocked_chance: float
    spread: float
    """The expected error of a corner, as a share of the die's size."""
    up: Array
    """The right and down parts of the unit vector out of the die's top, as seen along the line of sight."""
    familiarity: float = 0
    """From 0 to 1. A face like those that were taught answers the poser's doubts about what it is."""
    trust: float = 1
    """Less than 1 if it may be a flat look-alike, or a d4 whose numerals are mere guesses."""
    looks: int = 1

    @property
    def value(self) -> int:
        return int(self.chances.argmax()) + 1

    @cached_property
    def legibility(self) -> float:
        """The confidence that it is such a die with such a value on top, however it lies."""
        trusted_spread = (
            _between(TRUSTED_SPREAD, FAMILIAR_SPREAD, self.familiarity) * SPREAD_ALLOWANCE[self.kind]
        )
        exact = 0.5 + 0.5 * math.tanh((trusted_spread - self.spread) / SPREAD_FADE + 1)
        ours = min(1.0, self.kind_chance / _between(ENOUGH_KIND, FAMILIAR_KIND, self.familiarity))
        return float(self.chances.max()) * exact * ours * self.trust

    @property
    def confidence(self) -> float:
        return self.legibility * min(1.0, (1 - self.cocked_chance) / ENOUGH_FLAT)

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE

    def joined(self, other: "Evidence | None") -> "Evidence":
        """With another look at the same place. Looks share their faults, so they are only averaged."""
        looks = self.looks + (other.looks if other else 1)
        share = 1 - self.looks / looks
        if other is None or other.kind is not self.kind:
            return replace(self, kind_chance=self.kind_chance * (1 - share), looks=looks)
        chances = self._outcomes() ** (1 - share) * other._outcomes() ** share
        return replace(
            self,
            chances=chances[:-1] / max(chances.sum(), LEAST_AGREEMENT),
            kind_chance=_between(self.kind_chance, other.kind_chance, share),
            cocked_chance=_between(self.cocked_chance, other.cocked_chance, share),
            spread=_between(self.spread, other.spread, share),
            up=self.up + (other.up - self.up) * share,
            trust=_between(self.trust, other.trust, share),
            looks=looks,
        )

    def concluded(self) -> "Evidence":
        """After the last look, with the credit that is due to looks which agree."""
        chances = self._outcomes() ** CONSENSUS[self.kind]
        return replace(self, chances=chances[:-1] / chances.sum())

    def _outcomes(self) -> Array:
        """The chance of each value, and then of none."""
        return np.asarray(np.append(self.chances, max(1 - self.chances.sum(), 0)) + LEAST_CHANCE)

    def die(self) -> Die:
        return Die(
            kind=self.kind,
            value=self.value,
            sure=self.sure,
            confidence=self.confidence,
            box=self.box,
            cocked=self.cocked_chance >= COCKED,
            crop=self.patch[_CROP, _CROP].copy(),
        )
