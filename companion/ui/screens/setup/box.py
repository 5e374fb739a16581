"""Which box the table owns, told by what is in it. Few owners know their edition's name."""

from functools import partial
from typing import NamedTuple

from companion.i18n import N_, _
from companion.rules import Edition, Option, Rules
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screens.setup.form_page import FormPage


class GameBox(NamedTuple):
    edition: Edition
    expansion: bool
    """Whether it was bought apart, which also brings a second Bob."""
    characters: int
    clue: str

    def rules(self, before: Rules) -> Rules:
        """The table's variants stay."""
        options = before.options - {Option.EXPANSION}
        return Rules(self.edition, options | {Option.EXPANSION} if self.expansion else options)

    def holds(self, rules: Rules) -> bool:
        return self.edition is rules.edition and self.rules(rules).has_expansion == rules.has_expansion


BOXES = (
    GameBox(Edition.FIRST_EDITION, False, 10, N_("Not in French")),
    GameBox(Edition.SECOND_EDITION, False, 20, N_("With one Bob")),
    GameBox(Edition.FIRST_EDITION, True, 21, N_("With two Bobs")),
    GameBox(Edition.FRENCH, False, 10, N_("In French")),
    GameBox(Edition.FRENCH, True, 21, N_("In French, with two Bobs")),
)


class BoxPage(FormPage):
    def title(self) -> str:
        return _("Which box do you have?")

    def finish(self) -> None:
        raise NotImplementedError

    def draw_body(self, body: Rect) -> None:
        hint, body = body.cut_top(48)
        text = _("Count the character cards: those with a portrait and HP")
        self.text(hint, text, theme.LARGE, theme.GOLD, align="centre")
        for cell, box in zip(body.grid(3, 2, 8), BOXES, strict=False):
            self._draw_box(cell, box)
        self.draw_last_cell(body.grid(3, 2, 8)[-1])

    def draw_last_cell(self, cell: Rect) -> None:
        text = _("If you pick the wrong one, it can be changed during the game.")
        self.text(cell.inset(14), text, theme.BODY, theme.DIM, align="centre")

    def _draw_box(self, cell: Rect, box: GameBox) -> None:
        in_use = self.table.has_match and box.holds(self.form.rules)
        style = theme.SELECTED if in_use else theme.PLAIN
        self.button(
            cell, "", partial(self._choose, box), style=style, key=("box", box.edition, box.expansion)
        )
        upper, words = cell.inset(10, 14).cut_top(76)
        card, count = upper.centred(170, upper.h).cut_left(64)
        self.icon(card, "card", theme.GOLD)
        self.text(count, str(box.characters), 68, serif=True, align="centre")
        clue, name = words.cut_top(36, 0)
        self.text(clue, _(box.clue), 21, align="centre")
        title = _(box.edition.title)
        with_expansion = _("{edition} and expansion").format(edition=title)
        self.text(name, with_expansion if box.expansion else title, theme.SMALL, theme.DIM, align="centre")

    def _choose(self, box: GameBox) -> None:
        self.form.rules = box.rules(self.form.rules)
        self.finish()
