"""Randomised scenes of dice, with exact labels."""

from dataclasses import replace

import cv2
import numpy as np

from vision.dice import Kind
from vision.imaging.arrays import Array, Rng, log_uniform, unit
from vision.imaging.patches import DIE_PX, PATCH_PX
from vision.scenes import materials, pieces, sheets
from vision.scenes.canvas import Canvas
from vision.scenes.pieces import ModelDie
from vision.scenes.shapes import UP, turn
from vision.scenes.world import Body, Lamp, Lens
from vision.training import augment, cameras, looks
from vision.training.decoys import any_card
from vision.training.examples import CloseUp, Overview, packed
from vision.training.fonts import any_typeface
from vision.training.staging import Viewpoint, head_on, heading, lay_sheet, off_axis, tilt_and_roll

OVERVIEW_PX = 144
PALE_DIE, BURNT_OUT = 0.7, 0.4
"""The lightness from which a die is often overexposed, and how often. Its inner edges then vanish."""
TWINS = 0.2
"""The share of d6s that touch others of their set. In a row they look much like a domino."""
DARK_DIE = 0.3
"""The lightness below which a die's edges vanish on a floor like itself."""
_MIDDLE = np.full(2, (PATCH_PX - 1) / 2)


def _box(seen: Array) -> Array:
    return np.concatenate([seen.min(axis=0), seen.max(axis=0)])


def _floor(rng: Rng, body: Body) -> materials.Surface:
    """Often the die's own colour: a green die on green felt is the case to get right."""
    colour = body.surface.colour
    if materials.lightness(colour) > PALE_DIE and rng.random() < 0.4:
        return materials.matte(rng, materials.hsv(rng.random(), rng.uniform(0, 0.6), rng.uniform(0.08, 0.45)))
    is_alike = rng.random() < (0.3 if materials.lightness(colour) < DARK_DIE else 0.13)
    return materials.matte(rng, materials.nearby(colour, rng, 0.4) if is_alike else None)


def _burnt_out(body: Body) -> float:
    return BURNT_OUT if materials.lightness(body.surface.colour) > PALE_DIE else 0.04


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


def _beside(body: Body, other: Body, towards: Array, gap: float) -> Body:
    x, y, _ = body.position + towards * (body.reach(towards) + other.reach(-towards)) * gap
    return other.set_down(x, y)


def _twins(die: ModelDie, rng: Rng) -> list[Body]:
    """One to three more of the same d6, side to side with it or askew."""
    sides = [normal for normal in die.body.shape.normals @ die.body.rotation.T if abs(normal[2]) < 0.5]
    yaw, twins = np.arctan2(sides[0][1], sides[0][0]), []
    for side in rng.permutation(sides)[: rng.choice([1, 1, 2, 3])]:
        twin = die.showing(int(rng.integers(6)) + 1, 0, 0, yaw + rng.normal(0, rng.choice([0.03, 0.5]))).body
        x, y, _ = _beside(die.body, twin, side, rng.uniform(1, 1.12)).position
        shift = np.cross(UP, side) * rng.normal(0, 0.2)
        twins.append(twin.set_down(x + shift[0], y + shift[1]))
    return twins


def _walls(body: Body, floor: materials.Surface, towards: Array, gap: float, rng: Rng) -> list[Body]:
    """A felt tray's are lined like its floor."""
    surface = floor if rng.random() < 0.25 else materials.matte(rng)
    size = rng.uniform(0.15, 0.8), 9.0, rng.uniform(0.8, 2)
    sides = [(towards, gap)]
    if rng.random() < 0.25:
        corner = turn(UP, rng.choice([-90, -60, 60, 90]) * np.pi / 180)
        sides.append((corner @ towards, rng.uniform(0, 0.6)))
    return [pieces.wall(surface, side, body.reach(side) + room, size) for side, room in sides]


def _cocked(die: ModelDie, wall_side: Array, rng: Rng) -> ModelDie:
    """Mostly with one edge on the floor and another on the wall."""
    yaw = np.arctan2(wall_side[1], wall_side[0]) + rng.normal(0, 0.08 if rng.random() < 0.6 else 1)
    return die.showing(die.value, 0, 0, yaw).leaning(-wall_side, np.radians(rng.uniform(17, 45)))


def _hides(wall: Body, lens: Lens, point: Array) -> bool:
    sight = point + unit(lens.position - point) * np.linspace(0, 4, 40)[:, None]
    local = (sight - wall.position) @ wall.rotation
    return bool((local @ wall.shape.normals.T <= wall.shape.offsets).all(axis=1).any())


def _framing_lens(body: Body, viewpoint: Viewpoint) -> Lens:
    lens = Lens.aimed(
        body.position, viewpoint.distance, viewpoint.tilt, viewpoint.roll, 1, (PATCH_PX, PATCH_PX)
    )
    box = _box((lens.project(body.outline()) - _MIDDLE) @ viewpoint.stretch)
    middle = np.linalg.solve(viewpoint.stretch, (box[:2] + box[2:]) / 2)
    return replace(
        lens,
        position=lens.position + middle @ lens.axes[:2],
        focal_px=lens.focal_px * DIE_PX / (box[2:] - box[:2]).max(),
    )


