"""One game, looked back on."""

from collections.abc import Sequence

from companion.i18n import _
from companion.stats.review import Review
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator
from companion.ui.screens.afterwards.hits import HitTable
from companion.ui.screens.afterwards.honours import Honours
from companion.ui.screens.afterwards.plot import Plot
from companion.ui.screens.afterwards.replay import Replay
from companion.ui.screens.afterwards.roles import Roles
from companion.ui.screens.afterwards.view import GameView
from companion.ui.screens.tabs import Tab, TabbedPage


class Results(TabbedPage):
    def __init__(self, shell: Navigator, number: int | None = None) -> None:
        """`number` names an archived game; None is the current one."""
        super().__init__(shell)
        game = self.table.stored_game(number)
        self._number, self._game = number, game
        review = Review(game) if game else None
        self._views: list[GameView] = []
        if review:
            roles = Roles(self, review, self.table.stopwatch.minutes if number is None else None)
            self._views = [roles, *(view(self, review) for view in (Honours, Plot, HitTable, Replay))]
        self._state = review.state if review else None

    def title(self) -> str:
        return _("This game") if self._number is None else _("Game {number}").format(number=self._number)

    def tabs(self) -> Sequence[Tab]:
        views = [Tab(view.icon, _(view.label), view.draw) for view in self._views]
        state = self._state
        if state and not state.over and self._number is not None:
            views.append(Tab("redo", _("Go on"), self._draw_go_on))
        elif state and state.over and any(player.hidden for player in state.players):
            views.append(Tab("card", _("Turn cards"), self._draw_turn_cards))
        return views

    def draw_body(self, body: Rect) -> None:
        if self._views:
            super().draw_body(body)
        else:
            self.text(body, _("There is no game to show."), theme.LARGE, theme.DIM, align="centre")

    def _draw_go_on(self, body: Rect) -> None:
        text = _("This game was not finished. Going on with it archives the present one.")
        self._draw_reopen(body, text, _("Go on with this game"))

    def _draw_turn_cards(self, body: Rect) -> None:
        text = _("A player's win or loss counts once their card is turned.")
        if self._number is not None:
            text += "\n" + _("The present game waits in Past games meanwhile.")
        self._draw_reopen(body, text, _("Turn the last cards"))

    def _draw_reopen(self, body: Rect, text: str, label: str) -> None:
        button, words = body.centred(640, 220).cut_bottom(72, 12)
        self.text(words, text, theme.LARGE, align="centre")
        self.button(button, label, self._reopen, style=theme.PRIMARY, size=24, key="yes")

    def _reopen(self) -> None:
        if self._game and self._number is not None:
            self.table.reopen(self._game)
        self.shell.go_home()
