"""One moment of a stream. It is decoded only as far as it is looked at."""

import io
from abc import ABC, abstractmethod

import cv2
import numpy as np

from vision.dice import Picture
from vision.errors import VisionError
from vision.imaging.arrays import Array
from vision.imaging.patches import resized
from vision.imaging.pictures import MOST_PIXELS

GLIMPSE_PX = 160


class BrokenFrameError(VisionError):
    def __init__(self) -> None:
        super().__init__("the camera sends damaged pictures")


class Frame(ABC):
    t: float
    """Seconds since the stream began."""

    @abstractmethod
    def size(self) -> tuple[int, int]:
        """The picture's width and height, without decoding it."""

    @abstractmethod
    def picture(self) -> Picture: ...

    @abstractmethod
    def glimpse(self) -> Array:
        """A grey picture, GLIMPSE_PX on its longer side: enough to see movement."""


def _glimpse_size(picture: Array) -> tuple[int, int]:
    height, width = picture.shape[:2]
    scale = GLIMPSE_PX / max(height, width)
    return max(1, round(width * scale)), max(1, round(height * scale))


class DecodedFrame(Frame):
    def __init__(self, t: float, picture: Picture) -> None:
        self.t, self._picture = t, picture

    def size(self) -> tuple[int, int]:
        return self._picture.shape[1], self._picture.shape[0]

    def picture(self) -> Picture:
        return self._picture

    def glimpse(self) -> Array:
        return resized(cv2.cvtColor(self._picture, cv2.COLOR_BGR2GRAY), _glimpse_size(self._picture))


class JpegFrame(Frame):
    def __init__(self, t: float, jpeg: bytes) -> None:
        self.t, self._jpeg = t, jpeg
        self._size: tuple[int, int] | None = None
        self._picture: Picture | None = None

    def size(self) -> tuple[int, int]:
        from PIL.JpegImagePlugin import JpegImageFile  # only a live camera needs it

        try:
            self._size = self._size or JpegImageFile(io.BytesIO(self._jpeg)).size
        except (OSError, SyntaxError, ValueError) as error:
            raise BrokenFrameError from error
        if self._size[0] * self._size[1] > MOST_PIXELS:
            raise BrokenFrameError
        return self._size

    def _decoded(self, flag: int) -> Array:
        picture = cv2.imdecode(np.frombuffer(self._jpeg, np.uint8), flag)
        if picture is None:
            raise BrokenFrameError
        return picture

    def picture(self) -> Picture:
        if self._picture is None:
            self.size()
            self._picture = self._decoded(cv2.IMREAD_COLOR)
        return self._picture

    def glimpse(self) -> Array:
        large = max(self.size()) >= 8 * GLIMPSE_PX
        grey = self._decoded(cv2.IMREAD_REDUCED_GRAYSCALE_8 if large else cv2.IMREAD_REDUCED_GRAYSCALE_2)
        return resized(grey, _glimpse_size(grey))
