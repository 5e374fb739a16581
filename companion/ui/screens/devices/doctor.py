"""The checks of `doctor`, on the devices that the game is holding."""

from kivy.core.window import Window

from companion.appliance.heat_and_power import check_processor
from companion.i18n import _
from companion.table.present.findings import Component, Condition, Finding
from companion.table.table import Table
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator, Page

MARKS = {
    Condition.OK: ("check", theme.HEAL),
    Condition.ABSENT: ("minus", theme.DIM),
    Condition.BUSY: ("history", theme.GOLD),
    Condition.FAULT: ("warning", theme.BLOOD),
}
ICONS = dict(
    zip(Component, ("display", "camera", "lights", "button", "sound", "storage", "power"), strict=True)
)


def examine(table: Table) -> dict[Component, Finding]:
    """It is too slow for each tick."""
    return table.devices.check_everything(f"{Window.width}×{Window.height}") | check_processor()


class DoctorScreen(Page):
    def __init__(self, shell: Navigator) -> None:
        super().__init__(shell)
        self._examine()

    def title(self) -> str:
        return _("Doctor")

    def tick(self) -> None:
        if self._findings() != self._shown:
            self.shell.redraw()

    def draw_body(self, body: Rect) -> None:
        self.button(self.corner(190), _("Check again"), self._examine, icon="again", key="again")
        self._shown = self._findings()
        for row, (part, finding) in zip(body.rows(len(self._shown)), self._shown.items(), strict=True):
            mark, colour = MARKS[finding.condition]
            self.panel(row, theme.PANEL, colour if finding.condition is Condition.FAULT else theme.EDGE)
            icon, rest = row.inset(14, 3).cut_left(30, 10)
            name, rest = rest.cut_left(92)
            sign, words = rest.cut_left(26, 12)
            self.icon(icon, ICONS[part], theme.DIM)
            self.text(name, _(part.value), 20, lines=1)
            self.icon(sign, mark, colour)
            if finding.advice:
                words, advice = words.cut_top(words.h * 0.54, 0)
                self.text(advice, finding.advice, theme.SMALL, theme.DIM)
            self.text(words, finding.summary, theme.BODY, elide=True)

    def _examine(self) -> None:
        self._examined = examine(self.table)

    def _findings(self) -> dict[Component, Finding]:
        return self._examined | self.table.devices.check_devices()
