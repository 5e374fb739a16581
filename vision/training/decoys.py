"""Close-ups of things that are no dice, but have passed for them."""

from dataclasses import replace

import cv2
import numpy as np

from vision.dice import Picture
from vision.imaging.arrays import Array, Rng, log_uniform
from vision.imaging.patches import DIE_PX, PATCH_PX
from vision.scenes import decks, markings, materials, pieces, sheets
from vision.scenes.canvas import Canvas
from vision.scenes.shapes import UP, block, turn
from vision.scenes.world import Body, Lamp, Lens
from vision.training import augment, cameras, looks
from vision.training.examples import CloseUp, packed
from vision.training.fonts import any_typeface
from vision.training.staging import heading, lay_sheet, tilt_and_roll

MARK_PX = (8, 110)
"""On a page, from a small letter to a numeral's circle."""


def _empty_view(across: float, rng: Rng, distance: float) -> Canvas:
    """A thing this wide would fill a die's place."""
    lens = Lens.aimed(np.zeros(3), distance, *tilt_and_roll(rng, 45), DIE_PX / across, (PATCH_PX, PATCH_PX))
    return Canvas(lens, Lamp.random(rng), materials.matte(rng))


def _fingers(rng: Rng) -> Canvas:
    skin = materials.matte(
        rng, materials.hsv(rng.uniform(0.02, 0.1), rng.uniform(0.2, 0.6), rng.uniform(0.25, 0.95))
    )
    along, fingers = heading(rng), []
    for place in range(-int(rng.integers(3)), int(rng.integers(1, 3))):
        finger = Body(replace(block(5, 1, 0.9), edge_radius=0.44), skin)
        x, y, _ = along * rng.uniform(1.6, 2.6) + np.cross(UP, along) * place * rng.uniform(1, 1.4)
        fingers.append(finger.set_down(x, y, turn(UP, np.arctan2(along[1], along[0]) + rng.normal(0, 0.1))))
    canvas = _empty_view(rng.uniform(1.3, 3.3), rng, distance=20)
    canvas.draw(fingers)
    return canvas


def _tray(rng: Rng) -> Canvas:
    """From afar, one with two dice in it is much like a die with two pips."""
    width, depth = rng.uniform(7, 14) * np.array([1, rng.uniform(0.65, 1)])
    lining = Body(block(width, depth, 0.02), materials.matte(rng)).set_down(0, 0)
    spots = rng.uniform(-0.42, 0.42, (rng.integers(5), 2)) * (width, depth)
    walls = pieces.tray(materials.matte(rng), width, depth, rng.uniform(0.5, 2), rng.uniform(0.1, 0.7))
    canvas = _empty_view(width + 1, rng, distance=width * 2)
    canvas.draw(
        [lining, *(looks.anything(rng).set_down(x, y) for x, y in spots), *walls * (rng.random() < 0.8)]
    )
    return canvas


def any_card(rng: Rng) -> Picture:
    if rng.random() < 0.6:
        return sheets.card(rng)
    styles: tuple[decks.Style, ...] = ("white", "black", "hermit", "character", "area", "back")
    return decks.face(f"card-{rng.integers(10**6)}", styles[rng.integers(len(styles))], int(rng.integers(6)))


def _card(rng: Rng) -> Canvas:
    """The whole of it, or its drawing."""
    canvas = _empty_view(rng.uniform(2.5, 7), rng, distance=15)
    lay_sheet(canvas, any_card(rng), np.array(sheets.CARD_SIZE), rng.normal(0.47, 0.04, 2), rng)
    return canvas


def _card_in_a_tray(rng: Rng) -> Canvas:
    """From afar, it is much like a 1."""
    width, depth = rng.uniform(8, 13) * np.array([1, rng.uniform(0.65, 0.9)])
    canvas = _empty_view(width + rng.uniform(0.5, 2), rng, distance=width * 2)
    lay_sheet(canvas, any_card(rng), np.array(sheets.CARD_SIZE), rng.normal(0.5, 0.13, 2), rng)
    canvas.draw(pieces.tray(materials.matte(rng), width, depth, rng.uniform(0.5, 2), rng.uniform(0.1, 0.7)))
    return canvas


def _mat(rng: Rng) -> Canvas:
    """Other dice, markers and coins lie on it, where pips might be."""
    size = rng.uniform(4.5, 7, 2)
    canvas = _empty_view(size.max() * rng.uniform(1, 1.4), rng, distance=15)
    lay_sheet(canvas, sheets.mat(rng), size, np.full(2, 0.5), rng)
    spots = rng.uniform(-0.3, 0.3, (rng.integers(1, 4), 2)) * size.min()
    canvas.draw([looks.any_stray(rng).set_down(x, y) for x, y in spots])
    return canvas


