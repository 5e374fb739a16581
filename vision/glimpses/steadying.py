"""Takes the camera's own movement out of a stream: a slide of the whole picture is no movement."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.dice import Box, Picture
from vision.glimpses import patterns
from vision.imaging.arrays import Array
from vision.imaging.frames import Frame

Slide = tuple[float, float]
"""How far the camera's picture has slid, right and down, in pixels of the glimpse."""

NOISE_FRAMES = 5
"""Noise is measured over so many: few enough to follow a lamp that is turned down."""
LEAST_SLIDE_PX = 0.1
"""A slide is measured no more exactly than this."""
TREMBLES_S = 1.0
"""After a slide, more are looked for in every frame: a tremor's are too small to show as movement."""
AS_GOOD = 0.02
"""Matches that differ by this share are equally good."""
LONGEST_SLIDE_PX = 14
"""Of the glimpse. A knock moves the picture by less than a tenth of its width."""
LEAST_MATCH = 0.5
"""The landmarks correlate better than this while half of them are in sight."""
LOST_S = 1.5
"""Landmarks that stay out of sight for longer than a hand does are chosen anew, once nothing moves."""


class OpenedFrame:
    """A frame, with what every look at it needs."""

    def __init__(self, frame: Frame) -> None:
        self.frame, self.glimpse = frame, frame.glimpse()
        self.pattern = patterns.pattern_of(self.glimpse)


@dataclass(frozen=True)
class View:
    """A frame, with its glimpse's pattern slid back to where the first one lay."""

    frame: Frame
    glimpse: Array
    pattern: Array
    slide: Slide
    noise: float
    """The typical change between two frames of a still tray."""
    moved: Array
    """A mask of what has changed since the frame before."""

    @property
    def t(self) -> float:
        return self.frame.t

    @cached_property
    def has_moved(self) -> bool:
        return cv2.hasNonZero(self.moved)

    @property
    def zoom(self) -> float:
        return float(self.frame.size()[0] / self.glimpse.shape[1])

    def in_picture(self, box: Box) -> Box:
        return box.moved(*self.slide).scaled(self.zoom)

    def in_pattern(self, box: Box) -> Box:
        return box.scaled(1 / self.zoom).moved(-self.slide[0], -self.slide[1])


def averaged(views: Sequence[View], place: Box) -> Picture:
    """The last one's picture, with the mean of them all in this place. That has less noise than any one."""
    picture, (rows, columns) = views[-1].frame.picture().copy(), views[-1].in_picture(place).window
    part = picture[rows, columns]
    for count, view in enumerate(views[:-1] if part.size else [], 2):
        right, down = np.subtract(view.slide, views[-1].slide) * view.zoom
        shift = np.array([[1, 0, -columns.start - right], [0, 1, -rows.start - down]]).round()
        earlier = cv2.warpAffine(
            view.frame.picture(),
            shift,
            part.shape[1::-1],
            flags=cv2.INTER_NEAREST,
            borderMode=cv2.BORDER_REPLICATE,
        )
        part[:] = cv2.addWeighted(part, 1 - 1 / count, earlier, 1 / count, 0)
    return picture


def _between_pixels(scores: Array) -> list[float]:
    """How far right and down of the middle of 3 × 3 scores their top is. Along a wall there is none.

    Both ways are fitted at once: on slanting grain, a slide down also changes the scores across.
    """
    (up_left, up, up_right), (left, peak, right), (down_left, down, down_right) = scores.tolist()
    slant = (up_right + down_left - up_left - down_right) / 4
    bends, ways = np.linalg.eigh([[2 * peak - left - right, slant], [slant, 2 * peak - up - down]])
    slopes = ways.T @ (right - left, down - up) / 2
    steps = np.divide(slopes, bends, out=np.zeros(2), where=bends > AS_GOOD * peak)
    return list((ways @ np.clip(steps, -1, 1)).tolist())


