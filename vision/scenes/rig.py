"""A whole dice tray under a camera: the stage for clips, the demo and tests."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.dice import Kind, Picture
from vision.imaging.arrays import Array, Rng
from vision.scenes import materials, pieces, sensor
from vision.scenes.canvas import Canvas
from vision.scenes.numerals import pen_typeface
from vision.scenes.pieces import ModelDie
from vision.scenes.shapes import UP, turn
from vision.scenes.sheets import CARD_SIZE
from vision.scenes.world import Body, Lamp, Lens

WIDTH, DEPTH = 9.0, 6.5
"""Of the floor."""


@dataclass(frozen=True)
class ModelCard:
    face: Picture
    x: float
    y: float
    yaw: float
    lean: tuple[float, float] = (0, 0)
    """How much higher its right side is than its left, and its foot than its head."""
    bow: tuple[float, float] = (0, 0)
    """How far its middle stands above its sides, and above its ends."""
    size: tuple[float, float] = CARD_SIZE

    def corners(self) -> Array:
        """Of its place on the floor, clockwise from its top left."""
        flat = np.array([[-1, 1, 0], [1, 1, 0], [1, -1, 0], [-1, -1, 0]]) * (*self.size, 0) / 2
        return np.asarray(flat @ turn(UP, self.yaw) + (self.x, self.y, 0))

    def seen_through(self, lens: Lens) -> Array:
        """For each pixel, the point of the face that it shows. Those that miss it are outside the face."""
        coarse = Lens(lens.position, lens.axes, lens.focal_px / 8, (lens.size[0] // 8, lens.size[1] // 8))
        rays, height = coarse.rays((slice(0, coarse.size[1]), slice(0, coarse.size[0]))).T, np.zeros(1)
        for _ in range(4):  # each round meets the card at the height that the last one found
            points = lens.position + rays * (height - lens.position[2]) / rays[:, 2:]
            flat = (points - (self.x, self.y, 0)) @ turn(UP, self.yaw).T
            shares = flat[:, :2] / (self.size[0], -self.size[1]) + 0.5
            on = shares.clip(0, 1)
            height = (on * self.lean + 4 * on * (1 - on) * self.bow - np.minimum(self.lean, 0)).sum(
                1, keepdims=True
            )
        places = (shares * self.face.shape[1::-1]).reshape(*coarse.size[::-1], 2)
        return np.asarray(cv2.resize(places.astype(np.float32), lens.size))


class Rig:
    """The game's dark green dice on a pale floor; or if `varied`, any dice, tray and light.

    Lengths are in edges of the d6. The tilt is 25° unless it is given, or varied.
    """

    def __init__(
        self,
        seed: int = 0,
        size: tuple[int, int] = (1280, 960),
        *,
        varied: bool = False,
        tilt_deg: float | None = None,
        lens_distance: float = 15,
        floor_colour: Array | None = None,
    ) -> None:
        self.rng = rng = np.random.default_rng(seed)
        typeface = pen_typeface(rng)
        self.dice = {
            Kind.D6: pieces.d6(rng, typeface, pips=varied and rng.random() < 0.5),
            Kind.D4: pieces.d4(rng, typeface, top_read=not varied or rng.random() < 0.75),
        }
        lamp, floor, walls = Lamp.random(rng), materials.matte(rng), materials.matte(rng)
        usual_tilt_deg = rng.uniform(0, 35) if varied else 25
        tilt = np.radians(usual_tilt_deg if tilt_deg is None else tilt_deg)
        if not varied:
            lamp = Lamp(
                turn(np.array([1.0, 0.6, 0]), 0.5) @ UP, turn(np.array([0, 1.0, 0]), -1) @ UP, 0.55, 0.12
            )
            floor, walls = (
                _plain(floor, materials.hsv(0.1, 0.15, 0.7)),
                _plain(walls, materials.hsv(0.07, 0.5, 0.4)),
            )
            for kind, die in self.dice.items():
                green = _plain(die.body.surface, materials.hsv(0.38, 0.8, 0.42))
                surface = replace(
                    green, ink=materials.hsv(0.13, 0.1, 0.95), gloss=0.15, clarity=0, wear=0, engraving=0.1
                )
                self.dice[kind] = replace(die, body=replace(die.body, surface=surface))
        if floor_colour is not None:
            floor = _plain(floor, floor_colour)
        self.lens = Lens.aimed(np.zeros(3), lens_distance, tilt, 0, size[0] / (WIDTH + 2.6), size)
        self.lamp, self._empty = lamp, Canvas(self.lens, lamp, floor)
        self._empty.draw(pieces.tray(walls, WIDTH, DEPTH, 1.1, 0.4))
        self._empty_picture = sensor.exposed(self._empty.light)
        self._bare = self._empty

    def floor_corners(self) -> Array:
        """In the picture's pixels."""
        return self.lens.project(
            np.array([[-1, 1, 0], [1, 1, 0], [1, -1, 0], [-1, -1, 0]]) * (WIDTH, DEPTH, 0) / 2
        )

    def free_spot(self, others: Sequence[Body]) -> tuple[float, float]:
        while True:
            x, y = self.rng.uniform(-1, 1, 2) * (WIDTH / 2 - 1, DEPTH / 2 - 1.2)
            if all(np.hypot(x - other.position[0], y - other.position[1]) > 1.7 for other in others):
                return x, y

    def landed(self, kind: Kind, value: int, others: Sequence[Body] = ()) -> ModelDie:
        return self.dice[kind].showing(value, *self.free_spot(others), self.rng.uniform(0, 2 * np.pi))

    def cocked(self, kind: Kind, lean_deg: float) -> ModelDie:
        """Leaning on the left, the right or the far wall. The near one would hide it."""
        walls = ((-1.0, 0, WIDTH / 2), (1.0, 0, WIDTH / 2), (0, 1.0, DEPTH / 2))
        x, y, distance = walls[self.rng.integers(len(walls))]
        outwards, along = np.array([x, y, 0]), np.array([-y, x, 0])
        value, yaw = int(self.rng.integers(kind.sides)) + 1, self.rng.normal(0, 0.1)
        die = self.dice[kind].showing(value, 0, 0, yaw).leaning(-outwards, np.radians(lean_deg))
        x, y, _ = outwards * (distance - die.body.reach(outwards)) + along * self.rng.uniform(-2, 2)
        return replace(die, body=die.body.set_down(x, y))

    def placed(self, face: Picture) -> ModelCard:
        """Anywhere on the floor, at any angle."""
        card = ModelCard(face, 0, 0, self.rng.uniform(0, 2 * np.pi))
        room = np.maximum((WIDTH / 2, DEPTH / 2) - card.corners()[:, :2].max(axis=0), 0)
        x, y = self.rng.uniform(-room, room)
        return replace(card, x=x, y=y)

    def lay(self, cards: Sequence[ModelCard]) -> None:
        """From now on these lie under the bodies, the last on top."""
        self._empty = self._bare.copy()
        for card in cards:
            light = cv2.GaussianBlur(np.square(card.face / np.float32(255)), (3, 3), 0)
            places = card.seen_through(self.lens)
            cv2.remap(light, places, None, cv2.INTER_LINEAR, self._empty.light, cv2.BORDER_TRANSPARENT)
        self._empty_picture = sensor.exposed(self._empty.light)

    def picture_with_sheet(
        self, sheet: Picture, size: tuple[float, float], bodies: Sequence[Body] = ()
    ) -> Picture:
        """A card or a mat lies near the middle of the floor, at any angle, under the bodies."""
        square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
        corners = np.column_stack([(square - 0.5) * (size[0], -size[1]), np.zeros(4)])
        shift = np.array([self.rng.uniform(-1.2, 1.2), self.rng.uniform(-0.3, 0.3), 0])
        seen = self.lens.project(corners @ turn(UP, self.rng.uniform(0, 2 * np.pi)) + shift)
        page = square * np.array(sheet.shape[1::-1], np.float32)
        mapping = cv2.getPerspectiveTransform(page, seen.astype(np.float32))
        canvas, light = self._empty.copy(), np.square(sheet / np.float32(255))
        cv2.warpPerspective(light, mapping, self.lens.size, canvas.light, borderMode=cv2.BORDER_TRANSPARENT)
        canvas.draw(list(bodies))
        return cv2.GaussianBlur(sensor.exposed(canvas.light), (3, 3), 0.7)

    def picture(self, bodies: Sequence[Body]) -> Picture:
        """Without sensor noise."""
        canvas = self._empty.copy()
        canvas.draw(list(bodies))
        picture = self._empty_picture.copy()
        for body in bodies:
            if window := self.lens.window(body.outline(), self.lens.size[0] / 5):
                picture[window] = sensor.exposed(canvas.light[window])
        return cv2.GaussianBlur(picture, (3, 3), 0.7)


