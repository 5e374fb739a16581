"""A page on which the keys for Undo and Redo work as they do in play."""

from companion.table.command import TAPS, Command
from companion.ui.screen import Page


class UndoingPage(Page):
    def obey(self, command: Command) -> None:
        if command in (Command.UNDO, Command.REDO):
            if self.table.match.next_undo if command is Command.UNDO else self.table.match.next_redo:
                self.shell.pick(TAPS[command])
        else:
            super().obey(command)
