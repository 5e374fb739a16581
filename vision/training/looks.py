"""How the dice in training look: any plastic, and more often the kinds that people really own."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from vision.dice import Kind
from vision.imaging.arrays import Array, Rng, log_uniform
from vision.scenes import markings, materials, pieces
from vision.scenes.markings import TILE_PX, Markings
from vision.scenes.materials import GRAIN_PX, Surface, hsv
from vision.scenes.pieces import ModelDie
from vision.scenes.world import Body
from vision.training.fonts import any_typeface

BOX_DICE, MARBLED = 0.08, 0.22
"""The shares of dice that are dark green as in the game's box, and marbled."""
PLAIN, RED_ONES = 0.3, 0.05
"""The shares of d6s that are white with dark pips, and that have a hollow red 1."""
SHARP_EDGE = (0.015, 0.07)
"""The radius of a numeral d6's edges, as a share of its side. From straight above it is a bare square."""
_MARBLINGS = 48


@cache
def _marbling(variant: int) -> Array:
    """A tiling picture of streaks that flow side by side, as in poured resin."""
    rng = np.random.default_rng(variant)
    flow = cv2.GaussianBlur(np.tile(materials.grain("cloud", variant % 3), (3, 3)), (0, 0), rng.uniform(3, 9))
    rows = np.arange(GRAIN_PX)[:, None] + flow[GRAIN_PX:-GRAIN_PX, GRAIN_PX:-GRAIN_PX] * rng.uniform(60, 300)
    streaks = materials.grain("cloud", int(rng.integers(3, 8)))[int(rng.integers(GRAIN_PX))]
    shade = np.interp(rows * rng.integers(1, 3), np.arange(GRAIN_PX), streaks, period=GRAIN_PX)
    return np.asarray(np.clip(0.5 + (shade - shade.mean()) / shade.std() * 0.3, 0, 1) ** 2, np.float32)


def _white_or_gold(rng: Rng) -> Array:
    return hsv(0.13, rng.uniform(0, 0.12 if rng.random() < 0.6 else 0.75), rng.uniform(0.7, 1))


def marbled(surface: Surface, rng: Rng) -> Surface:
    """Nearly black in its depths, and bright where the pearl catches the light."""
    hue, saturation = rng.uniform(0.3, 0.7) if rng.random() < 0.5 else rng.random(), rng.uniform(0.3, 1)
    return replace(
        surface,
        colour=hsv(hue, saturation, rng.uniform(0.08, 0.5)),
        second_colour=hsv(
            hue + rng.normal(0, 0.04), saturation * rng.uniform(0.4, 1), rng.uniform(0.45, 0.95)
        ),
        grain=_marbling(int(rng.integers(_MARBLINGS))),
        grain_map=materials.grain_map(rng, log_uniform(rng, 35, 130)),
        ink=_white_or_gold(rng),
        clarity=0,
        wear=surface.wear / 3,
    )


def _painted(body: Body, colour: Array, ink: Array) -> Body:
    surface = replace(body.surface, colour=colour, second_colour=colour * 0.85, ink=ink, clarity=0)
    return replace(body, surface=replace(surface, wear=surface.wear / 3))


def ivory(body: Body, rng: Rng) -> Body:
    """White to yellowish, with black or coloured marks."""
    colour = hsv(rng.uniform(0.06, 0.2), rng.uniform(0, 0.65) ** 2, rng.uniform(0.72, 1))
    black, coloured = hsv(0.6, rng.uniform(0, 0.4), rng.uniform(0.03, 0.25)), hsv(rng.random(), 0.9, 0.45)
    return _painted(body, colour, black if rng.random() < 0.85 else coloured)


def _used(printed: Markings, rng: Rng) -> Markings:
    """With specks of dirt between the pips, and the lamps' glints in their hollows."""
    ink = printed.atlas[..., 0].copy()
    for _ in range(rng.integers(25) * (rng.random() < 0.4)):
        spot = int(rng.integers(TILE_PX)), int(rng.integers(len(ink)))
        cv2.circle(ink, spot, int(rng.integers(4)), rng.uniform(0.2, 0.7), -1)
    if rng.random() < 0.45:
        middles = cv2.connectedComponentsWithStats(np.asarray(printed.atlas[..., 0] > 0.5, np.uint8))[3][1:]
        for _ in range(rng.integers(1, 4)):
            shift, radius, shade = rng.normal(0, 3, 2), int(rng.integers(1, 4)), rng.uniform(0.2, 0.85)
            for middle in middles:
                cv2.circle(ink, (middle + shift).astype(int).tolist(), radius, shade, -1)
    return replace(printed, atlas=np.dstack([ink, printed.atlas[..., 1:]]))


