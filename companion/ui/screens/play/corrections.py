"""Changing the past from a page. The table sees the effect first."""

from collections.abc import Callable
from functools import partial

from companion.i18n import _
from companion.rules import (
    Rewrite,
    Roll,
    correct_roll,
    describe,
)
from companion.table.asking.storing import is_grave
from companion.table.dice.throw import faces_of, roll_of
from companion.table.present.captions import tell
from companion.table.update import Update
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator, Page
from vision.dice import Kind

_LINES_A_PAGE = 6


def correct_die(shell: Navigator, index: int, kind: Kind, value: int) -> None:
    match = shell.table.match
    roll = match.moments[index].act
    if isinstance(roll, Roll) and value != faces_of(roll)[kind]:
        rewrite = correct_roll(match.setup, match.acts, index, roll_of(faces_of(roll) | {kind: value}))
        keep = partial(shell.table.rewrite, corrected_roll=index)
        if rewrite.misfits or is_grave(match.state, rewrite.state):
            shell.open(Consequences(shell, rewrite, keep))
        else:
            keep(rewrite)


class Consequences(Page):
    def __init__(self, shell: Navigator, rewrite: Rewrite, keep: Callable[[Rewrite], None]) -> None:
        super().__init__(shell)
        self._rewrite, self._keep, self._state = rewrite, keep, shell.table.match.state

    def title(self) -> str:
        return tell(self._rewrite.question, self.table.match.setup)

    def follow(self, update: Update) -> None:
        if update.state is not self._state:  # a phone has played on, and the rewrite would lose that
            self.shell.back()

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
        self.button(cancel, _("Leave it as it is"), self.shell.back, key="cancel")
        self.button(confirm, _("Change it"), self._confirm, style=theme.PRIMARY, size=20, key="yes")
        self.panel(body)
        rows = body.inset(12, 6).rows(_LINES_A_PAGE, 0)
        for row, (icon, hue, text) in zip(rows, self.paged(self._lines(), _LINES_A_PAGE), strict=False):
            mark, words = row.cut_left(20, 10)
            self.icon(mark, icon, hue)
            self.text(words, text, 19)

    def _confirm(self) -> None:
        self.shell.back()
        self._keep(self._rewrite)
