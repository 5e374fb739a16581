"""What the set-up asks only before a device's first game. Later games keep the box of the one before."""

from functools import partial

from companion.i18n import _
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screens.menu_items import MenuItem, draw_items
from companion.ui.screens.setup.board import show_laying_out
from companion.ui.screens.setup.box import BoxPage
from companion.ui.screens.setup.form_page import FormPage


class FirstBox(BoxPage):
    def finish(self) -> None:
        self.go_to(Newcomers)


class Newcomers(FormPage):
    def title(self) -> str:
        return _("Is anyone new to the game?")

    def draw_body(self, body: Rect) -> None:
        hint, answers = body.centred(body.w, 330).cut_top(80, 16)
        text = _("Nobody need read the rules. Short tips give each one when it is first needed.")
        self.text(hint.inset(40, 0), text, 24, theme.GOLD, align="centre")
        items: list[MenuItem] = [
            ("book", _("Yes, teach us as we play"), partial(self._answer, True)),
            ("check", _("No, we all know it"), partial(self._answer, False)),
        ]
        draw_items(self, answers.columns(2, 12), items)

    def _answer(self, newcomers: bool) -> None:
        self.form.newcomers = newcomers
        show_laying_out(self)
