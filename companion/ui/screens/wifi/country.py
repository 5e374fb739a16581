"""Where the device is. Each country allows its own channels."""

from functools import partial

from companion.appliance.wifi import Radio, countries
from companion.i18n import _
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator
from companion.ui.screens.wifi.page import WifiPage

COLUMNS, ROWS = 4, 7


class CountryScreen(WifiPage):
    def __init__(self, shell: Navigator, radio: Radio) -> None:
        super().__init__(shell, radio)
        self._names = countries()
        if self.status.country in self._names:
            self.page = list(self._names).index(self.status.country) // (COLUMNS * ROWS)

    def title(self) -> str:
        return _("Country or region")

    def draw_body(self, body: Rect) -> None:
        shown = self.paged(list(self._names), COLUMNS * ROWS)
        for cell, code in zip(body.grid(COLUMNS, ROWS), shown, strict=False):
            style = theme.SELECTED if code == self.status.country else theme.PLAIN
            self.button(
                cell, self._names[code], partial(self._choose, code), style=style, key=code, elide=True
            )

    def _choose(self, code: str) -> None:
        self.radio.set_country(code)
        self.shell.back()
