"""Bends the face reader towards the table's own dice, by kernel logistic regression on its features.

A lesson pulls only on faces that look like its own, and only so hard. So it cannot ruin the reader
if its label is wrong.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vision.dice import Box, Kind
from vision.imaging import patches
from vision.imaging.arrays import Array, softmax, unit
from vision.imaging.pictures import from_jpeg
from vision.lessons import Lesson
from vision.reading import channels, faces, pose
from vision.reading.evidence import CROP_MARGIN
from vision.reading.network import MODELS, Network

PULL = 10.0
"""At most 11: then one lesson alone cannot turn a right guess into a sure wrong one."""
ACCEPTED_PULL = 3.0
"""Of a reading that the table merely let stand. Nobody may have looked at it."""
NARROWNESS = 3.0
WRONG_LABELS = 0.03
FAMILIAR_COSINES = (0.6, 0.8)
_VIEWS = {Kind.D6: 8, Kind.D4: 3}
"""Of each face: every way round, from slightly shaken corners."""
_SCORES = {Kind.D6: channels.FACE_D6, Kind.D4: channels.FACE_D4}


class Studied(NamedTuple):
    """One lesson as the face reader sees it: a row for each view."""

    scores: Array
    labels: Array
    """The class of a d6's face, or of each corner of a d4's; -1 where it is not known."""
    pull: float = PULL


def _corner_classes(network: Network, patch: Array, lie: pose.Pose, value: int) -> Array:
    """The label gives only a d4's tip. Its other corners count where the reader is sure of them."""
    seen = faces.visible(lie.kind, lie.corners)
    scores = [faces.look(network, patch, lie.corners[list(face)]) for face in seen]
    numbering, chance = faces.likeliest_numbering(value, seen, scores)
    return np.asarray(numbering if chance > 0.9 else [value - 1, -1, -1, -1])


def study(lesson: Lesson, poser: Network, network: Network) -> Studied | None:
    if (crop := from_jpeg(lesson.jpeg)) is None:
        return None
    margin = len(crop) * CROP_MARGIN
    patch = patches.cut(crop, Box(margin, margin, len(crop) - margin, len(crop) - margin)).picture
    lie, rng = pose.estimate(poser, patch, lesson.kind), np.random.default_rng(0)
    is_d4 = lesson.kind is Kind.D4
    classes = _corner_classes(network, patch, lie, lesson.value) if is_d4 else np.full(4, lesson.value - 1)
    orders = [
        np.roll(face, n) for face in faces.visible(lie.kind, lie.corners) for n in range(_VIEWS[lie.kind])
    ]
    if not orders:
        return None
    scores = [
        faces.look(network, patch, lie.corners[order] + rng.normal(0, 1.5, (len(order), 2)))
        for order in orders
    ]
    return Studied(np.array(scores), np.array([classes[order if is_d4 else order[:1]] for order in orders]))


def _features(scores: Array) -> Array:
    return unit(scores[..., channels.FACE_SCORES :] + 1e-6)


def _likeness(features: Array, others: Array) -> Array:
    return np.asarray(np.exp(NARROWNESS * (features @ others.T - 1)))


class Adaptation:
    """What has been learnt about one kind of die."""

    def __init__(self, kind: Kind, lessons: list[Studied]) -> None:
        self._channels = _SCORES[kind]
        scores = np.concatenate([lesson.scores for lesson in lessons])
        labels = np.concatenate([lesson.labels for lesson in lessons])
        self._features = _features(scores)
        self._starts = np.cumsum([0, *(len(lesson.labels) for lesson in lessons[:-1])])
        likeness = _likeness(self._features, self._features)
        base = scores[:, self._channels].reshape(*labels.shape, -1)
        wanted = (labels[..., None] == np.arange(base.shape[2])).astype(np.float32)
        limits = np.concatenate(
            [np.full(len(lesson.labels), lesson.pull / len(lesson.labels)) for lesson in lessons]
        )
        limits = (limits[:, None, None] * (labels >= 0)[..., None]).astype(np.float32)
        rate = 1 / (1 + 0.25 * (likeness @ limits.max(axis=(1, 2))))[:, None, None]
        pulls = np.zeros_like(base)
        for _ in range(60):
            chances = softmax(base + (likeness @ pulls.reshape(len(base), -1)).reshape(base.shape))
            # A label that everything else contradicts is more likely a slip of the finger than a lesson.
            fit = (chances * wanted).sum(axis=2, keepdims=True)
            pulls += rate * (limits * (wanted - chances) * fit / (fit + WRONG_LABELS) - pulls)
        self._pulls = pulls.reshape(len(base), -1)

    def familiarity(self, score: Array) -> float:
        """From 0 to 1: how closely this face resembles taught ones. It takes two lessons to vouch for it."""
        cosines = self._features @ _features(score)
        nearest = np.sort(np.maximum.reduceat(cosines, self._starts))
        return float(np.interp(nearest[-2], FAMILIAR_COSINES, (0, 1))) if len(nearest) > 1 else 0.0

    def revised(self, score: Array) -> Array:
        score = score.copy()
        score[self._channels] += _likeness(_features(score), self._features) @ self._pulls
        return score


class Student:
    """Studies each lesson once. It loads networks of its own, so it may work beside a reader's thread."""

    def __init__(self, models: Path = MODELS) -> None:
        self._models = models
        self._studied: dict[Lesson, Studied | None] = {}

    @cached_property
    def _networks(self) -> tuple[Network, Network]:
        return Network(self._models / "poser.onnx"), Network(self._models / "faces.onnx")

    def adaptations(
        self, lessons: Sequence[Lesson], accepted: Sequence[Lesson] = ()
    ) -> dict[Kind, Adaptation]:
        """`accepted` are the reader's own readings, which the table let stand."""
        pulls = dict.fromkeys(accepted, ACCEPTED_PULL) | dict.fromkeys(lessons, PULL)
        known = self._studied
        self._studied = {
            each: known[each] if each in known else study(each, *self._networks) for each in pulls
        }
        studied = defaultdict(list)
        for lesson, seen in self._studied.items():
            if seen:
                studied[lesson.kind].append(seen._replace(pull=pulls[lesson]))
        return {kind: Adaptation(kind, of_kind) for kind, of_kind in studied.items()}
