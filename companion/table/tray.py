"""The tray as the game sees it: what waits, and which throw or card is behind which act."""

from collections.abc import Callable, Sequence

from companion.rules import Dice, Draw, Event, Roll, destinations
from companion.rules.drawing import open_decks
from companion.storage.folder import DataFolder
from companion.storage.game import Entry
from companion.table.cards.card import TableCard, card_named
from companion.table.cards.draws import Drawing, drawings, drawn_since_the_last_move, fresh_draw
from companion.table.cards.lessons import LessonsInPlay
from companion.table.dice.camera_handle import CameraHandle
from companion.table.dice.recording import RollRecorder
from companion.table.dice.throw import LandedDie, TableThrow, faces_of
from companion.table.line import Arrival, Line
from companion.table.match import Match
from vision.cards.laid import LaidCard
from vision.dice import CameraState

REMEMBERED_DRAWS = 10
"""Some twenty turns. Undo reaches further, but nobody wants a card back from that long ago."""


class Tray:
    """One for each match."""

    def __init__(
        self, match: Match, folder: DataFolder, camera: CameraHandle | None, clock: Callable[[], float]
    ) -> None:
        self._match, self._folder, self._camera, self._clock = match, folder, camera, clock
        self.line = Line(clock)
        self.recorder, self.lessons = RollRecorder(folder, camera), LessonsInPlay(camera)
        self._drawn: dict[Drawing, TableCard] = {}
        """The card behind each recent draw, oldest first, whether or not that has been undone."""
        self.lessons.follow(match)

    @property
    def watched(self) -> bool:
        """Whether a throw would be read."""
        camera = self._camera
        return camera is not None and camera.state is not CameraState.UNPLUGGED and not camera.hindrance

    @property
    def throws_start_turns(self) -> bool:
        return self.watched and self._folder.settings.throw_starts_turn

    def lay(self, laid: LaidCard, *, in_sight: bool) -> None:
        """A known card may wait behind the throw that is its move. An unknown one there may be a secret."""
        state, card, behind_a_throw = self._match.state, card_named(laid.name), bool(self.line.throws)
        if card and card is drawn_since_the_last_move(self._match) and not behind_a_throw:
            return  # it was picked up to be read, and put down again
        expected = bool(card) if behind_a_throw else bool(open_decks(state) or destinations(state))
        self.line.lay(laid, expected=in_sight and expected)

    # The last thing that was in the tray

    @property
    def last_card(self) -> tuple[int, TableCard] | None:
        """The card behind the last draw, and the draw's place, while its name can be mended."""
        fresh = fresh_draw(self._match) if self._drawn else None
        if fresh and fresh[1] in self._drawn and fresh[0] > (self.last_roll or -1):
            return fresh[0], self._drawn[fresh[1]]
        return None

    @property
    def last_roll(self) -> int | None:
        return self._match.moments[-1].last_roll if self._match.moments else None

    def throw_behind(self, at: int) -> TableThrow:
        """One is made up for a roll that the camera did not see, or saw before the app was last started."""
        moment, now_s = self._match.moments[at], self._clock()
        assert isinstance(moment.act, Roll)
        if not self.recorder.throws_behind([moment.entry]):
            dice = {kind: LandedDie(value, True, now_s) for kind, value in faces_of(moment.act).items()}
            self.recorder.adopt(moment.entry, TableThrow(next(self.line.numbers), dice, None, now_s, now_s))
        return self.recorder.throws_behind([moment.entry])[0]

    # Changing the game

    def entry_for(self, throw: TableThrow, wanted: Dice) -> Entry:
        return self.recorder.entry_for(self._match, self.line.use(throw, wanted), wanted)

    def store(self, at: int, entries: Sequence[Entry], used: Arrival | None = None) -> tuple[Event, ...]:
        """Puts the entries in place of the acts from `at` on. What was behind those waits again."""
        gone = self._match.moments[at:]
        if isinstance(used, TableCard):
            self.lessons.teach(used, self._match)
        events = self._match.replace_from(at, entries)
        self.line.put_back(self.recorder.throws_behind(m.entry for m in gone if m.entry not in entries))
        for drawing in drawings(gone) - drawings(self._match.moments[at:]):
            self._undraw(drawing)
        for moment in self._match.moments[at:]:
            if isinstance(moment.act, Draw) and drawings([moment]).isdisjoint(drawings(gone)):
                self._draw(Drawing(moment.state.turn_number, moment.act.card), used)
            elif isinstance(moment.act, Roll):
                self.line.remove(self.recorder.throws_behind([moment.entry]))
                self.line.aside.clear()
        return events

    def _draw(self, drawing: Drawing, used: Arrival | None) -> None:
        self._drawn.pop(drawing, None)
        if isinstance(used, TableCard):
            self._drawn = dict([*self._drawn.items(), (drawing, used)][-REMEMBERED_DRAWS:])
            self._redraw(drawing)
        else:  # it was tapped in, and must not be drawn again from the tray
            cards = (card for card in self.line.waiting if isinstance(card, TableCard))
            self.line.remove([card for card in cards if card.card is drawing.card][:1])

    def _redraw(self, drawing: Drawing) -> None:
        if card := self._drawn.get(drawing):
            self.line.remove([card])
            self.line.aside.clear()

    def _undraw(self, drawing: Drawing) -> None:
        if card := self._drawn.get(drawing):
            self.line.put_back([card])

    def step(self, *, forwards: bool) -> bool:
        """Undo or Redo, if there is any. What Undo takes out is asked about again."""
        match = self._match
        revision, before = match.next_redo if forwards else match.next_undo, drawings(match.moments)
        if revision is None:
            return False
        match.redo() if forwards else match.undo()
        added, removed = map(self.recorder.throws_behind, (revision.added, revision.removed))
        self.line.put_back(() if forwards else added)
        self.line.remove(added if forwards else removed)
        for drawing in before - drawings(match.moments):
            self._undraw(drawing)
        for drawing in drawings(match.moments) - before:
            self._redraw(drawing)
        return True

    def game_changed(self) -> None:
        self.line.game_changed()
        self.recorder.follow(self._match)
        self.lessons.follow(self._match)
