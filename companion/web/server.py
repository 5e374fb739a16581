"""The server's thread: it finds a port, keeps the address up to date, and accepts connections."""

import asyncio
import errno
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream

from companion.storage.game import StoredGame
from companion.table.sharing import AccessKeys, Endpoint, Reach, ShareStatus
from companion.table.snapshot import Shared
from companion.web import network
from companion.web.feed import Feed
from companion.web.remote import Remote
from companion.web.routes import Site
from companion.web.shelf import Shelf

USUAL_PORTS = range(8770, 8780)
EVERY_NETWORK = "0.0.0.0"
LOOK_AGAIN_S = 2.0
"""For a port that was taken, and for a change of address."""
JOIN_S = 1.0

MOST_CONNECTIONS = 256
LARGEST_REQUEST_BYTES = 8192
"""For its line and headers, and again for its body."""
REQUEST_WITHIN_S = 5.0
STALLED_S = 10.0
"""A viewer who takes nothing for this long is dropped, as is a phone that has left the house."""
SEND_BUFFER_BYTES = 64 << 10
"""Small, so that old states do not pile up for a viewer who has stalled."""


class _Listener(HTTPServer):
    def handle_stream(self, stream: IOStream, address: Any) -> None:
        if len(self._connections) >= MOST_CONNECTIONS:
            stream.close()
            return
        stream.set_nodelay(True)
        stream.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            stream.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(1000 * STALLED_S))
        super().handle_stream(stream, address)


class Server:
    def __init__(self, endpoint: Endpoint, keys: AccessKeys, shared: Shared, reach: Reach) -> None:
        self._endpoint = endpoint
        self._feed, self._shelf = Feed(shared), Shelf()
        self._site = Site(keys, self._feed, self._shelf, Remote(self._feed, reach))
        self._status = ShareStatus()
        """Its address is without the key."""
        self._closing = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)
        self._thread.start()

    # For the table's thread

    @property
    def keys(self) -> AccessKeys:
        return self._site.keys

    @keys.setter
    def keys(self, keys: AccessKeys) -> None:
        self._site.keys = keys
        self._soon(self._feed.wake)

    @property
    def status(self) -> ShareStatus:
        status = self._status
        watching, playing = (status.address and key and f"{status.address}/{key}/" for key in self.keys)
        return status._replace(address=watching, playing_address=playing, viewers=self._feed.viewers)

    def show(self, shared: Shared) -> None:
        self._soon(lambda: self._feed.show(shared))

    def supply_game(self, load: Callable[[int], StoredGame | None]) -> None:
        self._shelf.supply(load)

    def close(self) -> None:
        self._soon(self._closing.set)
        self._thread.join(JOIN_S)

    def _soon(self, call: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the thread has ended
            self._loop.call_soon_threadsafe(call)

    # On its own thread

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        listener = _Listener(
            self._site,
            no_keep_alive=True,  # after an outage, a phone would first try each of its dead connections
            max_header_size=LARGEST_REQUEST_BYTES,
            max_body_size=LARGEST_REQUEST_BYTES,
            max_buffer_size=16 * LARGEST_REQUEST_BYTES,
            idle_connection_timeout=REQUEST_WITHIN_S,
            body_timeout=REQUEST_WITHIN_S,
        )
        listening = None
        while not self._closing.is_set():
            try:
                listening = listening or self._listen(listener)
                self._status = _status_at(*listening.getsockname()[:2])
            except (OSError, UnicodeError) as error:  # the second is for a name that no host can have
                self._status = ShareStatus(fault=_reason(error))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closing.wait(), LOOK_AGAIN_S)
        listener.stop()
        await listener.close_all_connections()

    def _listen(self, listener: HTTPServer) -> socket.socket:
        host, port = self._endpoint
        listening = _bind(host or EVERY_NETWORK, USUAL_PORTS if port is None else range(port, port + 1))
        listening.listen(MOST_CONNECTIONS)
        listening.setblocking(False)
        listener.add_socket(listening)
        return listening


def _bind(host: str, ports: range) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    address = socket.getaddrinfo(host, None, family)[0][4][0]
    try:
        return socket.create_server((address, ports[0]), family=family, dualstack_ipv6=address == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE and len(ports) > 1:
            return _bind(host, ports[1:])
        raise


def _reason(error: Exception) -> str:
    """Without the details that `create_server` adds in brackets."""
    return (getattr(error, "strerror", None) or str(error)).partition(" (")[0]


def _status_at(host: str, port: int) -> ShareStatus:
    if host not in (EVERY_NETWORK, "::"):
        return ShareStatus(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
    found = network.home_address(network.interfaces())
    return ShareStatus(f"http://{found or '127.0.0.1'}:{port}", no_network=not found)
