"""A card as the table holds it, from when it is laid in the tray until it is drawn."""

from dataclasses import dataclass, field
from typing import NamedTuple

from companion.rules import N_, Card, Message, say
from vision.cards.laid import LaidCard, LessonOutcome, LessonReport

_BY_WORD = {card.word: card for card in Card}
_OUTCOMES = {
    LessonOutcome.LEARNT: N_("Learnt: {card}"),
    LessonOutcome.NOT_CARD_SHAPED: N_("Not learnt: the card must lie flat, with all of it in view"),
    LessonOutcome.MATCHES_ANOTHER: N_("Not learnt: it looks like the card that was taught as {other}"),
    LessonOutcome.NOT_SAVED: N_("Learnt, but the lesson cannot be saved: {card}"),
}


def card_named(word: str | None) -> Card | None:
    """A name from a release that has more cards is as good as none."""
    return _BY_WORD.get(word or "")


@dataclass(frozen=True)
class TableCard:
    number: int
    """Tells it from everything else that has been in the tray, whatever is done to it."""
    card: Card | None
    """As the camera knew it, or as the table has named it since."""
    fell_s: float
    touched_s: float
    expected: bool = False
    """Whether it was laid when a card was to be drawn. One that was not may be a secret, or a stray."""
    passed: bool = False
    """Whether the table has taken it back, and so is asked about it even if it cannot be drawn."""
    laid: LaidCard | None = field(default=None, repr=False, compare=False)
    """To teach from. No listener gets it."""


class Taught(NamedTuple):
    """What came of a lesson on a card."""

    card: Card
    outcome: LessonOutcome
    looks_like: Card | None = None

    @property
    def told(self) -> Message:
        return say(_OUTCOMES[self.outcome], card=self.card, other=self.looks_like or "?")


def taught_by(report: LessonReport) -> Taught:
    return Taught(_BY_WORD[report.name], report.outcome, card_named(report.other))
