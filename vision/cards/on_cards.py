"""Finds dice where a card lies. The finder takes its disc for a die, and overlooks those on its print."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.cards.view import CardView
from vision.dice import Box, Kind, Picture
from vision.imaging.arrays import Array
from vision.imaging.patches import fitted
from vision.reading import search
from vision.reading.evidence import Evidence
from vision.reading.reader import Reader

DIE_MM = 22
"""Across its box, sides and all."""
CLOSER = 2.3
"""At so many times its usual scale, the finder still knows a die, but the disc is too large for it."""
MASK_PX = 240
"""The picture's longer side, as it is compared with the bare card: about a pixel a millimetre."""
BLACK_LIFT, OTHER_TONE = 20, 1.25
"""With these grey levels added, a die differs from what it covers by this ratio in some colour."""
PLAIN_GREY = 170
UNCONFIRMED = 0.6
"""The most trust in a die that only the painted picture shows. It is legible, but never sure."""


def covered(picture: Picture, bare: Picture) -> Array:
    """A small mask of what has come to lie in the picture since it was `bare`, give or take a millimetre."""
    now, then = (fitted(each, MASK_PX) + np.float32(BLACK_LIFT) for each in (picture, bare))
    now /= np.median((now / then)[::4, ::4], axis=(0, 1))
    near = np.ones((3, 3), np.uint8)
    ratio = np.maximum(now / cv2.dilate(then, near), cv2.erode(then, near) / now)
    differs = np.asarray(np.maximum.reduce(cv2.split(ratio)) > OTHER_TONE).view(np.uint8)
    return cv2.dilate(cv2.morphologyEx(differs, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8)), near)


def without_print(picture: Picture, cards: Sequence[CardView], cover: Array) -> Picture:
    """The cards are painted plain, except where the `cover`, a mask of any size, lies on them."""
    plain = np.zeros(picture.shape[:2], np.uint8)
    for card in cards:
        cv2.fillConvexPoly(plain, card.corners.astype(np.int32), 1)
    plain[cv2.resize(cover, plain.shape[::-1]) > 0] = 0
    return cv2.copyTo(np.full_like(picture, PLAIN_GREY), plain, picture.copy())


def dice_at(
    reader: Reader,
    picture: Picture,
    plain: Picture,
    places: Sequence[Box],
    card: CardView,
    wanted: Callable[[Box], bool],
) -> list[Evidence]:
    """As `search.dice_at`. `plain` is the picture `without_print`, and is searched first."""
    die_px, dice = DIE_MM * card.px_per_mm, list[Evidence]()

    def is_new(box: Box) -> bool:
        return card.fits_a_die(box) and not any(search.is_one_die(box, die.box) for die in dice)

    def is_wanted(box: Box) -> bool:
        return is_new(box) and wanted(box)

    for painted in search.dice_at(reader, plain, places, die_px, is_wanted):
        true = reader.die_at(picture, painted.box)
        dice.append(_confirmed(painted, true if true and is_new(true.box) else None))
    if len({die.kind for die in dice}) < len(Kind):
        dice += search.dice_at(reader, picture, places, die_px / CLOSER, is_wanted)
    return [die for die in dice if card.fits_a_die(die.box)]


def _confirmed(painted: Evidence, true: Evidence | None) -> Evidence:
    """The paint may have cut a dark die's corner off, so it can confirm a reading but never make one."""
    if true is None:
        return replace(painted, trust=min(painted.trust, UNCONFIRMED))
    agrees = (true.kind, true.value) == (painted.kind, painted.value)
    return painted if agrees and painted.sure and not true.sure else true
