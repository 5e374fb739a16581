"""How often look-alike cards are named, and at what cost, on one thread.

    python -m tests.bench.cards [TRAYS] [--first SEED]

Each tray has its own edition. Each card is taught from one plain frame, then seen once plain and once in each
trouble. Every such frame is also shown to a recogniser that knows all the cards but that one.
"""

import argparse
import math
from collections import Counter, defaultdict

import cv2
import numpy as np

from tests.bench._timing import on_one_thread_in_warm_memory, timed
from tests.vision.card_frames import SECRET_STYLES, STYLES, TROUBLES, CardStudio, decoded
from vision.cards.recogniser import Recogniser

ENOUGH_KEYPOINTS = 30


def shared_keypoints(one, other):
    (points, words), (other_points, other_words) = one, other
    matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(words, other_words)
    return sum(math.dist(points[each.queryIdx].pt, other_points[each.trainIdx].pt) < 3 for each in matches)


def named_by_counting(faces):
    """How many of these faces share enough keypoints with another to be taken for it."""
    found = [cv2.ORB.create(700).detectAndCompute(face, None) for face in faces]
    return sum(
        any(shared_keypoints(one, other) >= ENOUGH_KEYPOINTS for other in found if other is not one)
        for one in found
    )


class Tally:
    def __init__(self):
        self.outcomes, self.costs = defaultdict(Counter), defaultdict(list)

    def ask(self, row, recogniser, jpeg, name):
        picture, decode_s = min((timed(decoded, jpeg) for _ in range(2)), key=lambda each: each[1])
        view, look_s = timed(recogniser.look, picture)
        named = view and view.name
        self.outcomes[row]["unknown" if not named else "right" if named == name else "wrong"] += 1
        self.costs[row].append(look_s / decode_s)

    def report(self):
        print(f"{'':14}{'right':>7}{'unknown':>9}{'wrong':>7}   decodes: mean, 95th percentile")
        for row in ("plain", *TROUBLES, "never taught", "secret"):
            counts, costs = self.outcomes[row], self.costs[row]
            print(f"{row:14}{counts['right']:7}{counts['unknown']:9}{counts['wrong']:7}", end="")
            print(f"{np.mean(costs):12.1f}{np.percentile(costs, 95):7.1f}")


def try_tray(seed, tally):
    studio = CardStudio(seed)
    lessons = studio.taught(STYLES)
    recogniser, faces = Recogniser(lessons), {name: studio.face(name) for name in STYLES}
    for number, (name, face) in enumerate(faces.items()):
        ignorant = Recogniser([lesson for lesson in lessons if lesson.name != name])
        secret = studio.face(name, SECRET_STYLES[number % len(SECRET_STYLES)])
        for trouble in ("plain", *TROUBLES):
            jpeg = studio.frame(face, trouble)
            tally.ask(trouble, recogniser, jpeg, name)
            tally.ask("never taught", ignorant, jpeg, None)
            tally.ask("secret", recogniser, studio.frame(secret, trouble), None)
    fooled = named_by_counting(faces.values())
    print(
        f"tray {seed}: {len(lessons)} of {len(STYLES)} taught; {fooled} would fool a count of keypoints",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("trays", type=int, nargs="?", default=6)
    parser.add_argument("--first", type=int, default=0)
    args, tally = parser.parse_args(), Tally()
    on_one_thread_in_warm_memory()
    for seed in range(args.first, args.first + args.trays):
        try_tray(seed, tally)
    tally.report()


if __name__ == "__main__":
    main()
