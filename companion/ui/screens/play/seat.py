"""A seat's sheet: its damage in one tap, its equipment, and what its player may do at any time."""

from collections.abc import Callable
from functools import partial

from companion.i18n import _, labelled, listed
from companion.rules import HIGHEST_HP, LOWEST_HP, Seat, SetDamage, State, Status
from companion.table.asking.buttons import seat_buttons
from companion.table.present.seat_facts import arms_in_full
from companion.table.seating import names
from companion.table.taps import AbilityTap, GoHome, StrikeBack, Tap, TurnCard
from companion.ui.kit import theme
from companion.ui.kit.pane import Pane
from companion.ui.kit.rect import Rect
from companion.ui.kit.target import Action
from companion.ui.screen import Navigator
from companion.ui.screens.play import hermit_cards
from companion.ui.screens.play.buttons import Controls, draw_button
from companion.ui.screens.play.pickers import draw_frame


def _title(state: State, seat: Seat) -> str:
    player = state.players[seat]
    if player.alive:
        standing = _("{name}: {damage} damage")
    else:
        standing = _("{name} went home") if player.left else _("{name} is dead")
    statuses = (_(status.title) for status in Status if status in player.statuses)
    return " · ".join([standing.format(name=names(state.setup)[seat], damage=player.damage), *statuses])


def draw(pane: Pane, band: Rect, seat: Seat, shell: Navigator, controls: Controls, close: Action) -> None:
    state = shell.table.match.state
    player = state.players[seat]
    way_out, body = draw_frame(pane, band, _title(state, seat), arms_in_full(state, seat), seat, controls)
    pane.button(way_out, _("Close"), close, icon="close", style=theme.QUIET, key="close")
    damage, actions, rest = body.rows(3, 5)

    def set_damage(value: int) -> None:
        close() if value == player.damage else controls.pick(SetDamage(seat, value))

    if player.alive:
        _draw_damage_row(pane, damage, player.damage, set_damage)
    _draw_actions(pane, actions, seat, shell, controls)
    equipment, rest = rest.cut_left(rest.w * 0.6, 5)
    held = labelled(_("Equipment"), listed([_(card.title) for card in player.equipment]) or _("nothing"))
    mend = partial(shell.exits.to_equipment, seat) if player.alive else None
    pane.button(equipment, held, mend, icon="pencil", style=theme.QUIET, key="equipment", elide=True)
    hermit_cards.draw_latest(pane, rest, shell, seat)


def _draw_damage_row(pane: Pane, row: Rect, damage: int, pick: Callable[[int], None]) -> None:
    for value, cell in enumerate(row.columns(HIGHEST_HP + 1, 3)):
        risky = theme.PLAIN._replace(fill=theme.mixed(theme.RAISED, theme.BLOOD, 0.13))
        style = theme.PRIMARY if value == damage else risky if value >= LOWEST_HP else theme.PLAIN
        pane.button(cell, str(value), partial(pick, value), style=style, size=22, key=("damage", value))


def _draw_actions(pane: Pane, row: Rect, seat: Seat, shell: Navigator, controls: Controls) -> None:
    """Each has a place of its own, which stays empty when it does not apply."""
    state = shell.table.match.state
    card, died, power, fix, home = row.columns(5, 5)
    places: dict[Tap, Rect] = {
        TurnCard(seat): card,
        TurnCard(seat, dying=True): died,
        StrikeBack(seat): power,
        AbilityTap(seat): power,
        GoHome(seat): home,
    }
    for button in seat_buttons(state, seat):
        draw_button(pane, places[button.tap], button, controls, theme.BODY)
    if character := state.players[seat].character:
        faction, about = character.faction.word, partial(shell.exits.to_help, character)
        pane.button(
            card, _(character.title), about, icon=faction, tint=theme.FACTIONS[faction], key=character
        )
    pane.button(fix, _("Fix"), partial(shell.exits.to_fix, seat), icon="wrench", style=theme.QUIET, key="fix")
