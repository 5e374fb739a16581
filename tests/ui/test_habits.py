"""Whole games with leavers, swapped seats, other deals and house rules, through the real screens."""

import pytest

from companion import rules
from companion.rules import Card, Deck, Leave, Option, SetSeats, Who
from companion.table.taps import Verb
from tests.gallery.staging import stage
from tests.rules.simulation import random_game
from tests.ui.audit import faults
from tests.ui.harness import App
from tests.ui.player import follow_record, set_up, with_fake_camera


def outcome(state):
    players = [(p.damage, p.area, set(p.equipment), p.character, p.alive, p.left) for p in state.players]
    return players, state.seating, state.setup.role_counts, rules.winners(state)


@pytest.mark.parametrize(
    ("seed", "language", "camera"), [(0, "en", False), (35, "zh", True), (43, "en", True)]
)
def test_a_game_with_a_tables_habits_is_played_by_taps(tmp_path, seed, language, camera):
    game = random_game(seed, habits=True, unasked=True)
    assert {Leave, SetSeats} <= set(map(type, game.acts)), "choose a seed that has them"
    with App(tmp_path, language) as app:
        set_up(app, game.setup)
        for index, _ in enumerate(follow_record(app, game.acts, with_fake_camera(app) if camera else None)):
            if index % 10 == 0:
                assert faults(app) == []
        assert outcome(app.table.match.state) == outcome(game.states[-1])


def test_a_player_may_aim_at_themselves_once_the_rule_is_ticked(app):
    stage(app, "go cemetery")
    app.tap(Deck.BLACK, Card.VAMPIRE_BAT)
    assert not app.offers(Who(0))
    app.tap(Verb.CANCEL, "menu", "wrench", "settings", Option.AIM_AT_SELF, "done", "back", "back")
    app.tap(Deck.BLACK, Card.VAMPIRE_BAT, Who(0))
    assert app.lines[-1] == "draw vampire-bat Ann"
