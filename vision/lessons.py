"""What the table has taught the reader: dice crops with their values.

Pictures are kept, not what a model made of them, so lessons outlive the models.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from vision.dice import Kind

MOST_A_VALUE = 16
"""Older lessons give way, so that new dice take over and start-up stays quick."""
MOST_ACCEPTED_A_VALUE = 6
"""The same for lessons from throws that were accepted as read. They are counted apart, and never stored."""


class Lesson(NamedTuple):
    kind: Kind
    value: int
    jpeg: bytes
    source: str = ""
    """The act that taught it, in its teacher's own words. It is empty outside a game."""


Lessons = tuple[Lesson, ...]


def latest(lessons: Iterable[Lesson], most_a_value: int = MOST_A_VALUE) -> Lessons:
    """Those that count, oldest first. A crop that is taught again takes its later value and place."""
    kept = []
    counts = Counter[tuple[Kind, int]]()
    crops_seen = set[bytes]()
    for lesson in reversed(list(lessons)):
        if lesson.jpeg not in crops_seen and counts[lesson.kind, lesson.value] < most_a_value:
            counts[lesson.kind, lesson.value] += 1
            kept.append(lesson)
        crops_seen.add(lesson.jpeg)
    return tuple(reversed(kept))
