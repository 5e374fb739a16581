"""Everything that is not the game itself."""

from functools import partial

from companion.i18n import LANGUAGES, _, next_language
from companion.ui.kit.rect import Rect
from companion.ui.screen import Page
from companion.ui.screens.afterwards.results import Results
from companion.ui.screens.afterwards.statistics import GAMES_TAB, Statistics
from companion.ui.screens.help import HelpIndex
from companion.ui.screens.mending.fix import Fix
from companion.ui.screens.mending.history import History
from companion.ui.screens.menu_items import MenuItem, ask_to_stop, draw_items, visit
from companion.ui.screens.setup.players import Players
from companion.ui.screens.share import ShareScreen
from companion.ui.screens.switches import Switches


class Menu(Page):
    def title(self) -> str:
        return _("Menu")

    def draw_body(self, body: Rect) -> None:
        playing, to = self.table.has_match, partial(visit, self.shell)
        items: list[MenuItem] = [
            ("history", _("History"), to(History) if playing else None),
            ("wrench", _("Fix"), to(Fix) if playing else None),
            ("book", _("Help"), to(HelpIndex)),
            ("share", _("Share"), to(ShareScreen)),
            ("people", _("New game"), to(Players)),
            ("crown", _("This game"), to(Results) if playing else None),
            ("chart", _("Past games and statistics"), to(partial(Statistics, tab=GAMES_TAB))),
            ("gear", _("Settings"), to(Switches)),
        ]
        draw_items(self, body.grid(4, 2, 8), items)
        self._draw_power(self.corner(150))
        other = next_language()
        speak = partial(self.shell.speak, other)
        self.button(self.corner(130), LANGUAGES[other], speak, icon="language", key="language")
        if playing and self.table.settings.table_flat:
            self.button(self.corner(180), _("Turn round"), self._turn_round, icon="flat", key="turn-round")

    def _draw_power(self, rect: Rect) -> None:
        if self.table.devices.can_switch_off:
            heading, label, stop = _("Switch off?"), _("Switch off"), self.shell.switch_off
        else:
            heading, label, stop = _("Quit?"), _("Quit"), self.shell.quit
        ask = partial(ask_to_stop, self.shell, heading, label, stop)
        self.button(rect, label, ask, icon="power", key="power")

    def _turn_round(self) -> None:
        self.shell.faces_far_side = not self.shell.faces_far_side
