"""The table and its real server, on loopback, with no screen."""

import http.client
import json
import time
import uuid
from contextlib import ExitStack
from select import select
from urllib.parse import urlsplit

from companion.cli.share import start_server
from companion.devices.buttons import Buttons, Pins
from companion.devices.lights import Lights
from companion.devices.simulated import SimulatedBoard
from companion.storage.folder import DataFolder
from companion.table.seating import SetupForm
from companion.table.sharing import Endpoint, Sharing
from companion.table.table import Table
from tests.gallery.staging import record_of_lines, store

LOOPBACK = "127.0.0.1"
PATIENCE_S = 30


class Device:
    def __init__(self, path, camera=None):
        """The table's clock stands still, unless `now` is moved on."""
        self._open = ExitStack()
        self.folder = self._open.enter_context(DataFolder(path))
        self.camera, self.now = camera, 0.0
        self.table = Table(
            self.folder, Lights(SimulatedBoard()), Buttons(None, Pins()), camera, lambda: self.now
        )
        self.announced = []
        self.sharing = Sharing(self.table, start_server, self.announced.append)
        self._open.callback(self.sharing.close)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._open.close()

    def share(self, port=0):
        self.sharing.start(Endpoint(LOOPBACK, port))
        self.address = self.until(lambda: self.sharing.status.address)
        self.port = urlsplit(self.address).port
        return self

    def let_phones_play(self):
        """From now on, `address` is the one for playing."""
        self.sharing.let_phones_play(allowed=True)
        self.watching_address, self.address = self.sharing.status.address, self.sharing.status.playing_address
        return self

    @property
    def lines(self):
        return self.table.stored_game(None).lines

    def step(self):
        """What the app's loop does."""
        self.table.poll()
        self.sharing.poll()

    def stage(self, *args, **kwargs):
        record = record_of_lines(*args, **kwargs)
        store(self.table, record.setup, record.acts)

    def rename(self, seat, name):
        form = SetupForm.of(self.table.match, ())
        assert not form.rename(self.table.match.setup.colours[seat], name)
        self.table.amend(form)

    def until(self, condition, within_s=PATIENCE_S):
        deadline = time.monotonic() + within_s
        while not (found := condition()):
            assert time.monotonic() < deadline, "it never happened"
            self.step()
            time.sleep(0.002)
        return found

    def ask(self, path, method="GET", **how):
        """A path that starts with a slash is not under the key."""
        connection = http.client.HTTPConnection(LOOPBACK, self.port, timeout=PATIENCE_S)
        connection.request(
            method, path if path.startswith("/") else urlsplit(self.address).path + path, **how
        )
        self.until(lambda: select([connection.sock], [], [], 0)[0])
        return connection.getresponse()

    def state(self, query=""):
        """Once the server has caught up with the table."""
        self.step()

        def if_current():
            state = json.load(self.ask(f"state.json{query}"))
            return state["revision"] == self.table.latest.revision and state

        return self.until(if_current)

    def post(self, path="act", headers=(), **fields):
        """Gives the status and the answer. By default the revision is the latest, and the id is new."""
        self.step()
        body = json.dumps({"revision": self.table.latest.revision, "id": uuid.uuid4().hex} | fields)
        answer = self.ask(path, "POST", body=body, headers=dict(headers))
        return answer.status, json.load(answer) if "json" in answer.headers["Content-Type"] else None
