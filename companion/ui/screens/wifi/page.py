"""What the Wi-Fi's pages share."""

from companion.appliance.wifi import Radio, how_it_stands
from companion.table.present.findings import Condition
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator, Page
from companion.ui.screens.devices.doctor import MARKS


class WifiPage(Page):
    """It keeps `status` up to date."""

    def __init__(self, shell: Navigator, radio: Radio) -> None:
        super().__init__(shell)
        self.radio, self.status = radio, radio.watch()

    def refresh(self) -> None:
        self.status = self.radio.watch()
        super().refresh()

    def tick(self) -> None:
        if self.radio.watch() != self.status:
            self.shell.redraw()

    def draw_standing(self, rect: Rect) -> None:
        condition, summary, advice = how_it_stands(self.status)
        icon, hue = MARKS[condition]
        self.panel(rect, theme.PANEL, hue if condition is Condition.FAULT else theme.EDGE)
        mark, words = rect.inset(16, 5).cut_left(28, 12)
        self.icon(mark, icon, hue)
        if advice:
            words, below = words.cut_top(words.h * 0.58, 0)
            self.text(below, advice, 16, theme.DIM, lines=1)
        self.text(words, summary, 21, lines=1, elide=True)
