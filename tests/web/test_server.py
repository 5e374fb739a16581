"""The key, the limits, and a server that never gets in the game's way."""

import logging
import socket
from contextlib import ExitStack, closing, suppress
from urllib.parse import urlsplit

import pytest

from companion.cli.arguments import parse
from companion.rules import Roll, SetDamage
from companion.table.sharing import Endpoint
from companion.web import network, server
from companion.web.feed import MOST_VIEWERS
from companion.web.files import own_files
from companion.web.network import Interface
from companion.web.server import LARGEST_REQUEST_BYTES, MOST_CONNECTIONS
from tests.table.playing import play
from tests.web.device import LOOPBACK, PATIENCE_S, Device

ROUTES = ("", "state.json", "events", "reference.json", "games/1.txt", "games/1.json")


@pytest.fixture(autouse=True)
def nothing_is_logged_or_printed(caplog, capfd):
    caplog.set_level(logging.INFO)
    yield
    assert ([record.message for record in caplog.get_records("call")], capfd.readouterr().err) == ([], "")


@pytest.fixture
def quick_to_look_again(monkeypatch):
    monkeypatch.setattr(server, "LOOK_AGAIN_S", 0.02)


def connect(device, request=b""):
    connection = socket.create_connection((LOOPBACK, device.port), PATIENCE_S)
    connection.sendall(request.replace(b"KEY", device.table.settings.share_key.encode()))
    return connection


def status_of(connection):
    """None if it is closed without an answer."""
    with suppress(ConnectionResetError):
        if answer := connection.recv(12):
            return int(answer[-3:])
    return None


def test_every_route_needs_the_key_and_has_the_content_policy(device):
    device.stage()
    key = device.state() and device.table.settings.share_key
    for route in (*ROUTES, *own_files(plays=False)):
        with device.ask(route) as answer:
            assert answer.status == 200, route
            assert answer.headers["Content-Security-Policy"].startswith("default-src 'none'")
            assert answer.headers["Referrer-Policy"] == "no-referrer"
        for wrong in ("", f"/{key[:-1]}", f"/{key}x", f"/{key.upper()}"):
            assert device.ask(f"{wrong}/{route}").status == 404
    assert device.ask(f"/{key}").headers["Location"] == f"/{key}/"


def test_it_serves_no_file_but_its_own(device):
    device.stage()
    device.state()
    paths = (
        "../server.py",
        "js/../../server.py",
        "%2e%2e/server.py",
        "settings.json",
        "fonts/sans.otf",
        "crops/000000001-27b67c90.jpg",
        "js/",
        "games/0.txt",
        "games/-1.txt",
        "games/1.jpg",
        f"games/{10**30}.txt",
    )
    assert {device.ask(path).status for path in paths} == {404}


def test_no_request_changes_the_game(device):
    device.stage("roll 5 4")
    before = list(device.table.stored_game(None).operations)
    for method in ("POST", "PUT", "DELETE", "OPTIONS"):
        assert {device.ask(route, method).status for route in ROUTES} == {405}
    assert device.table.stored_game(None).operations == before


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        (b"HEAD /KEY/ HTTP/1.1\r\nHost: a\r\n\r\n", 200),
        (b"hello\r\n\r\n", 400),
        (b"GET /KEY/ HTTP/1.1\r\n\r\n", 400),
        (b"GET /\xff HTTP/1.1\r\nHost: a\r\n\r\n", 404),
        (b"GET /KEY/state.json?lang=%ff HTTP/1.1\r\nHost: a\r\n\r\n", 400),
        (b"GET /KEY/ HTTP/1.1\r\nHost: a\r\nContent-Length: many\r\n\r\n", 400),
        (b"GET /KEY/ HTTP/1.1\r\nHost: a\r\nContent-Length: 99999999999\r\n\r\n", 400),
        (
            b"GET /KEY/ HTTP/1.1\r\nHost: a\r\nCookie: %s\r\n\r\n" % (b"a" * (LARGEST_REQUEST_BYTES - 100)),
            200,
        ),
        (b"GET /KEY/ HTTP/1.1\r\nHost: a\r\n" + b"A: b\r\n" * LARGEST_REQUEST_BYTES, None),
    ],
    ids=lambda value: str(value)[:50],
)
def test_a_bad_or_large_request_is_refused_without_waiting_for_the_rest(device, request_, status):
    with connect(device, request_) as connection:
        assert status_of(connection) == status


@pytest.mark.parametrize(
    "begun", [b"", b"GET /KEY/ HTTP/1.0\r\n", b"POST /KEY/ HTTP/1.0\r\nContent-Length: 5\r\n\r\n"]
)
def test_a_request_that_never_ends_is_dropped(device, monkeypatch, begun):
    monkeypatch.setattr(server, "REQUEST_WITHIN_S", 0.05)
    with connect(device.share(), begun) as connection:
        assert status_of(connection) is None


def test_viewers_are_counted_and_limited(device):
    with ExitStack() as opened:
        viewers = [opened.enter_context(device.ask("events")) for _ in range(MOST_VIEWERS + 1)]
        assert [viewer.status for viewer in viewers] == [200] * MOST_VIEWERS + [503]
        assert device.sharing.status.viewers == MOST_VIEWERS
    device.stage()
    device.until(lambda: device.sharing.status.viewers == 0)
    assert device.ask("events").status == 200


