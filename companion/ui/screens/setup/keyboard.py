"""Typing a name: letters, symbols, or Chinese by pinyin."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.i18n import _, spoken
from companion.rules import Colour
from companion.table.seating import LONGEST_TYPED_NAME
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator, Screen
from companion.ui.screens.setup.pinyin import BREAK, PINYIN_KEYS, Hanzi, candidates

LETTERS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
SYMBOLS = ("1234567890", "-'\".;#[]&", "éèüöäçñ")
"""As much as a seat's tile can show."""
LONGEST_PINYIN = 24
"""Four of the longest syllables."""
_CHOOSING_KEYS = "1234567890"
"""On a real keyboard, one for each character that is shown."""
_PAGING_KEYS = {"=": 1, "-": -1}


class Keyboard(Screen):
    def __init__(
        self, shell: Navigator, name: str, known: Sequence[str], on_done: Callable[[str], str], whose: Colour
    ) -> None:
        """`on_done` returns why it refuses the name, or nothing."""
        super().__init__(shell)
        self.name, self.known, self.on_done = name, known, on_done
        self.whose = whose
        self.chinese = spoken() == "zh"
        self.pinyin = self.refusal = ""
        self.symbols = self.shifted = False
        self.page = 0
        self._before_choices: list[str] = []
        """The pinyin as it stood before each character that was just chosen from it, for Backspace."""

    @property
    def capitals(self) -> bool:
        return not self.chinese and self.shifted != (self.name[-1:] in ("", " "))

    def draw(self, area: Rect) -> None:
        top, rest = area.inset(10, 8).cut_top(68, 8)
        offers, keys = rest.cut_top(58, 8)
        back, top = top.cut_left(64)
        done, field = top.cut_right(150)
        self.button(back, "", self.shell.back, icon="back", style=theme.QUIET)
        label = _("Keep the letters") if self.pinyin else _("Done")
        self.button(done, label, self._finish, icon="check", style=theme.PRIMARY, key="done")
        self._draw_field(field)
        if self.pinyin:
            self._draw_candidates(offers)
        else:
            self._draw_known(offers)
        self._draw_keys(keys)

    def _draw_field(self, field: Rect) -> None:
        self.panel(field, theme.NIGHT, theme.GOLD)
        pawn, line = field.inset(12, 4).cut_left(38, 12)
        self.pawn(pawn, self.whose.word)
        above, line = line.cut_top(22, 0)
        asked = _("Who is playing {colour}?").format(colour=_(self.whose.title))
        self.text(above, self.refusal or asked, 18, theme.BLOOD if self.refusal else theme.GOLD)
        typed = self.name + self.pinyin
        ink = self.text(line, typed or _("Name (optional)"), 32, theme.INK if typed else theme.FAINT)
        cursor = line.centred(2, 36)._replace(x=ink.right + 2 if typed else ink.x - 4)
        self.box(cursor, theme.GOLD)

    def _draw_candidates(self, row: Rect) -> None:
        pages = self._pages()
        if not pages:
            self.text(row, _("No character is spelt like that"), 20, theme.DIM, align="centre")
            return
        before, *cells, after = row.columns(len(_CHOOSING_KEYS) + 2)
        for cell, digit, hanzi in zip(cells, _CHOOSING_KEYS, pages[self.page], strict=False):
            self.button(cell, "", partial(self._choose, hanzi), key=hanzi.character)
            number, face = cell.inset(4).cut_left(11, 0)
            self.text(number, digit, theme.SMALLEST, theme.DIM, top=True)
            self.text(face, hanzi.character, 30, align="centre")
        for cell, icon, step in ((before, "back", -1), (after, "next", 1)):
            turn = partial(self._turn_page, step) if len(pages) > 1 else None
            self.button(cell, "", turn, icon=icon, style=theme.QUIET, key=f"page-{icon}", repeats=True)

    def _draw_known(self, row: Rect) -> None:
        known = [name for name in self.known if name.casefold().startswith(self.name.casefold())]
        for cell, name in zip(row.columns(6), known, strict=False):
            self.button(cell, name, partial(self._give, name), style=theme.SELECTED, elide=True)

    def _draw_keys(self, area: Rect) -> None:
        *rows, bottom = area.rows(4)
        pitch = (area.w + 6) / 10
        for row, keys in zip(rows, SYMBOLS if self.symbols else LETTERS, strict=True):
            for cell, key in zip(
                row.centred(pitch * len(keys) - 6, row.h).columns(len(keys)), keys, strict=True
            ):
                shown = key.upper() if self.capitals else key
                self.button(cell, shown, partial(self._press, shown), size=28, key=key, repeats=True)
        wide = pitch * 1.5 - 6
        shift = rows[2].cut_left(wide)[0]
        if self.chinese:
            end_syllable = partial(self._press, BREAK) if self.pinyin else None
            self.button(shift, "xi'an", end_syllable, style=theme.QUIET, key="break", repeats=True)
        else:
            style = theme.SELECTED if self.capitals else theme.QUIET
            self.button(shift, "", self._shift, icon="shift", style=style, repeats=True)
        self.button(
            rows[2].cut_right(wide)[0], "", self._erase, icon="backspace", style=theme.QUIET, repeats=True
        )
        page, bottom = bottom.cut_left(wide)
        script, bottom = bottom.cut_left(wide)
        clear, space = bottom.cut_right(wide)
        self.button(
            page, "abc" if self.symbols else "123", self._flip_symbols, style=theme.QUIET, key="symbols"
        )
        style = theme.SELECTED if self.chinese else theme.QUIET
        self.button(script, "拼音", self._flip_script, style=style, key="pinyin")
        self.button(space, "", self._space, key=" ", repeats=True)
        self.button(clear, _("Clear"), self._clear, style=theme.QUIET, key="clear")

    def type(self, text: str) -> None:
        for key in text:
            if key == "\n":
                self._finish()
            elif key == "\b":
                self._erase()
            elif key == " ":
                self._space()
            elif self.pinyin and key in _CHOOSING_KEYS:
                self._choose_shown(_CHOOSING_KEYS.index(key))
            elif self.pinyin and key in _PAGING_KEYS:
                self._turn_page(_PAGING_KEYS[key])
            elif key.isprintable():
                self._press(key)

    def _press(self, key: str) -> None:
        if not self.chinese or not (key in PINYIN_KEYS or (key == BREAK and self.pinyin)):
            self._add(key)
        elif len(self.pinyin) >= LONGEST_PINYIN:
            self.refusal = _("Choose a character first")
        elif not (key == BREAK and self.pinyin.endswith(BREAK)):
            self._edit(self.name, self.pinyin + key)

    def _edit(self, name: str, pinyin: str = "", before_choices: Sequence[str] = ()) -> bool:
        """Every change comes here. A name that would grow too long is refused, and nothing is cut off."""
        if len(name) > max(LONGEST_TYPED_NAME, len(self.name)):
            self.refusal = _("A name can have at most {count} characters").format(count=LONGEST_TYPED_NAME)
            return False
        self.name, self.pinyin, self._before_choices = name, pinyin, list(before_choices)
        self.page, self.shifted, self.refusal = 0, False, ""
        return True

    def _add(self, text: str = "") -> bool:
        """Any pinyin that waits goes before it, as plain letters."""
        return self._edit((self.name + self.pinyin + text).lstrip())

    def _pages(self) -> list[list[Hanzi]]:
        found, size = candidates(self.pinyin), len(_CHOOSING_KEYS)
        return [found[start : start + size] for start in range(0, len(found), size)]

    def _turn_page(self, step: int) -> None:
        if pages := self._pages():
            self.page = (self.page + step) % len(pages)

    def _choose(self, hanzi: Hanzi) -> None:
        before_choices = [*self._before_choices, self.pinyin] if hanzi.rest else []
        self._edit(self.name + hanzi.character, hanzi.rest, before_choices)

    def _choose_shown(self, place: int) -> None:
        pages = self._pages()
        if pages and place < len(pages[self.page]):
            self._choose(pages[self.page][place])

    def _space(self) -> None:
        if self._pages():
            self._choose_shown(0)
        else:
            self._add(" ")

    def _erase(self) -> None:
        if self._before_choices:
            *earlier, pinyin = self._before_choices
            self._edit(self.name[:-1], pinyin, earlier)
        elif self.pinyin:
            self._edit(self.name, self.pinyin[:-1])
        else:
            self._edit(self.name[:-1])

    def _clear(self) -> None:
        self._edit("")

    def _shift(self) -> None:
        self.shifted = not self.shifted

    def _flip_symbols(self) -> None:
        self.symbols = not self.symbols

    def _flip_script(self) -> None:
        if self._add():
            self.chinese = not self.chinese

    def _finish(self) -> None:
        if self._add():
            self._give(self.name)

    def _give(self, name: str) -> None:
        self.refusal = self.on_done(" ".join(name.split()))
        if not self.refusal:
            self.shell.back()
