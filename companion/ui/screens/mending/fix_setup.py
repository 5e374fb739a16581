"""The set-up's pages, opened on the game that is being played."""

from companion.i18n import _
from companion.rules import RefusalError, Rewrite, correct_setup, possible_deals
from companion.table.present.captions import tell
from companion.table.seating import SetupForm
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Question
from companion.ui.screens.mending.consequences import Consequences
from companion.ui.screens.setup.board import Board
from companion.ui.screens.setup.box import BoxPage
from companion.ui.screens.setup.deal import COUNTS_H, draw_counts
from companion.ui.screens.setup.form_page import FormPage
from companion.ui.screens.setup.house_rules import HouseRules


class _Amending(FormPage):
    def new_form(self) -> SetupForm:
        return SetupForm.of(self.table.match, self.table.settings.players)

    def finish(self) -> None:
        match = self.table.match
        try:
            rewrite = correct_setup(match.setup, match.acts, self.form.setup())
        except RefusalError as refusal:  # a card that lies face up would not be in the game
            detail = _("What has been played would not fit: {reason}")
            reason = tell(refusal.message, match.setup)
            self.shell.open(Question(self.shell, _("Not possible"), detail.format(reason=reason)))
            return
        if rewrite.changes or rewrite.misfits:
            self.shell.open(Consequences(self.shell, rewrite, self._amend))
        else:
            self._amend(rewrite)

    def _amend(self, rewrite: Rewrite) -> None:
        self.shell.back()
        self.table.amend(self.form, rewrite)


class _AmendingRules(_Amending):
    def finish(self) -> None:
        if self.form.role_counts == self.table.match.setup.role_counts:
            super().finish()
        else:  # the numbers that were dealt do not fit these rules, and only the table knows the true ones
            self.shell.back()
            self.go_to(FixDeal)


class FixRules(_AmendingRules, HouseRules):
    pass


class FixBox(_AmendingRules, BoxPage):
    def draw_last_cell(self, cell: Rect) -> None:
        self.button(cell, _("The box is right, but other numbers were dealt"), self._to_the_deal, key="deal")

    def _to_the_deal(self) -> None:
        self.shell.back()
        self.shell.open(FixDeal(self.shell))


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
