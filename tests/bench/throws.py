"""What a game makes of labelled clips, at full speed and on a slow processor, and what the watcher costs.

Each FOLDER has videos and a labels.jsonl, with a line such as this for each video:
{"file": "a.mp4", "throws": [{"rest_s": 1.6, "d6": 4, "d4": 2}]}
With no folder, a clip is generated. Frames reach the watcher as JPEGs, as they do from a camera.
"""

import argparse
import json
import math
import statistics
from collections import Counter, defaultdict
from pathlib import Path

import cv2
import numpy as np

from tests.bench._timing import on_one_thread_in_warm_memory, timed
from tests.vision.film import FPS, WAYS, Film, shared_reader
from tests.vision.scoring import judged
from vision.imaging.frames import JpegFrame
from vision.sources.video import VideoFile
from vision.throws.watcher import Watcher

DECODES_TIMED = 20
STILL_S = 0.3
"""A frame is still if nothing has moved for so long."""


def as_jpeg(picture):
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()


def generated_clip():
    film, frames = Film(size=(1280, 960)), []
    film.on_frame = lambda picture: frames.append((len(frames) / FPS, as_jpeg(picture)))
    for number in range(12):
        film.wait(2).throw(number % 6 + 1, number % 4 + 1, how=WAYS[number % len(WAYS)])
    return frames, film.labels


def clips_in(folder):
    for clip in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        frames = [(frame.t, as_jpeg(frame.picture())) for frame in VideoFile(folder / clip["file"])]
        yield frames, clip["throws"]


def decode_s(frames):
    """Into warm memory."""
    jpegs = [np.frombuffer(jpeg, np.uint8) for _, jpeg in frames[:: len(frames) // DECODES_TIMED + 1]]
    return statistics.median(timed(cv2.imdecode, jpeg, cv2.IMREAD_COLOR)[1] for jpeg in jpegs)


def watched(frames, slowdown):
    """Each frame keeps the watcher busy for `slowdown` times its processor time. Then it gets the newest.

    Gives the reports, and the cost in decodes of each frame that it got.
    """
    watcher, clock, reports, costs = Watcher(shared_reader()), 0.0, [], defaultdict(list)
    unit_s = decode_s(frames)
    for (t, jpeg), (next_t, _) in zip(frames, [*frames[1:], (math.inf, None)], strict=True):
        if next_t > clock:
            throw, taken_s = timed(watcher.feed, JpegFrame(t, jpeg))
            clock, moved_at = max(clock, t) + slowdown * taken_s, watcher._watch._movement.moved_at
            reports += [(clock, throw)] if throw else []
            is_still = t > 0 and t - moved_at > STILL_S and not watcher.rolling
            costs["a still frame" if is_still else "any other frame"].append(taken_s / unit_s)
    return reports, costs


def measure(name, clips, slowdown):
    tallies, delays, costs = defaultdict(Counter), defaultdict(list), defaultdict(list)
    for frames, labels in clips:
        for speed, slower in (("no frame dropped", 0), (f"{slowdown:g} times slower", slowdown)):
            reports, costs_here = watched(frames, slower)
            tally, delays_here, faults = judged(reports, labels)
            tallies[speed].update(
                tally, frames=len(frames), dropped=len(frames) - sum(map(len, costs_here.values()))
            )
            delays[speed] += delays_here
            print(*(f"  {speed}, {fault}\n" for fault in faults), sep="", end="")
            for what in costs_here if not slower else ():
                costs[what] += costs_here[what]
    for speed, tally in tallies.items():
        delay_s = statistics.median(delays[speed] or [math.nan])
        print(f"{name}, {speed}: {dict(tally)}; median delay {delay_s:.2f} s")
    for what, ratios in costs.items():
        print(f"  {what}: {statistics.mean(ratios):.2f} decodes on average")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    parser.add_argument("--slowdown", type=float, default=6, help="6 stands in for a Pi 4")
    args = parser.parse_args()
    on_one_thread_in_warm_memory()
    for folder in args.folders:
        if not (folder / "labels.jsonl").is_file():
            print(f"{folder}: has no labels.jsonl")  # `make bench` gives every benchmark the same folders
            continue
        measure(folder.name, clips_in(folder), args.slowdown)
    if not args.folders:
        measure("a generated clip", [generated_clip()], args.slowdown)


if __name__ == "__main__":
    main()
