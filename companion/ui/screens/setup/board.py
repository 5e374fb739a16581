"""The page of the set-up for how the area cards lie."""

from functools import partial

from companion.i18n import _
from companion.rules import Area
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screens.area_card import draw_area
from companion.ui.screens.setup.deal import Dealing
from companion.ui.screens.setup.form_page import FormPage
from companion.ui.screens.setup.showing import DEALING, LAYING_OUT, Showing


def show_laying_out(page: FormPage) -> None:
    page.shell.open(Showing(page.shell, _("Lay out the game"), LAYING_OUT, partial(page.go_to, Board)))


class Board(FormPage):
    def draw_onward(self, *, ready: bool) -> None:
        self.draw_main_button(_("Next"), "next", self._go_on if ready else None)

    def _go_on(self) -> None:
        if self.form.newcomers:
            self.shell.open(Showing(self.shell, _("How to deal"), DEALING, partial(self.go_to, Dealing)))
        else:
            self.go_to(Dealing)

    def title(self) -> str:
        return _("How do the areas lie?")

    def draw_body(self, body: Rect) -> None:
        laid = self.form.board
        self.draw_onward(ready=len(laid) == len(Area))
        if self.form.last_board and not laid:
            self.button(self.corner(170), _("Same board"), self._keep, icon="again", key="same-board")
        else:
            self.button(
                self.corner(110), _("Clear"), laid.clear if laid else None, style=theme.QUIET, key="clear"
            )
        hint, body = body.cut_top(48)
        text = _("Tap the cards in order round the board, one pair after another")
        self.text(hint, text, theme.LARGE, theme.GOLD, align="centre")
        cards, table = body.cut_bottom(112, 14)
        for cell, area in zip(cards.columns(len(Area)), Area, strict=True):
            self._draw_card(cell, area)

        # The board's three sides, going clockwise.
        upper, lower = table.rows(2, 14)
        left, right = upper.columns(2, 110)
        sides = left, right, lower.centred(left.w, lower.h)
        self.icon(upper.centred(64), "board", theme.FAINT)
        slots = [*sides[0].columns(2, 3), *sides[1].columns(2, 3), *sides[2].columns(2, 3)[::-1]]
        for place, slot in enumerate(slots):
            if place < len(laid):
                draw_area(self, slot, laid[place], theme.EDGE)
                self.target(slot, partial(laid.__delitem__, slice(place, None)), ("slot", place))
            else:
                edge = theme.GOLD if place == len(laid) else theme.EDGE
                self.panel(slot, theme.faded(theme.PANEL, 0.5), edge)
                self.text(slot, str(place + 1), 26, theme.FAINT, serif=True, align="centre")

    def _keep(self) -> None:
        self.form.board = list(self.form.last_board)
        self._go_on()

    def _draw_card(self, cell: Rect, area: Area) -> None:
        free = area not in self.form.board
        hue = theme.AREAS[area.word] if free else theme.FAINT
        self.button(cell, "", partial(self.form.lay, area) if free else None, key=area)
        upper, name = cell.inset(8).cut_top(48, 2)
        totals, picture = upper.columns(2, 0)
        self.text(totals, "·".join(map(str, area.totals)), 30, hue, serif=True, align="centre")
        self.icon(picture.centred(42), area.word, hue)
        self.text(name, _(area.title), 17, theme.INK if free else theme.FAINT, align="centre")