def close_up(rng: Rng) -> CloseUp:
    kind = (Kind.D6, Kind.D4, None)[rng.choice(3, p=[0.54, 0.34, 0.12])]
    return _close_up(looks.any_die(kind, rng) if kind else None, rng) or close_up(rng)


def common_close_up(rng: Rng) -> CloseUp:
    return _close_up(looks.common_d6(rng), rng) or common_close_up(rng)


def casino_close_up(rng: Rng) -> CloseUp:
    return _close_up(looks.casino_d6(rng), rng) or casino_close_up(rng)


def rim_close_up(rng: Rng) -> CloseUp:
    """At the rim of a close lens's picture, where the walls are."""
    die = looks.any_die(Kind.D6 if rng.random() < 0.75 else Kind.D4, rng)
    return _close_up(die, rng, at_rim=True) or rim_close_up(rng)


def _close_up(die: ModelDie | None, rng: Rng, *, at_rim: bool = False) -> CloseUp | None:
    """Of this die, or of something else. None if a wall hides it."""
    kind = die.kind if die else None
    cocked = die is not None and rng.random() < (0.2 if kind is Kind.D6 else 0.02)
    viewpoint = off_axis(rng) if at_rim else head_on(rng, 45 if cocked else 80 if kind is Kind.D4 else 62)
    tilt, side = viewpoint.tilt, viewpoint.side
    if die and cocked:
        die = _cocked(die, side, rng)
    body = die.body if die else looks.any_stray(rng)
    lens, floor, others = _framing_lens(body, viewpoint), _floor(rng, body), []
    if cocked or (rng.random() < (0.7 if at_rim else 0.35) and tilt < np.radians(55)):
        others = _walls(body, floor, side, 0 if cocked else max(0, rng.uniform(-0.2, 0.5)), rng)
        if any(_hides(wall, lens, body.position + UP * 0.15) for wall in others):
            return None
    if tilt < np.radians(50):
        if die and kind is Kind.D6 and not others and rng.random() < TWINS:
            others = _twins(die, rng)
        elif rng.random() < 0.16:
            others.append(_beside(body, looks.anything(rng), -side, rng.uniform(0.85, 1.25)))
    canvas = Canvas(lens, Lamp.random(rng), floor)
    if rng.random() < 0.15:
        _scribble(canvas.light, rng)
    elif rng.random() < 0.05:
        page = any_card(rng) if rng.random() < 0.7 else sheets.grid(rng)[0]
        lay_sheet(canvas, page, np.array(sheets.CARD_SIZE) * 1.5, rng.uniform(0.2, 0.8, 2), rng)
    canvas.draw(others if die is None and rng.random() < 0.2 else [body, *others])
    coarsest = {Kind.D6: 4.6, Kind.D4: 1.8, None: 3}[kind]
    stretch = np.column_stack([viewpoint.stretch, _MIDDLE - viewpoint.stretch @ _MIDDLE])
    light = cv2.warpAffine(canvas.light, stretch, lens.size, borderMode=cv2.BORDER_REFLECT)
    picture = cameras.photograph(light, rng, coarsest=coarsest, burnt_out=_burnt_out(body))
    box = _box(augment.mapped(lens.project(body.outline()), stretch))
    example = CloseUp(packed(picture, int(rng.integers(70, 96))), kind, box, tilt=tilt)
    if die is None:
        return example
    corners, labels = die.corners()
    corners = augment.mapped(lens.project(corners), stretch)
    return replace(example, corners=corners, labels=tuple(labels), up=lens.axes[:2] @ die.up, cocked=cocked)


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
    of_one_set = looks.any_die(Kind.D6, rng) if rng.random() < 0.3 else None
    for _ in range(rng.integers(0, min(9, 3 + int(across)))):
        touching = bool(bodies) and rng.random() < 0.3
        spot = (
            bodies[-1].position[:2] + heading(rng)[:2] * 1.15
            if touching
            else rng.uniform(-1.2, 1.2, 2) * room
        )
        spot = np.clip(spot, -room, room)
        if all(np.linalg.norm(spot - body.position[:2]) > 1.1 for body in bodies):
            body = looks.thrown(of_one_set, rng).body if of_one_set else looks.anything(rng)
            lean = rng.uniform(0, 0.7) * (rng.random() < 0.08)
            bodies.append(body.set_down(spot[0], spot[1], turn(heading(rng), lean) @ body.rotation))
    canvas = Canvas(lens, Lamp.random(rng), _floor(rng, bodies[0]) if bodies else materials.matte(rng))
    if rng.random() < 0.35:
        _scribble(canvas.light, rng)
    canvas.draw(bodies + (walls if walled else []))
    picture = cameras.photograph(canvas.light, rng, coarsest=1.3, burnt_out=0.15)
    picture = cv2.resize(picture, (OVERVIEW_PX, OVERVIEW_PX), interpolation=cv2.INTER_AREA)
    # Anything like a die is proposed: telling ours from the rest takes a closer look.
    like_dice = [body for body in bodies if body.markings and len(body.shape.normals) <= 20]
    boxes = [_box(lens.project(body.outline())) / 1.5 for body in like_dice]
    return Overview(packed(picture), np.array(boxes).reshape(-1, 4))
