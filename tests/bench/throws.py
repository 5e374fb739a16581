"""The watcher's speed on one thread, and what it makes of labelled clips on a slow processor.

Each FOLDER has videos and a labels.jsonl, with a line such as this for each video:
{"file": "a.mp4", "throws": [{"rest_s": 1.6, "d6": 4, "d4": 2}]}
With no folder, a clip is generated. Frames reach the watcher as JPEGs, as they do from a camera.
"""

import argparse
import json
import statistics
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from tests.bench._timing import on_one_thread_in_warm_memory, timed
from tests.vision.film import FPS, Film, shared_reader
from vision.imaging.frames import JpegFrame
from vision.sources.video import VideoFile
from vision.throws import search
from vision.throws.watcher import Watcher

EARLIEST_S, LATEST_S = -0.2, 1.3
"""When a throw may be reported, from the time at which its dice rest."""


def as_jpeg(picture):
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()


def generated_clip():
    film, frames = Film(size=(1280, 960)), []
    film.on_frame = lambda picture: frames.append((len(frames) / FPS, as_jpeg(picture)))
    values = [(number % 6 + 1, number % 4 + 1) for number in range(12)]
    for d6, d4 in values:
        film.wait(1).throw(d6, d4).wait(1).collect()
    return frames, [{"rest_s": t, "d6": d6, "d4": d4} for t, (d6, d4) in zip(film.rests, values, strict=True)]


def clips_in(folder):
    for clip in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        frames = [(frame.t, as_jpeg(frame.picture())) for frame in VideoFile(folder / clip["file"])]
        yield frames, clip["throws"]


def decode_s(jpeg):
    """The second of two, whose memory is warm."""
    data = np.frombuffer(jpeg, np.uint8)
    return [timed(cv2.imdecode, data, cv2.IMREAD_COLOR)[1] for _ in range(2)][-1]


def costs(frames):
    """In decodes: of each still frame, and of each throw of two dice, from their rest to the verdict."""
    watcher, found, reading, landing = Watcher(shared_reader()), {}, [], []
    dice_at = search.dice_at

    def timed_search(*args):
        dice, taken_s = timed(dice_at, *args)
        reading.append(taken_s)
        return dice

    search.dice_at = timed_search
    try:
        for t, jpeg in frames:
            was_rolling, unit_s = watcher.rolling, decode_s(jpeg)
            throw, taken_s = timed(watcher.feed, JpegFrame(t, jpeg))
            landing.append(taken_s if reading else 0)
            if throw and len(throw.dice) == 2:
                found.setdefault("reading both dice", []).append(sum(reading) / unit_s)
                found.setdefault("all frames from that to the verdict", []).append(sum(landing) / unit_s)
            if not watcher.rolling:
                if t > 0 and not was_rolling:
                    found.setdefault("a still frame", []).append(taken_s / unit_s)
                reading.clear()
                landing.clear()
    finally:
        search.dice_at = dice_at
    return found


def watched_live(frames, slowdown):
    """Each frame keeps the watcher busy for `slowdown` times its processor time. Then it gets the newest."""
    watcher, clock, reports, fed = Watcher(shared_reader()), 0.0, [], 0
    for (t, jpeg), (next_t, _) in zip(frames, [*frames[1:], (np.inf, None)], strict=True):
        if next_t > clock:
            throw, taken_s = timed(watcher.feed, JpegFrame(t, jpeg))
            clock, fed = max(clock, t) + slowdown * taken_s, fed + 1
            reports += [(clock, throw)] if throw else []
    return reports, len(frames) - fed


def score(reports, labels, tally, delays):
    for label in labels:
        due = [report for report in reports if EARLIEST_S <= report[0] - label["rest_s"] <= LATEST_S]
        outcome = "missed"
        if due:
            t, throw = reports.pop(reports.index(due[0]))
            right = [die and die.value for die in (throw.d6, throw.d4)] == [label.get("d6"), label.get("d4")]
            outcome = "unsure" if not throw.sure else "right" if right else "wrong"
            delays.append(t - label["rest_s"])
        tally.update(["throws", outcome])
    tally["invented"] += len(reports)


def measure(name, clips, slowdown):
    tally, delays, found = Counter(), [], {}
    for frames, labels in clips:
        for what, ratios in costs(frames).items():
            found.setdefault(what, []).extend(ratios)
        reports, dropped = watched_live(frames, slowdown)
        tally.update({"frames": len(frames), "dropped": dropped})
        score(reports, labels, tally, delays)
    print(f"{name}, {slowdown:g} times slower: {dict(tally)}")
    if delays:
        print(f"  rest to verdict: median {statistics.median(delays):.2f} s, longest {max(delays):.2f} s")
    for what, ratios in found.items():
        print(f"  {what}: mean {statistics.mean(ratios):.2f} decodes, median {statistics.median(ratios):.2f}")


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