def _plain(surface: materials.Surface, colour: Array) -> materials.Surface:
    return replace(surface, colour=colour, second_colour=colour * 0.9)


def tumble(body: Body, rng: Rng, frames: int) -> list[Body]:
    """The way to where it rests, slowing down; the last is the resting body itself."""
    start = np.array([rng.uniform(-3, 3), rng.choice([-1, 1]) * (DEPTH / 2 - 0.8), 0])
    way = (start - body.position) * (1, 1, 0) + (0.5, 0, 0)
    axis, spin = np.cross(UP, way) + rng.normal(0, 0.5, 3), rng.uniform(5, 8)
    path = []
    for left in np.linspace(1, 0, frames)[:-1] ** 1.5:
        x, y, _ = body.position + way * left
        rolled = body.set_down(x, y, turn(axis, spin * left) @ body.rotation)
        path.append(replace(rolled, position=rolled.position + UP * left * abs(np.sin(left * 7))))
    return [*path, body]


def slide_in(card: ModelCard, frames: int) -> list[ModelCard]:
    """The way from the near side to where it rests, slowing down; the last is the resting card itself."""
    shares = np.linspace(1, 0, frames)[:-1] ** 1.5
    return [*(replace(card, y=card.y - DEPTH * left, yaw=card.yaw + left / 2) for left in shares), card]
