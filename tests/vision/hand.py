"""A jointed hand of true size, with its arm and shadow. Lengths are in edges of the d6, which is 16 mm."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.scenes.shapes import UP, turn

PALE, BROWN, DARK, GREEN_GLOVE = (150, 175, 225), (80, 115, 165), (35, 48, 80), (50, 95, 25)
COLOURS = (PALE, BROWN, DARK, GREEN_GLOVE)
KNUCKLES = ((0, 1.8), (0.2, 0.6), (0, -0.6), (-0.4, -1.7))
"""From the index finger to the little one: forwards, and to the left. The palm is 82 mm wide."""
FINGER_LENGTHS, BONES = (4.8, 5.3, 4.9, 3.9), (0.47, 0.3, 0.23)
FINGER_RADIUS = 0.55
COARSENESS = 4
"""It is drawn this many times smaller. A hand so near the lens is out of focus anyway."""


@dataclass(frozen=True)
class Hand:
    grip: np.ndarray
    """Where it holds dice, under its fingers; or the tip of the finger that points."""
    heading: float
    """From the wrist to the fingers, anticlockwise from the picture's right."""
    curls: tuple = (0.75,) * 4
    """Of each finger: 0 is straight and spread, and 1 is a fist."""
    colour: tuple = PALE

    @property
    def forwards(self):
        return turn(UP, self.heading)[:, 0]

    def moved(self, by):
        return replace(self, grip=self.grip + by)

    def opened(self):
        return replace(self, curls=(0.05,) * 4)

    def pointing(self):
        return replace(self, curls=(0.2, 1, 1, 1))

    def towards(self, other, share):
        curls = np.add(self.curls, np.subtract(other.curls, self.curls) * share)
        return replace(self.moved((other.grip - self.grip) * share), curls=tuple(curls))

    def bones(self):
        """The two ends and the radius of each."""
        bones = [((-5.5, 0, 0.6), (-22, 0, 5), 1.9), ((-4.6, 1.5, -0.2), (-1.8, 3.2, -0.7), 0.8)]
        bones.append(((-1.8, 3.2, -0.7), (0.4, 3.9 - 1.6 * self.curls[1], -1.2), 0.6))
        tips = []
        for (ahead, left), length, curl in zip(KNUCKLES, FINGER_LENGTHS, self.curls, strict=True):
            joint, fan = np.array([ahead, left, 0.0]), left * 0.13 * max(1 - 2 * curl, 0)
            bones.append(((-4.8, left * 0.55, 0.4), joint, 0.8))
            for number, share in enumerate(BONES, 1):
                droop = curl * number * 1.05
                way = np.array([np.cos(droop) * np.cos(fan), np.cos(droop) * np.sin(fan), -np.sin(droop)])
                bones.append((joint, joint := joint + way * length * share, FINGER_RADIUS - 0.03 * number))
            tips.append(joint)
        pointed = np.clip((self.curls[1] - self.curls[0]) / 0.8, 0, 1)
        grip = np.array([0.6, 0, -2.2]) * (1 - pointed) + tips[0] * pointed
        spin = turn(UP, self.heading)
        return [(*((np.array(ends) - grip) @ spin.T + self.grip), radius) for *ends, radius in bones]


def _nearness(bones, lens):
    """For each pixel, how much nearer than the floor's middle the hand is there; or NaN."""
    width, height = lens.size
    nearness, focal_px = np.full((height, width), -np.inf, np.float32), lens.focal_px
    for start, end, radius in bones:
        depths = np.maximum((np.array([start, end]) - lens.position) @ lens.axes[2], 3).tolist()
        if (window := lens.window(np.array([start, end]), radius * focal_px / min(depths))) is None:
            continue
        y, x = (axis.astype(np.float32) for axis in np.ogrid[window])
        (x0, y0), (x1, y1) = lens.project(np.array([start, end])).tolist()
        along = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2 + 1e-6)
        along = along.clip(0, 1)
        depth = 1 / (1 / depths[0] + (1 / depths[1] - 1 / depths[0]) * along)
        bulge = (
            radius**2
            - ((x - x0 - (x1 - x0) * along) ** 2 + (y - y0 - (y1 - y0) * along) ** 2)
            * (depth / focal_px) ** 2
        )
        here = np.where(bulge > 0, np.sqrt(np.abs(bulge)) - depth, -np.inf)
        np.maximum(nearness[window], here, out=nearness[window])
    return nearness


def _shadow(bones, lens, lamp):
    shadow = np.zeros(lens.size[::-1], np.uint8)
    px_per_edge = lens.focal_px / np.linalg.norm(lens.position)
    for *ends, radius in bones:
        cast = np.array(ends) - lamp.towards * np.array(ends)[:, 2:] / max(lamp.towards[2], 0.5)
        start, end = lens.project(cast).clip(-5000, 5000).astype(int).tolist()
        cv2.line(shadow, start, end, 255, round(2 * radius * px_per_edge))
    blur_px = round((0.2 + 3 * lamp.softness) * px_per_edge)
    return cv2.blur(shadow.astype(np.float32) / 255, (blur_px, blur_px))


def with_hand(picture, rig, hand, earlier=None):
    """It is smeared over a third of its way from the `earlier` one."""
    size = tuple(side // COARSENESS for side in rig.lens.size)
    lens, bones = replace(rig.lens, focal_px=rig.lens.focal_px / COARSENESS, size=size), hand.bones()
    nearness = _nearness(bones, lens)
    cover = np.isfinite(nearness).astype(np.float32)
    relief = cv2.GaussianBlur(np.where(cover > 0, nearness, np.float32(0)), (0, 0), 1.2)
    relief /= cv2.GaussianBlur(cover, (0, 0), 1.2) + 1e-6
    slopes = cv2.magnitude(cv2.Sobel(relief, -1, 1, 0), cv2.Sobel(relief, -1, 0, 1)) * (size[0] / 80)
    skin = cover * (0.45 + 0.55 / np.sqrt(1 + slopes**2))
    through = (1 - cover) * (1 - 0.45 * (1 - rig.lamp.ambient) * _shadow(bones, lens, rig.lamp))
    way_px = np.ptp(lens.project(np.array([hand.grip, (earlier or hand).grip])), axis=0)
    smear = (way_px / 3 + 2).clip(2, 15).astype(int).tolist()
    through, added = (
        cv2.resize(
            cv2.convertScaleAbs(cv2.merge([cv2.blur(layer, smear) * tone for tone in tones])), rig.lens.size
        )
        for layer, tones in ((through, (255,) * 3), (skin, hand.colour))
    )
    return cv2.add(cv2.multiply(picture, through, scale=1 / 255), added)
