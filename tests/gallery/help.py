from companion.rules import Area, Card, Character
from companion.ui.screens.help import SHEET_S, HelpIndex, HelpPage
from tests.gallery import scene

LARGE_TABLE = "rules second-edition\nplayers A B C D E F G H\nboard cabin gate church cemetery woods altar"


@scene
def help_how_to_play(app):
    app.open(HelpIndex)


@scene
def help_areas(app):
    app.open(HelpIndex)
    app.tap("board")


@scene
def help_white_cards(app):
    app.open(HelpIndex)
    app.tap("white")


@scene
def help_black_cards(app):
    app.open(HelpIndex)
    app.tap("black")


@scene
def help_hermit_cards(app):
    app.open(HelpIndex)
    app.tap("hermit")


@scene
def help_characters(app):
    app.open(HelpIndex)
    app.tap("people")
    app.wait(2)


@scene
def help_characters_expansion(app):
    app.now += SHEET_S
    help_characters(app)


@scene
def help_area(app):
    app.folder.journal.new_game(LARGE_TABLE)
    app.open(HelpPage, Area.GATE)


@scene
def help_card(app):
    app.open(HelpPage, Card.MASAMUNE)


@scene
def help_character(app):
    app.open(HelpPage, Character.BRYAN)
