"""A lesson goes with its roll or its draw, also when the app has restarted since. The tutors are real."""

from contextlib import ExitStack

import pytest

from companion.devices.buttons import Buttons, Pins
from companion.devices.card_tutor import CardTutor
from companion.devices.lights import Lights
from companion.devices.tutor import Tutor
from companion.rules import Area, Card, Colour, Draw, Roll, SetDamage, correct_roll
from companion.storage.folder import DataFolder
from companion.storage.game import Entry
from companion.storage.record import write_header
from companion.table.cards.card import TableCard
from companion.table.cards.lessons import LessonsInPlay
from companion.table.match import Match
from companion.table.seating import SetupForm
from companion.table.table import Table
from tests.devices.test_card_tutor import laid
from tests.table.fakes import FakeCamera
from tests.table.playing import play, tap, undo
from vision.reading.adaptation import Student

FORM = SetupForm({colour: colour.title for colour in list(Colour)[:4]}, list(Area), first=Colour.RED)


class TutoredCamera(FakeCamera):
    def __init__(self, folder):
        super().__init__()
        self.tutors = dice, cards = Tutor(folder.lessons), CardTutor(folder.cards)
        self.learn, self.unlearn = dice.learn, dice.unlearn
        self.learn_card, self.unlearn_card = cards.learn, cards.unlearn

    def withdraw_lessons(self, lost):
        for tutor in self.tutors:
            tutor.withdraw(lost)


class Device:
    def __init__(self, path):
        self._path, self.running, self.camera = path, ExitStack(), None
        self.restart()

    def restart(self, *, camera=True):
        if self.camera:
            self.save()
        self.running.close()
        self.folder = self.running.enter_context(DataFolder(self._path))
        self.camera = TutoredCamera(self.folder) if camera else None
        self.table = Table(self.folder, Lights(None), Buttons(None, Pins()), self.camera)

    def save(self):
        for tutor in self.camera.tutors:
            tutor.step()

    @property
    def taught(self):
        self.save()
        return [each.value for each in self.folder.lessons.read()] + [
            each.name for each in self.folder.cards.read()
        ]

    def throw(self, d6, d4):
        self.camera.throw(d6, d4)
        self.table.poll()

    def correct(self, roll):
        match = self.table.match
        self.table.rewrite(correct_roll(match.setup, match.acts, 0, roll), corrected_roll=0)

    def name_and_draw(self, face, name):
        self.camera._cards.append(laid(face))
        self.table.poll()
        tap(self.table, name)


@pytest.fixture
def device(tmp_path, monkeypatch):
    monkeypatch.setattr(Student, "adaptations", lambda *_: {})
    device = Device(tmp_path)
    device.table.begin(FORM)
    yield device
    device.running.close()


def teach_a_card(device):
    device.throw(4, 2)
    device.name_and_draw("advent", Card.TALISMAN)
    return ["talisman"]


def teach_a_die(device):
    device.throw(4, 2)
    device.correct(Roll(5, 2))
    return [5]


each_lesson = pytest.mark.parametrize("teach", [teach_a_card, teach_a_die])


@each_lesson
def test_a_lesson_outlasts_a_restart_and_then_goes_with_its_act(device, teach):
    lesson = teach(device)
    play(device.table, SetDamage(0, 1))
    device.restart()
    undo(device.table)
    assert device.taught == lesson
    undo(device.table)
    assert device.taught == []


@each_lesson
def test_an_undo_without_the_camera_takes_the_lesson_back_at_the_next_start(device, teach):
    teach(device)
    device.restart(camera=False)
    undo(device.table)
    device.restart()
    assert device.taught == []


@each_lesson
def test_the_lessons_of_an_earlier_game_stay(device, teach):
    lesson = teach(device)
    device.table.begin(FORM)
    play(device.table, SetDamage(0, 1))
    undo(device.table)
    device.restart()
    assert device.taught == lesson


def test_a_die_that_is_corrected_again_after_a_restart_loses_its_first_lesson(device):
    teach_a_die(device)
    device.restart()
    device.correct(Roll(6, 2))
    assert device.taught == []


def test_a_correction_that_drops_a_draw_drops_its_lesson(device):
    teach_a_card(device)
    device.restart()
    device.correct(Roll(4, 4))
    assert device.taught == []


class Drawing:
    """The lessons and the match, with no table between them."""

    def __init__(self, device, lines):
        self.device, journal = device, device.folder.journal
        self.match = Match(journal, journal.new_game(write_header(FORM.setup()), map(Entry, lines)))
        self.lessons = LessonsInPlay(device.camera)
        self.lessons.follow(self.match)

    def name(self, face, name):
        self.card = TableCard(1, name, 0, 0, laid=laid(face))
        self.lessons.teach(self.card, self.match)

    def then(self, *steps):
        for step in steps:
            if callable(step):
                step()
            else:
                self.match.add(Entry(step))
            self.lessons.follow(self.match)
        return self.device.taught


def test_of_two_draws_of_one_card_the_lesson_goes_with_its_own(device):
    game = Drawing(device, ["go church", "draw holy-water", "end", "go church"])
    game.name("advent", Card.HOLY_WATER)
    assert game.then("draw holy-water") == ["holy-water"]
    device.restart()
    undo(device.table)
    assert (device.taught, Draw(Card.HOLY_WATER) in device.table.match.acts) == ([], True)


def test_a_name_waits_for_its_draw_but_not_past_a_restart(device):
    game = Drawing(device, ["go church", "draw holy-water", "end", "go church"])
    game.name("advent", Card.FIRST_AID)
    assert game.then(*[game.match.undo] * 3) == ["first-aid"]
    device.restart()
    assert device.taught == []


def test_redo_teaches_again_but_a_later_draw_of_that_card_does_not(device):
    game = Drawing(device, ["go church"])
    game.name("advent", Card.TALISMAN)
    assert game.then("draw talisman", game.match.undo) == []
    assert game.then(game.match.redo) == ["talisman"]
    assert game.then(game.match.undo, "end", "go church", "draw talisman") == []
