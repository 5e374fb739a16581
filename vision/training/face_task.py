"""Teaches the face reader, on faces straightened from corners as inexact as the poser's."""

import numpy as np
from torch import Tensor
from torch.nn import functional

from vision.dice import Kind, Picture
from vision.imaging.arrays import Array, Rng, log_uniform
from vision.imaging.patches import D4_FACES, facing, standardised, straightened
from vision.reading import channels
from vision.training import augment, networks
from vision.training.examples import CloseUp, unpacked
from vision.training.task import Examples, Task, pick

BATCH = 128
WORN = 0.15
"""The share of d6s."""
UNLABELLED, NO_VALUE = -100, 6
Sample = tuple[Picture, list[int]]
"""A face; the class of its d6 value, then of its three d4 corners."""


def _shaken(corners: Array, rng: Rng, usual_px: float) -> Array:
    middle, error_px = corners.mean(axis=0), log_uniform(rng, usual_px / 2.5, usual_px * 2)
    grown = middle + (corners - middle) * np.exp(rng.normal(0.01, 0.06))
    return np.asarray(grown + rng.normal(0, error_px, corners.shape) + rng.normal(0, error_px / 2, 2))


def _d4_faces(example: CloseUp, patch: Picture, rng: Rng) -> list[Sample]:
    samples = []
    for face in D4_FACES:
        if facing(example.corners[list(face)]) > rng.uniform(0.12, 0.32):
            # Any corner may be taken for the top: the face reads the same way round.
            order = np.roll(face, rng.integers(3) if rng.random() < 0.5 else 0)
            picture = straightened(patch, _shaken(example.corners[order], rng, 1.7))
            samples.append((picture, [UNLABELLED, *(example.labels[corner] - 1 for corner in order)]))
    return samples


def _faces(example: CloseUp, rng: Rng) -> list[Sample]:
    if example.has_a_face or (example.kind is not Kind.D4 and rng.random() < 0.5):  # a d4 takes more learning
        return []
    patch, choice = unpacked(example.jpeg), rng.random()
    if choice < 0.12:
        patch = (augment.cropped_tight if choice < 0.07 else augment.cut_off)(patch, example.box, rng)
    if example.kind is Kind.D4:
        return _d4_faces(example, patch, rng)
    if example.kind is Kind.D6:
        corners = _shaken(np.roll(example.corners, rng.integers(4), axis=0), rng, 2.6)
        face = straightened(patch, corners)
        face = augment.worn(face, rng) if rng.random() < WORN else face
        return [(face, [example.labels[0] - 1, *[UNLABELLED] * 3])]
    if rng.random() < 0.4:
        return []
    turns = rng.uniform(0, 2 * np.pi) - np.arange(4) * np.pi / 2
    square = len(patch) / 2 + np.column_stack([np.cos(turns), np.sin(turns)]) * rng.uniform(38, 60)
    return [(straightened(patch, _shaken(square, rng, 3)), [NO_VALUE, *[UNLABELLED] * 3])]


def _batch(examples: Examples, rng: Rng) -> tuple[Array, ...]:
    samples: list[Sample] = []
    while len(samples) < BATCH:
        example = pick(examples.close_ups, examples.photographed_close_ups, 0.14, rng)
        samples += _faces(pick(examples.decoys, (), 0, rng) if rng.random() < 0.04 else example, rng)
    faces = [augment.marbled(face, rng) if rng.random() < 0.45 else face for face, _ in samples[:BATCH]]
    faces = [augment.recoloured(face, rng, negative=0.15) for face in faces]
    return standardised(faces), np.array([labels for _, labels in samples[:BATCH]])


def _losses(output: Tensor, labels: Tensor) -> dict[str, Tensor]:
    scores = output.flatten(1)
    d4 = scores[:, channels.FACE_D4].reshape(-1, 4)
    return {
        "d6": functional.cross_entropy(scores[:, channels.FACE_D6], labels[:, 0], label_smoothing=0.003)
        * 0.6,
        "d4": functional.cross_entropy(d4, labels[:, 1:].flatten(), label_smoothing=0.003),
    }


FACES = Task("faces", networks.FaceReader, _batch, _losses)
