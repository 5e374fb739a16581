"""`POST /KEY/act`: who may, what it answers, and that it takes an act once, on the state that was seen."""

import http.client
import json
import logging
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from urllib.parse import urlsplit

import pytest

from companion.rules import Character, Colour, Who
from companion.storage.database import Database
from companion.table.seating import SetupForm
from companion.table.taps import TurnCard, Verb
from companion.web import allowance, remote
from companion.web.files import own_files
from companion.web.offers import key_of
from companion.web.server import LARGEST_REQUEST_BYTES
from tests.table.playing import tap, undo
from tests.web.device import LOOPBACK, PATIENCE_S, Device


@pytest.fixture
def device(device, caplog, capfd):
    caplog.set_level(logging.INFO)
    device.stage("set Bo area church; set Cy area church")
    yield device.let_phones_play()
    told = capfd.readouterr().err + "".join(record.message for record in caplog.get_records("call"))
    assert device.table.settings.remote_key not in told
    assert "page for phones failed" not in told


def test_an_act_is_stored_and_can_be_read_back_when_it_is_answered(device):
    status, answer = device.post(line="Roll 4, 2  # to the Church", seat=1)
    state = json.load(device.ask("state.json"))
    assert (status, device.lines[-1], state["players"][0]["area"]) == (200, "roll 4 2", "church")
    assert (answer, state["game"]["latest"]["by"]) == ({"revision": state["revision"]}, "Bo's phone")
    assert (device.post(line="undo")[0], len(device.lines)) == (200, 2)
    assert device.state()["game"]["latest"]["by"] == "A phone"


@pytest.mark.parametrize(
    ("fields", "status", "reason"),
    [
        ({"line": "roll 4 2", "revision": 1}, 409, "has changed"),
        ({"line": "attack Bo"}, 422, "Ann"),
        ({"line": "go cemetary"}, 422, "Did you mean 'cemetery'"),
        ({"line": "players A B C D"}, 422, "before the first act"),
        ({"line": "roll 4 2\nend"}, 422, "one line"),
        ({"line": ""}, 422, "an act"),
        ({"tap": "Verb REDO"}, 422, "not on offer"),
        ({"tap": "Character EMI"}, 422, "not on offer"),
        ({"tap": "menu"}, 422, "not on offer"),
        ({"line": 7}, 400, "'line'"),
        ({}, 400, "'line'"),
        ({"line": "roll 4 2", "revision": None}, 400, "'revision'"),
        ({"line": "roll 4 2", "id": ""}, 400, "'id'"),
        ({"line": "roll 4 2", "id": "x" * 129}, 400, "'id'"),
        ({"line": "roll 4 2", "headers": {"Origin": "http://elsewhere.test"}}, 403, "Another site"),
        ({"line": "roll 4 2", "headers": {"Origin": "null"}}, 403, "Another site"),
        ({"line": "roll 4 2", "headers": {"Origin": f"http://{LOOPBACK}:1"}}, 403, "Another site"),
    ],
    ids=str,
)
def test_a_refusal_says_why_and_changes_nothing(device, fields, status, reason):
    before = device.table.latest
    found, answer = device.post(**fields)
    assert (found, reason in answer["error"], device.table.latest) == (status, True, before), answer


def test_a_body_that_is_no_request_or_too_large_is_refused(device):
    for body in (b"", b"[]", b"\xff", b"[" * 5000, b"1" * 5000, b" " * (LARGEST_REQUEST_BYTES + 1)):
        assert device.ask("act", "POST", body=body).status == 400
    assert [device.ask("act", method).status for method in ("GET", "HEAD", "PUT")] == [405] * 3


def test_a_refusal_is_in_the_senders_language_and_leaves_the_id_free(device):
    for line in ("attack Bo", "go cemetary"):
        assert not device.post("act?lang=zh", id="a", line=line)[1]["error"].isascii()
    own = {"Origin": f"http://{LOOPBACK}:{device.port}"}
    assert (device.post(id="a", line="roll 4 2", headers=own)[0], device.lines[-1]) == (200, "roll 4 2")


