"""The networks around, and what can be done with one that is saved."""

from collections.abc import Callable
from functools import partial

from companion.appliance.wifi import Radio, Security, WifiFault, WifiNetwork, name_of, the_radio
from companion.i18n import _
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.kit.target import Action
from companion.ui.screen import Navigator, Question
from companion.ui.screens.menu_items import MenuItem, draw_items
from companion.ui.screens.wifi.country import CountryScreen
from companion.ui.screens.wifi.hotspot import HotspotScreen
from companion.ui.screens.wifi.page import WifiPage
from companion.ui.screens.wifi.password import PasswordKeyboard

COLUMNS, ROWS = 2, 5
BARS = 4


class WifiScreen(WifiPage):
    def __init__(self, shell: Navigator, radio: Radio | None = None) -> None:
        super().__init__(shell, radio or the_radio())
        self._order: list[bytes] = []
        self._typed: dict[bytes, str] = {}
        """Until this screen is left, so that one wrong letter need not cost the whole password."""

    def title(self) -> str:
        return _("Wi-Fi")

    def leave(self) -> None:
        """A job that fails after this is told of at the next visit."""
        self.radio.dismiss_failure()

    def draw_body(self, body: Rect) -> None:
        status, around = self.status, self.status.surroundings
        foot, rows = body.cut_bottom(64, 8)
        hotspot, foot = foot.cut_right(170, 8)
        self.draw_standing(foot)
        choose = None if status.busy or not around else self._choose_country
        is_on = bool(around and around.radio_on and status.country)
        offer = partial(self._open, HotspotScreen) if is_on else None
        self.button(hotspot, _("Hotspot"), offer, icon="share", size=20, key="hotspot")
        if is_on and around:
            label = _("Country: {code}").format(code=status.country)
            self.button(self.corner(190), label, choose, icon="language", key="country")
            shown = self.paged(self._in_steady_order(around.networks), COLUMNS * ROWS)
            for cell, network in zip(rows.grid(COLUMNS, ROWS), shown, strict=False):
                self._draw_network(cell, network, joined=network.ssid == around.joined)
            if not shown:
                self.text(rows, _("No network has been found yet."), theme.LARGE, theme.DIM, align="centre")
        elif around:
            button, words = rows.centred(560, 190).cut_bottom(64, 16)
            why = _("Wi-Fi is off until you say where you are, as each country allows its own channels.")
            self.text(words, why, 24, align="centre")
            self.button(button, _("Choose the country"), choose, style=theme.PRIMARY, size=22, key="country")

    def _in_steady_order(self, networks: tuple[WifiNetwork, ...]) -> list[WifiNetwork]:
        """Signals waver, and a network must not move from under a finger. So new ones go last."""
        found = {each.ssid: each for each in sorted(networks, key=_rank)}
        staying = [ssid for ssid in self._order if ssid in found]
        if staying != self._order:
            self.shell.hold_taps()
        self._order = list(dict.fromkeys([*staying, *found]))
        return [found[ssid] for ssid in self._order]

    def _draw_network(self, cell: Rect, network: WifiNetwork, *, joined: bool) -> None:
        pick = None if self.status.busy else partial(self._pick, network)
        self.button(cell, "", pick, style=theme.SELECTED if joined else theme.PLAIN, key=network.ssid)
        ink = theme.INK if pick else theme.FAINT
        signal, rest = cell.inset(14, 4).cut_left(30, 12)
        for number, bar in enumerate(signal.centred(30, 24).columns(BARS, 3), 1):
            self.box(bar._replace(h=bar.h * number / BARS), ink if number <= network.bars else theme.NIGHT)
        mark, name = rest.cut_right(64)
        self.text(name, name_of(network.ssid), 21, ink, lines=1, elide=True)
        if joined:
            self.icon(mark.cut_right(26)[0], "check", theme.HEAL)
        elif network.saved:
            self.text(mark, _("Saved"), 16, theme.DIM, align="right")
        elif network.security not in (Security.OPEN, Security.ENHANCED_OPEN):
            self.icon(mark.cut_right(22)[0], "lock", theme.DIM)

    def _open(self, page: Callable[[Navigator, Radio], WifiPage]) -> None:
        self.radio.dismiss_failure()
        self.shell.open(page(self.shell, self.radio))

    def _choose_country(self) -> None:
        self._open(CountryScreen)

    def _pick(self, network: WifiNetwork) -> None:
        job, failure = self.status.job, self.status.failure
        was_refused = failure is WifiFault.WRONG_PASSWORD and job and job.ssid == network.ssid
        if network.security.has_password and (was_refused or not network.saved):
            self._ask_for_password(network)
        elif network.saved:
            retype = partial(self._ask_for_password, network) if network.security.has_password else None
            self.shell.open(SavedNetwork(self.shell, self.radio, network, retype))
        elif network.security is Security.UNSUPPORTED:
            why = _("This network asks for a user's name, or uses WEP. Choose another, or start the hotspot.")
            self.shell.open(Question(self.shell, _("Not possible"), why))
        else:
            self.radio.join(network)

    def _ask_for_password(self, network: WifiNetwork) -> None:
        def join(password: str) -> None:
            self._typed[network.ssid] = password
            self.radio.join(network, password)

        self.shell.open(PasswordKeyboard(self.shell, network, self._typed.pop(network.ssid, ""), join))

    def tick(self) -> None:
        super().tick()
        if self._typed and not self.radio.watch().job:  # it was right, and is nobody else's to read
            self._typed.clear()


def _rank(network: WifiNetwork) -> tuple[bool, bool, int, bytes]:
    return not network.bars, not network.saved, -network.bars, network.ssid


class SavedNetwork(WifiPage):
    def __init__(self, shell: Navigator, radio: Radio, network: WifiNetwork, retype: Action | None) -> None:
        super().__init__(shell, radio)
        self._network, self._retype = network, retype

    def title(self) -> str:
        return _("Wi-Fi")

    def draw_body(self, body: Rect) -> None:
        network, around = self._network, self.status.surroundings
        name, tiles = body.cut_top(110)
        self.text(name, name_of(network.ssid), 34, theme.GOLD, align="centre", lines=1, elide=True)
        can_join = network.bars and around and around.joined != network.ssid
        choices: list[MenuItem] = [
            ("wifi", _("Join"), partial(self.radio.join, network) if can_join else None),
            ("lock", _("Type a new password"), self._retype),
            ("close", _("Forget this network"), self._ask_to_forget),
        ]
        items = [(icon, label, act and partial(self._back_and, act)) for icon, label, act in choices]
        draw_items(self, tiles.cut_top(220)[0].columns(len(items), 8), items)

    def _ask_to_forget(self) -> None:
        detail = _("The device will not join {name} by itself any more.").format(
            name=name_of(self._network.ssid)
        )
        forget = partial(self.radio.forget, self._network)
        self.shell.open(Question(self.shell, _("Forget this network"), detail, _("Forget it"), forget))

    def _back_and(self, action: Action) -> None:
        self.shell.back()
        action()
