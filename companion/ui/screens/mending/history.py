"""All that has happened, latest first, with each roll's dice and arithmetic. A tap on any act edits it."""

from functools import partial

from companion.i18n import _
from companion.rules import Roll
from companion.rules.alternatives import Aspect, changes_to, omissions_before
from companion.rules.editing import Past
from companion.table.present import captions
from companion.table.present.headlines import in_full, is_worth_telling
from companion.table.seating import colours
from companion.table.taps import Verb
from companion.ui.kit import textures, theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator, Page
from companion.ui.screens.mending.consequences import EditingPage
from companion.ui.screens.mending.picks import ask_which, propose
from companion.ui.screens.mending.undoing_page import UndoingPage
from companion.ui.screens.menu_items import MenuItem, draw_items
from vision.dice import Kind

_ROWS = 6
_ASPECT_ICONS = {
    Aspect.PLAYER: "people",
    Aspect.CARD: "card",
    Aspect.TARGET: "attack",
    Aspect.OUTCOME: "wound",
    Aspect.AREA: "board",
    Aspect.DICE: "d6",
}


class History(UndoingPage):
    def title(self) -> str:
        return _("History: tap an act to change it")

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
            _draw_act(self, row, index)
            self.target(row, partial(self._open, index), ("act", index))

    def _open(self, index: int) -> None:
        self.shell.open(PastAct(self.shell, index))


class PastAct(EditingPage):
    """What can be done to one act. An attack and its roll have a row each, and either leads to both."""

    def __init__(self, shell: Navigator, index: int) -> None:
        super().__init__(shell)
        self._index, self._past = index, Past(self.state.setup, self.table.match.acts)
        self._changes = changes_to(self._past, index)
        for other in self._past.step_at(index):
            self._changes = changes_to(self._past, other) | self._changes
        self._omissions = omissions_before(self._past, index)

    def title(self) -> str:
        return _("What was wrong?")

    def draw_body(self, body: Rect) -> None:
        if self.table.match.state is not self.state:
            return  # it is about to close
        shell, past, index = self.shell, self._past, self._index
        row, body = body.cut_top(70, 10)
        _draw_act(self, row, index)
        changes: list[MenuItem] = [
            (icon, _(aspect.title), partial(ask_which, shell, past, self._changes[aspect]))
            for aspect, icon in _ASPECT_ICONS.items()
            if aspect in self._changes
        ]
        insert = partial(ask_which, shell, past, self._omissions) if self._omissions else None
        always: list[MenuItem] = [
            ("close", _("Remove it"), partial(propose, shell, past, past.removing(index))),
            ("plus", _("Insert an act before it"), insert),
            ("undo", _("Undo to just before it"), partial(propose, shell, past, past.undoing_to(index))),
        ]
        upper, lower = body.rows(2, 8)
        draw_items(self, upper.columns(max(len(changes), len(always)), 8), changes)
        draw_items(self, lower.columns(len(always), 8), always)


def _draw_act(page: Page, row: Rect, index: int) -> None:
    match = page.table.match
    moment, before = match.moments[index], match.before(index)
    page.panel(row, edge=theme.faded(theme.EDGE, 0.6))
    turn, row = row.cut_left(70)
    pawn, number = turn.inset(6, 12).cut_left(26, 3)
    page.pawn(pawn, colours(match.setup)[before.turn].word)
    page.text(number, str(before.turn_number), theme.SMALL, theme.DIM)
    if isinstance(moment.act, Roll):
        dice, row = row.cut_right(4 * 50)
        _draw_roll(page, dice, moment.act, moment.entry.crops)
    text, detail = in_full(moment, match.setup)
    words = row.inset(0, 2)
    if detail:
        below, words = words.cut_bottom(19, 0)
        page.text(below, detail, theme.SMALL, theme.DIM, elide=True)
    page.text(words, text, elide=True)


def _draw_roll(page: Page, rect: Rect, roll: Roll, crops: tuple[str, ...]) -> None:
    *photos, left, right = rect.columns(4, 0)
    for cell, name in zip(photos, crops, strict=False):
        jpeg = page.table.devices.dice_picture(name)
        if texture := jpeg and textures.decoded(jpeg):
            page.picture(cell.inset(2, 3), texture)
    for cell, kind, value in ((left, Kind.D6, roll.d6), (right, Kind.D4, roll.d4)):
        if value:
            page.die(cell.centred(40), kind, value)