def test_connections_are_limited(device, monkeypatch):
    monkeypatch.setattr(server, "REQUEST_WITHIN_S", PATIENCE_S)
    device.share()
    with ExitStack() as opened:
        silent = [opened.enter_context(connect(device)) for _ in range(MOST_CONNECTIONS + 1)]
        assert status_of(silent[-1]) is None

    def is_served():
        with connect(device, b"GET /KEY/ HTTP/1.0\r\n\r\n") as connection:
            return status_of(connection) == 200

    device.until(is_served)


def test_a_stalled_viewer_is_dropped_while_the_game_and_the_others_go_on(device, monkeypatch):
    monkeypatch.setattr(server, "STALLED_S", 0.3)
    device.stage(";".join(f"set Ann damage {count % 2}" for count in range(300)))
    with connect(device, b"GET /KEY/events?history=all HTTP/1.1\r\nHost: a\r\n\r\n"):
        device.until(lambda: device.sharing.status.viewers == 1)

        def play_on():
            play(device.table, SetDamage(1, 1 - device.table.match.state.players[1].damage))
            return device.state() and device.sharing.status.viewers == 0

        device.until(play_on)


def test_a_new_key_ends_the_streams_and_the_old_address(device):
    old, stream = urlsplit(device.address).path, device.ask("events")
    device.sharing.renew_key()
    assert stream.read().count(b"data:") <= 1
    answer = device.ask(old)
    assert (answer.status, "its key has changed" in answer.read().decode()) == (404, True)
    device.address = device.sharing.status.address
    assert device.ask("").status == 200


def test_the_switch_the_key_and_the_endpoint_are_remembered(tmp_path):
    with Device(tmp_path) as device:
        assert (device.table.settings.sharing, device.sharing.status) == (False, None)
        address = device.share(device.share().port).address
    with Device(tmp_path) as device:
        assert device.table.settings.sharing
        device.sharing.start()
        assert device.until(lambda: device.sharing.status.address) == address
        device.sharing.stop()
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection((LOOPBACK, urlsplit(address).port))
    with Device(tmp_path) as device:
        assert not device.table.settings.sharing


@pytest.mark.usefixtures("quick_to_look_again")
def test_a_taken_port_is_told_of_once_and_taken_when_it_is_free(tmp_path):
    with Device(tmp_path) as device, closing(socket.create_server((LOOPBACK, 0))) as other:
        device.stage()
        device.sharing.start(Endpoint(*other.getsockname()))
        device.until(lambda: device.announced)
        play(device.table, Roll(5, 4))
        other.close()
        device.until(lambda: device.announced[-1].address)
        troubles = [status.trouble for status in device.announced]
        assert troubles == ["Sharing cannot start: Address already in use", ""]


def test_the_usual_port_gives_way_to_the_next(tmp_path, monkeypatch):
    with Device(tmp_path) as device, closing(socket.create_server((LOOPBACK, 0))) as other:
        taken = other.getsockname()[1]
        monkeypatch.setattr(server, "USUAL_PORTS", range(taken, taken + 10))
        assert taken < device.share(port=None).port < taken + 10


@pytest.mark.usefixtures("quick_to_look_again")
def test_the_address_follows_the_network(tmp_path, monkeypatch):
    connected = []
    monkeypatch.setattr(server, "EVERY_NETWORK", LOOPBACK)
    monkeypatch.setattr(network, "interfaces", lambda: list(connected))
    with Device(tmp_path) as device:
        device.sharing.start(Endpoint(port=0))
        assert "no network" in device.until(lambda: device.sharing.status.trouble)
        for address in ("192.168.1.23", "10.0.0.5"):
            connected[:] = [Interface(address, {"running"}, has_gateway=True)]
            device.until(lambda address=address: urlsplit(device.sharing.status.address).hostname == address)
            assert not device.sharing.status.trouble


def test_the_home_address_is_not_a_tunnels_a_containers_or_an_unplugged_cables():
    loopback = Interface(LOOPBACK, {"up", "loopback", "running"}, False)
    unplugged, wifi = (
        Interface("192.168.1.9", {"up"}, True),
        Interface("192.168.1.23", {"up", "running"}, True),
    )
    tunnel = Interface("10.8.0.2", {"up", "running", "pointopoint"}, True)
    bridge = Interface("172.17.0.1", {"up", "running"}, False)
    assert network.home_address([loopback, unplugged, tunnel, bridge, wifi]) == wifi.address
    assert network.home_address([loopback, unplugged, tunnel]) is None
    assert loopback in list(network.interfaces())


@pytest.mark.parametrize(
    ("flags", "endpoint"),
    [
        ("play", None),
        ("--share", ("", None)),
        ("demo --share :8000", ("", 8000)),
        ("play --share localhost:0", ("localhost", 0)),
        ("play --share [::1]:80", ("::1", 80)),
    ],
)
def test_share_takes_a_host_and_a_port(flags, endpoint):
    assert parse(flags.split()).share == endpoint


@pytest.mark.parametrize("value", ["8770", "localhost", "localhost:65536", "a b:1", "http://localhost:1"])
def test_share_refuses_anything_else_in_one_line(value, capfd):
    with pytest.raises(SystemExit, match="2"):
        parse(["play", "--share", value])
    assert capfd.readouterr().err.count("\n") == 1
