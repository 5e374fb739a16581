"""Where a seat's sheet leads to mend that seat: its equipment, its area, and its standing."""

from companion.i18n import _, english_name
from companion.rules import (
    EQUIPMENT,
    Card,
    Player,
    Seat,
    SetAlive,
    SetArea,
    SetEquipment,
    SetHidden,
    SetStatus,
    Status,
    help_text,
)
from companion.table.seating import SetupForm, colours, names
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator
from companion.ui.screens.area_card import draw_area, room_for_pawns
from companion.ui.screens.mending.undoing_page import UndoingPage
from companion.ui.screens.menu_items import MenuItem, draw_items, draw_switch
from companion.ui.screens.setup.keyboard import Keyboard


class _SeatPage(UndoingPage):
    def __init__(self, shell: Navigator, seat: Seat) -> None:
        super().__init__(shell)
        self.seat = seat

    @property
    def player(self) -> Player:
        return self.table.match.state.players[self.seat]

    @property
    def name(self) -> str:
        return names(self.table.match.setup)[self.seat]


class MendEquipment(_SeatPage):
    def title(self) -> str:
        return _("What does {name} hold?").format(name=self.name)

    def draw_body(self, body: Rect) -> None:
        self.draw_undo()
        for cell, card in zip(body.grid(3, 4, 5), EQUIPMENT, strict=True):
            self._draw_card(cell, card)

    def _draw_card(self, cell: Rect, card: Card) -> None:
        state, held = self.table.match.state, self.player.equipment
        toggled = tuple(other for other in held if other is not card) if card in held else (*held, card)
        style = theme.SELECTED if card in held else theme.QUIET
        self.button(cell, "", self.doing(SetEquipment(self.seat, toggled)), style=style, key=card)
        top, text = cell.inset(8, 5).cut_top(32, 2)
        mark, top = top.cut_left(30, 6)
        holder, name = top.cut_right(24, 2)
        self.icon(mark, card.word, theme.DECKS[card.deck.word])
        if english := english_name(card.title):
            below, name = name.cut_bottom(13, 0)
            self.text(below, english, theme.SMALLEST, theme.DIM, lines=1)
        self.text(name, _(card.title), 19, lines=1)
        if (seat := state.holder(card)) is not None:
            self.pawn(holder, colours(state.setup)[seat].word)
        self.text(text, _(help_text(card, state.setup)), 14, theme.DIM, top=True)


class MendSeat(_SeatPage):
    def title(self) -> str:
        return _("Fix {name}").format(name=self.name)

    def draw_body(self, body: Rect) -> None:
        self.draw_undo()
        areas, body = body.cut_top(156, 10)
        statuses, others = body.cut_top(116, 10)
        self._draw_areas(areas)
        for cell, status in zip(statuses.grid(2, 2), Status, strict=True):
            on = status in self.player.statuses
            flip = self.doing(SetStatus(self.seat, status, not on))
            draw_switch(self, cell, _(status.title), flip, on=on, key=status)
        back = _("Back in the game") if self.player.left else _("Not dead after all")
        items: list[MenuItem] = [
            ("pencil", _("Name"), self._rename),
            ("heart", back, self.doing(SetAlive(self.seat))),
            ("card", _("Take back the reveal"), self.doing(SetHidden(self.seat))),
        ]
        draw_items(self, others.columns(len(items)), items)

    def _draw_areas(self, rect: Rect) -> None:
        setup, (off, rect) = self.table.match.setup, rect.cut_right(110, 10)
        cells = [cell for pair in rect.columns(3, 10) for cell in pair.rows(2, 2)]
        for cell, area in zip(cells, setup.board, strict=True):
            here = area is self.player.area
            draw_area(self, cell, area, theme.GOLD if here else theme.EDGE, 0.2 if here else 0.04)
            if here:
                self.pawn(room_for_pawns(cell).cut_left(28)[0], colours(setup)[self.seat].word)
            elif move := self.doing(SetArea(self.seat, area)):
                self.target(cell, move, area)
        take_off = self.doing(SetArea(self.seat, None)) if self.player.area else None
        self.button(off, _("Off the board"), take_off, key="off-the-board")

    def _rename(self) -> None:
        form = SetupForm.of(self.table.match, self.table.settings.players)
        colour = colours(self.table.match.setup)[self.seat]

        def rename(name: str) -> str:
            if not (refusal := form.rename(colour, name)):
                self.table.amend(form)
            return refusal

        known = self.table.settings.names
        self.shell.open(Keyboard(self.shell, form.typed_name(colour), known, rename, colour))
