"""What is printed on each face: pips, numerals and the two layouts of a d4."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.imaging.arrays import Array, Rng
from vision.scenes.numerals import Typeface
from vision.scenes.shapes import tetrahedron

TILE_PX = 112
_DIAGONAL, _CORNERS = [(-1, -1), (1, 1)], [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {
    1: [(0, 0)],
    2: _DIAGONAL,
    3: [*_DIAGONAL, (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


@dataclass(frozen=True)
class Markings:
    atlas: Array
    """One square tile for each face, top to bottom. Channels: ink, and the engraving's slope in x and y."""
    span: float
    """The length that one tile covers, as a share of the shape's smallest offset."""
    red_faces: tuple[int, ...] = ()
    """Asian dice paint the 1 and the 4 red."""


def _engraved(tiles: Array, span: float, rng: Rng, red_faces: tuple[int, ...] = ()) -> Markings:
    ink = cv2.GaussianBlur(tiles.reshape(-1, TILE_PX).astype(np.float32) / 255, (3, 3), 0.6)
    depth = cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.8, 2.5))
    slopes = [cv2.Sobel(depth, cv2.CV_32F, 1, 0), cv2.Sobel(depth, cv2.CV_32F, 0, 1)]
    return Markings(cv2.merge([ink, *slopes]), span, red_faces)


def _blank(faces: int) -> Array:
    return np.zeros((faces, TILE_PX, TILE_PX), np.uint8)


def _stamp(tile: Array, glyph: Array, height: float, stretch: float, lift: float, angle: float) -> None:
    """Prints a glyph `lift` above the centre, then turns it anticlockwise. Lengths are shares of the tile."""
    size = (
        max(1, round(glyph.shape[1] / glyph.shape[0] * height * TILE_PX * stretch)),
        round(height * TILE_PX),
    )
    small = cv2.resize(glyph, size, interpolation=cv2.INTER_AREA)
    cos, sin = np.cos(angle), np.sin(angle)
    spin = np.array([[cos, sin], [-sin, cos]])
    shift = spin @ (0.5 - size[0] / 2, 0.5 - size[1] / 2 - lift * TILE_PX) + (TILE_PX - 1) / 2
    np.maximum(tile, cv2.warpAffine(small, np.column_stack([spin, shift]), (TILE_PX, TILE_PX)), out=tile)


def _spot(tile: Array, x: float, y: float, radius: float, shade: int = 255, thickness: int = -1) -> None:
    centre = (round((x + 0.5) * TILE_PX * 16) - 8, round((y + 0.5) * TILE_PX * 16) - 8)
    cv2.circle(tile, centre, round(radius * TILE_PX * 16), shade, thickness, cv2.LINE_AA, 4)


def _casino_stamp(tile: Array, value: int, typeface: Typeface, rng: Rng) -> None:
    """Casino dice carry small print between their pips."""
    faint, shade = np.zeros_like(tile), rng.uniform(0.3, 0.9)
    if value == 1:
        for angle in np.linspace(0, 2 * np.pi, 15)[1:]:
            _stamp(faint, typeface[int(rng.integers(10))], 0.11, 1, 0.26, angle)
    elif value == 6:
        for lift in (-0.24, -0.08, 0.08, 0.24):
            _stamp(faint, typeface[int(rng.integers(10))].T, 0.12, 1, lift, 0)
    elif value == 2:
        _spot(faint, 0, 0, 0.11, 140, 2)
    np.maximum(tile, (faint * shade).astype(np.uint8), out=tile)


def d6_pips(values: Sequence[int], typeface: Typeface, rng: Rng, *, casino: bool, flat: float) -> Markings:
    """`flat` is the radius of the face's flat part, which the pips stay inside."""
    radius = rng.uniform(0.11, 0.135) if casino else rng.uniform(0.062, 0.112)
    spread = rng.uniform(0.29, 0.35) if casino else rng.uniform(0.2, 0.295)
    spread = max(min(spread, (flat - radius * 0.7) / np.sqrt(2)), 0.19)
    radius = min(radius, spread * 0.46)
    asian = not casino and rng.random() < 0.25
    tiles, narrow = _blank(6), rng.uniform(0.78, 1) if rng.random() < 0.3 else 1
    for tile, value in zip(tiles, values, strict=True):
        big = rng.uniform(1.3, 2.2) if asian and value == 1 else 1
        upright = asian and value == 2 and rng.random() < 0.3
        for x, y in [(0, -1), (0, 1)] if upright else PIPS[value]:
            _spot(tile, x * spread * (narrow if value == 6 else 1), y * spread, radius * big)
        if casino and rng.random() < 0.7:
            _casino_stamp(tile, value, typeface, rng)
        tile[:] = np.rot90(tile, int(rng.integers(2))).copy()
    red = tuple(face for face, value in enumerate(values) if value in (1, 4))
    return _engraved(tiles, 2, rng, red if asian and rng.random() < 0.6 else ())


