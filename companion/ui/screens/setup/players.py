"""The first page of the set-up: who plays, and where they sit. A rematch begins here too."""

from functools import partial

from companion.i18n import _
from companion.rules import FEWEST_PLAYERS, Colour
from companion.table.seating import shown_name
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screens.menu_items import draw_switch
from companion.ui.screens.setup.board import Board, show_laying_out
from companion.ui.screens.setup.chairs import draw_chair, lay_chairs
from companion.ui.screens.setup.first_game import FirstBox
from companion.ui.screens.setup.form_page import FormPage
from companion.ui.screens.setup.keyboard import Keyboard


class Players(FormPage):
    moving: Colour | None = None
    """Who is about to be put in another chair."""

    def title(self) -> str:
        return _("Who is playing?")

    def enter(self) -> None:
        self.moving = None
        self.shell.sharing.take_names(self.form, self.shell.redraw)

    def leave(self) -> None:
        self.shell.sharing.take_names(None)

    def draw_body(self, body: Rect) -> None:
        players = self.form.players
        self.draw_main_button(_("Next"), "next", self._go_on if self.form.has_enough_players else None)
        clear = self.form.clear_players if players and not self.moving else None
        self.button(self.corner(90), _("Clear"), clear, style=theme.QUIET, key="clear")
        if self.table.has_match:  # the first game asks it on a page of its own
            label, on = _("Someone is new"), self.form.newcomers
            draw_switch(self, self.corner(226), label, self._flip_newcomers, on=on, key="newcomers")
        chairs, middle = lay_chairs(body, max(len(players), FEWEST_PLAYERS))
        if self.moving:
            text = _("Tap the chair where {name} sits. The others shift along")
            self.text(
                middle, text.format(name=self._name(self.moving)), theme.LARGE, theme.GOLD, align="centre"
            )
        else:
            self._draw_colours(middle)
        for place, colour in enumerate(players):
            self._draw_player(chairs[place], place, colour)
        for number, cell in enumerate(chairs[len(players) :], len(players) + 1):
            self.panel(cell, theme.faded(theme.PANEL, 0.5), theme.faded(theme.EDGE, 0.7))
            self.text(cell, str(number), 36, theme.FAINT, serif=True, align="centre")

    def _go_on(self) -> None:
        if not self.table.has_match:
            self.go_to(FirstBox)
        elif self.form.newcomers:
            show_laying_out(self)
        else:
            self.go_to(Board)

    def _flip_newcomers(self) -> None:
        self.form.newcomers = not self.form.newcomers

    def _draw_colours(self, middle: Rect) -> None:
        hint, swatches = middle.inset(0, 14).cut_top(44)
        text = _("Tap each player's colour, going clockwise round the table (4 to 8)")
        if self.form.last_board and self.form.players:
            text = _("Tap a colour to add a player, or to drop one")
        self.text(hint, text, theme.LARGE, theme.GOLD, align="centre")
        for cell, colour in zip(swatches.columns(len(Colour)), Colour, strict=True):
            style = theme.SELECTED if colour in self.form.players else theme.PLAIN
            self.button(cell, "", partial(self.form.toggle_player, colour), style=style, key=colour)
            word, pawn = cell.inset(4, 8).cut_bottom(24)
            self.pawn(pawn.centred(50), colour.word)
            self.text(word, _(colour.title), 17, align="centre")

    def _draw_player(self, cell: Rect, place: int, colour: Colour) -> None:
        lower = draw_chair(self, cell, colour, self._name(colour), picked=colour is self.moving)
        if self.moving:
            self.text(lower, str(place + 1), 18, theme.DIM, align="centre")
            self.target(cell, partial(self._put_down, self.moving, place), ("chair", place))
            return
        hint, move = lower.columns(2, 0)
        for half, icon, word in ((hint, "pencil", _("Name")), (move, "shuffle", _("Reseat"))):
            mark, beside = half.cut_left(10, 0)[1].cut_left(16, 5)
            self.icon(mark, icon, theme.DIM)
            self.text(beside, word, 16, theme.DIM)
        self.target(move, partial(self._pick_up, colour), ("move", colour))
        for part in (cell.cut_top(cell.h - lower.h, 0)[0], hint):  # the rest of the chair
            self.target(part, partial(self._rename, colour), ("name", colour))

    def _name(self, colour: Colour) -> str:
        return shown_name(self.form.players[colour], colour)

    def _pick_up(self, colour: Colour) -> None:
        self.moving = colour

    def _put_down(self, colour: Colour, place: int) -> None:
        self.form.move_player(colour, place)
        self.moving = None

    def _rename(self, colour: Colour) -> None:
        known = [known for known in self.table.settings.names if known not in self.form.players.values()]
        rename = partial(self.form.rename, colour)
        self.shell.open(Keyboard(self.shell, self.form.typed_name(colour), known, rename, colour))
