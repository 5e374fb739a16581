"""Real photographs as training examples.

They come with values but no corners. The reader that training starts from supplies those, and its
answer is kept only where it fits the known value.
"""

import csv
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from vision.dice import Box, Kind, Picture
from vision.imaging import patches, pictures
from vision.imaging.arrays import Array
from vision.reading import faces, pose
from vision.reading.reader import Reader
from vision.teaching.labels import LABELS, Labelled
from vision.training import floors
from vision.training.examples import CloseUp, Overview, packed
from vision.training.generate import OVERVIEW_PX
from vision.training.split import TRAINED_ON

EXACT_SPREAD = 0.04
OTHER_FLOORS = 2
"""For each time that a die is shown on its own floor."""


def _labelled(folder: Path) -> Iterator[Labelled]:
    for row in csv.DictReader((folder / LABELS).read_text(encoding="utf-8-sig").splitlines()):
        values = {
            kind: [int(word) for word in row.get(kind, "").split() if word.isdecimal()] for kind in Kind
        }
        yield Labelled(folder / row["file"], values, row.get("group", ""))


def _given_boxes(folder: Path) -> dict[str, list[tuple[Kind, int, Box]]]:
    boxes = defaultdict(list)
    if (folder / "boxes.csv").exists():
        for row in csv.DictReader((folder / "boxes.csv").read_text().splitlines()):
            box = Box(*(float(row[edge]) for edge in Box._fields))
            boxes[row["file"]].append((Kind(row["kind"]), int(row["value"]), box))
    return boxes


def _only_die(reader: Reader, picture: Picture, labelled: Labelled) -> list[tuple[Kind, int, Box]]:
    [(kind, value)] = [(kind, value) for kind, values in labelled.values.items() for value in values]
    found = [die.box for die in reader.read(picture)] or [Box(0, 0, picture.shape[1], picture.shape[0])]
    return [(kind, value, max(found, key=lambda box: box.area))]


def _corner_labels(reader: Reader, patch: Picture, lie: pose.Pose, value: int) -> tuple[int, ...] | None:
    seen = faces.visible(lie.kind, lie.corners)
    scores = [faces.look(reader.faces, patch, lie.corners[list(face)]) for face in seen]
    fits = faces.value_chances(lie.kind, seen, scores)[value - 1]
    if fits < 0.3 and lie.spread > EXACT_SPREAD * 0.8:
        return None
    if lie.kind is Kind.D6:
        return (value,) * 4
    numbering, chance = faces.likeliest_numbering(value, seen, scores)
    return tuple((numbering + 1).tolist()) if chance > 0.8 else None


def _close_up(reader: Reader, picture: Picture, kind: Kind, value: int, box: Box) -> CloseUp | None:
    for _ in range(3):
        patch = patches.cut(picture, box)
        lie = pose.estimate(reader.poser, patch.picture, kind)
        box = patch.box_in_picture(lie.box)
    labels = _corner_labels(reader, patch.picture, lie, value)
    if labels is None or lie.spread > EXACT_SPREAD * 1.5 or lie.off_centre > 0.06:
        return None
    tilt = float(np.arcsin(min(float(np.linalg.norm(lie.up)), 1)))
    box_in_patch = np.array(lie.box)
    return CloseUp(packed(patch.picture, 95), kind, box_in_patch, lie.corners, labels, lie.up, tilt=tilt)


def _overviews(picture: Picture, boxes: Array, rng: np.random.Generator) -> Iterator[Overview]:
    die_px = float(np.median(boxes[:, 2] - boxes[:, 0]))
    for _ in range(3 if len(boxes) > 1 else 1):
        scale = min(rng.uniform(13, 28 if len(boxes) > 1 else 48) / die_px, 1)
        small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        room = np.maximum(np.array(small.shape[1::-1]) - OVERVIEW_PX, 0)
        near = boxes[rng.integers(len(boxes)), :2] * scale - rng.uniform(-0.3, 1.1, 2) * OVERVIEW_PX
        x, y = np.clip(near, 0, room).astype(int)
        yield Overview(packed(small[y : y + OVERVIEW_PX, x : x + OVERVIEW_PX]), boxes * scale - (x, y, x, y))


def examples(root: Path, reader: Reader, seed: int) -> tuple[list[CloseUp], list[Overview]]:
    """From the folders in `root`. Each group is repeated until it weighs about as much as the others."""
    rng, overviews = np.random.default_rng(seed), list[Overview]()
    groups: dict[str, list[CloseUp]] = defaultdict(list)
    for folder in sorted(labels.parent for labels in root.glob("*/labels.csv")):
        given, rows = _given_boxes(folder), [row for row in _labelled(folder) if row.group in TRAINED_ON]
        for row in tqdm(rows, desc=f"label {folder.name}", disable=not rows):
            picture = pictures.load(row.path)
            dice = given[row.path.name] or _only_die(reader, picture, row)
            found = [example for die in dice if (example := _close_up(reader, picture, *die))]
            groups[row.group] += found
            if found:
                overviews += _overviews(picture, np.array([box for *_, box in dice]), rng)
    if not groups:
        raise SystemExit(f"{root} holds none of the photographs that docs/vision.md lists")
    most, close_ups = max(map(len, groups.values())), list[CloseUp]()
    for group in groups.values():
        repeats = round((most / max(len(group), 1)) ** 0.6)
        for die in group:
            close_ups += [die] * repeats + floors.on_other_floors(die, repeats * OTHER_FLOORS, rng)
    return close_ups, overviews
