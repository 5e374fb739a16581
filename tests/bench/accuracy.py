"""How well the shipped models read labelled pictures, for each physical die; and what lessons add.

    python -m tests.bench.accuracy FOLDER...

Each folder has a labels.csv. Failures are drawn in build/failures.png.
"""

import random
import sys
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from companion.devices.tutor import Tutor
from companion.storage.labels import read_labels
from companion.storage.lessons import LessonFile
from vision.imaging import pictures
from vision.reading.reader import Reader
from vision.training.split import TRAINED_ON

TILE_PX = 140
EVENING = 80
"""Throws of one die."""
POOR_CAMERA = 0.25
"""An evening's photographs are shrunk to this share and back, or too few would be left to improve."""
LESSONS = {"no lessons": (False, False), "corrections": (True, False), "accepted throws too": (True, True)}


def score(reader, rows, failures):
    tally = defaultdict(Counter)
    for row in rows:
        dice = reader.read(pictures.load(row.path))
        for kind, values in row.values.items():
            truth, sure = Counter(values), Counter(die.value for die in dice if die.kind is kind and die.sure)
            tally[kind].update(dice=truth.total(), right=(truth & sure).total(), wrong=(sure - truth).total())
            if values and truth != sure:
                failures += [(die, values[0]) for die in dice if die.kind is kind][:1]
    return {kind: counts for kind, counts in tally.items() if +counts}


def blurred(picture):
    small = cv2.resize(picture, None, fx=POOR_CAMERA, fy=POOR_CAMERA, interpolation=cv2.INTER_AREA)
    return cv2.resize(small, picture.shape[1::-1])


def makes_an_evening(rows):
    return len(rows) >= EVENING and all(sum(map(len, row.values.values())) == 1 for row in rows)


def evening(rows, corrects, accepts):
    """Each picture is a throw of one die, and is read with the lessons of those before it."""
    tally, reader = Counter(), Reader()
    with TemporaryDirectory() as folder:
        tutor = Tutor(LessonFile(Path(folder), print))
        for row in random.Random(0).sample(rows, EVENING):
            [(kind, value)] = [(kind, value) for kind, values in row.values.items() for value in values]
            dice = [die for die in reader.read(blurred(pictures.load(row.path))) if die.kind is kind]
            die = max(dice, key=lambda die: die.confidence, default=None)
            tally["asked" if not (die and die.sure) else "right" if die.value == value else "wrong"] += 1
            if die and die.value != value and corrects:
                tutor.learn(die, value)
            elif die and die.value == value and accepts:
                tutor.accept(die)
            tutor.step()
            reader.adaptations = tutor.adaptations
    return tally


def draw(failures, path):
    sheet = np.zeros((2 * TILE_PX, 6 * TILE_PX, 3), np.uint8)
    for place, (die, value) in enumerate(failures[:12]):
        tile = cv2.resize(die.crop, (TILE_PX, TILE_PX))
        tile[:22] //= 4
        words = f"{value} as {die.value}, {'SURE' if die.sure else 'unsure'}"
        cv2.putText(tile, words, (4, 16), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (255, 255, 255), 1, cv2.LINE_AA)
        sheet[place // 6 * TILE_PX :, place % 6 * TILE_PX :][:TILE_PX, :TILE_PX] = tile
    path.parent.mkdir(exist_ok=True)
    pictures.save(sheet, path)


def main():
    cv2.setNumThreads(1)
    groups, failures = defaultdict(list), []
    for folder in (Path(name) for name in sys.argv[1:] if (Path(name) / "labels.csv").exists()):
        for row in read_labels(folder):
            groups[row.group or folder.name].append(row)
    if not groups:
        print("Nothing measured: give folders of labelled pictures in ARGS")
        return
    print("| Die or set | Trained on | Kind | Right | Wrong |")
    for group, rows in groups.items():
        own, trained_on = [], "Yes" if group in TRAINED_ON else "No"
        for kind, counts in score(Reader(), rows, own).items():
            right = f"{counts['right']} of {counts['dice']}"
            print(f"| {group} | {trained_on} | {kind} | {right} | {counts['wrong']} |")
        failures += random.Random(0).sample(own, min(len(own), 2))
    unseen = [rows for group, rows in groups.items() if group not in TRAINED_ON and makes_an_evening(rows)]
    for lessons, learns in LESSONS.items() if unseen else ():
        tally = sum((evening(rows, *learns) for rows in unseen), Counter())
        print(f"{len(unseen)} evenings with unseen dice, {lessons}: {dict(tally)}")
    draw(failures, Path("build/failures.png"))


if __name__ == "__main__":
    main()
