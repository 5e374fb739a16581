"""Real photographs as training examples, labelled by the reader that training starts from."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from vision.dice import Box, Die, Kind, Picture
from vision.imaging import pictures
from vision.imaging.arrays import Array
from vision.reading.reader import Reader
from vision.reading.search import is_one_die
from vision.teaching.labels import LABELS, Labelled
from vision.training import floors, labelling
from vision.training.examples import CloseUp, Overview, packed
from vision.training.generate import OVERVIEW_PX
from vision.training.split import TRAINED_ON

OTHER_FLOORS = 2
"""For each time that a die is shown on its own floor."""
DOUBTED_WEIGHT = 6
"""Of a die that the reader is not yet sure of. One that it surely misreads has most often a wrong label."""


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


def _only_die(seen: list[Die], picture: Picture, labelled: Labelled) -> list[tuple[Kind, int, Box]]:
    [(kind, value)] = [(kind, value) for kind, values in labelled.values.items() for value in values]
    found = [die.box for die in seen] or [Box(0, 0, picture.shape[1], picture.shape[0])]
    return [(kind, value, max(found, key=lambda box: box.area))]


def _weight(box: Box, seen: list[Die]) -> int:
    return 1 if any(die.sure and is_one_die(box, die.box) for die in seen) else DOUBTED_WEIGHT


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
            seen = reader.read(picture)
            dice = given[row.path.name] or _only_die(seen, picture, row)
            found = [
                example
                for kind, value, box in dice
                if (example := labelling.close_up(reader, picture, kind, value, box))
                for _ in range(_weight(box, seen))
            ]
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
