"""The bases of all screens, and what a screen may ask of the shell around it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol, TypeVar

from companion.i18n import _
from companion.rules import Area, Card, Character, Seat
from companion.table.command import Command
from companion.table.sharing import Sharing
from companion.table.stick_jobs import StickJobs
from companion.table.table import Table
from companion.table.taps import Tap
from companion.table.update import Update
from companion.ui.kit import theme
from companion.ui.kit.pane import Pane
from companion.ui.kit.rect import Rect
from companion.ui.kit.target import Action

Item = TypeVar("Item")


class Exits(Protocol):
    """Ways to the screens that lie above the one that asks, and so cannot be imported by it."""

    def to_menu(self) -> None: ...
    def to_devices(self) -> None: ...
    def to_stick(self) -> None: ...
    def to_wifi(self) -> None: ...
    def to_help(self, subject: Area | Card | Character) -> None: ...
    def to_fix(self, seat: Seat) -> None: ...
    def to_equipment(self, seat: Seat) -> None: ...
    def to_fix_box(self) -> None: ...
    def to_fix_deal(self) -> None: ...
    def to_results(self) -> None: ...
    def to_rematch(self) -> None: ...


class Navigator(Protocol):
    table: Table
    sharing: Sharing
    stick_jobs: StickJobs
    area: Rect
    clock: Callable[[], float]
    faces_far_side: bool
    """Whether pages are upside down while the screen lies flat, for someone across the table."""
    touched_right_half: bool
    """Where the last touch fell, so that a confirmation's yes can lie elsewhere."""

    @property
    def exits(self) -> Exits: ...
    @property
    def screen(self) -> "Screen": ...
    def open(self, screen: "Screen") -> None: ...
    def back(self) -> None: ...
    def go_home(self) -> None: ...
    def quit(self) -> None: ...
    def switch_off(self) -> None: ...
    def speak(self, language: str) -> None: ...
    def pick(self, tap: Tap, revision: int | None = None) -> None:
        """Hands a tap to the table. Whatever it then asks or refuses is shown."""

    def hold_taps(self) -> None:
        """For a moment, since other controls have just appeared unasked."""

    def redraw(self) -> None:
        """Before the next frame. It follows each tap and each update unasked."""


class Screen(Pane):
    """Keeps its own state in attributes, and draws all of itself from them on each `refresh`."""

    def __init__(self, shell: Navigator) -> None:
        super().__init__()
        self.shell = shell
        self.table = shell.table

    @property
    def shows_the_game(self) -> bool:
        """Otherwise no roll is being asked for, and a throw becomes a question."""
        return False

    def draw(self, area: Rect) -> None:
        """The area is 800 × 480 units, or a little more on a display of another shape."""
        raise NotImplementedError

    def refresh(self) -> None:
        self.wipe()
        self.draw(self.shell.area)

    def enter(self) -> None:
        """Called each time that it comes to the top, before it is drawn."""

    def follow(self, update: Update) -> None:
        """The table has changed while this screen was on top."""

    def tick(self) -> None:
        """Called about 20 times a second while this screen is on top."""

    def animate(self) -> None:
        """Called before each frame while this screen is on top."""

    def interrupt(self) -> None:
        """A tap or a key is about to act."""

    def obey(self, command: Command) -> None:
        """A key or a case button was pressed while this screen was on top."""
        if command is Command.BACK:
            self.shell.back()

    def type(self, text: str) -> None:
        """From a real keyboard. Backspace comes as "\\b", and Enter as "\\n"."""

    def leave(self) -> None:
        """Called once, when it is closed."""


class Page(Screen):
    """A screen with a title and a way back."""

    page = 0

    def title(self) -> str:
        raise NotImplementedError

    def draw_body(self, body: Rect) -> None:
        raise NotImplementedError

    def draw(self, area: Rect) -> None:
        header, body = area.inset(10, 8).cut_top(theme.TOUCH, 8)
        back, self._header = header.cut_left(64, 14)
        self.button(back, "", self.shell.back, icon="back", style=theme.QUIET)
        self.draw_body(body)
        self.text(self._header, self.title(), theme.TITLE, serif=True, lines=1)

    def corner(self, width: float) -> Rect:
        """Takes room at the right of the title, for a button. Call it from `draw_body`."""
        room, self._header = self._header.cut_right(width)
        return room

    def paged(self, items: Sequence[Item], per_page: int, side: Rect | None = None) -> Sequence[Item]:
        """The items on the present page. If there are more, draws arrows by the title, or down `side`."""
        pages = max(-(-len(items) // per_page), 1)
        self.page = page = min(self.page, pages - 1)
        if pages > 1:
            before, count, after = side.rows(3) if side else self.corner(200).columns(3, 2)
            for rect, icon, to in ((before, "back", page - 1), (after, "next", page + 1)):
                turn = partial(self._turn_to, to) if 0 <= to < pages else None
                self.button(rect, "", turn, icon=icon, key=f"page-{icon}", repeats=True)
            self.text(count, f"{page + 1}/{pages}", theme.BODY, theme.DIM, align="centre")
        return items[page * per_page : (page + 1) * per_page]

    def _turn_to(self, page: int) -> None:
        self.page = page


class Question(Screen):
    """Asks before something that is hard to take back. With no action it only tells."""

    def __init__(
        self, shell: Navigator, heading: str, detail: str, yes: str = "", on_yes: Action | None = None
    ) -> None:
        super().__init__(shell)
        self._heading, self._detail, self._yes, self._on_yes = heading, detail, yes, on_yes

    def draw(self, area: Rect) -> None:
        card = area.centred(660, 380)
        self.glow(card, theme.NIGHT, 24)
        self.panel(card, theme.PANEL, theme.EDGE)
        heading, rest = card.inset(26, 22).cut_top(44, 12)
        buttons, detail = rest.cut_bottom(60, 12)
        self.text(heading, self._heading, theme.TITLE, theme.GOLD, serif=True)
        self.text(detail, self._detail, 20, top=True)
        left, right = buttons.columns(2, 12)
        if self._on_yes:
            self.button(left, _("Cancel"), self.shell.back, key="cancel")
        self.button(right, self._yes or _("OK"), self._agree, style=theme.PRIMARY, size=20, key="yes")

    def _agree(self) -> None:
        self.shell.back()
        if self._on_yes:
            self._on_yes()
