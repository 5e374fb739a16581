"""Takes what a playing phone sends to the table: once, and only on the state that its sender saw."""

import asyncio
import json
from concurrent.futures import Future
from http import HTTPStatus
from typing import Any, TypeVar

from companion.i18n import N_, _, spoken
from companion.rules import Colour, Message, RefusalError, Who, say
from companion.storage.record import RecordError, parse_act
from companion.table.door import Request, StaleError, Verbatim
from companion.table.present.captions import tell
from companion.table.seating import LONGEST_TYPED_NAME
from companion.table.sharing import Naming, Reach
from companion.table.snapshot import Snapshot
from companion.table.taps import Tap, Verb
from companion.web.feed import Feed
from companion.web.offers import tap_called
from companion.web.things import Json

LONGEST_ID = 128
IDS_KEPT = 10_000
WITHIN_S = 3.0
"""What the table has not begun by then is withdrawn, as its sender may have moved on."""

Result = TypeVar("Result")


class NotTakenError(Exception):
    def __init__(self, status: HTTPStatus, reason: str) -> None:
        self.status, self.reason = status, reason


class Remote:
    """It belongs to the server's thread, which alone knows the ids, so doubles cannot race."""

    def __init__(self, feed: Feed, reach: Reach) -> None:
        self._feed, self._reach = feed, reach
        self._taken = dict.fromkeys(reach.taken_ids)
        """Oldest first."""
        self._under_way: dict[str, asyncio.Task[None]] = {}

    async def act(self, body: bytes) -> None:
        """Returns once the act is on the disk and in the feed. Otherwise it raises `NotTakenError`."""
        sent = _read(body)
        if not 0 < len(request_id := str(_field(sent, "id", str, int))) <= LONGEST_ID:
            raise _malformed("id")
        if request_id not in self._taken:
            if request_id not in self._under_way:
                self._under_way[request_id] = asyncio.create_task(self._take(request_id, sent))
            await asyncio.shield(self._under_way[request_id])
        if self._feed.shared.unsaved:
            reason = _("It was played, but the device's disk is not saving")
            raise NotTakenError(HTTPStatus.INSUFFICIENT_STORAGE, reason)

    async def _take(self, request_id: str, sent: Json) -> None:
        revision, snapshot = self._feed.shared.revision, self._feed.shared.snapshot
        try:
            if str(_field(sent, "revision", int, str)) != str(revision):
                raise StaleError
            if snapshot is None:
                raise RefusalError(say(N_("No game has begun")))
            request = Request(_what(sent, snapshot), revision, _sender(sent, snapshot), request_id)
            await _from_the_table(self._reach.submit(request))
            if self._feed.shared.revision == revision:  # so that the sender reads its own act
                await self._feed.woken(WITHIN_S)
            self._remember(request_id)
        except RecordError as error:
            raise NotTakenError(HTTPStatus.UNPROCESSABLE_ENTITY, error.reason) from None
        except RefusalError as refusal:
            status = (
                HTTPStatus.CONFLICT if isinstance(refusal, StaleError) else HTTPStatus.UNPROCESSABLE_ENTITY
            )
            reason = (
                tell(refusal.message, snapshot.setup) if snapshot else refusal.message.render(translate=_)
            )
            raise NotTakenError(status, reason) from None
        finally:
            del self._under_way[request_id]

    def _remember(self, request_id: str) -> None:
        self._taken[request_id] = None
        while len(self._taken) > IDS_KEPT:
            del self._taken[next(iter(self._taken))]

    async def rename(self, body: bytes) -> None:
        sent = _read(body)
        colour = next((one for one in Colour if one.word == _field(sent, "colour", str)), None)
        if colour is None:
            raise _malformed("colour")
        name = " ".join(_field(sent, "name", str).split())
        if len(name) > LONGEST_TYPED_NAME:
            refusal = _("A name can have at most {count} characters").format(count=LONGEST_TYPED_NAME)
        else:
            naming = Naming(colour, name, _field(sent, "was", str), spoken())
            refusal = await _from_the_table(self._reach.rename(naming))
        if refusal:
            raise NotTakenError(HTTPStatus.UNPROCESSABLE_ENTITY, refusal)


async def _from_the_table(done: Future[Result]) -> Result:
    awaited = asyncio.wrap_future(done)
    try:
        await asyncio.wait([awaited], timeout=WITHIN_S)
    finally:  # also when sharing ends
        withdrawn = done.cancel()
    if withdrawn:
        raise NotTakenError(HTTPStatus.SERVICE_UNAVAILABLE, _("The device is busy, and did not take it"))
    return await awaited


def _malformed(field: str) -> NotTakenError:
    return NotTakenError(HTTPStatus.BAD_REQUEST, _("The request has no valid '{field}'").format(field=field))


def _read(body: bytes) -> Json:
    try:
        sent = json.loads(body)
    except (ValueError, RecursionError):
        sent = None
    if not isinstance(sent, dict):
        raise NotTakenError(HTTPStatus.BAD_REQUEST, _("The request is not a JSON object"))
    return sent


def _field(sent: Json, name: str, *kinds: type) -> Any:
    if type(sent.get(name)) not in kinds:
        raise _malformed(name)
    return sent[name]


def _what(sent: Json, snapshot: Snapshot) -> Tap | Verbatim:
    if "tap" in sent:
        if (tap := tap_called(_field(sent, "tap", str), snapshot)) is None:
            raise RefusalError(say(N_("That is not on offer now")))
        return tap
    line = _field(sent, "line", str).strip()
    if len(line.splitlines()) > 1:
        raise RecordError(_("Send one line at a time"))
    return (
        Verb.UNDO if line.lower() == "undo" else Verbatim((parse_act(line, snapshot.setup, snapshot.state),))
    )


def _sender(sent: Json, snapshot: Snapshot) -> Message:
    """A phone says whose it is. That is a courtesy to the table, and gives it no right."""
    seat = sent.get("seat")
    if type(seat) is int and seat in snapshot.setup.seats:
        return say(N_("{player}'s phone"), player=Who(seat))
    return say(N_("A phone"))
