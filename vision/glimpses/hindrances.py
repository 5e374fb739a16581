"""Names what keeps the camera from reading, once it has lasted longer than a hand or a knock does."""

import math
from collections import deque

import numpy as np

from vision.dice import Hindrance
from vision.glimpses import patterns
from vision.glimpses.sharpness import SHARP_PICTURE, crispness, focus_of
from vision.glimpses.steadying import View
from vision.imaging.arrays import Array

CHECK_EVERY_S, CALM_CHECK_EVERY_S = 0.3, 0.9
"""A check costs more than the rest of a still frame, so a calm and clear tray gets fewer."""
CHECKS, MOST_CLEAR_CHECKS = 7, 1
"""A hindrance is named when nearly all of the latest checks show it: after about two seconds."""
DARK_LEVEL = 20
"""With next to nothing above this grey level, not even a die's marks stand out from a sensor's noise."""
BRIGHTEST_SHARE = 0.005
"""Of the picture: the marks on two dice, but not one stray spot of light."""
SHAKEN_SHARE = 0.5
"""Of the tray's long edges. A hand moves across fewer, and a tremor that can be steadied moves none."""
SMEARING_PX = 0.6
"""Of the glimpse. A picture that slides this far between frames is blurred by that, and not by its lens."""
SOFTENED = 0.8
"""With less than this share of their usual crispness, the tray's long edges are out of focus."""
COVERED_SHARE = 0.45
"""Of the tray. A hand can cover as much, but does not keep still."""
COVERED_LIKENESS = 0.5
"""What is only dimmed or out of focus stays more like itself than this."""


def is_dark(view: View) -> bool:
    return bool(np.count_nonzero(view.glimpse > DARK_LEVEL) < BRIGHTEST_SHARE * view.glimpse.size)


class Hindrances:
    def __init__(self, view: View, tray: Array) -> None:
        self.named: Hindrance | None = None
        self._tray = tray
        self._checks: deque[Hindrance | None] = deque([None] * CHECKS, maxlen=CHECKS)
        self._checked_at = self._shaken_at = self._slid_at = -math.inf
        self._harmless: Hindrance | None = None
        """What the picture showed when a throw was last read in spite of it."""
        self._start_from(view)

    def reading_works(self, view: View) -> None:
        """A throw was sure, so this is what a usable picture looks like."""
        self._take_as_usual(view)
        self._harmless, self.named = self._symptom(view, dice_blurred=False), None
        self._checks.extend([None] * CHECKS)

    def is_refocusing(self, view: View) -> bool:
        """Whether the picture is softer than usual, and not known to stay so."""
        return not self.named and self._crispness(view) < SOFTENED

    def check(self, before: View, view: View, *, dice_blurred: bool) -> None:
        if view.has_moved and self._is_shaken(view):
            self._shaken_at = view.t
        if math.dist(before.slide, view.slide) > SMEARING_PX:
            self._slid_at = view.t
        suspect = view.has_moved or any(self._checks)
        if view.t - self._checked_at < (CHECK_EVERY_S if suspect else CALM_CHECK_EVERY_S):
            return
        symptom = self._symptom(view, dice_blurred=dice_blurred)
        if symptom is not self._harmless:
            self._harmless = None
        self._checks.append(None if self._harmless else symptom)
        self._checked_at = view.t
        if self._checks.count(None) > MOST_CLEAR_CHECKS:
            self.named = None
        elif symptom:
            self.named = max(filter(None, self._checks), key=self._checks.count)

    def _take_as_usual(self, view: View) -> None:
        self._usual, self._edges = view.pattern, patterns.long_edges(view.pattern)
        self._usual_glimpse = view.glimpse
        self._began_dark, self._began_blurred = is_dark(view), False

    def _start_from(self, view: View) -> None:
        """With a picture that no throw has yet proved."""
        self._take_as_usual(view)
        # A plain floor looks the same at any focus.
        self._began_blurred = bool(self._edges.any()) and focus_of(view.frame.picture()) < SHARP_PICTURE

    def _crispness(self, view: View) -> float:
        """As a share of the usual, on the edges that are still there. A card's are crisper than a wall's."""
        edges = self._edges & patterns.alike(self._usual, view.pattern)
        return crispness(view.glimpse, edges) / crispness(self._usual_glimpse, edges)

    def _is_shaken(self, view: View) -> bool:
        moving = np.count_nonzero(patterns.widened(view.moved, 2) & self._edges)
        return bool(moving > SHAKEN_SHARE * np.count_nonzero(self._edges))

    def _symptom(self, view: View, *, dice_blurred: bool) -> Hindrance | None:
        if is_dark(view):
            return Hindrance.DARK
        if self._began_dark or (self._began_blurred and self._crispness(view) > 1 / SOFTENED):
            self._start_from(view)
        if self._shaken_at > self._checked_at:
            return Hindrance.SHAKING
        if not view.has_moved and self._is_covered(view):
            return Hindrance.OBSTRUCTED
        if dice_blurred or self._began_blurred or self._crispness(view) < SOFTENED:
            return Hindrance.SHAKING if self._slid_at > self._checked_at else Hindrance.BLURRED
        return None

    def _is_covered(self, view: View) -> bool:
        least = COVERED_SHARE * np.count_nonzero(self._tray)
        covered = np.zeros_like(self._tray)
        for piece in patterns.pieces(patterns.changed(self._usual, view.pattern, view.noise)):
            if piece.box.size > patterns.LONG_EDGE_PX:
                piece.fill(covered)
        if np.count_nonzero(covered & self._tray) <= least:
            return False
        if np.count_nonzero(patterns.long_edges(view.pattern)) > 2 * np.count_nonzero(self._edges) > 0:
            self._start_from(view)  # it began under a cover, which has now been lifted
            return False
        return patterns.likeness(self._usual * covered, view.pattern * covered) < COVERED_LIKENESS
