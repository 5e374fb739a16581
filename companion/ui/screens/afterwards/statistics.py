"""Across all games: who wins, whether the dice are fair, and the games themselves."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import TypeVar

from companion.i18n import N_, _, listed, ngettext
from companion.rules import MOST_PLAYERS, Character, Colour, Faction
from companion.stats.outcome import verdict_of_sides
from companion.stats.totals import SIDES, PastGame, Standing, Summary, Totals
from companion.table.seating import shown_name
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator
from companion.ui.screens.afterwards.histogram import draw_die, draw_legend, has_band
from companion.ui.screens.afterwards.results import Results
from companion.ui.screens.tabs import Tab, TabbedPage

Item = TypeVar("Item")

PLAYERS_A_PAGE, GAMES_A_PAGE = 8, 6
GAMES_TAB = 3
GAMES_A_TICK = 25
_FACTIONS = {
    Faction.HUNTER: N_("Hunters won"),
    Faction.SHADOW: N_("Shadows won"),
    Faction.NEUTRAL: N_("A Neutral won"),
}


class Statistics(TabbedPage):
    def __init__(self, shell: Navigator, tab: int = 0) -> None:
        super().__init__(shell)
        self.tab, self.camera_only = tab, False
        self._totals = Totals(self.table.folder)
        self._stored = self._totals.left
        self._totals.count_more(replays=3, most_games=GAMES_A_PAGE + 1)

    def title(self) -> str:
        return _("Statistics")

    def tabs(self) -> Sequence[Tab]:
        return (
            Tab("crown", _("Wins"), partial(self._once_counted, self._draw_wins)),
            Tab("card", _("Characters"), partial(self._once_counted, self._draw_characters)),
            Tab("d6", _("Dice"), partial(self._once_counted, self._draw_dice)),
            Tab("history", _("Games"), self._draw_games),
        )

    def _is_counting(self) -> bool:
        """The list of games needs only those up to its page, and the next to know that there is one."""
        enough = self.tab == GAMES_TAB and len(self._totals.games) > (self.page + 1) * GAMES_A_PAGE
        return bool(self._totals.left) and not enough

    def tick(self) -> None:
        if self._is_counting():
            self._totals.count_more(most_games=GAMES_A_PAGE if self.tab == GAMES_TAB else GAMES_A_TICK)
            if not self._is_counting():
                self._totals.save()
            if self._totals.left and self.tab != GAMES_TAB:
                self._draw_progress()
            else:
                self.refresh()

    def leave(self) -> None:
        self._totals.save()

    def _once_counted(self, draw: Callable[[Rect], None], body: Rect) -> None:
        if self._totals.left:
            self._live, self._middle = self.layer(), body.centred(420, 60)
            self._draw_progress()
        else:
            draw(body)

    def _draw_progress(self) -> None:
        bar, words = self._middle.cut_bottom(8)
        self._live.wipe()
        self._live.text(words, _("Counting the games…"), theme.LARGE, theme.DIM, align="centre")
        self._live.box(bar, theme.EDGE)
        self._live.box(bar._replace(w=bar.w * (1 - self._totals.left / self._stored)), theme.GOLD)

    def _page_of(self, items: Sequence[Item], per_page: int, body: Rect) -> list[tuple[Rect, Item]]:
        """Rows for the present page, with arrows beside them, since the tabs have the title's corner."""
        side, beside = body.cut_right(56)
        rows = (beside if len(items) > per_page else body).rows(per_page, 4)
        return list(zip(rows, self.paged(items, per_page, side), strict=False))

    def _draw_wins(self, body: Rect) -> None:
        games, standings = len(self._totals.finished), self._totals.standings()
        if not games:
            self.text(body, _("No game has been finished yet."), theme.LARGE, theme.DIM, align="centre")
            return
        factions, players = body.cut_left(214, 10)
        for cell, faction in zip(factions.rows(3), Faction, strict=True):
            self._draw_faction(cell, faction, games)
        most = max(player.games for player in standings)
        for row, player in self._page_of(standings, PLAYERS_A_PAGE, players):
            self._draw_standing(row, player, most)

    def _draw_faction(self, cell: Rect, faction: Faction, games: int) -> None:
        colour, wins = theme.FACTIONS[faction.word], self._totals.faction_wins(faction)
        self.panel(cell, theme.mixed(theme.PANEL, colour, 0.08), theme.faded(colour, 0.4))
        bar, rest = cell.inset(14, 12).cut_bottom(6, 8)
        mark, rest = rest.cut_left(58, 12)
        name, rest = rest.cut_top(22, 0)
        out_of, count = rest.cut_bottom(18, 0)
        self.icon(mark, faction.word, colour)
        self.text(name, _(_FACTIONS[faction]), 17, colour, lines=1)
        self.text(count, str(wins), 38)
        self.text(out_of, ngettext("of {n} game", "of {n} games", games).format(n=games), 14, theme.DIM)
        self.box(bar, theme.EDGE)
        self.box(bar._replace(w=bar.w * wins / games), colour)

    def _draw_standing(self, row: Rect, player: Standing, most_games: int) -> None:
        """The track is as long as the games played, and filled with the wins in their factions' colours."""
        self.panel(row, theme.PANEL, theme.EDGE)
        pawn, rest = row.inset(10, 4).cut_left(24)
        name, rest = rest.cut_left(130, 12)
        score, track = rest.cut_right(72)
        self.pawn(pawn, player.colour.word)
        self.text(name, shown_name(player.name, player.colour), theme.BODY, lines=1, elide=True)
        self.text(score, f"{player.wins.total()} / {player.games}", theme.BODY, align="right")
        a_game = track.w / most_games
        track = track.centred(track.w, 22)._replace(w=a_game * player.games)
        self.box(track, theme.faded(theme.EDGE, 0.6))
        for faction in Faction:
            won, track = track.cut_left(a_game * player.wins[faction.word], 0)
            self.box(won, theme.FACTIONS[faction.word])
            if won.w >= 18:
                self.icon(won.centred(16), faction.word, theme.NIGHT)

    def _draw_characters(self, body: Rect) -> None:
        ordered = sorted(
            Character, key=lambda character: (list(Faction).index(character.faction), character.hp)
        )
        for cell, character in zip(body.grid(4, 5, 5), ordered, strict=True):
            games, wins, deaths = self._totals.character_record(character)
            hue = theme.FACTIONS[character.faction.word] if games else theme.FAINT
            self.panel(cell, theme.mixed(theme.PANEL, hue, 0.07), theme.faded(hue, 0.3))
            emblem, rest = cell.inset(8, 5).cut_left(50, 8)
            name, rest = rest.cut_top(24, 0)
            bar, record = rest.cut_bottom(5, 3)
            self.icon(emblem, character.word, hue)
            self.text(name, _(character.title), 20, theme.INK if games else theme.DIM, serif=True, lines=1)
            if not games:
                self.text(record, _("Not played yet"), 14, theme.FAINT)
                continue
            won, died = record.rows(2, 0)
            self.text(won, _("Won {count} of {games}").format(count=wins, games=games), 15, lines=1)
            self.text(died, _("Died in {count}").format(count=deaths), 14, theme.DIM, lines=1)
            self.box(bar, theme.EDGE)
            self.box(bar._replace(w=bar.w * wins / games), hue)

    def _draw_dice(self, body: Rect) -> None:
        footer, body = body.cut_bottom(theme.TOUCH)
        dice = {kind: self._totals.fairness(kind, camera_only=self.camera_only) for kind in SIDES}
        for panel, (kind, fairness) in zip(body.columns(2, 8), dice.items(), strict=True):
            draw_die(self, panel, kind, fairness)
        choices, key = footer.cut_right(footer.w / 2 - 4, 8)
        if any(map(has_band, dice.values())):
            draw_legend(self, key)
        for cell, only, label in zip(
            choices.columns(2, 4), (False, True), (_("All rolls"), _("Seen by the camera")), strict=True
        ):
            style = theme.SELECTED if only == self.camera_only else theme.QUIET
            self.button(
                cell,
                label,
                partial(self._count_only, only),
                style=style,
                size=16,
                key=("camera", only),
            )

    def _count_only(self, by_camera: bool) -> None:
        self.camera_only = by_camera

    def _draw_games(self, body: Rect) -> None:
        """Games that are not counted yet have their places too, though some will turn out empty."""
        games, left = self._totals.games, self._totals.left
        if not games and not left:
            self.text(body, _("There is no game to show."), theme.LARGE, theme.DIM, align="centre")
        for row, place in self._page_of(range(len(games) + left), GAMES_A_PAGE, body):
            if place < len(games):
                self._draw_game(row, games[place])
            else:
                self.panel(row, theme.PANEL, theme.EDGE)
                self.text(row, "…", theme.BODY, theme.DIM, align="centre")

    def _draw_game(self, row: Rect, game: PastGame) -> None:
        chairs, turns = game.summary.chairs, game.summary.turns
        self.panel(row, theme.PANEL, theme.EDGE)
        label, rest = row.inset(14, 8).cut_left(170)
        pawns, outcome = rest.cut_left(208, 12)
        title, details = label.cut_top(label.h * 0.55, 0)
        name = _("This game") if game.number is None else _("Game {number}").format(number=game.number)
        day = datetime.fromisoformat(game.started).astimezone().date()
        length = ngettext("{n} turn", "{n} turns", turns).format(n=turns)
        self.text(title, name, 20, serif=True, lines=1)
        self.text(
            details,
            f"{day} · {length}",
            14,
            theme.DIM,
            lines=1,
        )
        for spot, chair in zip(pawns.columns(MOST_PLAYERS, 2), chairs, strict=False):
            lost = game.summary.finished and chair.character and not chair.won
            self.pawn(spot, chair.colour, 0.3 if lost else 1)
        self._draw_outcome(outcome, game.summary)
        self.target(row, lambda: self.shell.open(Results(self.shell, game.number)), ("game", game.number))

    def _draw_outcome(self, rect: Rect, game: Summary) -> None:
        if not game.finished:
            self.text(rect, _("Not finished"), 16, theme.DIM)
            return
        if hidden := sum(not chair.character for chair in game.chairs):
            below, rect = rect.cut_bottom(18, 0)
            note = ngettext("{n} card not turned", "{n} cards not turned", hidden).format(n=hidden)
            self.text(below.cut_left(22, 8)[1], note, 14, theme.GOLD, lines=1)
        won = [shown_name(chair.name, Colour[chair.colour.upper()]) for chair in game.chairs if chair.won]
        sides = [side for side in Faction if side.word in game.sides]
        crown, words = rect.cut_left(22, 8)
        if won or sides:
            self.icon(crown, "crown", theme.GOLD)
        self.text(words, listed(won) if won else verdict_of_sides(sides), 16, elide=True)
