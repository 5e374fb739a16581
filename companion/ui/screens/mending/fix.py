"""What can be wrong with the whole game: whose turn it is, who sits where, and how it was set up."""

from functools import partial

from companion.i18n import _
from companion.rules import Seat, SetExtraTurns, SetTurn
from companion.table.seating import colours, names, ring, swap
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.kit.target import Action
from companion.ui.screens.mending.fix_setup import FixBoard, FixBox, FixDeal, FixRules
from companion.ui.screens.mending.undoing_page import UndoingPage
from companion.ui.screens.menu_items import MenuItem, draw_items, visit
from companion.ui.screens.play.back_to_markers import BackToWood
from companion.ui.screens.setup.chairs import draw_chair, lay_chairs


class Fix(UndoingPage):
    def title(self) -> str:
        return _("Fix the game")

    def draw_body(self, body: Rect) -> None:
        self.draw_undo()
        to = partial(visit, self.shell)
        items: list[MenuItem] = [
            ("again", _("Whose turn"), to(FixTurn)),
            ("shuffle", _("Swap seats"), to(SwapSeats)),
            ("board", _("Board"), to(FixBoard)),
            ("card", _("Deal"), to(FixDeal)),
            ("book", _("Box"), to(FixBox)),
            ("settings", _("Rules"), to(FixRules)),
            ("hand", _("Back to wood"), to(BackToWood)),
        ]
        cells = body.grid(4, 2, 8)
        draw_items(self, cells, items)
        note = _("For one player, open their seat. For an act, tap it in History.")
        self.text(cells[-1].inset(10), note, theme.BODY, theme.DIM, align="centre")


class _Chairs(UndoingPage):
    def draw_chairs(self, body: Rect, picked: Seat | None, key: str) -> Rect:
        """Returns the room between them."""
        setup, seats = self.table.match.setup, ring(self.table.match, self.table.settings.players)
        chairs, middle = lay_chairs(body, len(seats))
        for place, (cell, seat) in enumerate(zip(chairs, seats, strict=True), 1):
            lower = draw_chair(self, cell, colours(setup)[seat], names(setup)[seat], picked=seat == picked)
            self.text(lower, str(place), 18, theme.DIM, align="centre")
            if action := self.on_tapping(seat):
                self.target(cell, action, (key, seat))
        return middle

    def on_tapping(self, seat: Seat) -> Action | None:
        raise NotImplementedError


class FixTurn(_Chairs):
    def title(self) -> str:
        return _("Whose turn is it?")

    def on_tapping(self, seat: Seat) -> Action | None:
        return self.doing(SetTurn(seat))

    def draw_body(self, body: Rect) -> None:
        self.draw_undo()
        state = self.table.match.state
        hint, extra = self.draw_chairs(body, state.turn, "turn").inset(0, 20).rows(2)
        self.text(hint, _("Tap a player to start their turn afresh"), theme.LARGE, theme.GOLD, align="centre")
        fewer, extra = extra.centred(420, 56).cut_left(80)
        more, extra = extra.cut_right(80)
        for rect, icon, step in ((fewer, "minus", -1), (more, "plus", 1)):
            self.button(
                rect, "", self.doing(SetExtraTurns(state.extra_turns + step)), icon=icon, repeats=True
            )
        self.text(extra, _("Extra turns: {count}").format(count=state.extra_turns), 20, align="centre")


class SwapSeats(_Chairs):
    first: Seat | None = None

    def title(self) -> str:
        return _("Swap seats")

    def on_tapping(self, seat: Seat) -> Action:
        return partial(self._tap, seat)

    def draw_body(self, body: Rect) -> None:
        self.draw_undo()
        text = _("Tap two players who have changed places")
        if self.first is not None:
            text = _("Who changes places with {name}?").format(name=names(self.table.match.setup)[self.first])
        self.text(self.draw_chairs(body, self.first, "swap"), text, theme.LARGE, theme.GOLD, align="centre")

    def _tap(self, seat: Seat) -> None:
        first, self.first = self.first, seat if self.first is None else None
        if first is not None and first != seat:
            self.shell.pick(swap(ring(self.table.match, self.table.settings.players), first, seat))
