"""The pictures of dice that the history shows. They are expendable: the oldest go when the cap is reached."""

import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from companion.storage.files import BLOCK_BYTES

CAP_BYTES = 16 << 20
UNSAVED_CAP_BYTES = 4 << 20

# A serial number, which orders them without a clock, and a checksum, which spares syncing them.
_NAME = re.compile(r"(\d{9})-([0-9a-f]{8})\.jpg")


def _on_disk(size: int) -> int:
    return (size // BLOCK_BYTES + 1) * BLOCK_BYTES


class Crops:
    def __init__(self, folder: Path, claim: Callable[[], None], cap_bytes: int = CAP_BYTES) -> None:
        self._folder = folder
        self._claim = claim
        self._cap_bytes = cap_bytes
        self._unsaved: dict[str, bytes] = {}

    def keep(self, jpeg: bytes) -> str:
        """Returns the name to put in an `Entry`."""
        newest = next(reversed(self._unsaved or self._sizes), "0")
        name = f"{int(newest[:9]) + 1:09}-{zlib.crc32(jpeg):08x}.jpg"
        self._unsaved[name] = jpeg
        self.save()
        while sum(map(len, self._unsaved.values())) > UNSAVED_CAP_BYTES:
            del self._unsaved[next(iter(self._unsaved))]
        return name

    def load(self, name: str) -> bytes | None:
        """None once the crop has made room for newer ones, or if a power cut tore it."""
        found = _NAME.fullmatch(name)
        with suppress(OSError):
            if found:
                jpeg = self._unsaved.get(name) or (self._folder / name).read_bytes()
                return jpeg if zlib.crc32(jpeg) == int(found[2], 16) else None
        return None

    def unsaved(self) -> dict[str, bytes]:
        return dict(self._unsaved)

    def save(self) -> None:
        with suppress(OSError):
            for name, jpeg in list(self._unsaved.items()):
                self._claim()
                self._folder.mkdir(exist_ok=True)
                self._make_room(_on_disk(len(jpeg)))
                (self._folder / name).write_bytes(jpeg)
                self._sizes[name] = _on_disk(len(self._unsaved.pop(name)))

    def _make_room(self, size: int) -> None:
        excess = sum(self._sizes.values()) + size - self._cap_bytes
        while excess > 0 and self._sizes:
            oldest = next(iter(self._sizes))
            (self._folder / oldest).unlink(missing_ok=True)
            excess -= self._sizes.pop(oldest)

    @cached_property
    def _sizes(self) -> dict[str, int]:
        """Oldest first. Listed at the first throw, not at start-up."""
        try:
            paths = sorted(path for path in self._folder.iterdir() if _NAME.fullmatch(path.name))
            return {path.name: _on_disk(path.stat().st_size) for path in paths}
        except OSError:
            return {}
