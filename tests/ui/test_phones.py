"""What the device's screen does about a phone's tap."""

from concurrent.futures import ThreadPoolExecutor

from companion.rules import Area, say
from companion.table.door import Request
from companion.table.sharing import Sharing
from tests.gallery.staging import stage
from tests.web.fakes import FakeServer


def test_the_other_phones_hear_of_it_before_the_screen_is_redrawn(app):
    def start_server(*arguments):
        servers.append(FakeServer(*arguments))
        return servers[0]

    servers, app.shell.sharing = [], Sharing(app.table, start_server)
    stage(app)
    app.shell.sharing.start()
    app.wait()
    with ThreadPoolExecutor() as phone:
        taken = phone.submit(app.table.submit, Request(Area.WOODS, by=say("A phone"))).result()
    app.shell.answer_phones()
    assert servers[0].shared.revision == taken.result(timeout=0)
    assert not app.shows("may use")
    app.shell.animate()
    assert app.shows("may use")
