"""A Raspberry Pi camera, through `rpicam-vid`: OpenCV cannot open one, and picamera2 clashes with numpy 2."""

import os
import re
import select
import subprocess
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager

from vision.errors import CameraError, CameraFault
from vision.focus import Focusing
from vision.imaging.frames import Frame, JpegFrame
from vision.sources.source import FPS, HEIGHT_PX, WIDTH_PX, Source

FULL_VIEW_MODE = "1640:1232"
"""Uses the whole sensor of Modules 1, 2, 3 and HQ. Left to choose, a Module 3 crops to two thirds."""
SHUTTER_US = 10_000
"""Short against a trembling mast, and one whole flicker of a 50 Hz lamp. The gain stays automatic."""
COMMAND = (
    *("rpicam-vid", "--nopreview", "--flush", "--codec", "mjpeg", "--quality", "90"),
    *("--width", str(WIDTH_PX), "--height", str(HEIGHT_PX), "--framerate", str(FPS)),
    *("--mode", FULL_VIEW_MODE, "--shutter", str(SHUTTER_US)),
)
SILENCE_S = 5.0
BACKLOG_GAP_S = 0.003
"""Frames that were held up follow each other more closely than this."""
LONGEST_SCAN_MS = 20_000
"""A scan says when it has ended. At six frames a step, the whole range takes about 100 frames."""
FOCUSED, UNFOCUSED = b"2", b"3"
"""libcamera's AfStateFocused and AfStateFailed."""
LARGEST_JPEG = 16 * 2**20
LAST_WORDS_BYTES = 4096
_START, _END = b"\xff\xd8\xff", b"\xff\xd9"


def take_jpegs(stream: bytearray) -> Iterator[bytes]:
    """Removes each whole picture from the front of a Motion JPEG stream, along with any noise before it."""
    while (end := stream.find(_END)) >= 0:
        start = stream.rfind(_START, 0, end)
        jpeg = bytes(stream[start : end + len(_END)])
        del stream[: end + len(_END)]
        if start >= 0:
            yield jpeg
    if len(stream) > LARGEST_JPEG:
        stream.clear()


def _complaint(said: bytes) -> str:
    """Its last error, or else its last line."""
    lines = said.decode(errors="replace").strip().splitlines() or [""]
    line = next((line for line in reversed(lines) if "ERROR" in line), lines[-1])
    return line.removeprefix("ERROR:").strip(" *")


class _Pipes:
    """Both of the program's outputs. It would stall if unread messages filled their pipe."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdout
        assert process.stderr
        self._output, self._messages = process.stdout.fileno(), process.stderr.fileno()
        self._open = [self._output, self._messages]
        self._stream = bytearray()
        self._said = b""

    def newest_jpeg(self) -> bytes:
        """Waits for a picture, and passes over any that have queued up."""
        deadline_s = time.monotonic() + SILENCE_S
        while not (jpegs := list(take_jpegs(self._stream))):
            if not self._open:
                raise CameraError(CameraFault.PI_CAMERA_ABSENT, _complaint(self._said))
            if (left_s := deadline_s - time.monotonic()) <= 0 or not self._read(left_s):
                raise CameraError(CameraFault.STOPPED, _complaint(self._said))
        deadline_s = time.monotonic() + 1 / FPS
        while self._open and time.monotonic() < deadline_s and self._read(BACKLOG_GAP_S):
            jpegs += take_jpegs(self._stream)
        return jpegs[-1]

    def metadata(self) -> Iterator[dict[bytes, bytes]]:
        """Each frame's, until the program ends or falls silent. A blank line ends a frame's."""
        deadline_s = time.monotonic() + LONGEST_SCAN_MS / 1000 + SILENCE_S
        while self._open and time.monotonic() < deadline_s and self._read(SILENCE_S):
            *frames, self._stream = self._stream.split(b"\n\n")
            yield from (dict(re.findall(rb"^(\w+)=(.*)$", bytes(frame), re.MULTILINE)) for frame in frames)

    def _read(self, within_s: float) -> bool:
        ready = select.select(self._open, [], [], within_s)[0]
        for pipe in ready:
            if not (chunk := os.read(pipe, 2**20)):
                self._open.remove(pipe)
            elif pipe == self._output:
                self._stream += chunk
            else:
                self._said = (self._said + chunk)[-LAST_WORDS_BYTES:]
        return bool(ready)


class PiCamera(Source):
    """`rpicam-vid` ignores the focus options for a lens that has no motor."""

    has_lens = True

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def __iter__(self) -> Generator[Frame]:
        locked = ("--autofocus-mode", "manual", "--lens-position", f"{self.lens.pi_dioptres:g}")
        with self._running("--timeout", "0", "--output", "-", *locked) as process:
            pipes, started = _Pipes(process), time.monotonic()
            while jpeg := pipes.newest_jpeg():
                yield JpegFrame(time.monotonic() - started, jpeg)

    def focus(self) -> Focusing:
        """In `auto` mode it scans once as it starts. Each frame's metadata says where the lens is."""
        scan = ("--timeout", str(LONGEST_SCAN_MS), "--autofocus-mode", "auto", "--autofocus-range", "full")
        with self._running(*scan, "--metadata", "-", "--metadata-format", "txt") as process:
            for count, frame in enumerate(_Pipes(process).metadata()):
                if b"LensPosition" not in frame:
                    if count >= FPS:  # the first frames may not tell yet
                        return Focusing.NO_MOTOR
                elif frame.get(b"AfState") == FOCUSED:
                    self.lens = self.lens._replace(pi_dioptres=round(float(frame[b"LensPosition"]), 2))
                    return Focusing.LOCKED
                elif frame.get(b"AfState") == UNFOCUSED:
                    break
        return Focusing.FAILED

    def close(self) -> None:
        if self._process:
            self._process.kill()

    @contextmanager
    def _running(self, *options: str) -> Iterator["subprocess.Popen[bytes]"]:
        try:
            self._process = process = subprocess.Popen(
                (*COMMAND, *options),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=os.environ | {"LIBCAMERA_LOG_NO_COLOR": "1"},
            )
        except OSError:
            raise CameraError(CameraFault.NO_RPICAM) from None
        with process:
            try:
                yield process
            finally:
                process.kill()