def test_the_watching_key_changes_nothing_and_is_told_nothing_of_the_other(device):
    playing_key, before = device.table.settings.remote_key, device.table.latest
    assert "play" in device.state()
    device.address = device.watching_address
    device.sharing.take_names(SetupForm({Colour.RED: "Red"}))
    assert (
        device.post(line="roll 4 2")[0] == device.post("name", colour="red", name="Ann", was="Red")[0] == 403
    )
    assert ("play" in device.state(), device.table.latest) == (False, before)
    for route in (*own_files(plays=False), "state.json", "reference.json", "games/1.txt", "x"):
        answer = device.ask(route)
        assert playing_key.encode() not in answer.read() + answer.headers.as_bytes()
    assert device.ask(urlsplit(device.address).path.rstrip("/")).headers["Location"] in device.address


def test_each_key_is_renewed_alone_and_playing_is_off_unless_it_was_switched_on(device):
    def statuses():
        return [
            device.ask(urlsplit(address).path).status for address in (device.watching_address, device.address)
        ]

    watching, playing = device.ask(f"{urlsplit(device.watching_address).path}events"), device.ask("events")
    device.sharing.renew_playing_key()
    assert (statuses(), playing.read().count(b"data:"), device.post(line="roll 4 2")[0]) == (
        [200, 404],
        1,
        404,
    )
    device.until(lambda: device.sharing.status.viewers == 1)
    assert not watching.isclosed()
    device.address = device.sharing.status.playing_address
    device.sharing.renew_key()
    assert statuses() == [404, 200]
    device.sharing.let_phones_play(allowed=False)
    assert (statuses()[1], device.sharing.status.playing_address, device.ask("//act", "POST").status) == (
        404,
        "",
        404,
    )
    device.sharing.let_phones_play(allowed=True)
    device.sharing.stop()
    assert device.share().sharing.status.playing_address == ""


def test_a_flood_is_refused_without_waiting_for_the_table(device, monkeypatch):
    monkeypatch.setattr(allowance, "PER_SECOND", 0.001)
    monkeypatch.setattr(allowance, "BURST", 3.5)
    assert [device.post(line=f"set Ann damage {n}")[0] for n in (1, 2, 3)] == [200] * 3
    assert _post(device.address, {"revision": device.table.latest.revision, "id": 1, "line": "undo"}) == 429


def test_what_a_busy_table_has_not_begun_is_withdrawn(device, monkeypatch):
    monkeypatch.setattr(remote, "WITHIN_S", 0.05)
    request = {"revision": device.state()["revision"], "id": 1, "line": "roll 4 2"}
    assert _post(device.address, request) == 503
    device.step()
    assert (len(device.lines), device.post(**request)[0], len(device.lines)) == (2, 200, 3)


