"""Generated clips of a dice tray, with everything that happens at a real table."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from tests.vision import troubles
from tests.vision.hand import COLOURS, Hand, with_hand
from tests.vision.physics import Flight, fall
from vision.dice import Kind
from vision.imaging.frames import DecodedFrame
from vision.reading.reader import Reader
from vision.scenes.rig import DEPTH, WIDTH, Rig, slide_in, tumble
from vision.scenes.shapes import UP, turn
from vision.throws.watcher import Watcher

FPS = 15
GRAIN = 2.5
MOMENTS_A_FRAME = 5
"""A frame is exposed for two of these, which smears a fast die."""
OUT_OF_SIGHT = 13
"""How far a hand goes back to leave the picture, in edges of the d6."""
WAYS = ("toss", "drop", "linger", "quick")


@cache
def shared_reader():
    return Reader()


class Film:
    """Each method adds frames and shows them to a watcher.

    `throws` and `laid` are what it reported, and `labels` what was really thrown.
    """

    def __init__(self, seed=0, size=(800, 600), *, varied=False, lying=None, tray=None, reader=None):
        self.rig = Rig(seed, size, varied=varied)
        self.rng, self._varied = self.rig.rng, varied
        self.watcher = Watcher(reader or shared_reader(), tray)
        self.bodies = {}
        for kind, value in (lying or {}).items():
            self.bodies[kind] = self.rig.landed(Kind(kind), value, list(self.bodies.values())).body
        self.throws, self.labels, self.count = [], [], 0
        self.cards, self.laid = [], []
        self.effect = troubles.clear
        self.on_frame = lambda picture: None
        self.hand = self._earlier_hand = None
        self._grain_rng = np.random.default_rng(seed)
        self._redraw()

    @property
    def t(self):
        return self.count / FPS

    @property
    def values(self):
        return [tuple(die.value if die else None for die in (throw.d6, throw.d4)) for throw in self.throws]

    @property
    def scored(self):
        """The same, with a question mark for each throw that is not sure."""
        return [values if throw.sure else "?" for throw, values in zip(self.throws, self.values, strict=True)]

    @property
    def names(self):
        return [laid.name for laid in self.laid]

    def where(self, name):
        return self.rig.lens.project(self.bodies[name].position)

    # Frames

    def _redraw(self):
        self.picture = self.rig.picture(list(self.bodies.values()))

    def show(self, picture):
        if self.hand:
            picture = with_hand(picture, self.rig, self.hand, self._earlier_hand)
        self._earlier_hand = self.hand
        picture = troubles.grainy(self.effect(picture, self.t), self._grain_rng, GRAIN)
        self.on_frame(picture)
        if throw := self.watcher.feed(DecodedFrame(self.t, picture)):
            self.throws.append(throw)
        self.laid += [self.watcher.laid] if self.watcher.laid else []
        self.count += 1

    def wait(self, seconds=0.5):
        for _ in range(round(seconds * FPS)):
            self.show(self.picture)
        return self

    # The hand

    def _draw_near(self, grip, *, heading=None, shape=lambda hand: hand, colour=None):
        """A hand makes ready outside the picture, on any side of the table."""
        heading = self.rng.uniform(0, 2 * np.pi) if heading is None else heading
        self.hand = shape(Hand(grip, heading, colour=colour or COLOURS[self.rng.integers(len(COLOURS))]))
        self.hand = self._back()

    def _come(self, grip, **manner):
        self._draw_near(grip, **manner)
        self._go(replace(self.hand, grip=grip), 0.3)

    def _steps(self, goal, seconds):
        start, shares = self.hand, np.linspace(0, 1, max(1, round(seconds * FPS)) + 1)[1:]
        return [start.towards(goal, share**2 * (3 - 2 * share)) for share in shares]

    def _go(self, goal, seconds, moving=(), turning=0.0):
        """The `moving` bodies go with it, and turn by that angle."""
        steps = self._steps(goal, seconds)
        for hand in steps:
            for name in moving:
                body = self.bodies[name]
                rotation = turn(UP, turning / len(steps)) @ body.rotation
                self.bodies[name] = replace(
                    body, position=body.position + hand.grip - self.hand.grip, rotation=rotation
                )
            if moving:
                self._redraw()
            self.hand = hand
            self.show(self.picture)

    def _back(self):
        return self.hand.moved(UP * 2 - self.hand.forwards * OUT_OF_SIGHT)

    def _leave(self, then_s, holding=()):
        self._go(self._back(), 0.27, holding)
        self.hand = None
        self.bodies = {name: body for name, body in self.bodies.items() if name not in holding}
        self._redraw()
        return self.wait(then_s)

    def _into_the_hand(self, names):
        for place, name in enumerate(names):
            aside = np.cross(UP, self.hand.forwards) * (place - (len(names) - 1) / 2) * 1.5
            body = self.bodies.get(name) or self.rig.dice[name].body
            rotation = turn(self.rng.normal(size=3), self.rng.uniform(0, 7))
            self.bodies[name] = replace(body, position=self.hand.grip + aside + UP * 0.4, rotation=rotation)

    def _pick_up(self, names, **manner):
        for number, name in enumerate(names):
            grip = self.bodies[name].position * (1, 1, 0) + UP * 0.6
            if number:
                self._go(replace(self.hand, grip=grip), 0.15, names[:number])
            else:
                self._come(grip, **manner)
            self._into_the_hand(names[: number + 1])

    def collect(self, *names, then_s=0.3, **manner):
        """A hand takes these out of the tray, or else everything."""
        names = names or tuple(self.bodies)
        self._pick_up(names, **manner)
        return self._leave(then_s, names)

    def cover(self, name, *, rest_s=0.3, **manner):
        self._come(self.bodies[name].position + UP, shape=Hand.opened, **manner)
        return self.wait(rest_s)._leave(0.5)

    def point(self, name, *, rest_s=0.5, **manner):
        """The fingertip hides part of it."""
        self._come(self.bodies[name].position + self.rng.normal(UP * 1.2, 0.4), shape=Hand.pointing, **manner)
        return self.wait(rest_s)._leave(0.5)

    def push(self, name, distance, *, turning=0.0, seconds=0.5, hidden=False, **manner):
        """A finger slides it towards the middle; or if `hidden`, a hand that lies over it."""
        place = self.bodies[name].position
        others = [body.position for other, body in self.bodies.items() if other != name]
        headings = np.arctan2(-place[1], -place[0]) + np.array([0, 0.5, -0.5, 1, -1, 1.5, -1.5])
        ways = [turn(UP, heading)[:, 0] for heading in headings]
        free = [all(np.linalg.norm(place + way * distance - other) > 1.4 for other in others) for way in ways]
        heading, way = headings[np.argmax(free)], ways[np.argmax(free)]
        grip, shape = (place, Hand.opened) if hidden else (place - way * 0.9, Hand.pointing)
        self._come(grip, heading=heading, shape=shape, **manner)
        self._go(self.hand.moved(way * distance), seconds, [name], turning)
        return self._leave(0.6)

    def put(self, kind, value):
        """A hand sets a die down."""
        body = self.rig.landed(kind, value, list(self.bodies.values())).body
        self._come(body.position + UP * 0.2)
        self.bodies[kind] = body
        self._redraw()
        return self._leave(0.8)

    # Throws

    def throw(self, d6=None, d4=None, *, how="toss", then_s=0.5, **manner):
        """One of WAYS. A die with no value stays where it is, unless the other knocks it.

        A toss comes from the rim. A drop is picked up, shaken and let go over the tray. A lingering hand
        stays over the dice, and a quick one is on them again 0.4 s after they stop.
        """
        values = {kind: value for kind, value in zip(Kind, (d6, d4), strict=True) if value}
        self._wind_up(list(values), over_the_tray=how in ("drop", "linger"), **manner)
        speed = 6 if how in ("drop", "linger") else 30
        moments, opened = self._fall(values, speed), self.hand.opened().moved(self.hand.forwards * speed / 20)
        hands = self._steps(opened, 0.13)
        if how == "linger":
            hands += [opened.moved(np.sin(step * 0.2) * np.array([0.5, 0.3, 0])) for step in range(FPS + 5)]
        self.hand = hands[-1]
        hands += [*self._steps(self._back(), 0.2), None]
        frames = -(-(len(moments) - 1) // MOMENTS_A_FRAME)
        self._label(self.t + (frames - 1) / FPS, values, how)
        for frame in range(1, max(frames, len(hands)) + 1):
            self.hand = hands[min(frame, len(hands)) - 1]
            self.show(self._exposed(moments, frame) if frame <= frames else self.picture)
        if how == "quick":
            return self.wait(self.labels[-1]["rest_s"] + 0.2 - self.t).collect(*values, then_s=then_s)
        return self.wait(then_s)

    def _wind_up(self, kinds, *, over_the_tray, **manner):
        if lying := [kind for kind in kinds if kind in self.bodies]:
            self._pick_up(lying, **manner)
            if not over_the_tray and len(kinds) > 1:
                self._leave(self.rng.uniform(0, 0.4), lying)
        if self.hand is None:
            self._draw_near(UP * 3, **manner)
        self._into_the_hand(kinds)
        room = np.array([WIDTH / 2 - 1.6, DEPTH / 2 - 1.6, 0])
        spot = self.rng.uniform(-0.6, 0.6, 3) * room if over_the_tray else -self.hand.forwards * room
        self._go(replace(self.hand, grip=spot + UP * self.rng.uniform(1.6, 3)), 0.27, kinds)
        for _ in range(3 * over_the_tray):
            self._go(self.hand.moved(self.rng.normal(0, 0.2, 3)), 0.07, kinds)

    def _fall(self, values, speed):
        """Tries until every die lies flat. A thrown one is then renumbered, so as to show its value."""
        while True:
            flights = [
                Flight(
                    body,
                    (self.hand.forwards + self.rng.normal(0, 0.25, 3)) * speed,
                    self.rng.normal(0, 18, 3),
                )
                if name in values
                else Flight(body)
                for name, body in self.bodies.items()
            ]
            moments = [
                dict(zip(self.bodies, each, strict=True)) for each in fall(flights, 1 / FPS / MOMENTS_A_FRAME)
            ]
            dice = {
                kind: replace(die, body=moments[-1][kind])
                for kind, die in self.rig.dice.items()
                if kind in self.bodies
            }
            if all(self._lies_well(die, kind in values) for kind, die in dice.items()):
                break
        for kind, value in values.items():
            shown, wanted = (
                dice[kind].showing(each, 0, 0, 0).body.rotation for each in (dice[kind].value, value)
            )
            for moment in moments:
                moment[kind] = replace(moment[kind], rotation=moment[kind].rotation @ shown.T @ wanted)
        return moments

    def _lies_well(self, die, is_thrown):
        kept_its_value = is_thrown or die.value == replace(die, body=self.bodies[die.kind]).value
        in_full_sight = self._varied or not is_thrown or die.body.position[1] > 1 - DEPTH / 2
        return die.up[2] > 0.995 and die.body.position[2] < 0.6 and kept_its_value and in_full_sight

    def _exposed(self, moments, frame):
        now = frame * MOMENTS_A_FRAME
        self.bodies = moments[min(now, len(moments) - 1)]
        self._redraw()
        if now >= len(moments) - 1:
            return self.picture
        return cv2.addWeighted(self.picture, 0.5, self.rig.picture(list(moments[now - 1].values())), 0.5, 0)

    def _label(self, rest_s, values, how):
        self.labels.append(
            {"rest_s": round(rest_s, 3), **{kind.value: value for kind, value in values.items()}, "how": how}
        )

    def roll(self, paths, then_s=0.5):
        """Bodies follow these paths with no hand in sight, for a tumble that must end just so."""
        for step in range(max(map(len, paths.values()))):
            self.bodies |= {name: path[step] for name, path in paths.items() if step < len(path)}
            self._redraw()
            self.show(self.picture)
        return self.wait(then_s)

    def roll_in(self, name, body):
        """It tumbles to where there is room."""
        body = body.set_down(*self.rig.free_spot(list(self.bodies.values())))
        return self.roll({name: tumble(body, self.rng, 5)}, 0.8)

    def roll_to_a_wall(self, kind, lean_deg):
        return self.roll({kind: tumble(self.rig.cocked(kind, lean_deg).body, self.rng, 5)}, 0.8)

    def bump(self, *, slide=0.2, stays_px=6):
        """The camera shakes and ends up a little off; the dice slide."""
        for name, body in self.bodies.items():
            inwards = -body.position * (1, 1, 0) / np.hypot(*body.position[:2])
            self.bodies[name] = replace(body, position=body.position + inwards * slide)
        self._redraw()
        for shake_px in (14, -9, 5, -2):
            self.show(np.roll(self.picture, (shake_px, shake_px // 2), axis=(0, 1)))
        earlier = self.effect
        self.effect = lambda picture, t: np.roll(earlier(picture, t), stays_px, axis=1)
        return self.wait(0.8)

    # Cards

    def lay(self, card, *, by_hand=False, held_s=0.0, then_s=0.8):
        """A card slides in under the dice, over any other. `rig.placed` makes one of a face."""
        for moving in slide_in(card, 5):
            self.rig.lay([*self.cards, moving])
            self._redraw()
            self.hand = Hand(_near_edge(moving), np.pi / 2, (0.3,) * 4) if by_hand else None
            self.show(self.picture)
        self.cards.append(card)
        return self.wait(held_s)._leave(then_s) if by_hand else self.wait(then_s)

    def handle(self, card, *, becomes=(), held_s=0.0, then_s=0.8):
        """A hand comes over this card and leaves. `becomes` is what lies there in its stead: none, or one."""
        self._come(_near_edge(card), heading=np.pi / 2, shape=lambda hand: replace(hand, curls=(0.3,) * 4))
        self.cards = [*(each for each in self.cards if each is not card), *becomes]
        self.rig.lay(self.cards)
        self._redraw()
        return self.wait(held_s + 1 / FPS)._leave(then_s)


def _near_edge(card):
    """The fingers then reach to its middle."""
    return np.array([card.x, card.y - 3.5, 0.5])
