"""Feeds generated video to a game, and counts what becomes of the rolls.

Each seed is one evening of 25 throws, with its own dice, tray and lamp, five troubles, and hands that meddle.
With --keep, finished seeds are stored and skipped, so a run can be resumed or shared among processes.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

import cv2

from tests.vision import troubles
from tests.vision.film import WAYS, Film
from tests.vision.scoring import OUTCOMES, judged
from vision.dice import Kind
from vision.scenes import pieces
from vision.scenes.numerals import pen_typeface

THROWS_PER_TROUBLE, TROUBLES_AN_EVENING = 5, 5
TROUBLES = {
    "none": lambda film: troubles.clear,
    "flicker": lambda film: troubles.flickering,
    "exposure": lambda film: troubles.hunting,
    "refocus": troubles.refocusing,
    "tremor": lambda film: troubles.tremor(film.rng),
    "candlelight": lambda film: troubles.candlelight(film.rng),
    "shadow": lambda film: troubles.shadow(film.rng),
    "sleeve": lambda film: troubles.sleeve(film.rng),
}


def throw(film, trouble):
    rng = film.rng
    kinds = [[Kind.D6], [Kind.D4], list(Kind)][rng.choice(3, p=(0.1, 0.1, 0.8))]
    values = (int(rng.integers(kind.sides)) + 1 if kind in kinds else None for kind in Kind)
    # Dice that are picked up before the lens is sharp cannot be read by anything.
    how = rng.choice(WAYS, p=(0.5, 0.35, 0.15, 0) if trouble == "refocus" else (0.4, 0.35, 0.15, 0.1))
    film.throw(*values, how=str(how), then_s=1.3 if trouble == "refocus" else 0.8)


def meddle(film):
    rng, name = film.rng, next(iter(film.bodies), None)
    what = rng.choice(["cover", "point", "slide", "nudge", "bump", "stray"]) if name else "stray"
    match what:
        case "cover":
            film.cover(name, rest_s=rng.uniform(0, 1))
        case "point":
            film.point(name, rest_s=rng.uniform(0, 1))
        case "slide":
            film.push(name, rng.uniform(1, 3.5), hidden=rng.random() < 0.3)
        case "nudge":
            film.push(name, rng.uniform(0.3, 1.2), turning=rng.normal(0, 0.5), seconds=0.15)
        case "bump":
            film.bump(slide=rng.uniform(0, 0.5), stays_px=0)
        case "stray":
            film.roll_in("stray", pieces.stray(rng, pen_typeface(rng))).collect("stray", then_s=0.6)


def evening(seed):
    film, counts = Film(seed, varied=True).wait(0.3), Counter()
    for trouble in film.rng.choice(list(TROUBLES), TROUBLES_AN_EVENING, replace=False):
        film.effect, film.throws, film.labels = TROUBLES[trouble](film), [], []
        for number in range(THROWS_PER_TROUBLE):
            throw(film, trouble)
            if number % 2:
                meddle(film)
        tally, _, faults = judged([(each.t, each) for each in film.throws], film.labels)
        counts.update({f"{trouble}/{outcome}": count for outcome, count in tally.items()})
        for fault in faults:
            print(f"  seed {seed}, {trouble}: {fault}", flush=True)
    film.effect, film.throws = troubles.clear, []
    if film.bodies:
        film.collect()
    film.roll_to_a_wall(Kind.D6, film.rng.uniform(20, 45))
    counts.update(cocked=1, scored=any(each.sure for each in film.throws), cards=len(film.laid))
    return counts


def report(counts):
    for name in TROUBLES:
        print(f"{name}:", {outcome: counts[f"{name}/{outcome}"] for outcome in OUTCOMES})
    print("in all:", {outcome: sum(counts[f"{name}/{outcome}"] for name in TROUBLES) for outcome in OUTCOMES})
    print(
        f"{counts['scored']} of {counts['cocked']} lone cocked dice scored; {counts['cards']} cards invented"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("evenings", type=int, nargs="?", default=40)
    parser.add_argument("--first", type=int, default=10_000, help="the first seed")
    parser.add_argument("--keep", type=Path, help="a folder for each seed's counts")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    total = Counter()
    for seed in range(args.first, args.first + args.evenings):
        kept = args.keep and args.keep / f"{seed}.json"
        counts = json.loads(kept.read_text()) if kept and kept.exists() else evening(seed)
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_text(json.dumps(counts))
        total.update(counts)
    report(total)


if __name__ == "__main__":
    main()
