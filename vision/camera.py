"""A source, watched one frame at a time. Whoever calls it supplies the thread, the pace and the retries."""

from vision.dice import Picture, Throw
from vision.errors import CameraError, CameraFault
from vision.imaging.frames import BrokenFrameError, Frame
from vision.imaging.outline import Outline
from vision.reading.reader import Reader
from vision.reading.setup_check import SetupCheck, check_setup
from vision.throws.watcher import Watcher

MOST_BROKEN_FRAMES = 30
"""Webcams send a broken frame now and then. Two seconds of nothing else is a fault."""


def picture_of(frame: Frame) -> Picture | None:
    """None if the frame is broken."""
    try:
        return frame.picture()
    except BrokenFrameError:
        return None


class TrayView:
    """One unbroken run of frames, with one outline."""

    def __init__(self, reader: Reader, outline: Outline | None = None) -> None:
        self.outline = outline
        self.watcher = Watcher(reader, outline)
        self.broken_in_a_row = 0
        self._reader = reader

    def feed(self, frame: Frame) -> Throw | None:
        try:
            throw = self.watcher.feed(frame)
        except BrokenFrameError:
            self.broken_in_a_row += 1
            if self.broken_in_a_row >= MOST_BROKEN_FRAMES:
                raise CameraError(CameraFault.BROKEN_FRAMES) from None
            return None
        self.broken_in_a_row = 0
        return throw

    def check_setup(self, frame: Frame) -> SetupCheck | None:
        picture = picture_of(frame)
        return None if picture is None else check_setup(self._reader, picture, self.outline)
