"""Randomised scenes of dice, with exact labels."""

from dataclasses import replace

import cv2
import numpy as np

from vision.dice import Kind, Picture
from vision.imaging.arrays import Array, Rng, log_uniform, unit
from vision.imaging.patches import DIE_PX, PATCH_PX
from vision.scenes import markings, materials, pieces, sensor, sheets
from vision.scenes.canvas import Canvas
from vision.scenes.pieces import ModelDie
from vision.scenes.shapes import UP, turn
from vision.scenes.world import Body, Lamp, Lens
from vision.training.decoys import any_card
from vision.training.examples import CloseUp, Overview, packed
from vision.training.fonts import any_typeface
from vision.training.staging import anything, heading, lay_sheet, tilt_and_roll

OVERVIEW_PX = 144
BOX_DICE, RED_ONES = 0.1, 0.06
"""The shares of dice that are drawn as in the game's box, and of d6s with a hollow red 1."""
DIM, BURNT_OUT = 0.12, 0.05
"""The shares of pictures that have far too little light, and too much."""
DARK_DIE = 0.3
"""The lightness below which a die's edges vanish on a floor like itself."""


def _box(lens: Lens, body: Body) -> Array:
    seen = lens.project(body.outline())
    return np.concatenate([seen.min(axis=0), seen.max(axis=0)])


def _floor(rng: Rng, body: Body) -> materials.Surface:
    """Often the die's own colour: a green die on green felt is the case to get right."""
    colour = body.surface.colour
    is_alike = rng.random() < (0.3 if materials.lightness(colour) < DARK_DIE else 0.13)
    return materials.matte(rng, materials.nearby(colour, rng, 0.4) if is_alike else None)


def _repainted(die: ModelDie, colour: Array, ink: Array) -> ModelDie:
    surface = replace(die.body.surface, colour=colour, second_colour=colour * 0.8, ink=ink, clarity=0)
    return replace(die, body=replace(die.body, surface=surface))


def _with_red_one(die: ModelDie, rng: Rng) -> ModelDie:
    die = replace(die, body=replace(die.body, markings=markings.d6_red_one(die.labels, rng)))
    if rng.random() < 0.7:
        ivory = materials.hsv(0.12, rng.uniform(0, 0.3), rng.uniform(0.7, 0.98))
        die = _repainted(die, ivory, materials.hsv(0.62, rng.random(), rng.uniform(0.05, 0.4)))
    return die.showing(1, 0, 0, rng.uniform(0, 2 * np.pi)) if rng.random() < 0.4 else die


def _die(kind: Kind, rng: Rng) -> ModelDie:
    die = pieces.any_die(rng, any_typeface(rng), kind)
    if rng.random() < BOX_DICE:
        green = materials.hsv(rng.uniform(0.3, 0.48), rng.uniform(0.2, 0.9), rng.uniform(0.05, 0.35))
        return _repainted(die, green, materials.hsv(0.13, rng.uniform(0, 0.7), rng.uniform(0.65, 0.98)))
    return _with_red_one(die, rng) if kind is Kind.D6 and rng.random() < RED_ONES else die


def _photograph(light: Array, rng: Rng, coarsest: float) -> Picture:
    chance = rng.random()
    if chance < BURNT_OUT:
        light = light * np.float32(rng.uniform(1.3, 2.2))
    picture = sensor.photograph(light, rng, coarsest=coarsest)
    if chance < 1 - DIM:
        return picture
    dimmed = cv2.convertScaleAbs(picture, alpha=rng.uniform(0.3, 0.6))
    return sensor.with_noise(dimmed, rng, log_uniform(rng, 2, 7))


def _scribble(light: Array, rng: Rng) -> None:
    """Print, scratches and stains on the floor."""
    side = len(light)
    for _ in range(rng.integers(1, 6)):
        colour, (x, y, a, b) = materials.any_colour(rng).tolist(), rng.integers(0, side, 4).tolist()
        pen, choice = int(log_uniform(rng, 1, side / 8)), rng.random()
        if choice < 0.35:
            cv2.line(light, (x, y), (a * 3 - side, b * 3 - side), colour, pen)
        elif choice < 0.55:
            cv2.circle(light, (x, y), a, colour, pen)
        elif choice < 0.8:
            cv2.circle(light, (x, y), pen + 1, colour, -1)
        else:
            glyph, page = any_typeface(rng)[int(rng.integers(10))], light[y:, x:]
            page[: len(glyph), : glyph.shape[1]][glyph[: len(page), : page.shape[1]] > 127] = colour


def _beside(body: Body, towards: Array, rng: Rng) -> Body:
    other = anything(rng)
    x, y, _ = towards * (body.reach(towards) + other.reach(-towards)) * rng.uniform(0.85, 1.25)
    return other.set_down(x, y)


def _walls(body: Body, towards: Array, gap: float, rng: Rng) -> list[Body]:
    surface, size = materials.matte(rng), (rng.uniform(0.15, 0.8), 9.0, rng.uniform(0.8, 2))
    sides = [(towards, gap)]
    if rng.random() < 0.25:
        sides.append((np.cross(UP, towards) * rng.choice([-1, 1]), rng.uniform(0, 0.6)))
    return [pieces.wall(surface, side, body.reach(side) + room, size) for side, room in sides]


