"""Changing the past: a misread die, or a card that was turned late. The table sees the effect first."""

from collections.abc import Callable
from functools import partial

from companion.i18n import _
from companion.rules import Card, Character, Rewrite, Roll, Seat, correct_roll, describe, turned_late
from companion.rules.by_touch import turned_now
from companion.table.dice.throw import faces_of, roll_of
from companion.table.present.captions import tell
from companion.table.seating import names
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.kit.target import Action
from companion.ui.screen import Navigator, Page
from vision.dice import Kind

_LINES_A_PAGE = 6


def correct_die(shell: Navigator, index: int, kind: Kind, value: int) -> None:
    match = shell.table.match
    roll = match.moments[index].act
    if isinstance(roll, Roll) and value != faces_of(roll)[kind]:
        rewrite = correct_roll(match.setup, match.acts, index, roll_of(faces_of(roll) | {kind: value}))
        keep = partial(shell.table.rewrite, corrected_roll=index)
        if rewrite.misfits:
            shell.open(Consequences(shell, _("Correct the roll?"), lambda _loot: rewrite, keep))
        else:
            keep(rewrite)


def turn_card(
    shell: Navigator, seat: Seat, character: Character, keep: Callable[[Rewrite], None], *, leaving: bool
) -> None:
    """`keep` takes the rewrite, if this card is late and the table agrees to it."""
    table, match = shell.table, shell.table.match
    now = partial(table.play, turned_now(match.state, seat, character, leaving=leaving))
    put_back = partial(turned_late, match.setup, match.acts, seat, character, leaving=leaving)
    if late := put_back():
        title = tell(late.question, match.setup)
        shell.open(Consequences(shell, title, lambda loot: put_back(loot) or late, keep, (_("No"), now)))
    else:
        now()


class Consequences(Page):
    def __init__(
        self,
        shell: Navigator,
        title: str,
        rewrite: Callable[[Card | None], Rewrite],
        keep: Callable[[Rewrite], None],
        otherwise: tuple[str, Action] | None = None,
    ) -> None:
        """`rewrite` takes the card that the killer loots, if any. `otherwise` leaves the past alone."""
        super().__init__(shell)
        self._title, self._rewrite_with, self._keep, self._otherwise = title, rewrite, keep, otherwise
        self._loot: Card | None = None
        self._rewrite = rewrite(None)
        self._spoil = self._rewrite.spoil

    def title(self) -> str:
        return self._title

    def _lines(self) -> list[tuple[str, theme.Rgba, str]]:
        say = partial(tell, setup=self.table.match.setup)
        dropped = _("Dropped: {act}. {reason}")
        return [
            *(("next", theme.MIST, say(change)) for change in self._rewrite.changes),
            *(
                (
                    "close",
                    theme.BLOOD,
                    dropped.format(act=say(describe(misfit.act)), reason=say(misfit.reason)),
                )
                for misfit in self._rewrite.misfits
            ),
        ]

    def draw_body(self, body: Rect) -> None:
        buttons, body = body.cut_bottom(56)
        cancel, confirm = buttons.columns(2)
        label = self._otherwise[0] if self._otherwise else _("Leave it as it is")
        self.button(cancel, label, self._decline, key="cancel")
        self.button(
            confirm,
            _("Yes") if self._otherwise else _("Change it"),
            self._confirm,
            style=theme.PRIMARY,
            size=20,
            key="yes",
        )
        if self._spoil:
            loot, body = body.cut_bottom(80)
            self._draw_loot(loot, self._spoil.killer, self._spoil.cards)
        self.panel(body)
        rows = body.inset(12, 6).rows(_LINES_A_PAGE, 0)
        for row, (icon, hue, text) in zip(rows, self.paged(self._lines(), _LINES_A_PAGE), strict=False):
            mark, words = row.cut_left(20, 10)
            self.icon(mark, icon, hue)
            self.text(words, text, 19)

    def _draw_loot(self, rect: Rect, killer: Seat, cards: tuple[Card, ...]) -> None:
        row, caption = rect.cut_bottom(52, 2)
        name = names(self.table.match.setup)[killer]
        self.text(caption, _("{name} may take one card").format(name=name), colour=theme.GOLD)
        for cell, card in zip(row.columns(max(len(cards), 4)), cards, strict=False):
            style = theme.SELECTED if card is self._loot else theme.PLAIN
            label = _(card.title) if cell.w > 140 else ""
            self.button(cell, label, partial(self._toggle_loot, card), icon=card.word, style=style, key=card)

    def _toggle_loot(self, card: Card) -> None:
        self._loot = None if card is self._loot else card
        self._rewrite = self._rewrite_with(self._loot)

    def _decline(self) -> None:
        self.shell.back()
        if self._otherwise:
            self._otherwise[1]()

    def _confirm(self) -> None:
        self._keep(self._rewrite)
        self.shell.back()
