"""The way to each device's screen, and how the camera is doing."""

from dataclasses import replace
from functools import partial

from companion.i18n import _
from companion.table.present.findings import Condition, Finding
from companion.table.present.status import Sight
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Page
from companion.ui.screens.devices.buttons import ButtonsScreen
from companion.ui.screens.devices.camera import CameraSetup
from companion.ui.screens.devices.cards import TeachCards
from companion.ui.screens.devices.doctor import DoctorScreen
from companion.ui.screens.devices.lights import LightsScreen
from companion.ui.screens.devices.minute_check import CheckScreen
from companion.ui.screens.devices.teach import Teach
from companion.ui.screens.devices.turning import BUTTON_WIDTH, draw_turn_button
from companion.ui.screens.menu_items import MenuItem, draw_items, draw_switch, visit


class DevicesIndex(Page):
    def title(self) -> str:
        return _("Devices")

    def tick(self) -> None:
        if self._camera() != self._shown:
            self.shell.redraw()

    def _camera(self) -> tuple[Sight, Finding]:
        devices = self.table.devices
        return devices.status(self.table.latest).sight, devices.check_camera()

    def draw_body(self, body: Rect) -> None:
        draw_turn_button(self, self.corner(BUTTON_WIDTH))
        tiles, body = body.cut_top(150, 10)
        seeing, settings = self.table.devices.has_camera, self.table.settings
        items: list[MenuItem] = [
            ("camera", _("Set up the camera"), visit(self.shell, CameraSetup) if seeing else None),
            ("d6", _("Teach my dice"), visit(self.shell, Teach) if seeing else None),
            ("card", _("Teach my cards"), visit(self.shell, TeachCards) if seeing else None),
            ("check", _("One-minute check"), visit(self.shell, CheckScreen) if seeing else None),
            ("lights", _("Lights"), visit(self.shell, LightsScreen)),
            ("button", _("Buttons"), visit(self.shell, ButtonsScreen)),
            ("doctor", _("Doctor"), visit(self.shell, DoctorScreen)),
        ]
        draw_items(self, tiles.columns(len(items), 8), items)
        self.panel(body)
        heading, counts = body.inset(18, 14).cut_top(theme.TOUCH)
        switch, heading = heading.cut_right(260)
        flip = partial(self.table.change_settings, replace(settings, keep_throws=not settings.keep_throws))
        draw_switch(self, switch, _("Keep my throws"), flip, on=settings.keep_throws, key="storage")
        state, finding = self._shown = self._camera()
        self.text(heading, _("Camera: {state}").format(state=_(state.value)), theme.LARGE, theme.GOLD)
        if state is Sight.UNPLUGGED and finding.condition is not Condition.BUSY:
            why, counts = counts.cut_top(72)
            self.text(why, f"{finding.summary}\n{finding.advice}", theme.BODY, top=True, elide=True)
        totals = (
            (_("Throws read"), settings.throws_read),
            (_("Unsure"), settings.throws_unsure),
            (_("Corrected"), settings.throws_corrected),
        )
        for cell, (label, count) in zip(counts.columns(3), totals, strict=True):
            number, word = cell.centred(cell.w, 100).cut_top(66, 0)
            self.text(number, str(count), 56, serif=True, align="centre")
            self.text(word, label, 20, theme.DIM, align="centre")
