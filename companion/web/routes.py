"""What each address answers. All lie under a key, and only the playing key can change anything."""

import asyncio
import logging
import mimetypes
import secrets
from contextlib import aclosing, suppress
from http import HTTPStatus
from typing import Any

from tornado.iostream import StreamClosedError
from tornado.web import Application, GZipContentEncoding, HTTPError, RequestHandler

from companion.errors import CompanionError
from companion.i18n import LANGUAGES, _, written_in
from companion.storage.game import StoredGame
from companion.table.sharing import AccessKeys
from companion.web.allowance import Allowance
from companion.web.feed import MOST_VIEWERS, Feed, Wanted, as_json
from companion.web.files import own_files, wrong_address_page
from companion.web.recap import recap_of
from companion.web.reference import reference_of
from companion.web.remote import NotTakenError, Remote
from companion.web.shelf import Shelf

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' blob:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}

log = logging.getLogger(__name__)
logging.getLogger("tornado.general").disabled = True  # it would log what viewers send


class _Gzip(GZipContentEncoding):
    """Fonts too, but not the stream, for which each viewer would need a compressor of their own."""

    def _compressible_type(self, ctype: str) -> bool:
        return ctype not in ("text/event-stream", "image/png")


class Site(Application):
    def __init__(self, keys: AccessKeys, feed: Feed, shelf: Shelf, remote: Remote) -> None:
        self.keys, self.feed, self.shelf, self.remote = keys, feed, shelf, remote
        self.allowance = Allowance()
        routes = {
            r"/\w+": _WithoutSlash,
            r"/\w+/state\.json": _State,
            r"/\w+/events": _Events,
            r"/\w+/reference\.json": _Reference,
            r"/\w+/games/([1-9][0-9]{0,8})\.(txt|json)": _Game,
            r"/\w+/(act|name)": _Change,
            r"/\w+/(.*)": _File,
        }
        super().__init__(list(routes.items()), transforms=[_Gzip], default_handler_class=_Route)

    def log_request(self, handler: RequestHandler) -> None:
        """No request is logged."""


class _Route(RequestHandler):
    application: Site

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        for name, value in HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        if not self.has_a_key():
            raise HTTPError(404)

    @property
    def key(self) -> str:
        return self.request.path.removeprefix("/").partition("/")[0]

    def _has(self, key: str) -> bool:
        return bool(key) and secrets.compare_digest(self.key.encode(), key.encode())

    def has_a_key(self) -> bool:
        return any(map(self._has, self.application.keys))

    @property
    def plays(self) -> bool:
        return self._has(self.application.keys.playing)

    @property
    def wanted(self) -> Wanted:
        language, history = (self.get_query_argument(name, "") for name in ("lang", "history"))
        return Wanted(language if language in LANGUAGES else "en", history == "all", self.plays)

    def head(self, *parts: str) -> Any:
        return self.get(*parts)

    def send(self, body: bytes, name: str) -> None:
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        self.set_header("Content-Type", f"{kind}; charset=utf-8" if kind.startswith("text/") else kind)
        self.write(body)

    def write_error(self, status_code: int, **_details: Any) -> None:
        if status_code == HTTPStatus.NOT_FOUND and not self.has_a_key():
            self.send(wrong_address_page(), "error.html")
        else:
            self.send(f"{HTTPStatus(status_code).phrase}\n".encode(), "error.txt")

    def log_exception(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        """Without the request, which holds the key."""
        if not isinstance(error, HTTPError):
            log.error("A page for phones failed", exc_info=error)


class _WithoutSlash(_Route):
    def get(self) -> None:
        self.redirect(f"/{self.key}/")


class _File(_Route):
    def get(self, name: str) -> None:
        files = own_files(plays=self.plays)
        if (name := name or "index.html") not in files:
            raise HTTPError(404)
        self.send(files[name], name)


class _State(_Route):
    def get(self) -> None:
        self.send(self.application.feed.state(self.wanted), "state.json")


class _Reference(_Route):
    def get(self) -> None:
        snapshot = self.application.feed.shared.snapshot
        self.send(as_json(reference_of(snapshot.setup if snapshot else None)), "reference.json")


class _Events(_Route):
    def head(self, *_parts: str) -> None:
        self.set_header("Content-Type", "text/event-stream")

    async def get(self) -> None:
        feed = self.application.feed
        if feed.viewers >= MOST_VIEWERS:
            raise HTTPError(503)
        self.head()
        feed.count_in(asyncio.current_task())
        with suppress(StreamClosedError, asyncio.CancelledError):  # the viewer has left, or sharing ends
            async with aclosing(feed.events(self.wanted, lambda: not self.has_a_key())) as events:
                async for event in events:
                    self.write(event)
                    await self.flush()


class _Game(_Route):
    async def get(self, number: str, kind: str) -> None:
        game = await self._stored_game(int(number))
        if kind == "txt":
            name = f"game-{game.number:04}.txt"
            self.set_header("Content-Disposition", f'attachment; filename="{name}"')
            self.send(game.record.encode(errors="backslashreplace"), name)
            return
        try:
            with written_in(self.wanted.language):
                self.send(as_json(recap_of(game)), "recap.json")
        except CompanionError:  # its header cannot be read, so it has a record but no recap
            raise HTTPError(404) from None

    async def _stored_game(self, number: int) -> StoredGame:
        current = self.application.feed.shared.snapshot
        if current and number == current.number:
            return StoredGame(current.operations, number)
        try:
            game = await self.application.shelf.game(number)
        except (TimeoutError, asyncio.CancelledError):
            raise HTTPError(503) from None
        if game is None:
            raise HTTPError(404)
        return game


class _Change(_Route):
    def get(self, _what: str) -> None:
        raise HTTPError(HTTPStatus.METHOD_NOT_ALLOWED)

    async def post(self, what: str) -> None:
        remote, answer = self.application.remote, {}
        with written_in(self.wanted.language):
            try:
                self._check_the_sender()
                await (remote.act if what == "act" else remote.rename)(self.request.body)
            except NotTakenError as refusal:
                self.set_status(refusal.status)
                answer["error"] = refusal.reason
            except asyncio.CancelledError:  # sharing ends
                return
        self.send(as_json(answer | {"revision": self.application.feed.shared.revision}), "answer.json")

    def _check_the_sender(self) -> None:
        """A script sends no `Origin`. A browser always does, and another site's page cannot forge it."""
        own = f"http://{self.request.host}".lower()
        if not self.plays:
            raise NotTakenError(HTTPStatus.FORBIDDEN, _("This address is only for watching"))
        if self.request.headers.get("Origin", own).lower() != own:
            raise NotTakenError(HTTPStatus.FORBIDDEN, _("Another site's page may not play"))
        if not self.application.allowance.take(str(self.request.remote_ip)):
            self.set_header("Retry-After", 1)
            raise NotTakenError(HTTPStatus.TOO_MANY_REQUESTS, _("Too many requests. Wait a moment"))
