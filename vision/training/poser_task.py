"""Teaches the poser what a patch shows, where its corners are, and how far to trust them."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from vision.dice import Kind, Picture
from vision.imaging.arrays import Array, Rng, log_uniform
from vision.imaging.patches import DIE_PX, PATCH_PX, POSE_MARGIN_PX, POSE_PX, facing, halved, standardised
from vision.reading import channels
from vision.training import augment, networks
from vision.training.examples import CloseUp, unpacked
from vision.training.staging import ANY_ROLL_BELOW
from vision.training.task import Examples, Task, pick

BATCH = 96
PHOTOGRAPHS, DECOYS, PARTS = 0.14, 0.15, 0.035
"""The shares of patches that are photographed, that show a decoy, and that show only a pip or a corner."""
NOISY = 0.25
"""Dice and decoys alike. Otherwise noise would pass for a sign of a decoy, as those are drawn finer."""
_MIDDLE = np.full(2, (PATCH_PX - 1) / 2)


def _votes(kind: Kind, corners: Array) -> Array:
    """Cells × 4 × 2: the corners as each cell should give them."""
    orders = corners[channels.CORNER_TURNS[kind]]
    anchors = orders[:, : 2 if kind is Kind.D6 else 3].mean(axis=1)
    distance = np.linalg.norm(channels.POSE_CELLS[:, None] - anchors, axis=2)
    if kind is Kind.D4:
        distance += [0 if facing(order[:3]) > 0.1 else PATCH_PX for order in orders]
    return np.asarray(
        (orders[distance.argmin(axis=1)] - channels.POSE_CELLS[:, None]) / channels.POSE_CELL_PX
    )


def _framing(example: CloseUp, rng: Rng) -> tuple[Array, Array]:
    """How the patch is turned and mirrored, and then how each of its axes is scaled."""
    angle = rng.normal(0, 0.06)
    if example.tilt < ANY_ROLL_BELOW and rng.random() < 0.5:
        angle += rng.integers(4) * np.pi / 2
    spin = augment.similarity(_MIDDLE, _MIDDLE, 1, angle)[:, :2]
    # A stretched d4 looks like one seen from elsewhere, so much of this would blur its corners.
    is_stretched = example.kind is not Kind.D4 or rng.random() < 0.2
    return spin * (rng.choice([-1, 1]), 1), augment.stretch(rng) if is_stretched else np.ones(2)


def _example(examples: Examples, rng: Rng) -> tuple[CloseUp, Picture]:
    is_decoy = rng.random() < DECOYS
    if is_decoy:
        example = pick(examples.decoys, (), 0, rng)
    else:
        picks = [
            pick(examples.close_ups, examples.photographed_close_ups, PHOTOGRAPHS, rng) for _ in range(3)
        ]
        # A d4's corners take more learning, and most of all from low down.
        example = max(picks[: rng.integers(1, 4)], key=lambda each: (each.kind is Kind.D4) * (1 + each.tilt))
    picture, choice = unpacked(example.jpeg), rng.random()
    if example.cocked or example.has_a_face:  # only its surroundings tell what it is
        return example, picture
    if choice < (0.4 if is_decoy else 0.1):
        return example, augment.cropped_tight(picture, example.box, rng)
    return example, augment.cut_off(picture, example.box, rng) if choice > 0.94 else picture


def _sample(examples: Examples, rng: Rng) -> tuple[Picture, int, float, Array, Array, Array]:
    (example, picture), kind = _example(examples, rng), None
    spin, scales = _framing(example, rng)
    half = (example.box[2:] - example.box[:2])[:: -1 if abs(spin[0, 1]) > 0.7 else 1] / 2
    scales = scales * half.max() / (half * scales).max()
    if rng.random() < PARTS:
        source, target = _MIDDLE + rng.uniform(-60, 60, 2), _MIDDLE
        scales *= log_uniform(rng, 2.6, 6)
    else:
        kind, slip = example.kind, 2.4 if rng.random() < (0.22 if example.kind else 0.4) else 1
        source, target = _MIDDLE, _MIDDLE + rng.normal(0, DIE_PX * 0.035 * slip, 2)
        scales *= np.exp(rng.normal(0, 0.07 * slip))
    linear = scales[:, None] * spin
    mapping = np.column_stack([linear, target - linear @ source])
    view = mapping - np.array([0, 0, POSE_MARGIN_PX])
    picture = augment.recoloured(halved(augment.warped(picture, view, 2 * POSE_PX, mirror_edges=True)), rng)
    picture = augment.noisy(picture, rng) if rng.random() < NOISY else picture
    centre, half = augment.mapped(example.box.reshape(2, 2).mean(axis=0), mapping), half * scales
    box = (np.concatenate([centre - half, centre + half]) - _MIDDLE[0]) / channels.POSE_CELL_PX
    anticlockwise = example.corners if np.linalg.det(spin) > 0 else example.corners[[0, 3, 2, 1]]
    votes = _votes(kind or Kind.D6, augment.mapped(anticlockwise, mapping))
    return picture, channels.POSE_KINDS.index(kind), example.cocked, spin @ example.up, box, votes


def _batch(examples: Examples, rng: Rng) -> tuple[Array, ...]:
    pictures, kinds, *rest = zip(*(_sample(examples, rng) for _ in range(BATCH)), strict=True)
    return standardised(list(pictures)), np.array(kinds), *(np.array(labels, np.float32) for labels in rest)


def _losses(
    output: Tensor, kind: Tensor, cocked: Tensor, up: Tensor, box: Tensor, votes: Tensor
) -> dict[str, Tensor]:
    cells = output.flatten(2).transpose(1, 2)
    whole, ours = cells.mean(1), kind > 0
    is_d6 = (kind == channels.POSE_KINDS.index(Kind.D6))[:, None, None]
    corners, log_spread = (
        torch.where(is_d6, cells[..., channels[Kind.D6]], cells[..., channels[Kind.D4]])[ours]
        for channels in (channels.POSE_CORNERS, channels.POSE_LOG_SPREAD)
    )
    error = (corners.unflatten(2, (4, 2)) - votes[ours]).abs().mean(3)
    spread = log_spread.exp() + 0.02
    # A Laplace likelihood, weighted so that hard dice are not simply given up as uncertain.
    likelihood = (error / spread + spread.log() + 4) * spread.detach() ** 0.4
    return {
        "kind": functional.cross_entropy(whole[:, channels.POSE_KIND], kind, label_smoothing=0.003) * 2.5,
        "cocked": functional.binary_cross_entropy_with_logits(whole[ours, channels.POSE_COCKED], cocked[ours])
        * 2.5,
        "up": functional.l1_loss(whole[ours, channels.POSE_UP], up[ours]) * 2,
        "box": functional.l1_loss(whole[ours, channels.POSE_BOX], box[ours]) * 0.7,
        "corners": likelihood.mean() * 1.5,
    }


POSER = Task("poser", networks.poser, _batch, _losses)
