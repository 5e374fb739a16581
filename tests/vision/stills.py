"""Rendered pictures of each kind that has misled the reader. Tests take a few, and a benchmark many.

Each function makes one tray from its seed, and yields any number of pictures of it.
"""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np

from vision.dice import Kind
from vision.scenes import markings, materials, pieces, sensor, shapes, sheets
from vision.scenes.numerals import pen_typeface
from vision.scenes.rig import Rig
from vision.scenes.world import Body
from vision.training import looks

SIZE = (960, 720)
"""A d6 is then about 100 pixels wide."""


class Still(NamedTuple):
    picture: np.ndarray
    showing: list[tuple[Kind, int]]
    """Any other sure die is wrong. A cocked die shows nothing."""


def photographed(rig, picture):
    """With a random exposure, focus and noise."""
    return sensor.photograph(np.square(picture / np.float32(255)), rig.rng, coarsest=1.2)


def thrown(rig, kinds=tuple(Kind), others=(), value=None):
    bodies, showing = list(others), []
    for kind in kinds:
        showing.append((kind, value or int(rig.rng.integers(kind.sides)) + 1))
        bodies.append(rig.landed(*showing[-1], bodies).body)
    return Still(photographed(rig, rig.picture(bodies)), showing)


def repaint(rig, kind, **surface):
    die = rig.dice[kind]
    rig.dice[kind] = replace(die, body=replace(die.body, surface=replace(die.body.surface, **surface)))


def any_dice(seed):
    rig = Rig(seed, SIZE, varied=True)
    while True:
        yield thrown(rig)


def close_lens(seed):
    """The lens is nearer than the tray is wide, and sees up to 40° to each side."""
    rig = Rig(seed, SIZE, varied=True, tilt_deg=seed % 4 * 6, lens_distance=7 + seed % 3)
    while True:
        yield thrown(rig, [Kind.D6] * int(rig.rng.choice([2, 5])))


def overhead_d4(seed):
    """Half of the trays are so far off that the die is 60 pixels wide."""
    rig = Rig(seed, SIZE if seed % 2 else (560, 420), varied=True, tilt_deg=0, lens_distance=30)
    while True:
        yield thrown(rig, [Kind.D4] * 2)


def captioned_d4(seed):
    """From straight above, in a tile of 90 pixels with three lines of text across it."""
    rig = Rig(seed, (640, 480), varied=True, tilt_deg=0, lens_distance=30)
    while True:
        value = int(rig.rng.integers(4)) + 1
        body = rig.dice[Kind.D4].showing(value, 0, 0, rig.rng.uniform(0, 2 * np.pi)).body
        tile = photographed(rig, rig.picture([body])[195:285, 275:365])
        for y in rig.rng.choice(range(10, 90, 11), 3, replace=False):
            cv2.putText(
                tile, f"take {rig.rng.integers(10**6)}", (0, y), cv2.FONT_HERSHEY_PLAIN, 0.8, [255] * 3
            )
        yield Still(tile, [(Kind.D4, value)])


def red_one(seed):
    rig = Rig(seed, SIZE if seed % 2 else (560, 420), varied=True)
    ivory, die = materials.hsv(0.12, rig.rng.uniform(0, 0.3), rig.rng.uniform(0.7, 0.95)), rig.dice[Kind.D6]
    printed = markings.d6_red_one(die.labels, rig.rng)
    rig.dice[Kind.D6] = replace(die, body=replace(die.body, markings=printed))
    repaint(rig, Kind.D6, colour=ivory, second_colour=ivory, ink=materials.hsv(0, 0, 0.1), clarity=0, wear=0)
    while True:
        yield thrown(rig, [Kind.D6] * 2, value=1)


def box_dice(seed, *, top_read, dark_floor):
    """As in the game's box: dark green to black, with white or gold numerals."""
    rng = np.random.default_rng([seed, 1])
    if dark_floor:
        floor = materials.hsv(rng.uniform(0.3, 0.45), rng.uniform(0, 0.8), rng.uniform(0.1, 0.35))
    else:
        floor = materials.hsv(rng.uniform(0.08, 0.3), rng.uniform(0, 0.25), rng.uniform(0.65, 0.9))
    rig = Rig(seed, SIZE, varied=True, tilt_deg=25, floor_colour=floor)
    typeface = pen_typeface(rng)
    rig.dice = {
        Kind.D6: pieces.d6(rng, typeface, pips=False),
        Kind.D4: pieces.d4(rng, typeface, top_read=top_read),
    }
    ink = materials.hsv(0.13, rng.choice([0.05, 0.6]), 0.9)
    for kind in Kind:
        green = materials.hsv(rng.uniform(0.33, 0.45), rng.uniform(0.3, 0.9), rng.uniform(0.06, 0.35))
        repaint(rig, kind, colour=green, second_colour=green * 0.7, ink=ink, clarity=0, wear=0)
    while True:
        yield thrown(rig)


