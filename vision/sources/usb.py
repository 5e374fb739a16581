"""A USB camera, through OpenCV."""

import platform
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import cv2

from vision.errors import CameraError, CameraFault
from vision.focus import Focusing
from vision.imaging.frames import BrokenFrameError, DecodedFrame, Frame, JpegFrame
from vision.sources.source import FPS, HEIGHT_PX, WIDTH_PX, Source

VIDEO_DEVICES = Path("/sys/class/video4linux")
QUEUED_FRAMES = 4
"""As many as OpenCV lets the driver hold."""
AT_ONCE_S = 0.003
"""A frame that comes faster than this was lying in the queue."""
SCAN_FRAMES, SETTLE_FRAMES = 3 * FPS, FPS
"""Time for the webcam to find its focus, and for the lens to go where it is told."""
LEAST_SHARPNESS_KEPT = 0.7
"""Of the edges' strength. Noise alone changes it by far less."""


class UsbCamera(Source):
    has_lens = True

    def __init__(self, number: int) -> None:
        self.number = number

    def __iter__(self) -> Generator[Frame]:
        with self._opened() as capture:
            _lock_focus(capture, self.lens.webcam_steps)
            started = time.monotonic()
            while True:
                yield _newest(capture, started)

    def focus(self) -> Focusing:
        with self._opened() as capture:
            if not capture.set(cv2.CAP_PROP_AUTOFOCUS, 1):
                return Focusing.NO_MOTOR
            found = _sharpness_after(capture, SCAN_FRAMES)
            steps = round(capture.get(cv2.CAP_PROP_FOCUS))
            _lock_focus(capture, steps)
            # Some webcams report where the lens was last told to go, not where it is.
            if steps < 0 or _sharpness_after(capture, SETTLE_FRAMES) < LEAST_SHARPNESS_KEPT * found:
                capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)
                return Focusing.FAILED
        self.lens = self.lens._replace(webcam_steps=steps)
        return Focusing.LOCKED

    @contextmanager
    def _opened(self) -> Iterator[cv2.VideoCapture]:
        capture = cv2.VideoCapture(self.number)
        try:
            if not capture.isOpened():
                raise CameraError(CameraFault.WEBCAM_ABSENT, f"/dev/video{self.number}")
            self._configure(capture)
            yield capture
        finally:
            capture.release()

    @staticmethod
    def _configure(capture: cv2.VideoCapture) -> None:
        mjpeg = cv2.VideoWriter.fourcc(*"MJPG")
        capture.set(cv2.CAP_PROP_FOURCC, mjpeg)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH_PX)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT_PX)
        capture.set(cv2.CAP_PROP_FPS, FPS)
        if capture.getBackendName() == "V4L2" and int(capture.get(cv2.CAP_PROP_FOURCC)) == mjpeg:
            # V4L2 then hands over the JPEG itself, and a still tray is never decoded in full.
            capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)


def _lock_focus(capture: cv2.VideoCapture, steps: int | None) -> None:
    if steps is not None:
        capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)  # first, or the driver refuses the position
        capture.set(cv2.CAP_PROP_FOCUS, steps)


def _newest(capture: cv2.VideoCapture, started: float = 0) -> Frame:
    """A full queue holds the oldest frames, so it is emptied until one has to be waited for."""
    for _ in range(QUEUED_FRAMES + 1):
        asked = time.monotonic()
        if not capture.grab():
            raise CameraError(CameraFault.STOPPED)
        if time.monotonic() - asked > AT_ONCE_S:
            break
    t, (whole, data) = time.monotonic() - started, capture.retrieve()
    if whole and data.ndim == 3:
        return DecodedFrame(t, data)
    return JpegFrame(t, data.tobytes() if whole else b"")


def _sharpness_after(capture: cv2.VideoCapture, frames: int) -> float:
    for _ in range(frames):
        capture.grab()
    for _ in range(FPS):
        with suppress(BrokenFrameError):
            grey = cv2.cvtColor(_newest(capture).picture(), cv2.COLOR_BGR2GRAY)
            # Halved first, so that the sensor's noise counts for little.
            return float(cv2.Laplacian(cv2.pyrDown(grey), cv2.CV_32F).std())
    raise CameraError(CameraFault.BROKEN_FRAMES)


def usb_camera_numbers() -> list[int]:
    """A Pi has a dozen video devices that are codecs, and a webcam has a second one for metadata."""
    if platform.system() != "Linux":
        return [0]
    numbers = []
    for device in VIDEO_DEVICES.glob("video*"):
        try:
            if "/usb" in str((device / "device").resolve()) and (device / "index").read_text().strip() == "0":
                numbers.append(int(device.name.removeprefix("video")))
        except OSError:
            continue  # unplugged just now
    return sorted(numbers)
