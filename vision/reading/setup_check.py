"""Judges how well the camera is set up, from one picture with dice in it."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np

from vision.dice import Die, Kind, Picture
from vision.imaging import outline
from vision.imaging.arrays import Array
from vision.imaging.outline import Outline
from vision.imaging.patches import DIE_PX, PATCH_PX, resized
from vision.reading.evidence import Evidence
from vision.reading.reader import Reader

VIEW_PX = 640
"""Wide enough for the set-up screen, and to find the tray in."""
SMALLEST_DIE_PX = 80
"""Below this, a d4's numerals are often too small to be sure of."""
BLURRIEST = 2.3
"""The width of an edge, where the die is 96 wide."""
TILTS_DEG = (10, 45)
"""Nearer the vertical a d4's numerals are squashed; lower, a d6's top is hard to tell from its side."""
DARKEST, BURNT = 70, 250
"""Of 255: the least that the brightest marks should reach, and the level at which detail is lost."""
BURNT_FLOOR, BURNT_DICE = 0.02, 0.3
"""The shares that count as glare. White dice and numerals burn out harmlessly, so theirs is higher."""
TOP_PERCENTILE = 99
"""The brightest or steepest pixels, less the few that are noise."""
SLIGHT_BLUR_PX, STRONG_BLUR_PX = 0.8, 2.0
"""Edges are compared after these two blurs. The slight one only takes the noise out."""
USUAL_LENS_TURN = 0.85
"""By how much up turns across a webcam's picture."""
_DIE = slice((PATCH_PX - DIE_PX) // 2, (PATCH_PX + DIE_PX) // 2)


class Advice(Enum):
    NO_DICE = auto()
    DARK = auto()
    GLARE = auto()
    BLURRED = auto()
    FAR = auto()
    OVERHEAD = auto()
    LOW = auto()


@dataclass(frozen=True)
class SetupCheck:
    view: Picture
    """The whole frame, small. A card may be in it, so it is for the set-up screen alone."""
    frame_px: tuple[int, int]
    dice: tuple[Die, ...]
    advice: tuple[Advice, ...]
    tray: Outline | None
    """As found in this picture."""


def _steepest(grey: Array, blur_px: float) -> float:
    slopes = np.hypot(*np.gradient(cv2.GaussianBlur(grey, (0, 0), blur_px)))
    return float(np.percentile(slopes, TOP_PERCENTILE)) + 1e-6


def _blur(die: Evidence) -> float:
    """An edge's slope is 1 / √(its own blur² + added blur²), so two added blurs give its own away."""
    grey = cv2.cvtColor(die.patch[_DIE, _DIE], cv2.COLOR_BGR2GRAY).astype(np.float32)
    ratio = max((_steepest(grey, SLIGHT_BLUR_PX) / _steepest(grey, STRONG_BLUR_PX)) ** 2, 1.01)
    return float(np.sqrt(max((STRONG_BLUR_PX**2 - ratio * SLIGHT_BLUR_PX**2) / (ratio - 1), 0)))


def _tilt_deg(dice: Sequence[Evidence], size: tuple[int, int]) -> float:
    places = (np.array([die.box.centre for die in dice]) - np.array(size) / 2) / max(size)
    up_at_middle = (np.array([die.up for die in dice]) - USUAL_LENS_TURN * places).mean(axis=0)
    return float(np.degrees(np.arcsin(min(float(np.linalg.norm(up_at_middle)), 1))))


def _burnt_share(pixels: Array) -> float:
    return float((pixels.min(axis=1) >= BURNT).mean())


def _advice(
    view: Picture, tray: Outline | None, dice: Sequence[Evidence], size: tuple[int, int]
) -> list[Advice]:
    floor = view[outline.mask(tray, view.shape[1], view.shape[0]) > 0]
    lit = np.concatenate([die.patch[_DIE, _DIE].reshape(-1, 3) for die in dice]) if dice else floor
    findings = {
        Advice.DARK: np.percentile(lit.max(axis=1), TOP_PERCENTILE) < DARKEST,
        Advice.GLARE: _burnt_share(floor) > BURNT_FLOOR or _burnt_share(lit) > BURNT_DICE,
        Advice.NO_DICE: {die.kind for die in dice} != set(Kind),
    }
    if dice:
        tilt_deg = _tilt_deg(dice, size)
        findings |= {
            Advice.BLURRED: statistics.median(map(_blur, dice)) > BLURRIEST,
            Advice.FAR: max(die.box.size for die in dice) < SMALLEST_DIE_PX,
            Advice.OVERHEAD: tilt_deg < TILTS_DEG[0],
            Advice.LOW: tilt_deg > TILTS_DEG[1],
        }
    return [advice for advice, found in findings.items() if found]


def check_setup(reader: Reader, picture: Picture, tray: Outline | None) -> SetupCheck:
    height, width = picture.shape[:2]
    view = resized(picture, (VIEW_PX, max(1, VIEW_PX * height // width)))
    dice = [
        die for die in reader.evidence_in(picture) if outline.contains(tray, die.box.centre, width, height)
    ]
    advice = _advice(view, tray, dice, (width, height))
    return SetupCheck(
        view, (width, height), tuple(die.die() for die in dice), tuple(advice), outline.find(view)
    )
