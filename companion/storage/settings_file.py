"""The settings on the disk, as JSON."""

import json
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from companion.storage import files
from companion.storage.errors import NewerFormatError
from companion.storage.notices import DiskFault, Recovered, StoredFile
from companion.storage.pending import located
from companion.storage.settings import Parse, Settings

log = logging.getLogger(__name__)

FORMAT = 1
LARGEST_BYTES = 1 << 20

_READERS: dict[str, Parse] = {field.name: field.metadata["read"] for field in fields(Settings)}


def read_settings(path: Path) -> tuple[dict[str, Any], bool]:
    """What is valid in the file, unknown keys included, and whether that was all of it. Writes nothing."""
    try:
        with path.open("rb") as file:
            stored = json.loads(file.read(LARGEST_BYTES))
    except (FileNotFoundError, NotADirectoryError):
        return {}, True
    except (OSError, ValueError, RecursionError):
        return {}, False
    if not isinstance(stored, dict):
        return {}, False
    found = stored.pop("format", FORMAT)
    if type(found) is int and found > FORMAT:
        raise NewerFormatError(path, found, FORMAT)
    valid = {}
    for key, value in stored.items():
        with suppress(ValueError):
            valid[key] = _READERS[key](value) if key in _READERS else value
    return valid, len(valid) == len(stored)


def settings_from(stored: dict[str, Any]) -> Settings:
    return Settings(**{key: value for key, value in stored.items() if key in _READERS})


def as_json(stored: dict[str, Any]) -> bytes:
    return json.dumps({"format": FORMAT} | stored, indent=1).encode() + b"\n"


class SettingsFile:
    def __init__(self, path: Path, claim: Callable[[], None], notify: Callable[[Recovered], None]) -> None:
        self.fault: DiskFault | None = None
        self._path = path
        self._claim = claim
        self._stored, whole = read_settings(located(path))
        self.settings = settings_from(self._stored)
        self._keep_damaged_as = None if whole else files.place_for_damaged(path)
        self._unsaved = not whole
        if self._keep_damaged_as:
            notify(Recovered(StoredFile.SETTINGS, self._keep_damaged_as))

    @property
    def content(self) -> bytes:
        return as_json(asdict(self.settings) | self._stored)

    def change(self, settings: Settings, *, must_store: str | None = None) -> None:
        """Nothing is written if nothing differs, unless the file lacks the setting named by `must_store`."""
        before = settings_from(self._stored)
        self._unsaved |= must_store is not None and must_store not in self._stored
        self._stored |= {key: _READERS[key](value) for key, value in asdict(settings).items()}
        self.settings = settings_from(self._stored)
        self._unsaved |= self.settings != before
        self.save()

    def save(self) -> None:
        if not self._unsaved:
            return
        try:
            self._claim()
            if self._keep_damaged_as:
                files.keep_damaged(self._path, self._keep_damaged_as)
                log.warning("The settings were damaged, and are kept as %s", self._keep_damaged_as)
                self._keep_damaged_as = None
            files.write_whole(self._path, self.content)
        except OSError as error:
            self.fault = files.fault_of(error, self._path.parent)
        else:
            self.fault, self._unsaved = None, False
