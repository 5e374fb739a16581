"""The play screen: it draws the table's latest update, and redraws only the parts that have changed."""

from functools import partial

from companion.i18n import _
from companion.rules import DamageChanged, Event, Moved, Seat, possible_deals, prompt
from companion.table.ask import Ask, Form
from companion.table.command import TAPS, Command
from companion.table.present.captions import heading
from companion.table.present.spectacles import Occasion, spectacles
from companion.table.present.status import DeviceStatus
from companion.table.present.views import area_views, seat_views
from companion.table.seating import colours, ring
from companion.table.taps import Tap, Verb
from companion.table.update import Update
from companion.tips.words import Tip
from companion.ui.kit import theme
from companion.ui.kit.layers import Drawing, Layers
from companion.ui.kit.motion import Motions
from companion.ui.kit.pane import Pane
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator, Screen
from companion.ui.screens.play import board, console, pawns, pickers, seat
from companion.ui.screens.play.buttons import Controls
from companion.ui.screens.play.layout import lay_out
from companion.ui.screens.play.spectacles import Spectacles
from companion.ui.screens.play.tile import draw_tile
from companion.ui.screens.tip_card import SMALL_BOARD_H, draw_small_board, draw_tip


class Play(Screen):
    def __init__(self, shell: Navigator) -> None:
        super().__init__(shell)
        self.sheet: Seat | None = None
        """Whose sheet is open. Looking is no choice, so the table does not know."""
        self.spectacles, self._motions = Spectacles(shell.clock), Motions(shell.clock)
        self._layers, self._above = Layers(self.layer()), Layers(self.layer())
        self._news: list[Event] = []
        """Since the last drawing."""
        self._drawn = self.table.latest
        self._pawns_drawn: pawns.Places = {}
        self._yes_at_left = False

    @property
    def shows_the_game(self) -> bool:
        return self.sheet is None

    def enter(self) -> None:
        self.sheet = None
        self._motions.finish()
        self.spectacles.end()

    def follow(self, update: Update) -> None:
        self._news += update.news

    def interrupt(self) -> None:
        self.spectacles.end()

    def obey(self, command: Command) -> None:
        if self.sheet is None:
            self.shell.pick(TAPS.get(command, Verb.CANCEL))
        elif command in (Command.UNDO, Command.BACK):
            self.sheet = None

    def _pick(self, tap: Tap) -> None:
        self.sheet = None
        self.shell.pick(tap, self._drawn.revision)

    def _open(self, sheet: Seat | None) -> None:
        self.sheet = sheet

    def tick(self) -> None:
        if self._status() != self._status_shown:
            self.shell.redraw()

    def animate(self) -> None:
        self._motions.step()
        if self.spectacles.step():
            if self.table.match.state.over:  # it had the whole screen
                self.shell.hold_taps()
            self.shell.redraw()

    def _status(self) -> DeviceStatus:
        return self.table.devices.status(self.table.latest)

    def refresh(self) -> None:
        match, settings, ask = self.table.match, self.table.settings, self._catch_up()
        self.layout = layout = lay_out(self.shell.area, ring(match, settings.players))
        self._controls = Controls(match.setup, self._pick)
        across = layout.far_side if settings.table_flat else frozenset()
        reader = ask.seat if self.sheet is None else self.sheet
        if reader is not None or not self._drawn.half_made:
            self.shell.faces_far_side = (prompt(match.state).seat if reader is None else reader) in across
        self._turn = layout.band if self.shell.faces_far_side else None
        with self._layers.drawing(), self._above.drawing():
            if match.state.over and self.spectacles.showing:
                self._draw_spectacle(self.shell.area)
            else:
                self._draw_tiles(ask, across)
                self._draw_middle(ask)
        self._news = []

    def _catch_up(self) -> Ask:
        """A spectacle lasts only while the game stands as it left it."""
        before, self._drawn = self._drawn, self.table.latest
        state, ask = self._drawn.state, self._drawn.ask
        assert state
        assert ask
        self._status_shown = self._status()
        self._motions.still = self.spectacles.still = self.table.settings.less_motion
        if before.state and state is not before.state:
            shown = spectacles(self._news, before.state, state)
            self.spectacles.show(
                [each for each in shown if not before.state.over or each.occasion is Occasion.WIN]
            )
        if self._drawn.half_made or self.sheet is not None:
            self.spectacles.end()
        if before.tip and not self._drawn.tip and ask.areas and state is before.state:
            self.shell.hold_taps()  # the areas have moved
        if ask != before.ask:
            self._yes_at_left = self.shell.touched_right_half != self.shell.faces_far_side
        return ask

    def _draw_tiles(self, ask: Ask, across: frozenset[Seat]) -> None:
        was = {event.seat: event.before for event in reversed(self._news) if isinstance(event, DamageChanged)}
        for view in seat_views(self.table.match, ask if self.sheet is None else None):
            rect, before = self.layout.tiles[view.seat], was.get(view.seat, view.damage)
            draw = partial(
                draw_tile,
                view=view,
                controls=self._controls,
                open_sheet=partial(self._open, view.seat),
                motions=self._motions,
                counts_from=None if before == view.damage else before,
            )
            self._layers.show(view.seat, view, rect, draw, rect if view.seat in across else None)

    def _draw_middle(self, ask: Ask) -> None:
        controls, update, exits = self._controls, self._drawn, self.shell.exits
        draw: Drawing
        if self.sheet is not None:
            close = partial(self._open, None)
            draw = partial(seat.draw, seat=self.sheet, shell=self.shell, controls=controls, close=close)
        elif ask.form is Form.PICKER:
            draw = partial(pickers.draw_picker, update=update, controls=controls, change_box=exits.to_fix_box)
        elif ask.form is Form.CONFIRMATION:
            draw = partial(pickers.draw_confirmation, ask=ask, controls=controls, at_left=self._yes_at_left)
        else:
            covered = self._draw_left(ask)
            draw = partial(self._draw_console, covered=covered)
            self._draw_heading(ask, covered=covered)
        self._layers.show("console", None, self.layout.band, draw, self._turn)

    def _draw_left(self, ask: Ask) -> bool:
        """A spectacle takes the board's place if that is free. Returns whether it took the heading's."""
        left, show, pick = self.layout.board, partial(self._layers.show, turn_about=self._turn), self._pick
        if warning := self._status_shown.warning:
            banner, left = left.cut_top(26, 4)
            show("warning", warning, banner, partial(board.draw_warning, text=warning))
        if ask.faces:
            show("faces", ask.dice, left, partial(board.draw_faces, dice=ask.dice, on_face=pick))
        elif ask.pad:
            show("pad", ask.pad, left, partial(board.draw_pad, wanted=ask.pad, on_roll=pick))
        elif ask.card:
            show("card", ask.card, left, partial(board.draw_named_card, card=ask.card))
        elif tip := self._drawn.tip:
            self._draw_tip(left, tip, ask)
        elif ask.areas or not self.spectacles.showing:
            self._draw_board(left, ask)
        else:
            self._draw_spectacle(left)
            return False
        if covered := bool(self.spectacles.showing and ask.form is Form.STEP):
            self._draw_spectacle(self.layout.console.title)
        return covered

    def _draw_tip(self, left: Rect, tip: Tip, ask: Ask) -> None:
        match, (row, card) = self.table.match, left.cut_bottom(SMALL_BOARD_H, 4)
        draw = partial(draw_tip, tip=tip, setup=match.setup, pick=self._pick)
        self._layers.show("tip", (tip, match.setup), card, draw, self._turn)
        views = area_views(match, ask.areas)
        draw = partial(draw_small_board, views=views, pick=self._pick, about=self.shell.exits.to_help)
        self._layers.show("small-board", views, row, draw, self._turn)

    def _draw_spectacle(self, stage: Rect) -> None:
        looks, turn = (self.spectacles.showing, self._drawn.state), self._turn
        self._above.show("spectacle", looks, stage, self.spectacles.draw, turn)

    def _draw_board(self, rect: Rect, ask: Ask) -> None:
        match = self.table.match
        cells, views = board.slots(rect), area_views(match, ask.areas)
        for cell, view in zip(cells, views, strict=True):
            draw = partial(
                board.draw_slot, view=view, on_tap=self._pick if view.lit else self.shell.exits.to_help
            )
            self._layers.show(view.area, (view.lit, view.mover, view.in_range), cell, draw, self._turn)
        before, self._pawns_drawn = self._pawns_drawn, pawns.places(cells, views)
        movers = [colours(match.setup)[event.seat] for event in self._news if isinstance(event, Moved)]
        draw = partial(
            pawns.draw_pawns, now=self._pawns_drawn, before=before, movers=set(movers), motions=self._motions
        )
        self._above.show("pawns", self._pawns_drawn, rect, draw, self._turn)

    def _draw_console(self, pane: Pane, _band: Rect, *, covered: bool) -> None:
        rows, match, exits, ask = self.layout.console, self.table.match, self.shell.exits, self._drawn.ask
        console.draw(pane, rows, self._drawn, match, self._controls, covered=covered)
        if match.state.over and ask and ask.form is Form.STEP:
            again, deal, _spare = rows.slots
            pane.button(rows.end_turn, _("Results"), exits.to_results, style=theme.PRIMARY, key="results")
            pane.button(again, _("Rematch"), exits.to_rematch, key="rematch")
            if len(possible_deals(match.state)) > 1:
                pane.button(deal, _("Wrong deal?"), exits.to_fix_deal, style=theme.QUIET, key="wrong-deal")

    def _draw_heading(self, ask: Ask, *, covered: bool) -> None:
        """These seldom change, so they have layers of their own, above the console's panel."""
        rows, status, state = self.layout.console, self._status_shown, self.table.match.state
        show, exits = partial(self._above.show, turn_about=self._turn), self.shell.exits
        show(
            "devices",
            status,
            rows.devices,
            partial(console.draw_devices, status=status, on_tap=exits.to_devices),
        )
        show("menu", (), rows.menu, partial(console.draw_menu, on_tap=exits.to_menu))
        if ask.form is Form.STEP and not covered:
            colour, name, face_down = looks = *heading(state, ask.seat), state.unaccounted_for
            draw = partial(console.draw_name, colour=colour, name=name, face_down=face_down)
            show("name", looks, rows.name, draw)
