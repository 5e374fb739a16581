"""Reads one picture that may hold dice, a card, or both."""

from typing import NamedTuple

from vision.cards import on_cards
from vision.cards.recogniser import Recogniser
from vision.cards.view import MANY_MARKS, CardView
from vision.dice import Box, Die, Picture
from vision.glimpses import patterns
from vision.reading.cocked import with_cocked_marked
from vision.reading.evidence import Evidence
from vision.reading.reader import Reader
from vision.throws.settings import LEGIBLE

LIKELY = 0.6
"""The reader is less confident than this of a card that it takes for one large die."""


class Reading(NamedTuple):
    dice: list[Die]
    """From left to right."""
    card: str | None


def read_still(reader: Reader, recogniser: Recogniser, picture: Picture) -> Reading:
    """The reader alone sees dice in any card. A card says how large a die is, and where there is none."""
    card = recogniser.look(picture) if recogniser.lessons else None
    if card and card.name:
        return Reading(_dice_by(card, reader, picture), card.name)
    dice = reader.read(picture)
    if not recogniser.lessons and not all(die.sure for die in dice):
        card = recogniser.look(picture)
    if card is None or card.marks <= MANY_MARKS:
        return Reading(dice, None)
    is_a_card = all(card.fits_a_die(die.box) for die in dice if die.confidence > LIKELY)
    return Reading(_dice_by(card, reader, picture) if is_a_card else dice, None)


def _dice_by(card: CardView, reader: Reader, picture: Picture) -> list[Die]:
    height, width = picture.shape[:2]
    cover, whole = card.may_be_covered((width, height)), Box(0, 0, width, height)

    def is_credible(die: Evidence) -> bool:
        """What is hard to read on a card is print or glare, unless its lesson shows a cover there."""
        if die.sure or not card.lies_under(die.box):
            return True
        return card.name is not None and die.legibility > LEGIBLE and patterns.at_centre(cover, die.box)

    plain = on_cards.without_print(picture, [card], cover)
    found = on_cards.dice_at(reader, picture, plain, [whole], card, lambda box: not card.shows_print_in(box))
    dice = with_cocked_marked(list(filter(is_credible, found)), (width, height))
    return sorted((die.die() for die in dice), key=lambda die: die.box.centre)
