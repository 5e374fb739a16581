"""What a tray teaches about itself: how large a die is there, and which way is up at each place."""

import cmath
import math
import statistics
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.dice import Box, Kind
from vision.glimpses import patterns
from vision.glimpses.steadying import View
from vision.imaging.arrays import Array
from vision.reading.cocked import with_cocked_marked
from vision.reading.evidence import TRUSTED_SPREAD, Evidence

MOST_WITNESSES = 40
FEWEST_WITNESSES = 4
"""With fewer, one cocked die among them could not be outvoted."""
USUAL_LENS, USUAL_LENS_WEIGHT = 0.75, 0.03
"""How far up turns across the picture's width. It counts as much as two dice a quarter of that apart."""
FLAT = 0.2
"""The sine of a lean. Flat dice are measured within this of the tray's up, and cocked ones beyond 0.29."""
ODDS_PER_LEAN, MOST_ODDS = 45, 7
"""In logarithms: how fast a lean changes the odds of being cocked, and how far it may."""
SIZE_RANGE = 2.3
"""A d4 half behind a wall and a d6 close to the lens differ from the usual size by less than this factor."""
FIRST_GUESS = 1 / 14
"""A die's share of the picture. Looking for that size finds dice from half of it to well over twice."""
TOUCHING = 0.15
"""In a die's size: how near a wall it must be to lean on it."""
PLAINLY_FLAT, PLAINLY_LEVEL = 0.07, 0.012
"""Most flat dice at a wall have less chance of being cocked: before the tray's up is known, and after."""
UNDECIDED = 0.45
"""With this chance, a die is neither sure nor called cocked."""
REFITS = 4


class Geometry:
    def __init__(self) -> None:
        self._witnesses: deque[Evidence] = deque(maxlen=MOST_WITNESSES)
        self._sizes: deque[float] = deque(maxlen=MOST_WITNESSES)

    @property
    def die_px(self) -> float | None:
        """The usual size of a die in the picture, once one has been read."""
        return statistics.median(self._sizes) if self._sizes else None

    def expected_px(self, side_px: int) -> float:
        """The same, or else a guess from the picture's longer side."""
        return self.die_px or side_px * FIRST_GUESS

    def fits(self, box: Box) -> bool:
        usual = self.die_px or box.size
        return usual / SIZE_RANGE < box.size < usual * SIZE_RANGE

    def learn(self, dice: Sequence[Evidence]) -> None:
        """Dice that seem cocked count too: near the edge of a close lens, all of them do."""
        self._sizes.extend(die.box.size for die in dice)
        self._witnesses.extend(die for die in dice if die.spread < TRUSTED_SPREAD)

    def levelled(self, die: Evidence, others: Sequence[Evidence], bare: View, view: View) -> Evidence:
        """Revises its chance of being cocked by how far it leans from the tray's up.

        `others` lie in the view too, and `bare` shows the tray without it.
        """
        side_px, knows_up = max(view.frame.size()), len(self._witnesses) >= FEWEST_WITNESSES
        walls = patterns.long_edges(bare.pattern)

        def touches_a_wall(box: Box) -> bool:
            return bool(walls[view.in_pattern(box).window].any())

        if knows_up:
            up_at_corner, lens = self._fit(side_px)
            level = complex(up_at_corner + lens * _places([die], side_px)[0])
            is_half_hidden = _shows_only_its_top(die) and touches_a_wall(_foot_of(die, level))
            lean = abs(complex(*die.up) - level)
            revised = _leaning(die, min(lean, FLAT) if is_half_hidden else lean)
        else:
            revised = with_cocked_marked([die, *others], view.frame.size(), self._witnesses)[0]
        if others:
            return revised
        if not touches_a_wall(die.box.grown(TOUCHING)):
            return revised if knows_up else die  # it has nothing to lean on
        # A lone die at a wall is put to the table at the least doubt.
        is_in_doubt = revised.cocked_chance > (PLAINLY_LEVEL if knows_up else PLAINLY_FLAT)
        return (
            replace(revised, cocked_chance=max(revised.cocked_chance, UNDECIDED)) if is_in_doubt else revised
        )

    def _fit(self, side_px: int) -> tuple[complex, float]:
        """Up turns evenly across the picture. Each refit listens less to the dice that disagree."""
        places, ups = _places(self._witnesses, side_px), _ups(self._witnesses)
        lens, weights = USUAL_LENS, np.ones(len(ups))
        for _ in range(REFITS):
            mean_place, mean_up = np.average(places, weights=weights), np.average(ups, weights=weights)
            apart = places - mean_place
            turning = weights @ ((ups - mean_up) * apart.conj()).real + USUAL_LENS_WEIGHT * USUAL_LENS
            lens = turning / (weights @ np.abs(apart) ** 2 + USUAL_LENS_WEIGHT)
            weights = 1 / (1 + (np.abs(ups - mean_up - lens * apart) / (FLAT / 2)) ** 4)
        return complex(mean_up - lens * mean_place), float(lens)


def _places(dice: Sequence[Evidence], side_px: int) -> Array:
    """As complex numbers, like the ups, so that one fit serves across and down."""
    return np.array([complex(*die.box.centre) / side_px for die in dice])


def _ups(dice: Sequence[Evidence]) -> Array:
    return np.array([complex(*die.up) for die in dice])


def _shows_only_its_top(die: Evidence) -> bool:
    """A d6's lean is read from its sides. If a wall hides them, it seems to face the camera."""
    return die.kind is Kind.D6 and abs(complex(*die.up)) < FLAT / 2


def _foot_of(die: Evidence, level: complex) -> Box:
    """Where its side would show, if it lay flat."""
    foot = complex(*die.box.centre) - cmath.rect(die.box.size / 2, cmath.phase(level))
    reach = TOUCHING * die.box.size
    return Box(foot.real - reach, foot.imag - reach, foot.real + reach, foot.imag + reach)


def _leaning(die: Evidence, lean: float) -> Evidence:
    chance = min(max(die.cocked_chance, 0.01), 0.99)
    odds = chance / (1 - chance) * math.exp(min(max((lean - FLAT) * ODDS_PER_LEAN, -MOST_ODDS), MOST_ODDS))
    return replace(die, cocked_chance=odds / (1 + odds))
