"""A page on which the keys for Undo and Redo work as they do in play."""

from functools import partial

from companion.i18n import _
from companion.rules import Act, allows
from companion.table.command import TAPS, Command
from companion.table.taps import Verb
from companion.ui.kit import theme
from companion.ui.kit.target import Action
from companion.ui.screen import Page


class UndoingPage(Page):
    def obey(self, command: Command) -> None:
        if command in (Command.UNDO, Command.REDO):
            if self.table.match.next_undo if command is Command.UNDO else self.table.match.next_redo:
                self.shell.pick(TAPS[command])
        else:
            super().obey(command)

    def draw_undo(self) -> None:
        undo = partial(self.shell.pick, Verb.UNDO) if self.table.match.next_undo else None
        self.button(self.corner(120), _("Undo"), undo, icon="undo", style=theme.QUIET, key="undo")

    def doing(self, act: Act) -> Action | None:
        """None, which greys a button, if the rules would refuse it."""
        return partial(self.shell.pick, act) if allows(self.table.match.state, act) else None
