"""Flat things that are not dice: cards, mats and print. The cards are look-alikes, with no game's art."""

import string

import cv2
import numpy as np

from vision.dice import Picture
from vision.imaging.arrays import Rng
from vision.scenes import materials, sensor

CARD_SIZE = (63 / 16, 88 / 16)
"""In edges of a 16 mm d6."""
_PAGE_PX = (378, 528)
_FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX)
_DECKS = (([225, 195, 160], [200, 140, 60]), ([60, 150, 190], [30, 120, 225]), ([90, 150, 90], [70, 140, 60]))
"""The colours of a frame and a disc: blue, gold and orange, or green."""
Colour = list[int]


def _any_colour(rng: Rng) -> Colour:
    return list(sensor.exposed(materials.any_colour(rng)).tolist())


def _blank_page(rng: Rng) -> tuple[Picture, Colour]:
    """White or black, with an ink that shows on it."""
    paper, ink = (235, 25) if rng.random() < 0.6 else (25, 215)
    return np.full((*_PAGE_PX[::-1], 3), paper, np.uint8), [ink] * 3


def _write(page: Picture, rows: range, ink: Colour, rng: Rng) -> None:
    """A line of random letters and numerals on each of these rows, as high as their spacing allows."""
    font, scale = int(rng.choice(_FONTS)), rows.step / 36
    for y in rows:
        letters = rng.choice(list(string.ascii_letters + string.digits * 2 + " " * 14), 470 // rows.step)
        cv2.putText(page, "".join(letters), (36, y), font, scale, ink, max(1, round(scale * 2)), cv2.LINE_AA)


def _doodle(page: Picture, middle: tuple[int, int], reach: int, rng: Rng) -> None:
    for _ in range(rng.integers(1, 7)):
        points = (middle + rng.uniform(-reach, reach, (rng.integers(3, 7), 2))).astype(np.int32)
        if rng.random() < 0.3:
            cv2.circle(page, points[0].tolist(), int(rng.integers(6, 30)), _any_colour(rng), -1, cv2.LINE_AA)
        else:
            cv2.fillPoly(page, [points], _any_colour(rng), cv2.LINE_AA)


def card(rng: Rng) -> Picture:
    """A frame, a title, a drawing on a disc or a square, and small text. Some have numerals in circles."""
    (page, ink), (width, height) = _blank_page(rng), _PAGE_PX
    trim, disc = _DECKS[rng.integers(len(_DECKS))]
    middle, radius = (width // 2, 215), int(width * rng.uniform(0.3, 0.39))
    cv2.rectangle(page, (16, 16), (width - 16, height - 16), trim, int(rng.integers(2, 14)))
    if rng.random() < 0.8:
        cv2.circle(page, middle, radius, disc, -1, cv2.LINE_AA)
    else:
        page[middle[1] - radius : middle[1] + radius, middle[0] - radius : middle[0] + radius] = trim
    _doodle(page, middle, int(radius * rng.uniform(0.2, 0.9)), rng)
    _write(page, range(58, 59, 30), ink, rng)
    _write(page, range(390, height - 30, 18), ink, rng)
    if rng.random() < 0.25:
        for x in (width // 2 - 55, width // 2 + 55):
            cv2.circle(page, (x, 110), 46, [235] * 3, -1, cv2.LINE_AA)
            cv2.circle(page, (x, 110), 46, trim, 4, cv2.LINE_AA)
            cv2.putText(
                page, str(rng.integers(2, 10)), (x - 22, 132), _FONTS[1], 2.2, [25] * 3, 5, cv2.LINE_AA
            )
    return page


def mat(rng: Rng) -> Picture:
    """One colour. With a few things on it, it is much like a face with pips."""
    return np.full((*_PAGE_PX[::-1], 3), _any_colour(rng) if rng.random() < 0.5 else 225, np.uint8)


def lettering(rng: Rng) -> Picture:
    """A page of letters and numerals."""
    page, ink = _blank_page(rng)
    _write(page, range(60, _PAGE_PX[1] - 20, int(rng.integers(14, 60))), ink, rng)
    return page


def grid(rng: Rng) -> tuple[Picture, int]:
    """A chessboard or a ruled table, with discs or numerals in some squares; and a square's side."""
    (page, ink), side = _blank_page(rng), int(rng.integers(48, 76))
    dark = ink if rng.random() < 0.6 else _any_colour(rng)
    is_chequered, has_numerals, filled = rng.random() < 0.55, rng.random() < 0.5, rng.random()
    font, pen, disc = int(rng.choice(_FONTS)), int(rng.integers(1, 5)), _any_colour(rng)
    for row, column in np.ndindex(_PAGE_PX[1] // side + 1, _PAGE_PX[0] // side + 1):
        x, y = column * side, row * side
        if not is_chequered:
            cv2.rectangle(page, (x, y), (x + side, y + side), ink, pen)
        elif (row + column) % 2:
            page[y : y + side, x : x + side] = dark
        if rng.random() > filled:
            continue
        if has_numerals:
            foot = x + side * 3 // 10, y + side * 3 // 4
            cv2.putText(page, str(rng.integers(1, 10)), foot, font, side / 45, ink, pen + 1, cv2.LINE_AA)
        else:
            cv2.circle(page, (x + side // 2, y + side // 2), side // (2 + pen), disc, -1, cv2.LINE_AA)
    return page, side