def _cocked(die: ModelDie, wall_side: Array, rng: Rng) -> ModelDie:
    """Mostly with one edge on the floor and another on the wall."""
    yaw = np.arctan2(wall_side[1], wall_side[0]) + rng.normal(0, 0.08 if rng.random() < 0.6 else 1)
    return die.showing(die.value, 0, 0, yaw).leaning(-wall_side, np.radians(rng.uniform(17, 45)))


def _hides(wall: Body, lens: Lens, point: Array) -> bool:
    sight = point + unit(lens.position - point) * np.linspace(0, 4, 40)[:, None]
    local = (sight - wall.position) @ wall.rotation
    return bool((local @ wall.shape.normals.T <= wall.shape.offsets).all(axis=1).any())


def _close_lens(body: Body, tilt: float, roll: float, rng: Rng) -> Lens:
    lens = Lens.aimed(body.position, log_uniform(rng, 5, 25), tilt, roll, 1, (PATCH_PX, PATCH_PX))
    box = _box(lens, body)
    middle = (box[:2] + box[2:]) / 2 - (PATCH_PX - 1) / 2
    return replace(
        lens,
        position=lens.position + middle @ lens.axes[:2],
        focal_px=lens.focal_px * DIE_PX / (box[2:] - box[:2]).max(),
    )


def close_up(rng: Rng) -> CloseUp:
    kind = (Kind.D6, Kind.D4, None)[rng.choice(3, p=[0.41, 0.46, 0.13])]
    die = _die(kind, rng) if kind else None
    cocked = die is not None and rng.random() < (0.14 if kind is Kind.D6 else 0.02)
    tilt, roll = tilt_and_roll(rng, 45 if cocked else 80 if kind is Kind.D4 else 62)
    side = heading(rng)
    if die and cocked:
        die = _cocked(die, side, rng)
    body = die.body if die else pieces.stray(rng, any_typeface(rng))
    lens, others = _close_lens(body, tilt, roll, rng), []
    if cocked or (rng.random() < 0.3 and tilt < np.radians(55)):
        walls = _walls(body, side, 0 if cocked else max(0, rng.uniform(-0.2, 0.5)), rng)
        if any(_hides(wall, lens, body.position + UP * 0.15) for wall in walls):
            return close_up(rng)
        others += walls
    if rng.random() < 0.22 and tilt < np.radians(50):
        others.append(_beside(body, -side, rng))
    canvas = Canvas(lens, Lamp.random(rng), _floor(rng, body))
    if rng.random() < 0.15:
        _scribble(canvas.light, rng)
    elif rng.random() < 0.04:
        lay_sheet(canvas, any_card(rng), np.array(sheets.CARD_SIZE), rng.random(2), rng)
    canvas.draw(others if die is None and rng.random() < 0.2 else [body, *others])
    picture = _photograph(canvas.light, rng, coarsest=1.7 if kind is Kind.D4 else 4)
    example = CloseUp(packed(picture, int(rng.integers(70, 96))), kind, _box(lens, body), tilt=tilt)
    if die is None:
        return example
    corners, labels = die.corners()
    return replace(
        example, corners=lens.project(corners), labels=tuple(labels), up=lens.axes[:2] @ die.up, cocked=cocked
    )


def overview(rng: Rng) -> Overview:
    side_px = OVERVIEW_PX * 3 // 2
    px_per_length = log_uniform(rng, 8, 40) * 1.5
    across = side_px / px_per_length
    tilt, roll = tilt_and_roll(rng, 65)
    lens = Lens.aimed(np.zeros(3), across * rng.uniform(2, 4), tilt, roll, px_per_length, (side_px, side_px))
    width, depth = across * rng.uniform(0.6, 1.4, 2) + 1
    walled = rng.random() < 0.55 and tilt < np.radians(45)
    walls = pieces.tray(materials.matte(rng), width, depth, rng.uniform(0.5, 1.8), rng.uniform(0.1, 0.8))
    room = np.minimum(np.array([width, depth]) / 2 - 0.65, across * 0.48)
    bodies: list[Body] = []
    for _ in range(rng.integers(0, min(9, 3 + int(across)))):
        touching = bool(bodies) and rng.random() < 0.3
        spot = (
            bodies[-1].position[:2] + heading(rng)[:2] * 1.15
            if touching
            else rng.uniform(-1.2, 1.2, 2) * room
        )
        spot = np.clip(spot, -room, room)
        if all(np.linalg.norm(spot - body.position[:2]) > 1.1 for body in bodies):
            body = anything(rng)
            lean = rng.uniform(0, 0.7) * (rng.random() < 0.08)
            bodies.append(body.set_down(spot[0], spot[1], turn(heading(rng), lean) @ body.rotation))
    canvas = Canvas(lens, Lamp.random(rng), _floor(rng, bodies[0]) if bodies else materials.matte(rng))
    if rng.random() < 0.35:
        _scribble(canvas.light, rng)
    canvas.draw(bodies + (walls if walled else []))
    picture = _photograph(canvas.light, rng, coarsest=1.3)
    picture = cv2.resize(picture, (OVERVIEW_PX, OVERVIEW_PX), interpolation=cv2.INTER_AREA)
    # Anything like a die is proposed: telling ours from the rest takes a closer look.
    boxes = [_box(lens, body) / 1.5 for body in bodies if body.markings and len(body.shape.normals) <= 20]
    return Overview(packed(picture), np.array(boxes).reshape(-1, 4))
