"""The code that phones scan to follow the game, and the switch for it."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from companion.i18n import _, ngettext
from companion.table.sharing import ShareStatus
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Page, Question
from companion.ui.screens.qr_code import draw_code


class ShareScreen(Page):
    def title(self) -> str:
        return _("Share with phones")

    def tick(self) -> None:
        if self.shell.sharing.status != self._status:
            self.shell.redraw()

    def draw_body(self, body: Rect) -> None:
        sharing = self.shell.sharing
        self._status = status = sharing.status
        picture, side = body.cut_left(min(body.h, 380), 16)
        picture = picture.centred(picture.w)
        buttons, words = side.centred(side.w, picture.h).cut_bottom(60, 10)
        if status and status.address and not status.trouble:
            draw_code(self, picture, status.address)
        else:
            self.panel(picture, theme.PANEL, theme.EDGE)
            self.icon(picture.centred(170), "warning" if status and status.trouble else "share", theme.FAINT)
        if status is None:
            self._draw_invitation(words)
            self.button(buttons, _("Start sharing"), sharing.start, style=theme.PRIMARY, size=24, key="start")
        else:
            self._draw_status(words, status)
            renew, stop = buttons.columns(2, 10)
            self.button(renew, _("New key"), self._ask_to_renew, icon="again", key="renew")
            self.button(stop, _("Stop sharing"), sharing.stop, icon="close", key="stop")

    def _draw_invitation(self, room: Rect) -> None:
        heading, rest = room.cut_top(76, 10)
        self.text(heading, _("Every phone, and the TV, can follow the game"), 28, theme.GOLD, serif=True)
        text = _("They see the table, look up cards in private and keep notes. They cannot change the game.")
        self.text(rest, text, theme.LARGE, top=True)

    def _draw_status(self, room: Rect, status: ShareStatus) -> None:
        heading, rest = room.cut_top(66, 8)
        if status.trouble:
            self.text(heading, status.trouble, 26, theme.BLOOD, elide=True)
            advice = _("It keeps trying.") if status.fault else _("Join the Wi-Fi, or plug in a cable.")
            if status.no_network and self.table.devices.is_appliance:
                wifi, rest = rest.cut_bottom(60, 10)
                self.button(
                    wifi, _("Wi-Fi"), self.shell.exits.to_wifi, icon="wifi", style=theme.PRIMARY, key="wifi"
                )
            self.text(rest, advice, theme.LARGE, theme.DIM, top=True)
        elif status.address:
            self.text(heading, _("Scan the code, or type this in"), 28, theme.GOLD, serif=True)
            self._draw_address(rest, status)

    def _draw_address(self, room: Rect, status: ShareStatus) -> None:
        parts = urlsplit(status.address)
        plate, rest = room.cut_top(92, 10)
        self.panel(plate, theme.PANEL, theme.EDGE)
        for row, text in zip(
            plate.inset(14, 10).rows(2, 0), (f"http://{parts.netloc}", parts.path), strict=True
        ):
            self.text(row, text, 28, lines=1, least=theme.SMALLEST)
        count, advice = rest.cut_top(44, 6)
        mark, count = count.cut_left(32, 10)
        hue = theme.HEAL if status.viewers else theme.DIM
        self.icon(mark, "people", hue)
        self.text(
            count, ngettext("{n} viewer", "{n} viewers", status.viewers).format(n=status.viewers), 24, hue
        )
        if ip_address(parts.hostname or "").is_loopback:
            text = _("Only this device can open it. Start the app with --share alone to let phones in.")
        else:
            text = _("The phone must be on the same Wi-Fi, and not on a guest network or a VPN.")
        self.text(advice, text, theme.BODY, theme.DIM, top=True)

    def _ask_to_renew(self) -> None:
        detail = _("The old address stops working, and every viewer must scan the code again.")
        self.shell.open(
            Question(self.shell, _("Make a new key?"), detail, _("New key"), self.shell.sharing.renew_key)
        )
