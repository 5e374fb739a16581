"""From straightened faces to the chance of each value."""

import itertools
import math

import cv2
import numpy as np

from vision.dice import Kind, Picture
from vision.imaging.arrays import Array, ramp, softmax
from vision.imaging.patches import INNER_FACE, d4_views, standardised, straightened
from vision.reading import channels, see_through
from vision.reading.network import Network

LEAST_FACING = 0.17
"""A d4's face that is seen at more than 80° says nothing."""
D4_CROP = 0.91
"""The share of a d4's face that is read. Its rim holds no numeral, and a pale edge can run into one."""
SOFTENING_PX = 0.7
"""Less than the thinnest stroke of a d6's numeral."""
LEAST_HUE = 12
"""The deviation, in grey levels, from which a 1 is read again by hue."""
FLAWLESS = 0.998
"""A d6's face whose marks are mixed with its underside's is read with a smaller chance."""
CLEAR_DISPUTE = 0.7
"""The chance of another value with which a second reading of a d6's face disputes the first."""
D4_NUMBERINGS = np.array(list(itertools.permutations(range(4))))
"""Every way to number the four corners, from 0. The tip's number is the value."""
_SLIP = 0.004
"""The chance that a numeral looks exactly like another, so that no single one can settle a d4."""
_NO_D4 = 0.48
"""Before any mark is read, the weight of its being no d4 at all. Each numbering weighs 1."""
FACE_WIDTHS_PX, CLEAR_NUMERALS = (40, 120), (0.62, 0.3)
"""The chance that a d4's numerals need on average, for the width of its best face across its squashed way.

Narrow faces are misread alike, so nine faint guesses that happen to fit prove nothing.
"""
LONE_FACE = 0.35
"""A face with no other to check it needs this much more."""
FADE, LEAST_TRUST = 0.2, 0.6
"""Numerals that fall short by the first are trusted as little as the second."""


def _turned(face: tuple[int, ...], turns: int) -> tuple[int, ...]:
    first = turns % len(face)
    return face[first:] + face[:first]


def visible(kind: Kind, corners: Array, turns: int = 0) -> list[tuple[int, ...]]:
    """The corners of each face that is worth reading, the most frontal first.

    A face means the same whichever way round it is, but is misread differently: `turns` turns each one.
    """
    if kind is Kind.D6:
        return [_turned((0, 1, 2, 3), turns)]
    return [_turned(face, turns) for cosine, face in d4_views(corners) if cosine > LEAST_FACING]


def look(network: Network, patch: Picture, corners: Array, *, soft: bool = False) -> Array:
    """The scores of one face, followed by its features. `soft` blurs a d6's swirls and speckles away."""
    if len(corners) == 3:
        corners = corners * D4_CROP + corners.mean(axis=0) * (1 - D4_CROP)
    face = straightened(patch, corners)
    if len(corners) == 4 and soft:
        face = cv2.GaussianBlur(face, (3, 3), SOFTENING_PX)
    scores = network(standardised([face])).ravel()
    if len(corners) == 4:
        first = scores[channels.FACE_D6].copy()
        for retouched in _retouched(face, softmax(first)):
            again = network(standardised([retouched])).ravel()[channels.FACE_D6]
            if again.argmax() != first.argmax() and softmax(again)[:6].max() > CLEAR_DISPUTE:
                # Chances are averaged, not scores: a dispute leaves doubt, and never a new certainty.
                scores[channels.FACE_D6] = np.log((softmax(first) + softmax(again)) / 2)
    return scores


def _retouched(face: Picture, chances: Array) -> list[Picture]:
    """A d6's face without what may have misled its first reading, which gave these chances."""
    hues = _by_hue(face) if chances.argmax() == 0 else None
    opaque = see_through.without_faint_marks(face) if chances.max() < FLAWLESS else None
    return [picture for picture in (hues, opaque) if picture is not None]


def _by_hue(face: Picture) -> Picture | None:
    """In grey, by hue alone; None if it has little. Ink that is as bright as its die reads as a 1."""
    tints = face @ (np.eye(3) - 1 / 3)
    inner = tints[INNER_FACE].reshape(-1, 3)  # the rim may show the floor
    along = tints @ np.linalg.eigh(np.cov(inner.T))[1][:, -1]
    if along[INNER_FACE].std() < LEAST_HUE:
        return None
    least, most = along[INNER_FACE].min(), along[INNER_FACE].max()
    grey = np.interp(along, (least, most), (0, 255)).astype(np.uint8)
    return np.asarray(cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR))


def _numbering_scores(faces: list[tuple[int, ...]], scores: list[Array]) -> Array:
    """The log chance of each of D4_NUMBERINGS.

    A face shows the number of each of its three corners, whether top-read or bottom-read. So up to
    nine numerals bear on the value, and a misread one contradicts the others.
    """
    total = np.zeros(len(D4_NUMBERINGS))
    for face, score in zip(faces, scores, strict=True):
        chances = np.log(softmax(score[channels.FACE_D4].reshape(3, 4)) + _SLIP)
        total += chances[np.arange(3), D4_NUMBERINGS[:, face]].sum(axis=1)
    return total


def likeliest_numbering(value: int, faces: list[tuple[int, ...]], scores: list[Array]) -> tuple[Array, float]:
    """Of a d4 that is known to show this value, with its chance."""
    possible = D4_NUMBERINGS[:, 0] == value - 1
    chances = softmax(_numbering_scores(faces, scores)[possible])
    return D4_NUMBERINGS[possible][chances.argmax()], float(chances.max())


def value_chances(kind: Kind, faces: list[tuple[int, ...]], scores: list[Array]) -> Array:
    """For the values from 1 up. What is missing from 1 is the chance that this is no such die."""
    if kind is Kind.D6:
        return softmax(scores[0][channels.FACE_D6])[:6]
    fits = np.exp(_numbering_scores(faces, scores))
    nonsense = _NO_D4 * (1 / 4) ** (3 * len(faces))
    return np.asarray(np.bincount(D4_NUMBERINGS[:, 0], fits) / (fits.sum() + nonsense))


def d4_trust(faces: list[tuple[int, ...]], scores: list[Array], face_px: float) -> float:
    """1, or less if the numerals are too faint for a best face that is only `face_px` wide."""
    clearness = math.exp(_numbering_scores(faces, scores).max() / (3 * len(faces)))
    needed = ramp(face_px, FACE_WIDTHS_PX, CLEAR_NUMERALS) + (LONE_FACE if len(faces) == 1 else 0)
    return ramp(clearness, (needed - FADE, needed), (LEAST_TRUST, 1))
