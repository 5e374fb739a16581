"""Joins the table to the server for phones, which is loaded only when sharing starts."""

from contextlib import suppress

from companion.cli.complaints import complain
from companion.table.sharing import AccessKeys, Endpoint, Reach, ShareServer, ShareStatus, Sharing
from companion.table.snapshot import Shared
from companion.table.table import Table


def sharing_of(table: Table) -> Sharing:
    return Sharing(table, start_server, _announce)


def start_server(endpoint: Endpoint, keys: AccessKeys, shared: Shared, reach: Reach) -> ShareServer:
    from companion.web.server import Server

    return Server(endpoint, keys, shared, reach)


def _announce(status: ShareStatus) -> None:
    with suppress(OSError):  # the game goes on though nobody reads its output any more
        for address in filter(None, (status.address, status.playing_address)):
            print(address, flush=True)
        if status.trouble:
            complain(status.trouble)
