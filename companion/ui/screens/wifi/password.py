"""Typing a network's password: any printable ASCII, kept exactly as it is typed."""

from collections.abc import Callable
from functools import partial

from companion.appliance.wifi import WifiNetwork, name_of
from companion.i18n import _
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator, Screen

DIGITS = "1234567890"
LETTERS = (DIGITS, "qwertyuiop", "asdfghjkl", "zxcvbnm")
SYMBOLS = ("!@#$%^&*()", "-_=+[]{}\\|", ";:'\"`~<>", ",./?")
SPACE_MARK = "·"
TYPE_SIZE = 28


class PasswordKeyboard(Screen):
    def __init__(
        self, shell: Navigator, network: WifiNetwork, typed: str, join: Callable[[str], None]
    ) -> None:
        super().__init__(shell)
        self._network, self._typed, self._join = network, typed, join
        self._symbols = self._capitals = False
        self._refusal = ""

    def draw(self, area: Rect) -> None:
        top, keys = area.inset(10, 8).cut_top(76, 8)
        back, top = top.cut_left(64)
        join, field = top.cut_right(130)
        self.button(back, "", self.shell.back, icon="back", style=theme.QUIET)
        self.button(join, _("Join"), self._finish, icon="check", style=theme.PRIMARY, size=22, key="join")
        self._draw_field(field)
        self._draw_keys(keys)

    def _draw_field(self, field: Rect) -> None:
        self.panel(field, theme.NIGHT, theme.GOLD)
        above, line = field.inset(12, 5).cut_top(24, 0)
        asked = _("Password for {name}").format(name=name_of(self._network.ssid))
        hue = theme.BLOOD if self._refusal else theme.GOLD
        self.text(above, self._refusal or asked, 18, hue, lines=1, elide=True)
        shown = self._typed.replace(" ", SPACE_MARK)
        while self.text_width(shown, theme.SMALL) > line.w - 10:  # its end must stay in sight
            shown = f"…{shown[2:]}"
        ink = self.text(line.cut_right(4, 0)[1], shown, TYPE_SIZE, lines=1, least=theme.SMALLEST)
        self.box(line.centred(2, 32)._replace(x=ink.right + 2), theme.GOLD)

    def _draw_keys(self, area: Rect) -> None:
        *rows, bottom = area.rows(len(LETTERS) + 1)
        pitch = (area.w + 6) / len(DIGITS)
        for row, keys in zip(rows, SYMBOLS if self._symbols else LETTERS, strict=True):
            cells = row.centred(pitch * len(keys) - 6, row.h).columns(len(keys))
            for cell, key in zip(cells, keys.upper() if self._capitals else keys, strict=True):
                self.button(cell, key, partial(self.type, key), size=TYPE_SIZE, repeats=True)
        wide = pitch * 1.5 - 6
        if not self._symbols:
            style = theme.SELECTED if self._capitals else theme.QUIET
            self.button(rows[-1].cut_left(wide)[0], "", self._shift, icon="shift", style=style)
        erase = partial(self.type, "\b")
        self.button(rows[-1].cut_right(wide)[0], "", erase, icon="backspace", style=theme.QUIET, repeats=True)
        page, bottom = bottom.cut_left(wide)
        clear, space = bottom.cut_right(wide)
        self.button(page, "abc" if self._symbols else "#+=", self._flip, style=theme.QUIET, key="symbols")
        self.button(space, "", partial(self.type, " "), key=" ", repeats=True)
        self.button(clear, _("Clear"), self._clear, style=theme.QUIET, key="clear")

    def type(self, text: str) -> None:
        self._refusal = ""
        for key in text:
            if key == "\n":
                self._finish()
                return
            if key == "\b":
                self._typed = self._typed[:-1]
            elif key.isprintable():
                self._typed += key

    def _shift(self) -> None:
        self._capitals = not self._capitals

    def _flip(self) -> None:
        self._symbols = not self._symbols

    def _clear(self) -> None:
        self._typed = self._refusal = ""

    def _finish(self) -> None:
        if self._network.security.allows(self._typed):
            self._join(self._typed)
            self.shell.back()
        else:
            self._refusal = _("A password has 8 to 63 characters")