def d6_red_one(values: Sequence[int], rng: Rng) -> Markings:
    """East Asian pips. The 1 is a wide red hollow, in which the lamp shows as a glint."""
    tiles, radius = _blank(6), rng.uniform(0.07, 0.1)
    for tile, value in zip(tiles, values, strict=True):
        for x, y in PIPS[value]:
            _spot(tile, x * 0.23, y * 0.23, rng.uniform(0.17, 0.27) if value == 1 else radius)
        if value == 1:
            x, y = rng.uniform(-0.08, 0.08, 2)
            _spot(tile, x, y, rng.uniform(0.03, 0.08), shade=int(rng.integers(60, 200)))
    return _engraved(tiles, 2, rng, (values.index(1), values.index(4)))


def d6_numerals(values: Sequence[int], typeface: Typeface, rng: Rng) -> Markings:
    tiles, height, stretch = _blank(6), rng.uniform(0.32, 0.68), rng.uniform(0.85, 1.2)
    six_mark = rng.choice(["", "dot", "bar", "dot below"], p=[0.25, 0.35, 0.3, 0.1])
    for tile, value in zip(tiles, values, strict=True):
        _stamp(tile, typeface[value], height, stretch, rng.normal(0, 0.015), 0)
        foot = height / 2 + 0.065
        if value == 6 and six_mark == "dot":
            _spot(tile, height * rng.uniform(0.42, 0.55), height * 0.43, height * rng.uniform(0.06, 0.11))
        elif value == 6 and six_mark == "dot below":
            _spot(tile, 0, foot + 0.01, 0.045)
        elif value == 6 and six_mark == "bar":
            _stamp(tile, np.full((4, 28), 255, np.uint8), 0.05, height * 1.8, -foot, 0)
        tile[:] = np.rot90(tile, int(rng.integers(4))).copy()
    return _engraved(tiles, 2, rng)


def d4_numerals(labels: Sequence[int], typeface: Typeface, rng: Rng, *, top_read: bool) -> Markings:
    """`labels[i]` is the value when vertex i is up.

    A top-read die prints it in that vertex's corner of each face, a bottom-read one on the opposite edge.
    """
    shape, tiles, stretch = tetrahedron(), _blank(4), rng.uniform(0.8, 1.2)
    height = rng.uniform(0.19, 0.33) if top_read else rng.uniform(0.16, 0.25)
    lift = rng.uniform(0.1 + height * 0.4, 0.375 - height * 0.42) if top_read else rng.uniform(-0.26, -0.215)
    lift += 0 if top_read else height / 2 - 0.022
    for face, tile in enumerate(tiles):
        up = shape.face_ups[face]
        right = np.cross(up, shape.normals[face])
        for vertex in set(range(4)) - {face}:
            angle = np.arctan2(-shape.vertices[vertex] @ right, shape.vertices[vertex] @ up)
            _stamp(tile, typeface[labels[vertex]], height, stretch, lift + rng.normal(0, 0.004), angle)
    return _engraved(tiles, 1 / shape.offsets[0], rng)


def domino(values: Sequence[int], thickness: float, rng: Rng) -> Markings:
    """For a block of 2 × 1: a value on each half of its top, from 0 to 6, and a bar between them."""
    tiles, radius, spread = _blank(6), rng.uniform(0.03, 0.052), rng.uniform(0.11, 0.16)
    for value, middle in zip(values, (-0.25, 0.25), strict=True):
        for x, y in PIPS.get(value, []):
            _spot(tiles[0], x * spread, middle + y * spread, radius)
    reach, bar = round(TILE_PX * rng.uniform(0.16, 0.25)), int(rng.integers(1, 3))
    tiles[0, TILE_PX // 2 - bar : TILE_PX // 2 + bar, TILE_PX // 2 - reach : TILE_PX // 2 + reach] = 255
    if rng.random() < 0.25:
        _spot(tiles[0], 0, 0, radius * 0.7, shade=150)
    return _engraved(tiles, 4 / thickness, rng)


def one_numeral_a_face(faces: int, typeface: Typeface, rng: Rng) -> Markings:
    """For the polyhedral dice that are not ours."""
    tiles, height = _blank(faces), rng.uniform(0.3, 0.46) * (0.65 if faces == 20 else 1)
    for tile, value in zip(tiles, rng.permutation(faces) + 1, strict=True):
        glyph = np.hstack([np.pad(typeface[int(digit)], ((0, 0), (2, 2))) for digit in str(value)])
        _stamp(tile, glyph, height, 1, 0, 0)
    return _engraved(tiles, 2, rng)


def coin_face(faces: int, span: float, typeface: Typeface, rng: Rng) -> Markings:
    tiles = _blank(faces)
    _spot(tiles[0], 0, 0, rng.uniform(0.36, 0.45), thickness=2)
    _stamp(tiles[0], typeface[int(rng.choice([1, 2, 5]))], rng.uniform(0.3, 0.55), 1, 0, 0)
    return _engraved(tiles, span, rng)
