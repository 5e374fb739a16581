from companion.rules import Colour, Option, Rules, SetDamage, Setup
from companion.stats.review import Review
from companion.storage.game import Entry
from companion.storage.record import write_act
from companion.ui.screens.afterwards.results import Results
from companion.ui.screens.afterwards.statistics import GAMES_TAB, Statistics
from tests.gallery import scene
from tests.gallery.staging import LONG_NAMES, stage
from tests.stats.past_games import store

EIGHT = Setup(LONG_NAMES, colours=tuple(Colour), rules=Rules(options=frozenset({Option.EXPANSION})))
FOUR = Setup(("Ann", "Bo", "Cy", "Di"))


def results(app, *taps, setup=EIGHT, acts=None):
    store(app.folder, 1, setup, acts)
    app.open(Results)
    app.tap(*taps)


def statistics(app, *taps):
    store(app.folder, 0, FOUR)
    for seed in range(7, 14):
        store(app.folder, seed, EIGHT)
    store(app.folder, 0, EIGHT, acts=40)
    app.open(Statistics)
    app.wait(1)
    app.tap(*taps)


@scene
def results_winners(app):
    results(app)


@scene
def results_unfinished(app):
    results(app, setup=FOUR, acts=30)


@scene
def results_damage(app):
    results(app, "doctor")


@scene
def results_damage_of_one(app):
    results(app, "doctor", 2)


@scene
def results_hits(app):
    state = Review(store(app.folder, 1, EIGHT)).state
    seat = min(state.living, key=lambda seat: state.players[seat].damage)
    app.folder.journal.append(Entry(write_act(SetDamage(seat, state.players[seat].damage + 1), EIGHT)))
    app.open(Results)
    app.tap("attack")


@scene
def results_replay(app):
    results(app, "history", "stop-4")
    while not app.shows("→"):
        app.tap("step-next")


@scene
def statistics_wins(app):
    statistics(app)


@scene
def statistics_dice(app):
    statistics(app, "d6")


@scene
def statistics_games(app):
    statistics(app, "history")


@scene
def statistics_cards_not_turned(app):
    statistics(app)
    stage(app, "set Ann damage 14; dead Ann vampire; set Bo damage 14; dead Bo werewolf")
    stage(app, "go gate")
    app.open(Statistics, tab=GAMES_TAB)
    app.wait(1)


@scene
def results_turn_cards(app):
    statistics_cards_not_turned(app)
    app.tap(("game", app.folder.journal.archived()[0]), "card")


@scene
def results_awards(app):
    results(app, "medal")


@scene
def statistics_characters(app):
    statistics(app, "card")