class Landmarks:
    """The long edges of one pattern, by which later ones are lined up with it."""

    def __init__(self, pattern: Array) -> None:
        long = patterns.long_edges(pattern)  # the picture must not follow a die
        self.exist, self._edges = bool(long.any()), pattern * long
        self._bias = self._match(pattern, (0, 0)) or (0, 0)

    def slide(self, pattern: Array, last: Slide) -> Slide | None:
        """None if they are out of sight."""
        found = self._match(pattern, last)
        return found and (found[0] - self._bias[0], found[1] - self._bias[1])

    def _match(self, pattern: Array, last: Slide) -> Slide | None:
        if not self.exist:
            return None
        reach, (height, width) = LONGEST_SLIDE_PX + 1, pattern.shape
        padded = np.pad(pattern, reach)
        scores = cv2.matchTemplate(padded, self._edges, cv2.TM_CCORR)
        best = scores[1:-1, 1:-1].max()
        # One straight wall matches all along itself, so of the good matches the nearest is taken.
        good = np.argwhere(scores[1:-1, 1:-1] >= best - AS_GOOD * abs(best))[:, ::-1] + 1
        x, y = good[np.abs(good - reach - np.array(last)).sum(axis=1).argmin()].tolist()
        there = padded[y : y + height, x : x + width] * (self._edges != 0)
        if patterns.likeness(self._edges, there) < LEAST_MATCH:
            return None
        right, down = _between_pixels(scores[y - 1 : y + 2, x - 1 : x + 2])
        return x - reach + right, y - reach + down


class Steadier:
    def __init__(self, first: OpenedFrame) -> None:
        self.view = View(first.frame, first.glimpse, first.pattern, (0, 0), 0, np.zeros_like(first.glimpse))
        self._changes: deque[float] = deque(maxlen=NOISE_FRAMES)
        self._latest_change = 0.0
        self.aimed_anew = False
        """Whether the latest frame showed that the camera has been turned to another view."""
        self._landmarks = Landmarks(first.pattern)
        self._lost_since: float | None = None
        self._slid_at = -math.inf

    @property
    def is_trembling(self) -> bool:
        return self.view.t - self._slid_at < TREMBLES_S

    def preview(self, opened: OpenedFrame) -> View:
        """How it would look as the next frame, if the camera has kept still."""
        return self._slid(opened, self.view.slide)

    def steady(self, opened: OpenedFrame) -> View:
        view, self.aimed_anew = self.preview(opened), False
        if view.has_moved or self.is_trembling:
            view = self._followed(view, opened)
        if self._lost_since is not None and view.t - self._lost_since > LOST_S and not view.has_moved:
            self.aimed_anew = self._landmarks.exist
            self._landmarks, self._lost_since = Landmarks(view.pattern), None
        self._changes.append(self._latest_change)
        self.view = view
        return view

    def _followed(self, view: View, opened: OpenedFrame) -> View:
        if (slide := self._landmarks.slide(opened.pattern, view.slide)) is None:
            self._lost_since = view.t if self._lost_since is None else self._lost_since
            return view
        self._lost_since = None
        if math.dist(slide, view.slide) < LEAST_SLIDE_PX:
            return view
        self._slid_at = view.t
        return self._slid(opened, slide)

    def _slid(self, opened: OpenedFrame, slide: Slide) -> View:
        pattern = opened.pattern
        if any(slide):
            back = np.array([[1, 0, -slide[0]], [0, 1, -slide[1]]], np.float32)
            last = self.view.pattern.copy()  # what has slid out of the picture stays as it was
            pattern = cv2.warpAffine(pattern, back, last.shape[::-1], last, borderMode=cv2.BORDER_TRANSPARENT)
        self._latest_change = patterns.typical_change(self.view.pattern, pattern)
        changes = sorted([*self._changes, self._latest_change])
        noise = changes[-2:][0]  # the largest may be a change of focus, and the smaller ones repeated frames
        moved = patterns.changed(self.view.pattern, pattern, noise)
        return View(opened.frame, opened.glimpse, pattern, slide, noise, moved)
