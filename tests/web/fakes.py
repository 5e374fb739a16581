"""A server that opens no socket, for the screens' tests."""

from companion.table.sharing import ShareStatus

LISTENING = ShareStatus("http://192.168.1.23:8770")


class FakeServer:
    def __init__(self, _endpoint, keys, shared, reach, reports=LISTENING):
        self.keys, self.shared, self.reach, self.reports = keys, shared, reach, reports

    @property
    def status(self):
        host = self.reports.address
        watching, playing = (host and key and f"{host}/{key}/" for key in self.keys)
        return self.reports._replace(address=watching, playing_address=playing)

    def show(self, shared):
        self.shared = shared

    def supply_game(self, load):
        pass

    def close(self):
        pass
