"""The table sees what a change to the past would do before it is made."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.i18n import _
from companion.rules import N_, Message, Rewrite, State, Who, describe, may_have_died, must_turn_card, say
from companion.table.asking.storing import cards_to_turn
from companion.table.present.captions import tell
from companion.table.update import Update
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator, Page

_LINES_A_PAGE = 7


def _possible_deaths(before: State, after: State) -> list[Message]:
    """The play screen asks only about the latest blow, and this one lies further back."""
    return [
        say(N_("{player} may have died of that. If so, tap their card"), player=Who(seat))
        for seat in may_have_died(after)
        if after.players[seat].worst_damage > before.players[seat].worst_damage
        and seat not in must_turn_card(after)
    ]


class EditingPage(Page):
    """One of the pages on the way to a change. They all close once the game is no longer as they saw it."""

    def __init__(self, shell: Navigator) -> None:
        super().__init__(shell)
        self.state = self.table.match.state

    def follow(self, update: Update) -> None:
        self.tick()

    def tick(self) -> None:
        if self.table.match.state is not self.state:  # a phone has played on, and the change would lose that
            self.close_all()

    def close_all(self) -> None:
        while isinstance(self.shell.screen, EditingPage):
            self.shell.back()


class Consequences(EditingPage):
    def __init__(
        self, shell: Navigator, rewrite: Rewrite, keep: Callable[[Rewrite], None], edit: Sequence[str] = ()
    ) -> None:
        """`edit` says what was asked for, above what follows from it."""
        super().__init__(shell)
        self._rewrite, self._keep, self._edit = rewrite, keep, edit
        self._yes_at_left = shell.touched_right_half != shell.faces_far_side  # away from the last tap

    def title(self) -> str:
        return tell(self._rewrite.question, self.state.setup)

    def _lines(self) -> list[tuple[str, theme.Rgba, str]]:
        told, rewrite = partial(tell, setup=self.state.setup), self._rewrite
        turning = (*cards_to_turn(self.state, rewrite.state), *_possible_deaths(self.state, rewrite.state))
        changes = [*map(told, (*rewrite.changes, *turning))]
        dropped = [
            _("Dropped: {act}. {reason}").format(act=told(describe(misfit.act)), reason=told(misfit.reason))
            for misfit in rewrite.misfits
        ]
        return [
            *(("pencil", theme.GOLD, text) for text in self._edit),
            *(("next", theme.MIST, text) for text in changes or [_("Everyone ends up as they are now")]),
            *(("close", theme.BLOOD, text) for text in dropped),
        ]

    def draw_body(self, body: Rect) -> None:
        buttons, body = body.cut_bottom(56)
        cancel, _gap, confirm = buttons.columns(3)[:: -1 if self._yes_at_left else 1]
        self.button(cancel, _("Leave it as it is"), self.close_all, key="cancel")
        self.button(confirm, _("Change it"), self._confirm, style=theme.PRIMARY, size=20, key="yes")
        self.panel(body)
        rows = body.inset(12, 6).rows(_LINES_A_PAGE, 0)
        for row, (icon, hue, text) in zip(rows, self.paged(self._lines(), _LINES_A_PAGE), strict=False):
            mark, words = row.cut_left(20, 10)
            self.icon(mark, icon, hue)
            self.text(words, text, 22, least=theme.SMALLEST)

    def _confirm(self) -> None:
        self.close_all()
        if self.table.match.state is self.state:
            self._keep(self._rewrite)
