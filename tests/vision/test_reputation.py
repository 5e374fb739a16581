"""A die that is often hard to read must be read more clearly."""

from dataclasses import replace

import numpy as np

from vision.dice import Box, Kind, Throw
from vision.imaging.patches import PATCH_PX
from vision.reading.evidence import Evidence
from vision.throws.reputation import REMEMBERED, Reputations
from vision.throws.things import Thing

BOX, PATCH = Box(0, 0, 90, 90), np.zeros((PATCH_PX, PATCH_PX, 3), np.uint8)


def are_sure(reputations, d6, d4=0.999, *, blurred=False):
    """Throws dice that are read with these chances."""
    dice = [
        Evidence(kind, BOX, None, PATCH, np.eye(kind.sides)[0] * chance, 1.0, 0.0, 0.02, np.zeros(2))
        for kind, chance in zip(Kind, (d6, d4), strict=True)
    ]
    thing = Thing(BOX, None, None, 0, 0, tumbled=True, uncovered=False, blurred=blurred)
    throw = Throw(0, *(die.die() for die in dice))
    return [die.sure for die in reputations.weigh(throw, [replace(thing, die=die) for die in dice]).dice]


def after(*chances, blurred=False):
    reputations = Reputations()
    for chance in chances:
        are_sure(reputations, chance, blurred=blurred)
    return reputations


def test_only_the_die_that_was_twice_hard_to_read_must_be_faultless():
    assert are_sure(after(0.7), 0.97, 0.97) == [True, True]
    assert are_sure(after(0.7, 0.999, 0.8), 0.97, 0.97) == [False, True]
    assert are_sure(after(0.7, 0.999, 0.8), 0.999, 0.97) == [True, True]


def test_clear_readings_clear_its_name():
    assert are_sure(after(0.7, 0.8, *[0.999] * REMEMBERED), 0.97) == [True, True]


def test_a_blurred_or_hidden_die_is_not_blamed():
    assert are_sure(after(0.7, 0.8, blurred=True), 0.97) == [True, True]
    assert are_sure(after(0.1, 0.1), 0.97) == [True, True]