def _plain_d6(rng: Rng) -> ModelDie:
    die = pieces.d6(rng, any_typeface(rng), pips=True)
    assert die.body.markings
    return replace(die, body=ivory(replace(die.body, markings=_used(die.body.markings, rng)), rng))


def _red_one(rng: Rng) -> ModelDie:
    die = pieces.d6(rng, any_typeface(rng), pips=True)
    body = replace(die.body, markings=markings.d6_red_one(die.labels, rng))
    return replace(die, body=ivory(body, rng) if rng.random() < 0.7 else body)


def _in_any_plastic(body: Body, rng: Rng) -> Body:
    choice = rng.random()
    if choice < BOX_DICE:
        green = hsv(rng.uniform(0.3, 0.48), rng.uniform(0.2, 0.9), rng.uniform(0.05, 0.35))
        return _painted(body, green, _white_or_gold(rng))
    return replace(body, surface=marbled(body.surface, rng)) if choice < BOX_DICE + MARBLED else body


def _coloured(kind: Kind, rng: Rng) -> ModelDie:
    if kind is Kind.D4:
        die = pieces.any_die(rng, any_typeface(rng), kind)
    elif rng.random() < 0.38:
        die = pieces.d6(rng, any_typeface(rng), pips=True)
    else:
        die = pieces.d6(rng, any_typeface(rng), pips=False)
        if rng.random() < 0.5:
            sharp = replace(die.body.shape, edge_radius=rng.uniform(*SHARP_EDGE), ball_radius=np.inf)
            die = replace(die, body=replace(die.body, shape=sharp))
    return replace(die, body=_in_any_plastic(die.body, rng))


def thrown(die: ModelDie, rng: Rng) -> ModelDie:
    """Lying flat at the origin."""
    return die.showing(int(rng.integers(die.kind.sides)) + 1, 0, 0, rng.uniform(0, 2 * np.pi))


def any_die(kind: Kind, rng: Rng) -> ModelDie:
    choice = rng.random() if kind is Kind.D6 else 1
    if choice < RED_ONES:
        die = _red_one(rng)
        return die.showing(1, 0, 0, rng.uniform(0, 2 * np.pi)) if rng.random() < 0.4 else thrown(die, rng)
    return thrown(_plain_d6(rng) if choice < RED_ONES + PLAIN else _coloured(kind, rng), rng)


def _bolder(printed: Markings, rng: Rng) -> Markings:
    pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(rng.choice([1, 3, 5, 7])),) * 2)
    return replace(
        printed, atlas=np.dstack([cv2.dilate(printed.atlas[..., 0].copy(), pen), printed.atlas[..., 1:]])
    )


def common_d6(rng: Rng) -> ModelDie:
    """Of the two kinds in most homes: white with wide, glossy pips, or marbled with bold numerals."""
    has_pips = rng.random() < 0.65
    die = pieces.d6(rng, any_typeface(rng), pips=has_pips)
    assert die.body.markings
    printed, surface = _bolder(die.body.markings, rng), die.body.surface
    if has_pips:
        glossy = replace(surface, gloss=rng.uniform(0.1, 1.2), engraving=rng.uniform(0.1, 0.8))
        body = replace(die.body, surface=glossy, markings=_used(printed, rng))
        body = ivory(body, rng) if rng.random() < 0.8 else body
    else:
        sharp = replace(die.body.shape, edge_radius=rng.uniform(*SHARP_EDGE), ball_radius=np.inf)
        body = Body(sharp, marbled(surface, rng), printed if rng.random() < 0.5 else die.body.markings)
    return thrown(replace(die, body=body), rng)


def casino_d6(rng: Rng) -> ModelDie:
    """See-through and polished, with sharp edges, wide white pips and print between them."""
    die = pieces.d6(rng, any_typeface(rng), pips=True)
    printed = markings.d6_pips(die.labels, any_typeface(rng), rng, casino=True, flat=0.7)
    colour = hsv(0 if rng.random() < 0.4 else rng.random(), rng.uniform(0.8, 1), rng.uniform(0.25, 0.8))
    body = _painted(die.body, colour, hsv(0.13, rng.uniform(0, 0.15), rng.uniform(0.8, 1)))
    polished = replace(body.surface, clarity=rng.uniform(0.2, 0.8), gloss=rng.uniform(0.3, 1.2), engraving=0)
    sharp = replace(body.shape, edge_radius=0.015, ball_radius=np.inf)
    return thrown(replace(die, body=Body(sharp, polished, printed)), rng)


def any_stray(rng: Rng) -> Body:
    """In the same plastics as our dice, or the plastic would tell them apart."""
    return _in_any_plastic(pieces.stray(rng, any_typeface(rng)), rng)


def anything(rng: Rng) -> Body:
    if rng.random() < 0.25:
        return any_stray(rng)
    return any_die(Kind.D6 if rng.random() < 0.55 else Kind.D4, rng).body
