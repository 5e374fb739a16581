"""Labelled pictures for training, kept as JPEG so that hundreds of thousands fit in memory."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from vision.dice import Kind, Picture
from vision.imaging.arrays import Array


def packed(picture: Picture, quality: int = 92) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def unpacked(jpeg: bytes) -> Picture:
    return np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))


@dataclass(frozen=True)
class CloseUp:
    """A patch with one thing at its centre. `kind` is None unless that is one of our dice."""

    jpeg: bytes
    kind: Kind | None
    box: Array
    corners: Array = field(default_factory=lambda: np.zeros((4, 2)))
    labels: tuple[int, ...] = (0, 0, 0, 0)
    """The value at each corner; 0 where it is not known."""
    up: Array = field(default_factory=lambda: np.zeros(2))
    cocked: bool = False
    tilt: float = 0.0
    """Of the line of sight from the vertical, in radians."""
    has_a_face: bool = False
    """It is no die, but bears pips or a numeral just like a die's."""


@dataclass(frozen=True)
class Overview:
    """A wide picture and the box of each die in it."""

    jpeg: bytes
    boxes: Array
