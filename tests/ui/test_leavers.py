"""The screens hold a game with a leaver, another deal and swapped seats."""

import pytest

from companion import i18n
from companion.rules import Character
from companion.storage.game import Entry
from companion.table.taps import GoHome, Verb
from companion.ui.kit.pane import Pane
from companion.ui.screens.afterwards.results import Results
from companion.ui.screens.mending.fix import Fix
from companion.ui.screens.play.back_to_markers import BackToWood
from tests.gallery.staging import stage
from tests.ui.audit import faults

BO = 1
SIX = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
HEADER = "players Ann Bo Cy Di Ed Flo\ndealt 3 3 0\nboard cabin gate church cemetery woods altar"
LINES = ["go church", "set seats Ann Cy Bo Di Ed Flo", "end", "leave Cy emi"]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("screen", [BackToWood, Results, Fix])
def test_a_screen_draws_it_and_does_not_count_the_leaver_as_dead(app, screen, language):
    app.folder.journal.new_game(HEADER, map(Entry, LINES))
    app.table.resume()
    i18n.speak(language)
    app.shell.go_home()
    app.frame()
    assert faults(app) == []
    app.open(screen)
    assert faults(app) == []
    assert screen is Fix or app.shows(i18n._("Left the game"))


def test_a_review_that_is_cut_short_says_so(app):
    app.folder.journal.new_game(HEADER, map(Entry, [*LINES, "attack Nobody", "end"]))
    app.open(Results)
    assert app.shows("Cut short: the rules refuse the last 2 of its lines")


def test_a_hidden_player_turns_their_card_to_go_home_and_can_come_back(app):
    stage(app, "set Bo damage 3", SIX)
    app.tap(("seat", BO), GoHome(BO), Character.EMI)
    assert (app.lines[-1], "Went home" in app.tile(BO)) == ("leave Bo emi", True)
    app.tap(("seat", BO))
    assert (app.shows("Bo went home"), app.offers(GoHome(BO))) == (True, False)
    app.tap("fix")
    assert app.shows("Back in the game")
    app.tap("heart", "back")
    assert app.tile(BO)[:3] == ["Bo", "3", "Emi"]


def test_a_revealed_player_is_not_asked_for_their_card(app):
    stage(app, "reveal Bo emi", SIX)
    app.tap(("seat", BO), GoHome(BO))
    assert app.lines[-1] == "leave Bo emi"


@pytest.mark.parametrize(("answer", "dead"), [(Verb.YES, (BO,)), (Verb.NO, ())])
def test_a_leaver_whose_hp_was_once_reached_died_then_unless_the_table_says_no(app, answer, dead):
    stage(app, "set Bo damage 8; go woods; woods Bo hurt; end; go woods; woods Bo heal", SIX)
    app.tap(("seat", BO), GoHome(BO), Character.EMI)
    assert app.shows("Ann kills Bo")
    app.tap(answer)
    state = app.table.match.state
    assert (state.dead, state.players[BO].left) == (dead, not dead)


def test_no_screen_gives_a_leaver_a_skull(app, monkeypatch):
    drawn = []
    monkeypatch.setattr(Pane, "icon", lambda _pane, _rect, name, *_colour: drawn.append(name))
    stage(app, "leave Bo emi", SIX)
    for taps in ([], ["menu", "wrench", "hand"], ["back", "back", "crown"], ["history", "step-next"]):
        app.tap(*taps)
        assert ("door" in drawn, "skull" in drawn) == (True, False)
        drawn.clear()
