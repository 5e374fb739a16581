"""What the table's listeners hear, with no screen."""

import pytest

from companion.devices.buttons import Buttons, Pins
from companion.devices.lights import Lights
from companion.rules import (
    Area,
    Colour,
    EndTurn,
    Go,
    Moved,
    RefusalError,
    Roll,
    SetDamage,
    correct_roll,
)
from companion.storage.folder import DataFolder
from companion.storage.inspection import current_game
from companion.table.ask import Form
from companion.table.seating import SetupForm
from companion.table.table import Table
from companion.table.update import Why
from tests.table.fakes import FakeCamera
from tests.table.playing import play, redo, tap, undo

FORM = SetupForm({colour: colour.title for colour in list(Colour)[:4]}, list(Area), first=Colour.RED)


@pytest.fixture
def camera():
    return FakeCamera()


@pytest.fixture
def table(tmp_path, camera):
    with DataFolder(tmp_path) as folder:
        table = Table(folder, Lights(None), Buttons(None, Pins()), camera, lambda: 0.0)
        table.begin(FORM)
        yield table


def test_every_change_reaches_every_listener_once_and_only_play_is_news(table, camera):
    heard, also_heard = [], []
    table.listen(heard.append)
    table.listen(also_heard.append)
    camera.throw(4, 2)
    table.poll()
    table.poll()
    table.rewrite(correct_roll(table.match.setup, table.match.acts, 0, Roll(4, 4)), corrected_roll=0)
    tap(table, SetDamage(1, 3))
    undo(table)
    redo(table)
    table.resume()
    assert [update.why for update in heard] == [
        Why.PLAY,
        Why.CORRECTION,
        Why.CORRECTION,
        Why.UNDO,
        Why.REDO,
        Why.RESUME,
    ]
    assert heard == also_heard
    assert Moved(0, None, Area.CHURCH) in heard[0].news
    assert not any(update.news for update in heard[1:])
    assert [update.state.players[1].damage for update in heard] == [0, 0, 3, 0, 3, 3]


def test_an_act_is_on_the_disk_before_anyone_hears_of_it(table):
    stored = []
    table.listen(lambda _: stored.append(current_game(table.folder.path)[0].lines))
    play(table, Go(Area.WOODS))
    assert stored == [["go woods"]]


def test_a_refused_act_is_heard_by_nobody_and_a_listener_can_stop(table):
    heard = []
    stop = table.listen(heard.append)
    with pytest.raises(RefusalError):
        play(table, EndTurn())
    stop()
    play(table, Go(Area.WOODS))
    assert heard == []


def test_a_listener_that_fails_does_not_deafen_the_next(table):
    heard = []
    table.listen(lambda _: 1 / 0)
    table.listen(heard.append)
    with pytest.raises(ZeroDivisionError):
        play(table, Go(Area.WOODS))
    assert heard[0].state.current.area is Area.WOODS


def test_a_throw_that_falls_out_of_sight_is_a_question_with_no_news(table, camera):
    camera.throw(4, 2)
    table.poll(in_sight=False)
    table.poll()
    assert (table.latest.ask.form, table.latest.news, table.match.acts) == (Form.QUESTION, (), [])
