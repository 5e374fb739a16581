"""All that has happened, latest first, with each roll's dice and arithmetic. Any roll can be corrected."""

from functools import partial

from companion.i18n import _
from companion.rules import Roll
from companion.table.match import Moment
from companion.table.present import captions
from companion.table.present.headlines import in_full, is_worth_telling
from companion.table.seating import colours
from companion.table.taps import Verb
from companion.ui.kit import textures, theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator, Page
from companion.ui.screens.play.corrections import correct_die
from companion.ui.screens.play.undoing_page import UndoingPage
from companion.ui.screens.play.value_rows import draw_faces
from vision.dice import Kind

_ROWS = 6


class History(UndoingPage):
    def title(self) -> str:
        return _("History")

    def draw_body(self, body: Rect) -> None:
        match = self.table.match
        buttons, body = body.cut_bottom(52)
        steps = (
            ("undo", _("Undo"), match.next_undo, Verb.UNDO),
            ("redo", _("Redo"), match.next_redo, Verb.REDO),
        )
        for cell, (icon, word, step, tap) in zip(buttons.columns(2), steps, strict=True):
            label = (
                _("{verb}: {act}").format(verb=word, act=captions.revision_name(step, match))
                if step
                else word
            )
            action = partial(self.shell.pick, tap) if step else None
            self.button(cell, label, action, icon=icon, key=icon, elide=True)
        worth_telling = [index for index, moment in enumerate(match.moments) if is_worth_telling(moment)]
        if not worth_telling:
            self.text(body, _("Nothing has happened yet"), theme.LARGE, theme.DIM, align="centre")
        for row, index in zip(body.rows(_ROWS, 4), self.paged(worth_telling[::-1], _ROWS), strict=False):
            self._draw_row(row, index, match.moments[index])

    def _draw_row(self, row: Rect, index: int, moment: Moment) -> None:
        setup, before = self.table.match.setup, self.table.match.before(index)
        self.panel(row, edge=theme.faded(theme.EDGE, 0.6))
        turn, row = row.cut_left(70)
        pawn, number = turn.inset(6, 12).cut_left(26, 3)
        self.pawn(pawn, colours(setup)[before.turn].word)
        self.text(number, str(before.turn_number), theme.SMALL, theme.DIM)
        if isinstance(moment.act, Roll):
            dice, row = row.cut_right(4 * 50)
            self._draw_roll(dice, index, moment.act, moment.entry.crops)
        text, detail, *_brief = in_full(moment, setup)
        words = row.inset(0, 2)
        if detail:
            below, words = words.cut_bottom(19, 0)
            self.text(below, detail, theme.SMALL, theme.DIM, elide=True)
        self.text(words, text, elide=True)

    def _draw_roll(self, rect: Rect, index: int, roll: Roll, crops: tuple[str, ...]) -> None:
        *photos, left, right = rect.columns(4, 0)
        for cell, name in zip(photos, crops, strict=False):
            jpeg = self.table.devices.dice_picture(name)
            if texture := jpeg and textures.decoded(jpeg):
                self.picture(cell.inset(2, 3), texture)
        for cell, kind, value in ((left, Kind.D6, roll.d6), (right, Kind.D4, roll.d4)):
            if value:
                self.die(cell.centred(40), kind, value)
                self.target(cell, partial(self._correct, index, kind, value), (index, kind))

    def _correct(self, index: int, kind: Kind, shown: int) -> None:
        self.shell.open(CorrectDie(self.shell, index, kind, shown))


class CorrectDie(Page):
    def __init__(self, shell: Navigator, index: int, kind: Kind, shown: int) -> None:
        super().__init__(shell)
        self._index, self._kind, self._shown = index, kind, shown

    def title(self) -> str:
        return _("What did the die show?")

    def draw_body(self, body: Rect) -> None:
        note, faces = body.cut_bottom(80)
        draw_faces(
            self,
            faces,
            self._kind,
            self._shown,
            self._pick,
        )
        text = _("The game is replayed from this roll. If a later act no longer fits, you are asked first.")
        self.text(note, text, 20, theme.DIM, align="centre")

    def _pick(self, value: int) -> None:
        self.shell.back()
        correct_die(self.shell, self._index, self._kind, value)
