"""Picture files as people have them: any common format, depth, orientation and name."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING

import cv2
import numpy as np

from vision.dice import Die, Picture
from vision.errors import PictureError, PictureFault

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PIXELS = 200_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF", "PPM", "JPEG2000")
"""Of Pillow's others, some would start another program."""
STRIP_ROWS = 256


def load(path: Path) -> Picture:
    """Upright, in 8-bit colour."""
    from PIL import Image, ImageOps, UnidentifiedImageError  # a game opens no picture file

    Image.MAX_IMAGE_PIXELS = MOST_PIXELS // 2  # Pillow warns above this, and refuses above twice as many
    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            if not file.peek(1):
                raise PictureError(PictureFault.EMPTY)
            try:
                image = Image.open(file, formats=FORMATS)
                ImageOps.exif_transpose(image, in_place=True)
                return _in_colour(image)
            except Image.DecompressionBombError as error:
                raise PictureError(PictureFault.TOO_MANY_PIXELS, limit=MOST_PIXELS // 10**6) from error
            except UnidentifiedImageError as error:
                raise PictureError(PictureFault.UNKNOWN_FORMAT) from error
            except Exception as error:  # a decoder can raise almost anything
                raise PictureError(PictureFault.DAMAGED) from error
    except OSError as error:
        raise PictureError(PictureFault.UNOPENED, reason=error.strerror) from error


def _in_colour(image: "Image") -> Picture:
    """A strip at a time, since each step would copy all of a 48-megapixel photograph."""
    picture = np.empty((image.height, image.width, 3), np.uint8)
    for top in range(0, image.height, STRIP_ROWS):
        strip = image.crop((0, top, image.width, min(top + STRIP_ROWS, image.height)))
        if strip.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
            picture[top : top + STRIP_ROWS] = np.asarray(strip)[..., None] >> 8
        else:
            picture[top : top + STRIP_ROWS] = cv2.cvtColor(
                np.asarray(strip.convert("RGB")), cv2.COLOR_RGB2BGR
            )
    return picture


def as_jpeg(crop: Picture) -> bytes:
    """Fine enough to learn from. The same crop always gives the same bytes."""
    return cv2.imencode(".jpg", crop, [cv2.IMWRITE_JPEG_QUALITY, 95])[1].tobytes()


def thumbnail(picture: Picture, longest_px: int) -> bytes:
    """A JPEG."""
    scale = longest_px / max(picture.shape)
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small)[1].tobytes()


def from_jpeg(jpeg: bytes) -> Picture | None:
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None


def save(picture: Picture, path: Path) -> None:
    path.write_bytes(cv2.imencode(path.suffix, picture)[1].tobytes())


def annotated(picture: Picture, dice: list[Die]) -> Picture:
    """Sure readings in green, the others in amber with a question mark."""
    zoom = max(1, 480 // max(picture.shape[:2]))
    page = cv2.resize(picture, None, fx=zoom, fy=zoom)
    scale = max(page.shape[:2]) / 1280 + 0.2
    for die in dice:
        colour, pen = (90, 230, 90) if die.sure else (0, 180, 255), max(1, round(scale * 2))
        x0, y0, x1, y1 = (round(edge * zoom) for edge in die.box)
        label = f"{die.kind} {'cocked' if die.cocked else die.value}{'' if die.sure else '?'}"
        cv2.rectangle(page, (x0, y0), (x1, y1), colour, pen)
        corner = (x0, max(y0 - 4 * pen, round(24 * scale)))
        cv2.putText(page, label, corner, cv2.FONT_HERSHEY_SIMPLEX, scale * 0.8, colour, pen, cv2.LINE_AA)
    return page
