from companion.rules import Card, Deck
from companion.table.taps import Verb
from companion.ui.screens.devices.cards import TeachCards
from tests.gallery import scene
from tests.gallery.staging import crowded, lay, throw
from vision.cards.laid import LessonOutcome


@scene
def card_new(app):
    crowded(app, "go church")
    lay(app)


@scene
def card_new_at_the_gate(app):
    crowded(app, "go gate")
    lay(app)


@scene
def card_learnt(app):
    card_new(app)
    app.tap(Card.HOLY_WATER)
    app.wait()


@scene
def card_not_learnt(app):
    card_new(app)
    app.camera.refusal = LessonOutcome.MATCHES_ANOTHER, Card.SPEAR_OF_LONGINUS.word
    app.tap(Card.ADVENT)
    app.wait(2)


@scene
def card_aimed(app):
    crowded(app, "go gate")
    lay(app, Card.BLOODTHIRSTY_SPIDER)


@scene
def card_mending(app):
    card_aimed(app)
    throw(app, 4, 2)
    app.tap(Verb.WRONG_CARD, Deck.BLACK)


@scene
def card_in_line(app):
    crowded(app, "go woods")
    throw(app, 5, 3)
    lay(app, Card.DYNAMITE)
    throw(app, 4, 2)


@scene
def card_refused(app):
    crowded(app, "go cemetery")
    lay(app, Card.MASAMUNE)


@scene
def card_had_back(app):
    card_refused(app)
    app.tap(Verb.LAST)


@scene
def card_taken_back(app):
    crowded(app, "go cemetery")
    lay(app, Card.DYNAMITE)
    throw(app, 4, 1)
    app.tap("undo", "undo")


@scene
def card_may_be_secret(app):
    crowded(app, "go woods")
    throw(app, 4, 2)
    lay(app)
    app.tap(Verb.YES)


@scene
def card_let_go(app):
    crowded(app, "go woods")
    lay(app)


@scene
def teach_cards(app):
    app.open(TeachCards)
    for card in list(Card)[::3]:
        lay(app)
        app.tap(card)
    app.wait()


@scene
def teach_cards_asking(app):
    teach_cards(app)
    lay(app)


@scene
def teach_cards_none(app):
    app.open(TeachCards)
