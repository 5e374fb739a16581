"""A video file, through OpenCV. One that is damaged or cut short is read as far as OpenCV goes."""

import os
from collections.abc import Generator, Iterator
from pathlib import Path

import cv2

from vision.errors import CameraError, CameraFault
from vision.imaging.frames import DecodedFrame, Frame
from vision.sources.source import FPS, Source


class VideoFile(Source):
    live = False

    def __init__(self, path: Path) -> None:
        self.path = path
        self._shown_name = os.fsencode(path).decode(errors="replace")

    def __iter__(self) -> Generator[Frame]:
        if not self.path.is_file():
            fault = CameraFault.VIDEO_IS_A_FOLDER if self.path.is_dir() else CameraFault.VIDEO_MISSING
            raise CameraError(fault, self._shown_name)
        try:
            file = self.path.open("rb")
        except OSError as error:
            raise CameraError(
                CameraFault.VIDEO_UNREADABLE, f"{self._shown_name}, {error.strerror}"
            ) from error
        with file:
            # Absolute, so that FFmpeg takes no name for a protocol.
            name = str(self.path.absolute())
            if not name.isprintable():  # OpenCV crashes on a name that is not UTF-8
                name = f"/dev/fd/{file.fileno()}"
            capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG)
            try:
                yield from self._frames(capture)
            finally:
                capture.release()

    def _frames(self, capture: cv2.VideoCapture) -> Iterator[Frame]:
        fps = capture.get(cv2.CAP_PROP_FPS)
        interval_s = 1 / (fps if 1 <= fps <= 1000 else FPS)
        t, count = -interval_s, 0
        # FFmpeg would show a text file as a film of a terminal.
        is_text = int(capture.get(cv2.CAP_PROP_FOURCC)).to_bytes(8, "little", signed=True).startswith(b"ansi")
        while not is_text and (read := capture.read())[0]:
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            t, count = stamp if stamp > t else t + interval_s, count + 1
            yield DecodedFrame(t, read[1])
        if count < 2:
            raise CameraError(CameraFault.VIDEO_UNREADABLE, self._shown_name)
