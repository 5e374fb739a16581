"""Readers that fail on purpose, so that the watcher's doubts are tested however good the models are."""

from dataclasses import replace

import numpy as np

from vision.dice import Kind
from vision.reading.reader import Reader


class Unreadable(Reader):
    """Sees that a d4 is one, but can make nothing of its numerals."""

    def _evidence(self, *args):
        seen = super()._evidence(*args)
        return seen and (replace(seen, trust=0.1) if seen.kind is Kind.D4 else seen)


class BlindToTheD4(Reader):
    def _evidence(self, *args):
        seen = super()._evidence(*args)
        return None if seen and seen.kind is Kind.D4 else seen


class Wavering(Reader):
    """Is sure of a d6 each time, but every other time of the wrong value."""

    readings = 0

    def die_at(self, *args, **manner):
        die = super().die_at(*args, **manner)
        self.readings += 1
        return die and replace(die, chances=np.roll(die.chances, self.readings % 2))
