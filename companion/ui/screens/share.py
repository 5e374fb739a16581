"""The codes that phones scan to follow the game or to play it, and the switch for each."""

from functools import partial
from ipaddress import ip_address
from urllib.parse import urlsplit

from companion.i18n import _, ngettext
from companion.table.sharing import ShareStatus
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Page, Question
from companion.ui.screens.qr_code import draw_code


class ShareScreen(Page):
    for_playing = False
    """Which of the two codes is shown. Only one is, so that no phone scans the other by mistake."""

    def title(self) -> str:
        return _("Share with phones")

    @property
    def shows_the_game(self) -> bool:
        """The playing phones do, and their table may never touch this screen again."""
        status = self.shell.sharing.status
        return bool(status and status.playing_address and status.viewers)

    def tick(self) -> None:
        if self.shell.sharing.status != self._status:
            self.shell.redraw()

    def draw_body(self, body: Rect) -> None:
        self._status = status = self.shell.sharing.status
        self._draw_tabs()
        if status and self.for_playing:
            status = status._replace(address=status.playing_address) if self.table.settings.remote else None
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
            label = _("Let phones play") if self.for_playing else _("Start sharing")
            self.button(buttons, label, self._start, style=theme.PRIMARY, size=24, key="start")
        else:
            self._draw_status(words, status)
            renew, stop = buttons.columns(2, 10)
            self.button(renew, _("New key"), self._ask_to_renew, icon="again", key="renew")
            label = _("Stop phone play") if self.for_playing else _("Stop sharing")
            self.button(stop, label, self._stop, icon="close", key="stop")

    def _draw_tabs(self) -> None:
        tabs = ((False, _("To watch"), "display", "watch"), (True, _("To play"), "hand", "play"))
        for cell, (playing, label, icon, key) in zip(self.corner(340).columns(2, 6), tabs, strict=True):
            style = theme.SELECTED if playing == self.for_playing else theme.PLAIN
            self.button(cell, label, partial(self._turn_to_code, playing), icon=icon, style=style, key=key)

    def _turn_to_code(self, for_playing: bool) -> None:
        self.for_playing = for_playing

    def _start(self) -> None:
        if self.for_playing:
            self.shell.sharing.let_phones_play(allowed=True)
        if self.shell.sharing.status is None:
            self.shell.sharing.start()

    def _stop(self) -> None:
        if self.for_playing:
            self.shell.sharing.let_phones_play(allowed=False)
        else:
            self.shell.sharing.stop()

    def _draw_invitation(self, room: Rect) -> None:
        heading, rest = room.cut_top(76, 10)
        title = _("Every phone, and the TV, can follow the game")
        text = _("They see the table, look up cards in private and keep notes. They cannot change the game.")
        if self.for_playing:
            title = _("Play from any phone, without reaching for the screen")
            text = _(
                "A phone with this code can do all that the play screen does, for any player. "
                "It cannot reach the menu. Give a TV the other code."
            )
        self.text(heading, title, 28, theme.GOLD, serif=True)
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
            title = _("Scan the code to play") if self.for_playing else _("Scan the code, or type this in")
            self.text(heading, title, 28, theme.GOLD, serif=True)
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
        sharing = self.shell.sharing
        detail = _("This address stops working, and whoever uses it must scan again. The other code stays.")
        renew = sharing.renew_playing_key if self.for_playing else sharing.renew_key
        self.shell.open(Question(self.shell, _("Make a new key?"), detail, _("New key"), renew))
