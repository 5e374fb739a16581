"""Errors that are meant for people."""

from enum import StrEnum, auto
from pathlib import Path


class VisionError(Exception):
    """A picture, video or camera that cannot be used. Its text is one clear line."""


class PictureFault(StrEnum):
    """Why a file gives no picture, in words that follow its name. The app translates each one."""

    UNOPENED = "cannot be opened: {reason}"
    EMPTY = "is empty"
    TOO_MANY_PIXELS = "is too large; the limit is {limit} megapixels"
    UNKNOWN_FORMAT = "is not a picture that can be read; if it is a phone's HEIC, export it as a JPEG"
    DAMAGED = "is damaged or cut short"


class PictureError(VisionError):
    def __init__(self, fault: PictureFault, **facts: object) -> None:
        super().__init__(fault.format(**facts))
        self.fault, self.facts = fault, facts


class ModelError(VisionError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"the dice model {path} is missing or damaged; install the app again")
        self.path = path


class CameraFault(StrEnum):
    """Why there is no picture. The app words each one, in the table's language."""

    NONE_FOUND = auto()
    WEBCAM_ABSENT = auto()
    PI_CAMERA_ABSENT = auto()
    NO_RPICAM = auto()
    NO_ANSWER = auto()
    STOPPED = auto()
    FROZEN = auto()
    BROKEN_FRAMES = auto()
    BROKEN_INSTALL = auto()
    """OpenCV, numpy or a model cannot be loaded."""
    UNEXPECTED = auto()
    VIDEO_ENDED = auto()
    VIDEO_MISSING = auto()
    VIDEO_IS_A_FOLDER = auto()
    VIDEO_UNREADABLE = auto()


class CameraError(VisionError):
    def __init__(self, fault: CameraFault, detail: str = "") -> None:
        """`detail` needs no translation: it is a file's name, say, or what a driver said."""
        super().__init__(f"{fault}: {detail}" if detail else fault)
        self.fault, self.detail = fault, detail
