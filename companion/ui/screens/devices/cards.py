"""Teach my cards: which are known, and the way to teach or forget them."""

from functools import partial

from companion.i18n import _, english_name
from companion.rules import Card
from companion.rules.drawing import FACE_UP_DECKS
from companion.table.cards.teaching_round import CardStage
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.kit.target import Action
from companion.ui.screen import Navigator, Page, Question
from vision.cards.laid import LessonOutcome

COLUMNS, BUTTON_W = 5, 170
_KNOWN = theme.Style(theme.mixed(theme.PANEL, theme.HEAL, 0.14), theme.faded(theme.HEAL, 0.6), theme.INK)


class TeachCards(Page):
    def __init__(self, shell: Navigator) -> None:
        super().__init__(shell)
        self.round = self.table.devices.card_round()

    def title(self) -> str:
        return _("Teach my cards")

    def enter(self) -> None:
        self.table.lend_cards(self.round.see)

    def leave(self) -> None:
        self.table.lend_cards(None)
        self.round.let_go()

    def tick(self) -> None:
        if self._looks() != self._shown:
            if self.round.stage is CardStage.NAME:
                self.shell.hold_taps()  # one that was meant to forget a card would teach it
            self.shell.redraw()

    def _looks(self) -> tuple[object, ...]:
        return self.round.stage, self.round.card, self.round.taught, self.round.known, self._watching

    @property
    def _watching(self) -> bool:
        return self.table.devices.status(self.table.latest).watching

    def draw_body(self, body: Rect) -> None:
        self._shown, known = self._looks(), self.round.known
        forget = partial(self._ask_to_forget, None) if known else None
        self.button(self.corner(BUTTON_W), _("Forget all"), forget, style=theme.QUIET, key="forget")
        count = _("{count} of {total} known").format(count=len(known), total=len(Card))
        self.text(self.corner(200).inset(8, 0), count, 20, theme.DIM, align="right")
        heading, body = body.cut_top(theme.TOUCH)
        button, heading = heading.cut_right(BUTTON_W, 10)
        self.text(heading, self._instruction(), theme.LARGE, theme.GOLD)
        if self.round.stage is CardStage.NAME:
            self.button(button, _("None of these"), self.round.let_go, style=theme.QUIET, key="none")
        else:
            mend = None if self.round.stage is CardStage.LAY else self.round.take_name_back
            self.button(button, _("Wrong card"), mend, style=theme.QUIET, key="wrong-card")
        for deck, block in zip(FACE_UP_DECKS, body.rows(2, 10), strict=True):
            cards = [card for card in Card if card.deck is deck]
            for card, cell in zip(cards, block.grid(COLUMNS, -(-len(cards) // COLUMNS), 4), strict=False):
                self._draw_card(cell, card, known=card in known)

    def _instruction(self) -> str:
        stage, card = self.round.stage, self.round.card
        if stage is CardStage.NAME:
            return _("Which card lies in the tray? Tap its name.")
        if stage is CardStage.KNOWN and card:
            return _("Known already: {card}. Lay the next one.").format(card=_(card.title))
        if card and self.round.taught and self.round.taught.outcome is LessonOutcome.LEARNT:
            return _("Learnt: {card}. Lay the next one.").format(card=_(card.title))
        if stage is CardStage.NAMED:
            return self.round.taught.told.render(translate=_) if self.round.taught else _("Saving…")
        if not self._watching:
            return _("The camera is unplugged. Tap a known card to forget it.")
        return _("Lay each White and Black card face up in the tray, or tap a known one to forget it.")

    def _draw_card(self, cell: Rect, card: Card, *, known: bool) -> None:
        on_tap: Action | None = partial(self._ask_to_forget, card) if known else None
        if self.round.stage is CardStage.NAME:
            on_tap = partial(self.round.name, card)
        style = theme.SELECTED if card is self.round.card else _KNOWN if known else theme.PLAIN
        self.button(cell, "", on_tap, style=style, key=card)
        ink = theme.INK if on_tap else theme.DIM
        mark, words = cell.inset(5, 2).cut_left(26, 5)
        self.icon(mark, card.word, theme.faded(theme.DECKS[card.deck.word], 1 if on_tap else 0.45))
        if known:
            self.icon(mark.cut_top(13)[0].cut_left(13)[0].moved(-1, -1), "check", theme.HEAL)
        if english := english_name(card.title):
            wraps = self.text_width(english, theme.SMALLEST) >= words.w
            below, words = words.cut_bottom(28 if wraps else 20, 0)
            self.text(below, english, theme.SMALLEST, theme.faded(ink, 0.75))
        self.text(words, _(card.title), 17, ink)

    def _ask_to_forget(self, card: Card | None) -> None:
        heading = _("Forget {card}?").format(card=_(card.title)) if card else _("Forget all the cards?")
        detail = _("A card that is forgotten is asked about the next time that it lies in the tray.")
        yes = _("Forget") if card else _("Forget all")
        self.shell.open(Question(self.shell, heading, detail, yes, partial(self.round.forget, card)))
