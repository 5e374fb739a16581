"""The pages that show a new table what to do with the cardboard."""

from collections.abc import Sequence

from companion.i18n import N_, _
from companion.rules import Deck, Faction
from companion.tips.pictures import Emblem
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.kit.target import Action
from companion.ui.screen import Navigator, Page
from companion.ui.screens.emblems import draw_emblems

Steps = Sequence[tuple[Sequence[Emblem], str]]

_CARD, _THEN = Emblem("card", "dim"), Emblem("", "dim", face="→")

LAYING_OUT: Steps = (
    (
        (Emblem("church", "church"), Emblem("woods", "woods"), _THEN, Emblem("board", "gold")),
        N_("Shuffle the six area cards, and lay them face up on the board. They make three pairs."),
    ),
    (
        [Emblem(deck.word, f"{deck.word}-deck", deck.title) for deck in Deck],
        N_("Shuffle each of the three decks, and put them face down beside the board."),
    ),
    (
        (Emblem("d6"), Emblem("d4"), _CARD),
        N_("You still throw the dice and draw the cards. Read the four-sided die at its top point."),
    ),
    (
        (Emblem("pawn-circle", "blood"), Emblem("pawn-square", "heal"), _THEN, Emblem("display", "gold")),
        N_("Leave the wooden pieces in the box. This screen keeps each player's place and damage."),
    ),
)
DEALING: Steps = (
    (
        [Emblem(side.word, side.word, side.title) for side in Faction],
        N_("Sort the character cards into Hunters, Shadows and Neutrals. Shuffle each pile face down."),
    ),
    (
        (_CARD, _CARD, Emblem("hand", "gold")),
        N_("The next page says how many to take from each pile. Put the rest away, and look at none."),
    ),
    (
        (Emblem("shuffle", "gold"), _THEN, _CARD, Emblem("people", "gold")),
        N_("Shuffle those that you took together, and deal one to each player, face down."),
    ),
)


class Showing(Page):
    def __init__(self, shell: Navigator, title: str, steps: Steps, go_on: Action) -> None:
        super().__init__(shell)
        self._title, self._steps, self._go_on = title, steps, go_on

    def title(self) -> str:
        return self._title

    def draw_body(self, body: Rect) -> None:
        self.button(self.corner(150), _("Next"), self._go_on, style=theme.PRIMARY, size=22, key="next")
        for row, (emblems, text) in zip(body.rows(len(self._steps)), self._steps, strict=True):
            self.panel(row, theme.PANEL, theme.EDGE)
            picture, words = row.inset(12, 5).cut_left(250, 16)
            draw_emblems(self, picture, emblems)
            self.text(words, _(text), theme.LARGE)
