"""What an evening brings: a player goes home, two change places, or other cards were dealt."""

from companion.rules import EndTurn, Faction
from companion.table.taps import GoHome, Verb
from tests.gallery import scene
from tests.gallery.staging import ALL_EQUIPMENT, LONG_NAMES, crowded, stage

TWO_HUNTERS_DEAD = "set {1} damage 12; dead {1} franklin; set {2} damage 10; go woods; dead {2} emi"


@scene
def seat_about_to_leave(app):
    crowded(app, "set {1} equipment " + ALL_EQUIPMENT)
    app.tap(("seat", 1))


@scene
def leaving(app):
    crowded(app)
    app.tap(("seat", 1), GoHome(1))


@scene
def leaver(app):
    crowded(app, "leave {3} werewolf")
    app.tap(("seat", 3))


@scene
def fix_leaver(app):
    leaver(app)
    app.tap("fix")


@scene
def fix_swap(app):
    crowded(app)
    app.tap("menu", "wrench", "swap")


@scene
def over_by_a_wrong_deal(app):
    stage(app, TWO_HUNTERS_DEAD, LONG_NAMES[:6])
    app.tap(Verb.NO)


@scene
def fix_deal(app):
    over_by_a_wrong_deal(app)
    app.tap("wrong-deal", ("plus", Faction.HUNTER))


@scene
def fix_deal_drops_acts(app):
    over_by_a_wrong_deal(app)
    app.tap("wrong-deal", ("plus", Faction.HUNTER), "done", EndTurn())
    app.tap("menu", "wrench", "card", ("minus", Faction.HUNTER), "done")


@scene
def replay_leaver(app):
    stage(app, "leave {1} emi", LONG_NAMES)
    app.tap("menu", "crown", "history", "step-next")
