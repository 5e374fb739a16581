"""Teaches the finder to box anything like a die that is between about 10 and 56 pixels wide."""

import cv2
import numpy as np
from torch import Tensor
from torch.nn import functional

from vision.dice import Picture
from vision.imaging.arrays import Array, Rng, log_uniform
from vision.imaging.patches import DIE_PX, PATCH_PX
from vision.reading import channels
from vision.reading.finder import finder_input
from vision.training import augment, networks
from vision.training.examples import unpacked
from vision.training.task import Examples, Task, pick

BATCH, SIDE_PX = 48, 96
LARGEST_PX, TOO_LARGE_PX = 56, 76
_CELLS = (np.indices((SIDE_PX // channels.FINDER_CELL_PX,) * 2)[::-1] + 0.5) * channels.FINDER_CELL_PX


def _scene(examples: Examples, rng: Rng) -> tuple[Picture, Array, float]:
    """A picture, its boxes and the scale to show it at."""
    choice = rng.random()
    close = pick(examples.close_ups, examples.photographed_close_ups, 0.2, rng)
    if choice < 0.07:
        decoy = pick(examples.decoys, (), 0, rng)
        picture = unpacked(decoy.jpeg)
        picture = picture if decoy.has_a_face else augment.cropped_tight(picture, decoy.box, rng)
        return picture, np.zeros((0, 4)), rng.uniform(30, 60) / DIE_PX
    if choice < 0.72 or close.kind is None:
        wide = pick(examples.overviews, examples.photographed_overviews, 0.15, rng)
        return unpacked(wide.jpeg), wide.boxes, log_uniform(rng, 0.7, 1.3) * (0.33 if choice < 0.13 else 1)
    picture = unpacked(close.jpeg)
    if choice < 0.85:
        ended = augment.cropped_tight if choice < 0.8 else augment.cut_off
        return ended(picture, close.box, rng), close.box[None], rng.uniform(20, 56) / DIE_PX
    # Of a die that is too large, neither the whole nor a pip may be boxed.
    return picture, close.box[None], log_uniform(rng, 20, 190) / DIE_PX


def _labels(boxes: Array) -> Array:
    """Channels as the finder's, then the weight of each cell's score."""
    labels = np.zeros((channels.FINDER_CHANNELS + 1, *_CELLS.shape[1:]), np.float32)
    labels[-1], nearest = 1, np.full(_CELLS.shape[1:], np.inf)
    for box in boxes:
        size, centre = (box[2:] - box[:2]).max(), (box[:2] + box[2:]) / 2
        shift = centre[:, None, None] - _CELLS
        distance = np.abs(shift).max(axis=0)
        if size > TOO_LARGE_PX:
            continue
        labels[-1][(distance < size * 0.36 + 2) & np.isinf(nearest)] = 0
        if 9 < size < LARGEST_PX and (centre > size * 0.2).all() and (centre < SIDE_PX - size * 0.2).all():
            own = (distance <= max(size * 0.2, channels.FINDER_CELL_PX / 2 + 0.5)) & (distance < nearest)
            nearest[own] = distance[own]
            labels[channels.FINDER_SCORE][own] = labels[-1][own] = 1
            labels[channels.FINDER_SHIFT][:, own] = shift[:, own] / channels.FINDER_CELL_PX
            labels[channels.FINDER_LOG_SIZE][own] = np.log(size / channels.FINDER_USUAL_PX)
    return labels


def _sample(examples: Examples, rng: Rng) -> tuple[Picture, Array]:
    picture, boxes, scale = _scene(examples, rng)
    if rng.random() < 0.3:
        turned = np.column_stack([boxes[:, 1], boxes[:, 0], boxes[:, 3], boxes[:, 2]])
        picture, boxes = cv2.transpose(picture), turned
    close = len(picture) == PATCH_PX
    fx, fy = augment.stretch(rng) * scale
    # The reader shrinks most pictures by skipping pixels.
    shrinking = cv2.INTER_AREA if rng.random() < 0.5 else cv2.INTER_LINEAR
    picture = cv2.resize(picture, None, fx=fx, fy=fy, interpolation=shrinking)
    slack = np.array(picture.shape[1::-1]) - SIDE_PX
    shift = np.round(slack * rng.uniform(0, 1, 2) + rng.normal(0, 3 if close else 6, 2))
    picture = augment.warped(augment.recoloured(picture, rng), np.column_stack([np.eye(2), -shift]), SIDE_PX)
    return picture, _labels(boxes * (fx, fy, fx, fy) - np.tile(shift, 2))


def _batch(examples: Examples, rng: Rng) -> tuple[Array, ...]:
    pictures, labels = zip(*(_sample(examples, rng) for _ in range(BATCH)), strict=True)
    return np.concatenate([finder_input(picture) for picture in pictures]), np.stack(labels)


def _losses(output: Tensor, labels: Tensor) -> dict[str, Tensor]:
    there, score = labels[:, channels.FINDER_SCORE], output[:, channels.FINDER_SCORE]
    count = there.sum().clamp(min=1)
    missed = functional.binary_cross_entropy_with_logits(score, there, reduction="none")
    focus = (score.sigmoid() - there).abs() * (1 + there)
    shift = (output - labels[:, :-1]).abs()
    size = shift[:, channels.FINDER_LOG_SIZE]
    shift = shift[:, channels.FINDER_SHIFT].sum(1) * (-labels[:, channels.FINDER_LOG_SIZE]).exp()
    return {
        "score": (missed * focus * labels[:, -1]).sum() / count,
        "shift": (shift * there).sum() / count * 0.7,
        "size": (size * there).sum() / count * 2,
    }


FINDER = Task("finder", networks.finder, _batch, _losses)
