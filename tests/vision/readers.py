"""Readers that fail on purpose, so that the watcher's doubts are tested however good the models are."""

from dataclasses import replace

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


class Blinkered(Reader):
    """Finds nothing while `is_blind`."""

    is_blind = False

    def _evidence(self, *args):
        return None if self.is_blind else super()._evidence(*args)
