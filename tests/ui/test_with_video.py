"""The whole path: generated video, the real reader and recogniser, the real screens, from set-up to a win."""

import time
from contextlib import contextmanager
from functools import partial

from companion.devices.camera import Camera
from companion.rules import Area, Card, Character, Colour, EndTurn, HermitOutcome, Who
from companion.storage.game import Origin
from companion.storage.lessons import CardFile, LessonFile
from companion.table.taps import TurnCard, Verb
from tests.gallery.staging import FIRST_QUESTIONS
from tests.ui.harness import App
from tests.ui.player import answer_doubts
from vision.dice import CameraState
from vision.scenes.simulated import SimulatedTray

RED, BLUE, GREEN, BLACK = range(4)
PATIENCE_S = 60


def until(app, done):
    """The camera has a thread of its own, so this test alone waits in real time."""
    deadline = time.monotonic() + PATIENCE_S
    while not done():
        assert time.monotonic() < deadline, f"still waiting, at {app.texts()}"
        time.sleep(0.02)
        app.shell.tick()


@contextmanager
def new_game(tmp_path):
    tray = SimulatedTray(seed=1, hurried=True)
    camera = Camera(lambda: tray, LessonFile(tmp_path, print), CardFile(tmp_path, print))
    with camera, App(tmp_path / "data", camera=lambda: camera) as app:
        app.shell.go_home()
        app.tap("people", Colour.RED, Colour.BLUE, Colour.GREEN, Colour.BLACK, "next", *FIRST_QUESTIONS)
        app.tap(Area.CHURCH, Area.CEMETERY, Area.WOODS, Area.ALTAR, Area.GATE, "next")
        app.tap(("first", Colour.RED), "start")
        until(app, lambda: camera.state is CameraState.READY)
        yield app, tray


def throw_into(app, tray, d6, d4):
    """Answers the screen when the reader is in doubt. A sure misreading fails."""
    acts = len(app.lines)
    app.now += 10
    tray.throw(d6, d4)
    until(app, lambda: len(app.lines) > acts or app.asking)
    answer_doubts(app, d6, d4)
    assert app.lines[acts:] == [f"roll {d6} {d4}"]


def test_a_game_is_played_from_set_up_to_a_win_with_video_as_the_camera(tmp_path):
    with new_game(tmp_path) as (app, tray):
        throw = partial(throw_into, app, tray)
        throw(4, 2)
        assert app.shows("Red goes to the Church")
        app.tap(EndTurn())
        throw(5, 3)
        app.tap(Who(RED))
        throw(6, 1)
        assert app.tile(RED)[:3] == ["Red", "5", "0 → 5"]
        assert app.shows("6 − 1 = 5")
        app.tap(("seat", RED), ("damage", 9), EndTurn())

        throw(3, 4)
        app.tap(Area.CEMETERY, Who(RED))
        throw(2, 4)
        assert app.tile(RED)[:3] == ["Red", "11", "9 → 11"]
        app.tap(Verb.NO, Character.UNKNOWN, ("seat", BLUE), ("damage", 11), EndTurn())

        throw(4, 2)
        app.tap(Who(BLUE))
        throw(1, 4)
        assert app.tile(BLUE)[1] == "14"
        app.tap(TurnCard(BLUE), Character.WEREWOLF, Verb.YES)
        app.wait(3)
        assert app.shows("Hunters win")
        app.tap("dismiss", Character.EMI, Character.GEORGE)
        assert app.shows("Winners: Green, Black")

        origins = [entry.origin for entry in app.folder.journal.current.entries if entry.origin]
        assert len(origins) == 7
        assert origins.count(Origin.CAMERA) >= 5, origins


def test_a_game_is_played_with_dice_and_cards_that_the_camera_has_never_seen(tmp_path):
    with new_game(tmp_path) as (app, tray):
        throw = partial(throw_into, app, tray)

        def lay(name, style):
            acts = len(app.lines)
            app.now += 3
            tray.lay(name, style)
            until(app, lambda: len(app.lines) > acts or app.asking or app.ask.card)

        def teach(card, *target):
            lay(card.word, card.deck.word)
            assert app.shows("Which card lies in the tray?")
            app.tap(card, *target)
            until(app, lambda: card.word in app.camera.known_cards)

        throw(4, 2)
        teach(Card.HOLY_WATER)
        app.tap(EndTurn())
        throw(5, 3)  # onto the card, which is left lying
        teach(Card.VAMPIRE_BAT, Who(RED))
        app.tap(EndTurn())
        tray.take_card()
        throw(3, 1)
        lay("hermit", "hermit")
        assert app.shows("What lies in the tray?")
        app.tap(Verb.NO, Who(RED), HermitOutcome.NOTHING, EndTurn())
        tray.take_card()

        throw(4, 4)
        lay("vampire-bat", "black")
        assert app.shows("Vampire Bat: tap a player")
        app.tap(Who(RED), EndTurn())
        tray.take_card()
        throw(6, 2)
        teach(Card.DYNAMITE)
        app.tap(("seat", BLUE), ("damage", 11), Verb.YES)
        throw(5, 3)
        app.tap(TurnCard(BLUE), Character.WEREWOLF, EndTurn())

        app.tap(("seat", RED), ("damage", 9))
        tray.take_card()
        throw(5, 1)
        lay("holy-water", "white")
        app.tap(Who(RED))
        throw(6, 1)
        app.tap(TurnCard(RED), Character.UNKNOWN, Verb.YES)
        app.wait(3)
        assert app.shows("Hunters win")

        assert [line for line in app.lines if line.startswith("draw")] == [
            "draw holy-water",
            "draw vampire-bat Red",
            "draw vampire-bat Red",
            "draw dynamite",
            "draw holy-water",
        ]
    stored = CardFile(tmp_path, print).read()
    assert sorted(lesson.name for lesson in stored) == ["dynamite", "holy-water", "vampire-bat"]
