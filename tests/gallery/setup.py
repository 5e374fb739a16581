from companion.rules import Area, Colour, Edition, Faction, Option
from companion.ui.screens.setup.keyboard import Keyboard
from tests.gallery import scene
from tests.gallery.staging import crowded, stage


@scene
def keyboard(app):
    app.open(Keyboard, "", ["Maximilienne", "欧阳慕容雪", "Mei", "[b]x"], lambda name: "", Colour.PURPLE)


@scene
def keyboard_pinyin(app):
    app.open(Keyboard, "王", [], lambda name: "", Colour.PURPLE)
    app.tap(*["pinyin"] * (not app.screen.chinese))
    app.tap(*"xiaoming")


@scene
def keyboard_too_long(app):
    app.open(Keyboard, "欧阳慕容雪", [], lambda name: "", Colour.PURPLE)
    app.tap(*["pinyin"] * (not app.screen.chinese), *"zhuang" * 4, "done")


def seated(app):
    crowded(app)
    app.tap("menu", "people")


@scene
def welcome(app):
    app.shell.go_home()


@scene
def setup_players_first(app):
    welcome(app)
    app.tap("people", Colour.BLUE, Colour.BLACK)


@scene
def setup_players(app):
    seated(app)


@scene
def setup_board(app):
    seated(app)
    app.tap("next", Area.GATE, Area.CABIN, Area.ALTAR)


@scene
def setup_deal(app):
    seated(app)
    app.tap("next", *list(Area)[:5], "next", "rules", Edition.FIRST_EDITION, Option.SPARE_CARD, "done")


@scene
def setup_rules(app):
    stage(app, rules="french robe-first")
    app.tap("menu", "people", "next", *list(Area)[:5], "next", "rules")


@scene
def setup_moving(app):
    seated(app)
    app.tap(("move", Colour.RED))


@scene
def setup_rematch(app):
    seated(app)
    app.tap("next")


@scene
def setup_other_deal(app):
    setup_rematch(app)
    app.tap("same-board", ("plus", Faction.NEUTRAL))


@scene
def setup_box(app):
    setup_players_first(app)
    app.tap(Colour.RED, Colour.GREEN, "next")


@scene
def setup_newcomers(app):
    setup_box(app)
    app.tap(("box", Edition.SECOND_EDITION, False))


@scene
def learn_laying_out(app):
    setup_newcomers(app)
    app.tap("book")


@scene
def learn_dealing(app):
    learn_laying_out(app)
    app.tap("next", *list(Area)[:5], "next")