def _any_mark(page: Picture, rng: Rng) -> tuple[Array, float]:
    """The middle and the size of a letter or a shape, in pixels."""
    edges = cv2.Canny(page, 80, 160)
    _, _, boxes, middles = cv2.connectedComponentsWithStats(edges)
    sizes = boxes[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(axis=1)
    # Small letters are many, and large ones pass for dice more easily.
    weights = np.square(sizes) * (sizes > MARK_PX[0]) * (sizes < MARK_PX[1]) + 1e-9
    mark = rng.choice(len(sizes), p=weights / weights.sum())
    return middles[mark], float(np.clip(sizes[mark], *MARK_PX))


def _letter(rng: Rng) -> Canvas:
    page = sheets.lettering(rng) if rng.random() < 0.55 else any_card(rng)
    (middle, size_px), page_px = _any_mark(page, rng), np.array(page.shape[1::-1])
    canvas = _empty_view(log_uniform(rng, 1, 2.4), rng, distance=30)
    lay_sheet(canvas, page, page_px / size_px, middle / page_px, rng)
    return canvas


def _grid(rng: Rng) -> Canvas:
    """One square of it, or a few. One at its edge has floor beside it, as a die does."""
    (page, side_px), squares = sheets.grid(rng), int(rng.choice([1, 1, 1, 1, 2, 3]))
    page_px = np.array(page.shape[1::-1])
    middle = (rng.integers(page_px // side_px - squares + 1) + squares / 2) * side_px
    canvas = _empty_view(squares * rng.uniform(1, 1.5), rng, distance=20)
    lay_sheet(canvas, page, page_px / side_px, middle / page_px, rng)
    return canvas


def _domino(rng: Rng) -> Canvas:
    """Half of it, or the whole. Only its bar and its unbroken sides tell it from two dice."""
    thickness, yaw, is_half = log_uniform(rng, 0.05, 0.45), rng.uniform(0, 2 * np.pi), rng.random() < 0.75
    shape = replace(block(2, 1, thickness), edge_radius=thickness * rng.uniform(0, 0.4))
    body = Body(
        shape, materials.plastic(rng), markings.domino(rng.integers(7, size=2).tolist(), thickness, rng)
    )
    body = looks.ivory(body, rng) if rng.random() < 0.7 else body
    x, y, _ = turn(UP, yaw)[:, 0] * is_half / 2
    across = (abs(np.cos(yaw)) + abs(np.sin(yaw))) * (1 if is_half else 1.7)
    canvas = _empty_view(across * rng.uniform(0.95, 1.25), rng, distance=20)
    canvas.draw([body.set_down(x, y, turn(UP, yaw))])
    return canvas


def ruled_numeral(rng: Rng) -> CloseUp:
    """In a table or a sudoku. Only the lines that run on past its square tell it from a d6."""
    typeface, side = any_typeface(rng), int(rng.integers(65, 125))
    ink = np.zeros((5 * side,) * 2, np.uint8)
    for row, column in np.ndindex(5, 5):
        if (row, column) == (2, 2) or rng.random() < 0.35:
            glyph = typeface[int(rng.integers(1, 10))]
            y, x = np.array([row, column]) * side + (side - np.array(glyph.shape)) // 2
            ink[y : y + len(glyph), x : x + glyph.shape[1]] = glyph
    for lines in (ink, ink.T):
        for at in range(0, len(ink), side):
            lines[at : at + rng.choice([1, 2, 2, 3, 6])] = rng.integers(110, 256)
    page = cv2.cvtColor(
        cv2.convertScaleAbs(255 - ink, alpha=rng.uniform(0.5, 0.85), beta=25), cv2.COLOR_GRAY2BGR
    )
    canvas = _empty_view(rng.uniform(0.8, 1.45), rng, distance=20)
    lay_sheet(canvas, page if rng.random() < 0.85 else 255 - page, np.full(2, 5.0), np.full(2, 0.5), rng)
    box = (PATCH_PX + np.array([-1, -1, 1, 1]) * DIE_PX) / 2
    return CloseUp(packed(cameras.photograph(canvas.light, rng, coarsest=3)), None, box, has_a_face=True)


def bare_floor(rng: Rng) -> CloseUp:
    """Some dice in training barely show, so without these any blotch of a rug would pass for one."""
    canvas = _empty_view(log_uniform(rng, 0.4, 5), rng, distance=20)
    if rng.random() < 0.7:
        pile = materials.grain(str(rng.choice(["cloud", "grit", "speckle"])), int(rng.integers(8)))
        side = int(log_uniform(rng, 20, 200))
        canvas.light *= np.exp((cv2.resize(pile[:side, :side], (PATCH_PX,) * 2) - 0.5) * rng.uniform(0.2, 2))[
            ..., None
        ]
    box = (PATCH_PX + np.array([-1, -1, 1, 1]) * DIE_PX) / 2
    picture = cameras.photograph(canvas.light, rng, coarsest=6)
    return CloseUp(packed(augment.cut_off(picture, box, rng) if rng.random() < 0.3 else picture), None, box)


_SHARES = {
    _fingers: 0.06,
    _tray: 0.1,
    _card: 0.08,
    _card_in_a_tray: 0.08,
    _mat: 0.04,
    _letter: 0.16,
    _grid: 0.24,
    _domino: 0.24,
}


def decoy(rng: Rng) -> CloseUp:
    scene = list(_SHARES)[rng.choice(len(_SHARES), p=list(_SHARES.values()))]
    coarsest = {_letter: 4, _grid: 3, _domino: 2}.get(scene, 1.2)
    picture, height = cameras.photograph(scene(rng).light, rng, coarsest=coarsest), rng.uniform(0.65, 1)
    box = (PATCH_PX + np.array([-1, -height, 1, height]) * DIE_PX) / 2
    return CloseUp(
        packed(picture, int(rng.integers(70, 96))), None, box, has_a_face=scene in (_grid, _domino)
    )