def test_it_is_not_200_until_the_act_is_on_the_disk(device, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr(Database, "save", full)
        assert device.post(id="a", line="roll 4 2")[0] == device.post(id="a", line="roll 4 2")[0] == 507
        assert device.state()["play"]["warning"]
    device.now += 10
    device.until(lambda: not device.state()["play"]["warning"])
    assert (device.post(id="a", line="roll 4 2")[0], len(device.lines)) == (200, 3)


def test_a_choice_is_begun_on_one_view_and_finished_or_cancelled_on_another(device):
    tap(device.table, TurnCard(1))
    assert device.post(tap=key_of(Verb.CANCEL))[0] == device.post(tap=key_of(TurnCard(2)))[0] == 200
    tap(device.table, Character.EMI)
    device.post(line="go church")
    assert (device.post(tap=key_of(Who(1)))[0], device.lines[2:]) == (
        200,
        ["reveal Cy emi", "go church", "attack Bo"],
    )


def test_hidden_seats_get_the_same_buttons_and_no_character_is_named_before_a_picker_opens(device):
    state = device.state()
    sheets = [
        json.dumps(sheet["buttons"]).replace(f" {sheet['seat']}", "")
        for sheet in state["play"]["console"]["sheets"]
    ]
    assert (len(sheets), len(set(sheets))) == (4, 1)
    assert [who for who in Character if who.title in json.dumps(state)] == []


def test_players_name_their_own_chairs_at_once_but_not_one_that_has_changed(device):
    def name(colour, typed, was):
        status, answer = device.post("name", colour=colour, name=typed, was=was)
        return status, answer.get("error")

    assert name("red", "Ann", "Red")[0] == 422
    form = SetupForm({Colour.RED: "Red", Colour.BLUE: "Blue"})
    device.sharing.take_names(form)
    assert name("red", " <b>  Ann ", "Red") == name("blue", "欧阳", "Blue") == (200, None)
    assert name("red", "Bo", "Red") == (422, "That chair has changed since. Look again")
    assert name("blue", "<B> ann", "欧阳") == (422, "Two players are called <B> ann")
    for typed in ("x" * 13, "a\x00", "\ud800"):
        assert name("blue", typed, "欧阳")[0] == 422
    assert (name("green", "Di", "Green")[0], name("pink", "Di", "")[0]) == (422, 400)
    assert list(form.players.values()) == ["<b> Ann", "欧阳"]


def _post(address, request):
    """From any thread, and without giving the table a turn."""
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.hostname, parts.port, timeout=PATIENCE_S)
    connection.request("POST", f"{parts.path}act", json.dumps(request))
    return connection.getresponse().status


def test_a_thousand_doubled_delayed_and_simultaneous_requests_take_no_act_twice_and_none_stale(
    tmp_path, monkeypatch
):
    """A volley has rivals for one revision, their doubles, and old requests, some with the new revision."""
    monkeypatch.setattr(allowance, "BURST", 1000)
    chance, ids, sent, taken, revisions = random.Random(1), count(), [], set(), []

    def volley(device):
        revision, stored = device.state()["revision"], device.table.stored_game(None)
        before = len(stored.operations)
        lines = [f"set {name} damage {chance.randrange(8)}" for name in ("Ann", "Bo")]
        lines.append("undo" if stored.next_undo else "set Cy damage 1")
        rivals = [{"revision": revision, "id": str(next(ids)), "line": line} for line in lines]
        late = chance.choices(sent or rivals, k=2)
        again = [{**one, "revision": revision} for one in sent if one["id"] in taken]
        requests = [*rivals, *chance.choices(rivals, k=3), *late, *chance.choices(again or rivals, k=2)]
        chance.shuffle(requests)
        if overtaken := chance.random() < 0.15 and bool(stored.next_undo):
            undo(device.table)  # the server has not heard of it yet
        answers = [senders.submit(_post, device.address, request) for request in requests]
        device.until(lambda: all(answer.done() for answer in answers))
        statuses = [
            (request["id"], answer.result()) for request, answer in zip(requests, answers, strict=True)
        ]
        won = [rival for rival in rivals if (rival["id"], 200) in statuses]
        taken.update(rival["id"] for rival in won)
        assert statuses == [(request["id"], 200 if request["id"] in taken else 409) for request in requests]
        assert len(won) == (0 if overtaken else 1)
        added = [operation.get("line", operation["do"]) for operation in stored.operations[before:]]
        assert added == (["undo"] if overtaken else [won[0]["line"]])
        sent.extend(rivals)
        revisions.append(revision)
        return len(requests)

    total = 0
    with ThreadPoolExecutor(10) as senders:
        for run in range(5):
            with Device(tmp_path) as device:
                device.share().let_phones_play()
                for number in range(20):
                    if (run, number) in ((0, 0), (1, 19), (3, 7)):
                        device.stage()
                    total += volley(device)
    assert (total, len(set(revisions))) == (1000, 100)
