"""The set-up's pages, opened on the game that is being played, and changing places in it."""

from functools import partial

from companion.i18n import _
from companion.rules import RefusalError, Rewrite, Seat, correct_setup, possible_deals
from companion.table.present.captions import tell
from companion.table.seating import SetupForm, colours, names, ring, swap
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator, Page, Question
from companion.ui.screens.play.corrections import Consequences
from companion.ui.screens.setup.board import Board
from companion.ui.screens.setup.chairs import draw_chair, lay_chairs
from companion.ui.screens.setup.deal import COUNTS_H, draw_counts
from companion.ui.screens.setup.form_page import FormPage
from companion.ui.screens.setup.house_rules import HouseRules


class _Amending(FormPage):
    def new_form(self) -> SetupForm:
        return SetupForm.of(self.table.match, self.table.settings.players)

    def finish(self) -> None:
        try:
            self._amend()
        except RefusalError:
            self._show_what_would_be_dropped()

    def _amend(self, rewrite: Rewrite | None = None) -> None:
        self.table.amend(self.form, rewrite)
        self.shell.back()

    def _show_what_would_be_dropped(self) -> None:
        match = self.table.match
        try:
            rewrite = correct_setup(match.setup, match.acts, self.form.setup())
        except RefusalError as refusal:  # a card that lies face up would not be in the game
            detail = _("What has been played would not fit: {reason}")
            reason = tell(refusal.message, match.setup)
            self.shell.open(Question(self.shell, _("Not possible"), detail.format(reason=reason)))
        else:
            self.shell.open(Consequences(self.shell, rewrite, self._amend))


class FixRules(_Amending, HouseRules):
    def finish(self) -> None:
        if self.form.role_counts == self.table.match.setup.role_counts:
            super().finish()
        else:  # the numbers that were dealt do not fit these rules, and only the table knows the true ones
            self.shell.back()
            self.go_to(FixDeal)


class FixBoard(_Amending, Board):
    def draw_onward(self, *, ready: bool) -> None:
        self.draw_main_button(_("Done"), "done", self.finish if ready else None)


class FixDeal(_Amending):
    def title(self) -> str:
        return _("What was really dealt?")

    def draw_body(self, body: Rect) -> None:
        self.draw_main_button(_("Done"), "done", self.finish)
        counts, note = body.centred(body.w, 2 * COUNTS_H).rows(2)
        draw_counts(self, counts, self.form, possible_deals(self.table.match.state, self.form.rules))
        text = _("Count the cards that were shuffled. If the wrong numbers ended the game, it goes on.")
        self.text(note, text, 21, theme.GOLD, align="centre")


class SwapSeats(Page):
    def __init__(self, shell: Navigator, seat: Seat) -> None:
        super().__init__(shell)
        self.seat = seat

    def title(self) -> str:
        return _("Swap seats")

    def draw_body(self, body: Rect) -> None:
        setup, seats = self.table.match.setup, ring(self.table.match, self.table.settings.players)
        chairs, middle = lay_chairs(body, len(seats))
        text = _("Who changes places with {name}?").format(name=names(setup)[self.seat])
        self.text(middle, text, theme.LARGE, theme.GOLD, align="centre")
        for place, (cell, seat) in enumerate(zip(chairs, seats, strict=True), 1):
            lower = draw_chair(self, cell, colours(setup)[seat], names(setup)[seat], picked=seat == self.seat)
            self.text(lower, str(place), 18, theme.DIM, align="centre")
            if seat != self.seat:
                self.target(cell, partial(self._swap_with, seat), ("swap", seat))

    def _swap_with(self, other: Seat) -> None:
        self.shell.back()
        self.shell.pick(swap(ring(self.table.match, self.table.settings.players), self.seat, other))
