"""The checks of `doctor`, on the devices that the game is holding."""

from kivy.core.window import Window

from companion.appliance.heat_and_power import check_processor
from companion.i18n import _
from companion.table.present.findings import Component, Condition, Finding
from companion.table.table import Table
from companion.ui.kit import theme
from companion.ui.kit.pane import Pane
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


def draw_finding(
    pane: Pane, row: Rect, icon: str, name: str, finding: Finding, size: int = theme.BODY
) -> None:
    mark, colour = MARKS[finding.condition]
    pane.panel(row, theme.PANEL, colour if finding.condition is Condition.FAULT else theme.EDGE)
    picture, rest = row.inset(14, 3).cut_left(30, 10)
    label, rest = rest.cut_left(92)
    sign, words = rest.cut_left(26, 12)
    pane.icon(picture, icon, theme.DIM)
    pane.text(label, name, 20, lines=1)
    pane.icon(sign, mark, colour)
    if finding.advice:
        words, advice = words.cut_top(words.h / 2, 0)
        pane.text(advice, finding.advice, size - 3, theme.DIM)
    pane.text(words, finding.summary, size, elide=True)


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
            draw_finding(self, row, ICONS[part], _(part.value), finding)

    def _examine(self) -> None:
        self._examined = examine(self.table)

    def _findings(self) -> dict[Component, Finding]:
        return self._examined | self.table.devices.check_devices()
