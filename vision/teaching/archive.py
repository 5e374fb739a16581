"""Lessons, on dice or on cards, as the bytes of a NumPy archive, and back."""

import io
import zipfile
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from vision.cards.lessons import CardLesson, CardLessons
from vision.dice import Kind
from vision.errors import VisionError
from vision.imaging.arrays import Array
from vision.lessons import Lesson, Lessons

FORMAT = 1
CARDS_FORMAT = 1

T = TypeVar("T")


class DamagedLessonsError(VisionError):
    pass


class NewerLessonsError(VisionError):
    def __init__(self, found: int, known: int) -> None:
        super().__init__(f"the lessons have format {found}")
        self.found, self.known = found, known


def to_bytes(lessons: Sequence[Lesson]) -> bytes:
    archive = io.BytesIO()
    lengths, jpegs = _joined([lesson.jpeg for lesson in lessons])
    kinds = np.array([lesson.kind.value for lesson in lessons], "U2")
    values = np.array([lesson.value for lesson in lessons], np.int64)
    sources = np.array([lesson.source for lesson in lessons], str)
    np.savez(
        archive, format=FORMAT, kinds=kinds, values=values, lengths=lengths, jpegs=jpegs, sources=sources
    )
    return archive.getvalue()


def cards_to_bytes(lessons: Sequence[CardLesson]) -> bytes:
    archive = io.BytesIO()
    lengths, jpegs = _joined([lesson.jpeg for lesson in lessons])
    names = np.array([lesson.name for lesson in lessons], str)
    sources = np.array([lesson.source for lesson in lessons], str)
    np.savez(archive, format=CARDS_FORMAT, names=names, lengths=lengths, jpegs=jpegs, sources=sources)
    return archive.getvalue()


def from_bytes(content: bytes) -> Lessons:
    return _opened(content, FORMAT, _lessons)


def cards_from_bytes(content: bytes) -> CardLessons:
    return _opened(content, CARDS_FORMAT, _card_lessons)


def _joined(jpegs: Sequence[bytes]) -> tuple[Array, Array]:
    return np.array([len(jpeg) for jpeg in jpegs], np.int64), np.frombuffer(b"".join(jpegs), np.uint8)


def _opened(content: bytes, known_format: int, parse: Callable[[zipfile.ZipFile], T]) -> T:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if (found := int(_array(archive, "format"))) <= known_format:
                return parse(archive)
    except Exception as error:  # one flipped bit can make zipfile or numpy raise almost anything
        raise DamagedLessonsError("the lessons are damaged") from error
    raise NewerLessonsError(found, known_format)


def _array(archive: zipfile.ZipFile, name: str) -> Array:
    """Read to its end first, since only then does zipfile compare its checksum."""
    return np.asarray(np.load(io.BytesIO(archive.read(f"{name}.npy"))))


def _jpegs(archive: zipfile.ZipFile) -> list[bytes]:
    joined = io.BytesIO(_array(archive, "jpegs").tobytes())
    return [joined.read(length) for length in _array(archive, "lengths").tolist()]


def _sources(archive: zipfile.ZipFile) -> list[str]:
    """The array is optional, and a release that does not know it reads the rest."""
    if "sources.npy" not in archive.namelist():
        return [""] * len(_array(archive, "lengths"))
    return [str(source) for source in _array(archive, "sources").tolist()]


def _lessons(archive: zipfile.ZipFile) -> Lessons:
    kinds, values = (_array(archive, name).tolist() for name in ("kinds", "values"))
    rows = zip(kinds, values, _jpegs(archive), _sources(archive), strict=True)
    lessons = [Lesson(Kind(kind), value, jpeg, source) for kind, value, jpeg, source in rows]
    return tuple(lesson for lesson in lessons if 1 <= lesson.value <= lesson.kind.sides)


def _card_lessons(archive: zipfile.ZipFile) -> CardLessons:
    rows = zip(_array(archive, "names").tolist(), _jpegs(archive), _sources(archive), strict=True)
    return tuple(CardLesson(str(name), jpeg, source) for name, jpeg, source in rows)
