"""Tells the camera what the table has called each card, and takes lessons back with their acts."""

import math
from typing import NamedTuple
from weakref import WeakKeyDictionary

from companion.rules import Card, Message
from companion.storage.lesson_sources import Sources, next_draw_source, sources_in
from companion.table.cards.card import TableCard, Taught, taught_by
from companion.table.dice.camera_handle import CameraHandle
from companion.table.match import Match
from vision.cards.laid import LaidCard, LessonOutcome, LessonReport

LEARNT_SHOWN_S, REFUSAL_SHOWN_S = 5, 15


class _Naming(NamedTuple):
    card: Card
    source: str


class LessonsInPlay:
    def __init__(self, camera: CameraHandle | None) -> None:
        self._camera = camera
        self._named = WeakKeyDictionary[LaidCard, _Naming]()
        """What the camera has been told."""
        self._drawn = WeakKeyDictionary[LaidCard, dict[_Naming, int]]()
        """Each name that a card was drawn under, and the turn. Only on that turn can Redo bring it back."""
        self._standing: frozenset[str] | None = None
        self._latest: Taught | None = None
        self._since_s = -math.inf

    def teach(self, card: TableCard, match: Match) -> None:
        """Call it before the draw is played. A name that the camera gave teaches it nothing."""
        if card.laid and card.card:
            naming = _Naming(card.card, next_draw_source(match.stored, card.card))
            self._tell(card.laid, None if card.card.word == card.laid.name else naming)

    def _tell(self, laid: LaidCard, naming: _Naming | None) -> None:
        if not self._camera or naming == self._named.get(laid):
            return
        self._latest = None
        if naming:
            self._named[laid] = naming
            self._drawn.get(laid, {}).pop(naming, None)
            self._camera.learn_card(laid, naming.card.word, naming.source)
        else:
            del self._named[laid]
            self._camera.unlearn_card(laid)

    def follow(self, match: Match) -> None:
        """Call it as a match opens, and after each change. It also reaches dice and cards of earlier runs."""
        if not self._camera:
            return
        (prefix, standing), turn = sources_in(match.stored), match.state.turn_number
        for laid, turns in list(self._drawn.items()):
            if (told := self._named.get(laid)) in turns and told and told.source not in standing:
                self._tell(laid, None)
            for naming in [each for each in turns if each.source in standing and turns[each] == turn]:
                self._tell(laid, naming)
        for laid, naming in self._named.items():
            if naming.source in standing:
                self._drawn.setdefault(laid, {}).setdefault(naming, turn)
        if self._standing is None or self._standing - standing:
            kept = standing | {naming.source for naming in self._named.values()}  # some are yet to be drawn
            self._camera.withdraw_lessons(Sources(prefix, kept).has_lost)
        self._standing = standing

    def hear(self, report: LessonReport, now_s: float) -> None:
        """A report on a lesson that has been taken back since is no news."""
        if (naming := self._named.get(report.laid)) and naming.card.word == report.name:
            self._latest, self._since_s = taught_by(report), now_s

    def note(self, now_s: float) -> Message | None:
        """What came of the latest lesson, for a while."""
        learnt = self._latest and self._latest.outcome is LessonOutcome.LEARNT
        fresh = now_s - self._since_s < (LEARNT_SHOWN_S if learnt else REFUSAL_SHOWN_S)
        return self._latest.told if self._latest and fresh else None
