"""What the table has taught of its cards: each one's face, straightened, with its name.

Pictures are kept, not what was made of them, so lessons outlive the method.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

MOST_A_NAME = 3
"""Room for a poor first view and a second edition. Older lessons give way."""


class CardLesson(NamedTuple):
    name: str
    jpeg: bytes
    source: str = ""
    """The act that taught it, in its teacher's own words. It is empty outside a game."""


CardLessons = tuple[CardLesson, ...]


def latest(lessons: Iterable[CardLesson]) -> CardLessons:
    """Those that count, oldest first."""
    kept, counts = [], Counter[str]()
    for lesson in dict.fromkeys(reversed(list(lessons))):
        counts[lesson.name] += 1
        if counts[lesson.name] <= MOST_A_NAME:
            kept.append(lesson)
    return tuple(reversed(kept))
