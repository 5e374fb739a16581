"""How to play, and what the areas, cards and characters do.

Looking up your own card would show it to the table. So Hermit cards and unrevealed characters appear only on
sheets that show the whole set, with nothing on them to tap.
"""

from collections.abc import Sequence
from functools import partial

from companion.i18n import _, english_name, spoken
from companion.rules import (
    Area,
    Card,
    Character,
    Deck,
    Faction,
    HermitCard,
    Named,
    Pack,
    Setup,
    goal_text,
    help_text,
)
from companion.rules.help import ANY_TABLE, HANDING_A_HERMIT_CARD, MOVING_AND_ATTACKING, REVEALING
from companion.tips.pictures import tip_picture
from companion.tips.words import tip_text, tips_for
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator, Page, Screen
from companion.ui.screens.emblems import draw_emblems
from companion.ui.screens.tabs import Tab, TabbedPage

TIPS_A_PAGE = 4
SHEET_S = 12
"""Twenty characters take two sheets, which turn by themselves: turning to one would be a choice."""


def _setup_of(screen: Screen) -> Setup:
    """Texts follow the edition in play."""
    return screen.table.match.setup if screen.table.has_match else ANY_TABLE


def _look(subject: Area | Card | Character) -> tuple[str, theme.Rgba]:
    """Its icon and its colour."""
    match subject:
        case Area():
            return subject.word, theme.AREAS[subject.word]
        case Card():
            return subject.word, theme.DECKS[subject.deck.word]
        case Character():
            return subject.faction.word, theme.FACTIONS[subject.faction.word]


def _totals(area: Area) -> str:
    return " · ".join(map(str, area.totals))


def _hp(character: Character) -> str:
    return _("{hp} HP").format(hp=character.hp)


def _both_names(thing: Named) -> str:
    return f"{_(thing.title)} {english_name(thing.title)}".strip()


def _english_line() -> float:
    """The height that the English name takes under a translated one."""
    return 0 if spoken() == "en" else 14


def _copies(count: int) -> str:
    return f"×{count}" if count > 1 else ""


class HelpPage(Page):
    """One area, one White or Black card, or a character who has been revealed."""

    def __init__(self, shell: Navigator, subject: Area | Card | Character) -> None:
        super().__init__(shell)
        self._subject, self._setup = subject, _setup_of(self)

    def title(self) -> str:
        return _both_names(self._subject)

    def draw_body(self, body: Rect) -> None:
        icon, colour = _look(self._subject)
        caption, sections = self._words()
        portrait, words = body.cut_left(250, 12)
        self.panel(portrait, theme.mixed(theme.PANEL, colour, 0.1), theme.faded(colour, 0.6))
        self.panel(portrait.inset(8), theme.CLEAR, theme.faded(colour, 0.25), radius=4)
        below, above = portrait.inset(20, 28).cut_bottom(80)
        self.disc(above.centred(200), theme.faded(colour, 0.08))
        self.icon(above.centred(136), icon, colour)
        self.text(below, caption, theme.LARGE, colour, align="centre")
        for cell, (heading, text) in zip(words.rows(len(sections), 12), sections, strict=True):
            self.panel(cell, theme.PANEL, theme.EDGE)
            top, rest = cell.inset(24, 20).cut_top(22, 12)
            self.text(top, heading, theme.BODY, colour)
            self.text(rest.inset(0, 4).moved(0, 10), text, 28 if len(sections) > 1 else 36)

    def _words(self) -> tuple[str, list[tuple[str, str]]]:
        subject, setup = self._subject, self._setup
        text = _(help_text(subject, setup))
        match subject:
            case Area():
                sections = [(_("When you arrive"), text)]
                if setup is not ANY_TABLE:
                    partner = next(area for area in setup.pair(subject) if area is not subject)
                    reach = _("Players here and at: {area}").format(area=_(partner.title))
                    sections.append((_("In range of an attack"), reach))
                return _("On a roll of\n{totals}").format(totals=_totals(subject)), sections
            case Card():
                use = (
                    _("Equipment: keep it face up")
                    if subject.is_equipment
                    else _("Single use: play it at once")
                )
                return f"{_(subject.deck.title)}\n{_copies(subject.copies)}".strip(), [(use, text)]
            case Character():
                state = self.table.match.state if self.table.has_match else None
                caption = f"{_(subject.faction.title)}\n{_hp(subject)}"
                return caption, [
                    (_(subject.ability), text),
                    (_("To win"), _(goal_text(subject, setup, state))),
                ]