def squeezed(still, share):
    """As a wide picture is in a narrower frame."""
    return still._replace(
        picture=cv2.resize(still.picture, None, fx=share, fy=1, interpolation=cv2.INTER_AREA)
    )


def small_plain_dice(seed):
    """White, with pips, about 35 pixels wide, on a dark floor. Every other camera has oblong pixels."""
    rig = Rig(seed, (400, 300), varied=True, floor_colour=materials.hsv(0.4, 0.15, 0.3))
    die = pieces.d6(rig.rng, pen_typeface(rig.rng), pips=True)
    rig.dice[Kind.D6] = replace(die, body=looks.ivory(die.body, rig.rng))
    while True:
        yield squeezed(thrown(rig, [Kind.D6] * 2), 0.72 if seed % 2 else 1)


def marbled_d6(seed):
    """With numerals and sharp edges, seen from straight above. Every other tray's pictures are square."""
    rig = Rig(seed, (800, 600), varied=True, tilt_deg=0)
    die = pieces.d6(rig.rng, pen_typeface(rig.rng), pips=False)
    sharp = replace(die.body.shape, edge_radius=0.03, ball_radius=np.inf)
    marble = looks.marbled(die.body.surface, rig.rng)
    rig.dice[Kind.D6] = replace(die, body=replace(die.body, shape=sharp, surface=marble))
    repaint(rig, Kind.D6, ink=materials.hsv(0, 0, 0.95), second_colour=marble.second_colour * 0.6)
    while True:
        yield squeezed(thrown(rig, [Kind.D6]), 0.75 if seed % 2 else 1)


def domino(seed):
    rig = Rig(seed, SIZE, varied=True)
    while True:
        printed = markings.domino(rig.rng.integers(1, 7, 2).tolist(), 0.3, rig.rng)
        tile = looks.ivory(Body(shapes.block(2, 1, 0.3), materials.plastic(rig.rng), printed), rig.rng)
        yield thrown(rig, [], [tile.set_down(0, 0, shapes.turn(shapes.UP, rig.rng.uniform(0, np.pi)))])


def cocked(seed, *, beside=(Kind.D4,)):
    """A d6 leans on a wall by 20° to 45°."""
    rig = Rig(seed, SIZE, varied=True)
    while True:
        yield thrown(rig, beside, [rig.cocked(Kind.D6, rig.rng.uniform(20, 45)).body])


def _with_sheet(seed, draw):
    rig = Rig(seed, SIZE, varied=True)
    while True:
        picture = rig.picture_with_sheet(draw(rig.rng), sheets.CARD_SIZE)
        yield Still(photographed(rig, picture), [])


def mat(seed):
    """Other dice, markers and coins lie on it, where pips might be."""
    rig = Rig(seed, SIZE, varied=True)
    while True:
        strays = []
        for _ in range(rig.rng.integers(1, 4)):
            stray = pieces.stray(rig.rng, pen_typeface(rig.rng))
            strays.append(stray.set_down(*np.multiply(rig.free_spot(strays), 0.6)))
        picture = rig.picture_with_sheet(sheets.mat(rig.rng), rig.rng.uniform(4.5, 6.5, 2), strays)
        yield Still(photographed(rig, picture), [])


KINDS = {
    "any dice and tray": any_dice,
    "the box's dice, top-read, pale floor": partial(box_dice, top_read=True, dark_floor=False),
    "the box's dice, top-read, dark floor": partial(box_dice, top_read=True, dark_floor=True),
    "the box's dice, bottom-read, pale floor": partial(box_dice, top_read=False, dark_floor=False),
    "the box's dice, bottom-read, dark floor": partial(box_dice, top_read=False, dark_floor=True),
    "small plain d6s": small_plain_dice,
    "a marbled d6 from straight above": marbled_d6,
    "a close lens": close_lens,
    "a large red 1": red_one,
    "d4s from straight above": overhead_d4,
    "the same, tiny and under text": captioned_d4,
    "a cocked d6 beside a flat d4": cocked,
    "a cocked d6 alone": partial(cocked, beside=()),
    "a card": partial(_with_sheet, draw=sheets.card),
    "print": partial(_with_sheet, draw=sheets.lettering),
    "a domino": domino,
    "a chessboard or a table": partial(_with_sheet, draw=lambda rng: sheets.grid(rng)[0]),
    "a mat with strays": mat,
}


def tally(reader, stills):
    """Counts each kind's dice and those of them that are right and sure; and sure dice that are wrong."""
    counts = Counter()
    for picture, showing in stills:
        truth = Counter(showing)
        sure = Counter((die.kind, die.value) for die in reader.read(picture) if die.sure)
        counts.update(kind.value for kind, _ in truth.elements())
        counts.update(f"{kind} right" for kind, _ in (truth & sure).elements())
        counts.update(pictures=1, wrong=(sure - truth).total())
    return counts


def sample(kind, seeds, each):
    return (still for seed in seeds for still in islice(kind(seed), each))
