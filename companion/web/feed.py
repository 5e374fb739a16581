"""The latest state, written once for all who read it alike, and the stream that carries it to a viewer."""

import asyncio
import json
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from typing import NamedTuple

from companion.i18n import written_in
from companion.table.snapshot import Shared
from companion.web.play import play_of
from companion.web.state import state_of

MOST_VIEWERS = 128
BEAT_S = 2.0
"""A stream is never silent for longer, so the page can tell a quiet game from a lost device."""
_BEAT = b": beat\n\n"


class Wanted(NamedTuple):
    """How a viewer wants the state."""

    language: str
    whole_history: bool
    plays: bool


def as_json(content: object) -> bytes:
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace")


class Feed:
    def __init__(self, shared: Shared) -> None:
        self.shared = shared
        self._connections: set[asyncio.Future[None]] = set()
        self._written: dict[Wanted, bytes] = {}
        self._woken = asyncio.Event()

    @property
    def viewers(self) -> int:
        return len(self._connections)

    def show(self, shared: Shared) -> None:
        self.shared, self._written = shared, {}
        self.wake()

    def wake(self) -> None:
        self._woken.set()
        self._woken = asyncio.Event()

    def count_in(self, connection: asyncio.Future[None] | None) -> None:
        """A viewer is counted until the task that serves them ends, however it does."""
        assert connection
        self._connections.add(connection)
        connection.add_done_callback(self._connections.discard)

    def state(self, wanted: Wanted) -> bytes:
        if wanted not in self._written:
            with written_in(wanted.language):
                self._written[wanted] = self._write(wanted)
        return self._written[wanted]

    def _write(self, wanted: Wanted) -> bytes:
        """Those who play get what those who watch do, and one more key."""
        if not wanted.plays:
            return as_json(state_of(self.shared, whole_history=wanted.whole_history))
        watched = self.state(wanted._replace(plays=False))
        return b'%s,"play":%s}' % (watched.removesuffix(b"}"), as_json(play_of(self.shared)))

    async def woken(self, within_s: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(within_s):
                await self._woken.wait()

    async def events(self, wanted: Wanted, is_over: Callable[[], bool]) -> AsyncGenerator[bytes, None]:
        """Each is the whole state, so a viewer who is slow skips to the latest."""
        sent = None
        while not is_over():
            woken, state = self._woken, self.state(wanted)
            yield _BEAT if state is sent else b"data: %s\n\n" % state
            sent = state
            with suppress(TimeoutError):
                async with asyncio.timeout(BEAT_S):
                    await woken.wait()