class HelpIndex(TabbedPage):
    def __init__(self, shell: Navigator) -> None:
        super().__init__(shell)
        self._setup = _setup_of(self)
        self._sheets = [
            sheet for pack in Pack if (sheet := [c for c in self._setup.characters if c.pack is pack])
        ]
        self._sheet = 0
        self._timer: Rect | None = None

    def title(self) -> str:
        return _("Help")

    def tabs(self) -> Sequence[Tab]:
        return (
            Tab("book", _("How to play"), self._draw_tips),
            Tab("board", _("Areas"), self._draw_areas),
            Tab("white", _("White cards"), partial(self._draw_deck, Deck.WHITE)),
            Tab("black", _("Black cards"), partial(self._draw_deck, Deck.BLACK)),
            Tab("hermit", _("Hermit cards"), self._draw_hermit_cards),
            Tab("people", _("Characters"), self._draw_characters),
        )

    def draw_body(self, body: Rect) -> None:
        self._timer = None
        super().draw_body(body)

    def tick(self) -> None:
        if self._timer:
            if self._sheet != self._due_sheet():
                self.refresh()
            else:
                self._draw_timer(self._timer)

    def _due_sheet(self) -> int:
        return int(self.shell.clock() // SHEET_S) % len(self._sheets)

    def _show(self, subject: Area | Card) -> None:
        self.shell.open(HelpPage(self.shell, subject))

    def _draw_name(self, room: Rect, thing: Named, size: float, colour: theme.Rgba = theme.INK) -> None:
        below, room = room.cut_bottom(_english_line(), 0)
        self.text(room, _(thing.title), size, colour, serif=True, lines=1)
        if english := english_name(thing.title):
            self.text(below, english, theme.SMALLEST, theme.DIM, lines=1)

    def _draw_tips(self, body: Rect) -> None:
        arrows, body = body.cut_right(theme.TOUCH + 4)
        tips = self.paged(tips_for(self._setup), TIPS_A_PAGE, arrows)
        for row, tip in zip(body.rows(TIPS_A_PAGE), tips, strict=False):
            self.panel(row, theme.PANEL, theme.EDGE)
            picture, words = row.inset(8, 5).cut_left(290, 10)
            draw_emblems(self, picture, tip_picture(tip, self._setup))
            title, words = words.cut_top(24, 2)
            self.text(title, _(tip.title), 20, theme.GOLD, serif=True)
            self.text(words, _(tip_text(tip, self._setup)), 17, top=True)

    def _draw_areas(self, body: Rect) -> None:
        footer, body = body.cut_bottom(46)
        for cell, area in zip(body.grid(3, 2), Area, strict=True):
            icon, colour = _look(area)
            self.panel(cell, theme.mixed(theme.PANEL, colour, 0.06), theme.EDGE)
            top, rest = cell.inset(14).cut_top(54 + _english_line(), 12)
            mark, top = top.cut_left(54, 12)
            totals, name = top.cut_bottom(27, 0)
            self.icon(mark, icon, colour)
            self._draw_name(name, area, 21)
            self.text(totals, _totals(area), 20, colour)
            self.text(rest, _(help_text(area, self._setup)), theme.BODY, theme.DIM, top=True)
            self.target(cell, partial(self._show, area), area)
        self.text(footer, _(MOVING_AND_ATTACKING), 16, theme.DIM, align="centre")

    def _draw_deck(self, deck: Deck, body: Rect) -> None:
        cards = [card for card in Card if card.deck is deck]
        for cell, card in zip(body.grid(3, -(-len(cards) // 3)), cards, strict=False):
            icon, colour = _look(card)
            self.panel(cell, theme.RAISED if card.is_equipment else theme.PANEL, theme.EDGE)
            mark, rest = cell.inset(12, 10).cut_left(40, 12)
            kind, name = rest.cut_bottom(20, 0)
            self.icon(mark, icon, theme.faded(colour, 1 if card.is_equipment else 0.5))
            self._draw_name(name, card, 19)
            use = _("Equipment") if card.is_equipment else _("Single use")
            self.text(kind, f"{use} {_copies(card.copies)}", 14, theme.DIM)
            self.target(cell, partial(self._show, card), card)

    def _draw_hermit_cards(self, body: Rect) -> None:
        footer, body = body.cut_bottom(24)
        colour = theme.DECKS["hermit"]
        for cell, card in zip(body.grid(3, 4), HermitCard, strict=True):
            self.panel(cell, theme.PANEL, theme.EDGE)
            top, rest = cell.inset(12, 6).cut_top(22 + _english_line(), 4)
            copies, name = top.cut_right(22, 0) if card.copies > 1 else (top, top)
            self._draw_name(name, card, theme.BODY, colour)
            self.text(copies, _copies(card.copies), 14, theme.DIM, align="right")
            self.text(rest, _(help_text(card, self._setup)), 16, top=True)
        self.text(footer, _(HANDING_A_HERMIT_CARD), 16, theme.DIM, align="centre")

    def _draw_characters(self, body: Rect) -> None:
        self._sheet = self._due_sheet()
        sheet = self._sheets[self._sheet]
        if len(self._sheets) > 1:
            self._timer, body = body.cut_bottom(4, 4)
            self._live = self.layer()
            self._draw_timer(self._timer)
        footer, body = body.cut_bottom(14, 2)
        self.text(footer, _(REVEALING), 13, theme.DIM, align="centre")
        neutrals, sides = ([c for c in sheet if (c.faction is Faction.NEUTRAL) is so] for so in (True, False))
        columns = body.columns(2) if neutrals else [body]
        for cell, faction in zip(columns[0].rows(2), (Faction.HUNTER, Faction.SHADOW), strict=True):
            self._draw_faction(cell, [character for character in sides if character.faction is faction])
        if neutrals:
            self._draw_faction(columns[1], neutrals)

    def _draw_faction(self, cell: Rect, characters: Sequence[Character]) -> None:
        faction = characters[0].faction
        icon, colour = _look(characters[0])
        self.panel(cell, theme.mixed(theme.PANEL, colour, 0.05), theme.faded(colour, 0.4))
        top, rest = cell.inset(10, 3).cut_top(32, 2)
        mark, top = top.cut_left(20)
        self.icon(mark, icon, colour)
        name = self.text(top, _(faction.title), theme.BODY, colour, serif=True)
        if faction is not Faction.NEUTRAL:
            goal = _(goal_text(characters[0], self._setup))
            self.text(top.cut_left(name.w, 40)[1], goal, 13, colour, align="right")
        for row, character in zip(rest.rows(len(characters), 0), characters, strict=True):
            self.box(row.cut_top(1)[0], theme.faded(colour, 0.18))
            self._draw_character(row.inset(0, 3), character, colour)

    def _draw_character(self, row: Rect, character: Character, colour: theme.Rgba) -> None:
        who, words = row.cut_left(74, 5)
        hp, name = who.centred(who.w, 31 + _english_line()).cut_bottom(14, 0)
        self._draw_name(name, character, 17)
        self.text(hp, _hp(character), 13, colour)
        if character.faction is Faction.NEUTRAL:
            goal = self.text(
                words.inset(0, 5).cut_top(36)[0], _(goal_text(character, self._setup)), 14, colour, top=True
            )
            words = words.cut_top(goal.h + 5, 2)[1].cut_top(42)[0]
        self.text(words, _(help_text(character, self._setup)), 14)

    def _draw_timer(self, strip: Rect) -> None:
        self._live.wipe()
        for sheet, bar in enumerate(strip.columns(len(self._sheets))):
            self._live.box(bar, theme.EDGE)
            if sheet == self._sheet:
                self._live.box(bar._replace(w=bar.w * (self.shell.clock() / SHEET_S % 1)), theme.GOLD)
