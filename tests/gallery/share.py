from functools import partial

from companion.table.sharing import ShareStatus, Sharing
from companion.ui.screens.share import ShareScreen
from tests.gallery import scene
from tests.web.fakes import FakeServer


def sharing(app, status):
    app.set(share_key="mw7kq2xwhn4mwv9e", remote_key="k3dwmx8pzr5wmhq2")
    app.shell.sharing = Sharing(app.table, partial(FakeServer, reports=status))
    app.shell.sharing.start()
    app.open(ShareScreen)


@scene
def share_off(app):
    app.open(ShareScreen)


@scene
def share(app):
    sharing(app, ShareStatus("http://192.168.1.23:8770", viewers=3))


@scene
def share_play_off(app):
    sharing(app, ShareStatus("http://192.168.1.23:8770"))
    app.tap("play")


@scene
def share_play(app):
    sharing(app, ShareStatus("http://192.168.1.23:8770", viewers=3))
    app.tap("play", "start")


@scene
def share_on_loopback(app):
    sharing(app, ShareStatus("http://127.0.0.1:54321"))


@scene
def share_no_network(app):
    sharing(app, ShareStatus("http://127.0.0.1:8770", no_network=True))


@scene
def share_port_taken(app):
    sharing(app, ShareStatus(fault="Address already in use"))
