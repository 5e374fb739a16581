"""Requests from any thread, each on the state that its sender saw."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.devices.buttons import Buttons, Pins
from companion.devices.lights import Lights
from companion.rules import Area, Card, Deck, Draw, EndTurn, Go, RefusalError, SetEquipment, Who
from companion.storage.folder import DataFolder
from companion.table.door import Request, StaleError, Verbatim
from companion.table.table import Table
from companion.table.taps import Verb
from tests.table.playing import A_PHONE, play, tap, undo
from tests.table.test_table import FORM


@pytest.fixture
def table(tmp_path):
    with DataFolder(tmp_path) as folder:
        table = Table(folder, Lights(None), Buttons(None, Pins()), None, count_seconds())
        table.begin(FORM)
        yield table


def count_seconds():
    return iter(range(10**6)).__next__


def test_of_many_requests_on_one_revision_the_first_is_taken_on_the_tables_thread(table):
    requests = [Request(area, table.latest.revision, A_PHONE) for area in Area]
    with ThreadPoolExecutor() as phones:
        answers = list(phones.map(table.submit, requests))
    assert table.match.acts == []
    table.poll()
    refusals = [answer.exception(0) for answer in answers]
    assert (len(table.match.acts), refusals.count(None)) == (1, 1)
    assert sum(isinstance(refusal, StaleError) for refusal in refusals) == len(Area) - 1


def test_no_revision_comes_twice_across_undo_a_rematch_and_a_restart(table):
    seen = [table.latest.revision]
    table.listen(lambda update: seen.append(update.revision))
    tap(table, Area.WOODS, Verb.UNDO, Verb.REDO)
    table.begin(FORM)
    seen.append(Table(table.folder, Lights(None), Buttons(None, Pins())).latest.revision)
    assert len(set(seen)) == len(seen) == 6


def test_a_choice_is_begun_on_one_view_and_finished_or_cancelled_on_another(table):
    tap(table, Area.CEMETERY, Deck.BLACK)
    assert table.latest.half_made
    table.submit(Request(Verb.CANCEL)).result()
    table.submit(Request(Deck.BLACK)).result()
    tap(table, Card.VAMPIRE_BAT, Who(1))
    assert (table.match.acts[-1], table.latest.by) == (Draw(Card.VAMPIRE_BAT, 1), A_PHONE)


def test_a_phones_refused_tap_changes_nothing_for_the_others(table):
    tap(table, Area.CEMETERY, Deck.BLACK)
    before = table.latest
    for what in (Card.TALISMAN, EndTurn(), Who(99), Verbatim((Go(Area.WOODS),))):
        with pytest.raises(RefusalError):
            tap(table, what)
    assert table.latest is before
    tap(table, Card.CHAINSAW)
    assert table.match.acts[-1] == Draw(Card.CHAINSAW)


def test_a_records_acts_are_taken_as_they_are_and_end_a_half_made_choice(table):
    play(table, SetEquipment(1, (Card.TALISMAN,)), Go(Area.CEMETERY))
    tap(table, Deck.BLACK)
    play(table, Draw(Card.MOODY_GOBLIN))
    assert (table.match.acts[-1], table.latest.half_made) == (Draw(Card.MOODY_GOBLIN), False)
    undo(table)
    assert len(table.match.acts) == 2
