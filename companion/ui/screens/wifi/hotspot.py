"""The device's own network, for a table that has no Wi-Fi."""

from companion.appliance.wifi import Hotspot, joining_code
from companion.i18n import _
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screens.menu_items import visit
from companion.ui.screens.qr_code import draw_code
from companion.ui.screens.share import ShareScreen
from companion.ui.screens.wifi.page import WifiPage


class HotspotScreen(WifiPage):
    _was_on: bool | None = None

    def title(self) -> str:
        return _("Hotspot")

    def draw_body(self, body: Rect) -> None:
        around = self.status.surroundings
        hotspot, ready = around and around.hotspot, around and not self.status.busy
        if self._was_on is (not hotspot):  # other buttons have come unasked
            self.shell.hold_taps()
        self._was_on = bool(hotspot)
        picture, side = body.cut_left(min(body.h, 380), 16)
        picture = picture.centred(picture.w)
        buttons, side = side.centred(side.w, picture.h).cut_bottom(60, 10)
        standing, side = side.cut_bottom(64, 10)
        heading, words = side.cut_top(72, 8)
        self.draw_standing(standing)
        if hotspot:
            draw_code(self, picture, joining_code(hotspot))
            self.text(heading, _("Scan the code to join, then share the game"), 28, theme.GOLD, serif=True)
            self._draw_details(words, hotspot)
            stop, share = buttons.columns(2, 10)
            self.button(stop, _("Stop"), self.radio.stop_hotspot if ready else None, icon="close", key="stop")
            to_share = visit(self.shell, ShareScreen)
            self.button(share, _("Share"), to_share, icon="share", style=theme.PRIMARY, key="share")
        else:
            self.panel(picture, theme.PANEL, theme.EDGE)
            self.icon(picture.centred(170), "wifi", theme.FAINT)
            self.text(heading, _("With no Wi-Fi, the device can make its own"), 28, theme.GOLD, serif=True)
            text = _("It leaves any other Wi-Fi meanwhile. Phones that join it may have no internet.")
            self.text(words, text, theme.LARGE, top=True)
            start = self.radio.start_hotspot if ready else None
            self.button(buttons, _("Start the hotspot"), start, style=theme.PRIMARY, size=24, key="start")

    def _draw_details(self, room: Rect, hotspot: Hotspot) -> None:
        details = ((_("Network"), hotspot.name), (_("Password"), hotspot.password))
        for row, (label, value) in zip(room.rows(2), details, strict=True):
            above, below = row.cut_top(22, 0)
            self.text(above, label, 16, theme.DIM)
            self.text(below, value, 30, lines=1, elide=True)
