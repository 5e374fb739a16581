"""The reader's speed on one thread, against decoding the same JPEGs.

    python -m tests.bench.reader [FOLDER or JPEG]...

With none, it reads twelve of its own renders of 1280×960.
"""

import statistics
import sys
from pathlib import Path

import cv2
import numpy as np

from tests.bench._timing import on_one_thread_in_warm_memory, timed
from vision.reading.reader import Reader
from vision.reading.search import dice_at
from vision.scenes.simulated import still

ROUNDS = 3
SHADOW = 0.25
"""What has changed in a watched tray reaches this far past a die, in the die's own size."""


def given_jpegs():
    paths = [Path(name) for name in sys.argv[1:]]
    files = [file for path in paths for file in (sorted(path.glob("*.jpg")) if path.is_dir() else [path])]
    return [np.fromfile(file, np.uint8) for file in files if file.suffix == ".jpg"]


def rendered_jpegs():
    pictures = (still(seed % 6 + 1, seed % 4 + 1, seed) for seed in range(12))
    return [cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 90])[1] for picture in pictures]


def seconds(job, *arguments):
    return timed(job, *arguments)[1]


def decode_and_read_s(reader, jpeg):
    """The best of a few turns each, as other programs only ever add time. Decodes reuse warm memory."""
    picture = cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
    turns = [
        (seconds(cv2.imdecode, jpeg, cv2.IMREAD_COLOR), seconds(reader.read, picture)) for _ in range(ROUNDS)
    ]
    return np.min(turns, axis=0)


def decode_and_watch_s(reader, jpeg):
    """The same for a watcher, which knows where the tray has changed. None unless it shows two dice."""
    picture = cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
    boxes = [die.box for die in reader.read(picture)]
    if len(boxes) != 2:
        return None
    places, die_px = [box.grown(SHADOW) for box in boxes], statistics.mean(box.size for box in boxes)
    turns = [
        (
            seconds(cv2.imdecode, jpeg, cv2.IMREAD_COLOR),
            seconds(dice_at, reader, picture, places, die_px, lambda _box: True),
        )
        for _ in range(ROUNDS)
    ]
    return np.min(turns, axis=0)


def main():
    on_one_thread_in_warm_memory()
    reader, jpegs = Reader(), given_jpegs() or rendered_jpegs()
    decodes_s, reads_s = np.array([decode_and_read_s(reader, jpeg) for jpeg in jpegs]).T
    ratios = reads_s / decodes_s
    print(f"{len(jpegs)} pictures, decoded in {decodes_s.mean() * 1000:.1f} ms each")
    print(f"reading: {reads_s.sum() / decodes_s.sum():.2f}× a decode on average (target 2.5)")
    print(f"median {np.median(ratios):.2f}×, slowest {ratios.max():.1f}×")
    pairs = [times for jpeg in jpegs if (times := decode_and_watch_s(reader, jpeg)) is not None]
    if pairs:
        decodes_s, looks_s = np.array(pairs).T
        print(f"both dice in a watched tray, in {len(pairs)} of them: ", end="")
        print(f"{looks_s.sum() / decodes_s.sum():.2f}× on average (target 1.5)")


if __name__ == "__main__":
    main()
