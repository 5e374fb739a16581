"""The table overrules the app: any public value of any seat."""

from functools import partial

from companion.i18n import _, listed
from companion.rules import (
    EQUIPMENT,
    Act,
    Player,
    Seat,
    SetAlive,
    SetArea,
    SetDamage,
    SetEquipment,
    SetExtraTurns,
    SetHidden,
    SetStatus,
    SetTurn,
    Status,
    allows,
)
from companion.table.seating import SetupForm, colours, names, ring
from companion.table.taps import Verb
from companion.ui.kit import theme
from companion.ui.kit.rect import Rect
from companion.ui.screen import Navigator
from companion.ui.screens.menu_items import visit
from companion.ui.screens.play.back_to_markers import BackToWood
from companion.ui.screens.play.fix_setup import FixBoard, FixDeal, FixRules, SwapSeats
from companion.ui.screens.play.undoing_page import UndoingPage
from companion.ui.screens.play.value_rows import draw_damage_row
from companion.ui.screens.setup.keyboard import Keyboard

_EXTRA_TURNS_W = 192


class Fix(UndoingPage):
    def __init__(self, shell: Navigator, seat: Seat | None = None) -> None:
        super().__init__(shell)
        self.seat = shell.table.match.state.turn if seat is None else seat

    def title(self) -> str:
        return _("Fix")

    def draw_body(self, body: Rect) -> None:
        match = self.table.match
        player = match.state.players[self.seat]
        undo = partial(self.shell.pick, Verb.UNDO) if match.next_undo else None
        self.button(self.corner(120), _("Undo"), undo, icon="undo", style=theme.QUIET, key="undo")
        for key, label, action in (
            ("wood", _("Back to wood"), visit(self.shell, BackToWood)),
            ("settings", _("Rules"), visit(self.shell, FixRules)),
            ("board", _("Board"), visit(self.shell, FixBoard)),
            ("card", _("Deal"), visit(self.shell, FixDeal)),
            ("pencil", _("Name"), self._rename),
        ):
            self.button(self.corner(96), label, action, style=theme.QUIET, key=key)
        tabs, body = body.cut_top(52, 8)
        seats = ring(match, self.table.settings.players)
        for cell, seat in zip(tabs.columns(len(seats), 4), seats, strict=True):
            style = theme.SELECTED if seat == self.seat else theme.QUIET
            self.button(cell, "", partial(self._show_seat, seat), style=style, key=("seat", seat))
            pawn, name = cell.inset(3).cut_top(25, 1)
            self.pawn(pawn, colours(match.setup)[seat].word)
            self.text(name, names(match.setup)[seat], theme.SMALL, align="centre", lines=1, elide=True)

        held = _("Equipment: {cards}").format(cards=listed([_(card.title) for card in player.equipment]))
        hurt = _("Went home") if player.left else _("Damage")
        captioned, rest = body.cut_top(228)
        damage, area, equipment = (
            self._caption(row, caption)
            for row, caption in zip(captioned.rows(3, 4), (hurt, _("Area"), held), strict=True)
        )
        draw_damage_row(
            self, damage, player.damage, lambda value: self.shell.pick(SetDamage(self.seat, value))
        )
        for cell, place in zip(area.columns(7, 4), (*match.setup.board, None), strict=True):
            label = _(place.title) if place else _("Off the board")
            self._switch(cell, label, SetArea(self.seat, place), on=player.area is place)
        for cell, card in zip(equipment.columns(len(EQUIPMENT), 4), EQUIPMENT, strict=True):
            has = card in player.equipment
            cards = tuple(c for c in player.equipment if c is not card) if has else (*player.equipment, card)
            self._switch(cell, "", SetEquipment(self.seat, cards), on=has, icon=card.word, key=card)
        self._draw_standing(rest, player)

    def _draw_standing(self, rect: Rect, player: Player) -> None:
        statuses, others = rect.rows(2)
        state = self.table.match.state
        for cell, status in zip(statuses.columns(len(Status), 4), Status, strict=True):
            on = status in player.statuses
            self._switch(cell, _(status.title), SetStatus(self.seat, status, not on), on=on, key=status)
        extra, others = others.cut_right(_EXTRA_TURNS_W, 4)
        turn, swap, alive, hidden = others.columns(4, 4)
        self.button(
            swap, _("Swap seats"), visit(self.shell, partial(SwapSeats, seat=self.seat)), size=16, key="swap"
        )
        self._switch(turn, _("Start their turn"), SetTurn(self.seat))
        self._switch(
            alive, _("Back in the game") if player.left else _("Not dead after all"), SetAlive(self.seat)
        )
        self._switch(hidden, _("Take back the reveal"), SetHidden(self.seat))
        if self.seat == state.turn:
            (fewer, extra), count = extra.cut_left(theme.TOUCH, 2), state.extra_turns
            more, extra = extra.cut_right(theme.TOUCH, 2)
            self._switch(fewer, "", SetExtraTurns(count - 1), icon="minus")
            self._switch(more, "", SetExtraTurns(count + 1), icon="plus")
            self.text(extra, _("Extra turns: {count}").format(count=count), theme.SMALL, align="centre")

    def _caption(self, row: Rect, text: str) -> Rect:
        caption, rest = row.cut_top(19, 2)
        self.text(caption, text, theme.SMALL, theme.DIM, elide=True)
        return rest

    def _switch(
        self, rect: Rect, label: str, act: Act, *, on: bool = False, icon: str = "", key: object = None
    ) -> None:
        action = partial(self.shell.pick, act) if allows(self.table.match.state, act) else None
        style = theme.PRIMARY if on else theme.PLAIN
        self.button(
            rect,
            label,
            action,
            icon=icon,
            style=style,
            size=16,
            key=key or act,
            repeats=isinstance(act, SetExtraTurns),
        )

    def _rename(self) -> None:
        form = SetupForm.of(self.table.match, self.table.settings.players)
        colour = colours(self.table.match.setup)[self.seat]

        def rename(name: str) -> str:
            if not (refusal := form.rename(colour, name)):
                self.table.amend(form)
            return refusal

        self.shell.open(
            Keyboard(self.shell, form.typed_name(colour), self.table.settings.names, rename, colour)
        )

    def _show_seat(self, seat: Seat) -> None:
        self.seat = seat
