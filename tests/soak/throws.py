"""Counts what the watcher gets right on random dice, trays and lamps, with hands and troubles.

Each seed is one evening of 25 throws. With --keep, finished seeds are stored and skipped, so a run can be
resumed, or shared among processes that take different seeds.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

import cv2

from tests.vision import hand, troubles
from tests.vision.film import FPS, Film
from vision.dice import Kind

THROWS_PER_TROUBLE = 5
LATEST_S = 1.3
"""A throw that is reported later than this after its dice rest is missed."""
TROUBLES = {
    "none": lambda rng: troubles.clear,
    "flicker": lambda rng: troubles.flickering,
    "exposure": lambda rng: troubles.hunting,
    "refocus": lambda rng: troubles.clear,  # each throw is blurred by itself
    "tremor": troubles.tremor,
    "candlelight": troubles.candlelight,
    "shadow": troubles.shadow,
    "sleeve": troubles.sleeve,
}


class Evening:
    def __init__(self, seed, reader=None):
        self.seed, self.tally = seed, Counter()
        self.film = Film(seed, varied=True, lying={Kind.D6: 1, Kind.D4: 1}, reader=reader).wait(0.2)
        self.rng = self.film.rng
        self.hand = {"colour": hand.COLOURS[seed % len(hand.COLOURS)], "smear": seed % 3}

    def note(self, what, outcome, detail=""):
        self.tally[outcome] += 1
        if outcome not in ("right", "unsure"):
            print(f"  seed {self.seed}, {self.film.t:.2f} s, {what}: {outcome} {detail}", flush=True)

    def reports(self):
        """Those since the last call."""
        reports, self.film.throws = list(zip(self.film.throws, self.film.values, strict=True)), []
        return reports

    def expect_nothing(self, what):
        self.tally["other events"] += 1
        for throw, values in self.reports():
            self.note(what, "invented, sure" if throw.sure else "invented, unsure", values)

    def throw(self, trouble):
        film, rng = self.film, self.rng
        kinds = [[Kind.D6], [Kind.D4], list(Kind)][rng.choice(3, p=(0.1, 0.1, 0.8))]
        wanted = tuple(int(rng.integers(kind.sides)) + 1 if kind in kinds else None for kind in Kind)
        if lying := [kind for kind in kinds if kind in film.bodies]:
            film.collect(*lying, then_s=rng.uniform(0.1, 0.4), **self.hand)
            self.expect_nothing(f"{trouble}, picking up")
        frames = rng.integers(4, 8, 2)
        if trouble == "refocus":
            sharp_at = film.t + frames.max() / FPS + rng.uniform(0.3, 0.7)
            film.effect = troubles.between(film.t + rng.uniform(-0.2, 0.2), sharp_at, troubles.blurred)
        film.throw(*wanted, frames=frames, rest_s=0.2)
        if trouble != "refocus" and rng.random() < 0.1:  # the hand is on its die 0.4 s after they stop
            film.collect(*kinds, then_s=0, **self.hand)
        while not film.throws and film.t < film.rests[-1] + LATEST_S:
            film.wait(1 / FPS)
        self.judge(trouble, wanted)

    def judge(self, trouble, wanted):
        (throw, values), *others = self.reports() or [(None, None)]
        outcome = (
            "missed"
            if not throw
            else "unsure"
            if not throw.sure
            else "right"
            if values == wanted
            else "wrong"
        )
        self.note(trouble, outcome, f"{wanted} gave {values}")
        self.tally.update(["throws", f"throws/{trouble}", *[f"right/{trouble}"] * (outcome == "right")])
        for _, values in others:
            self.note(trouble, "reported twice", values)

    def mishap(self, trouble):
        film, rng = self.film, self.rng
        what = rng.choice(["hand", "push", "bump", "stray"]) if film.bodies else "stray"
        if what == "stray":
            film.toss_stray().wait().collect("stray", **self.hand)
        elif what == "bump":
            film.bump(slide=rng.uniform(0, 0.5), stays_px=0)
        else:
            manner = {"push": rng.uniform(0.2, 1)} if what == "push" else {"short": rng.uniform(0, 0.25)}
            film.reach(next(iter(film.bodies)), rest_s=rng.uniform(0, 0.5), **manner, **self.hand)
        self.expect_nothing(f"{trouble}, {what}")

    def cocked(self):
        self.film.effect = troubles.clear
        if self.film.bodies:
            self.film.collect(**self.hand)
        self.film.throw_cocked(self.rng.uniform(20, 45)).wait()
        self.tally.update({"cocked": 1, "cocked, scored": any(throw.sure for throw, _ in self.reports())})

    def play(self):
        for trouble in self.rng.choice(list(TROUBLES), 5, replace=False):
            self.film.effect = TROUBLES[trouble](*self.rng.spawn(1))
            for _ in range(THROWS_PER_TROUBLE):
                self.throw(trouble)
            self.mishap(trouble)
            while self.film.laid:
                self.note(trouble, "invented a card", f"at {self.film.laid.pop().t:.2f} s")
        self.cocked()
        return self.tally


def report(tally):
    for name in TROUBLES:
        print(f"{name}: {tally[f'right/{name}']} of {tally[f'throws/{name}']} right and sure")
    print({name: count for name, count in sorted(tally.items()) if "/" not in name})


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
        tally = json.loads(kept.read_text()) if kept and kept.exists() else Evening(seed).play()
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_text(json.dumps(tally))
        total.update(tally)
    report(total)


if __name__ == "__main__":
    main()
