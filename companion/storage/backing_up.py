"""Writes a backup, a game or a piece of a file at a time. It only reads the data folder, from any thread."""

import json
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from companion import DISTRIBUTION
from companion.i18n import _
from companion.i18n.system import reason_for
from companion.storage import files
from companion.storage.backup import (
    CONTENTS,
    FORMATS,
    GAMES,
    PIECE_BYTES,
    BackupError,
    Holdings,
    Progress,
    opened,
    part_of,
)
from companion.storage.folder import Unsaved
from companion.storage.game import StoredGame
from companion.storage.inspection import Archive, damaged_lessons
from companion.storage.names import BACKED_UP_FILES, BACKED_UP_FOLDERS, JOURNAL, SETTINGS
from companion.storage.pending import located
from companion.storage.rows import rows_of, seal
from companion.storage.settings_file import as_json, read_settings

WRITING = 0.85
"""Its share of the time. The rest is reading back."""


def back_up(folder: Path, path: Path, progress: Progress, unsaved: Unsaved | None = None) -> Holdings:
    """`path` gets its name only once it has been read back from the disk, and found as it was written.

    A process that has the folder open gives `unsaved`. Raises `CompanionError`, or `OSError` for `path`.
    """
    with files.writing(path) as new:
        with zipfile.ZipFile(new, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            packer = _Packer(archive, folder, unsaved, part_of(progress, 0, WRITING))
            holdings = packer.pack()
        files.sync(new, forget=True)
        if _read_back(new, part_of(progress, WRITING, 1)) != (packer.checksum, holdings.files):
            raise BackupError(_("The backup did not read back as it was written. Try another disk."))
    return holdings


def _read_back(path: Path, progress: Progress) -> tuple[int, list[str]] | None:
    checksum = 0
    try:
        with opened(path, progress) as backup:
            for name in (GAMES, *backup.files):
                for piece in backup.pieces_of(name):
                    checksum = zlib.crc32(piece, checksum)
    except BackupError:
        return None
    return checksum, backup.files


class _Packer:
    def __init__(
        self, archive: zipfile.ZipFile, folder: Path, unsaved: Unsaved | None, progress: Progress
    ) -> None:
        self.checksum = 0
        """Of all that a restore will read."""
        self._archive, self._folder, self._progress = archive, folder, progress
        self._unsaved = unsaved or Unsaved([], {})
        try:
            self._stored = Archive(folder, is_open=unsaved is not None)
        except OSError as error:
            words = _("The saved games cannot be read: {reason}.")
            raise BackupError(words.format(reason=reason_for(error))) from error
        self._lacks: list[str] = []
        self._files = self._list_files()
        self._steps_done, self._rows, self._games = 0, 0, set[int | None]()

    def pack(self) -> Holdings:
        self._add(GAMES, self._sealed_games())
        if self._stored.may_lack:
            self._lacks.insert(0, JOURNAL)
        held = [name for name, source in self._files.items() if self._add_file(name, source)]
        contents = {"formats": FORMATS, "files": [GAMES, *held], "rows": self._rows, "lacks": self._lacks}
        self._archive.writestr(CONTENTS, json.dumps({"application": DISTRIBUTION, **contents}, indent=1))
        return Holdings(len(self._games), held, self._lacks)

    def _list_files(self) -> dict[str, Path | bytes]:
        found: dict[str, Path | bytes] = {name: located(self._folder / name) for name in BACKED_UP_FILES}
        for file in damaged_lessons(self._folder):
            self._lacks.append(file.path.name)
            del found[file.path.name]
        settings, whole = read_settings(located(self._folder / SETTINGS))
        if not whole and SETTINGS not in self._unsaved.files:
            self._lacks.append(SETTINGS)
            found[SETTINGS] = as_json(settings)
        for top in (located(self._folder / name) for name in BACKED_UP_FOLDERS):
            for inner, _folders, names in os.walk(top, onerror=self._note_unlisted):
                prefix = Path(inner).relative_to(top.parent).as_posix()
                found |= {f"{prefix}/{name}": Path(inner, name) for name in sorted(names)}
        return found | self._unsaved.files

    def _note_unlisted(self, error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            self._lacks.append(os.path.relpath(error.filename, self._folder) + "/")

    def _sealed_games(self) -> Iterator[bytes]:
        try:
            for game in _with_unsaved(self._stored.games(), self._unsaved.games):
                yield "".join(f"{seal(row)}\n" for row in rows_of(game)).encode()
                self._rows += len(game.operations)
                self._games.add(game.number)
                self._games.discard(game.replaces)
                self._step()
        except OSError:
            self._stored.may_lack = True

    def _add_file(self, name: str, source: Path | bytes) -> bool:
        """What was packed of a file that then fails stays in the zip, but is not listed."""
        self._step()
        before, failures = self.checksum, list[Exception]()

        def pieces(path: Path) -> Iterator[bytes]:
            try:
                with path.open("rb") as file:
                    yield from iter(partial(file.read, PIECE_BYTES), b"")
            except OSError as error:
                failures.append(error)

        if isinstance(source, Path) and not os.path.lexists(source):  # a picture made room for a newer one
            return False
        try:
            self._add(name, pieces(source) if isinstance(source, Path) else [source])
        except UnicodeEncodeError as error:  # a zip's names are UTF-8
            failures.append(error)
        if failures:
            self.checksum = before
            self._lacks.append(name.encode(errors="replace").decode())
        return not failures

    def _add(self, name: str, pieces: Iterable[bytes]) -> None:
        with self._archive.open(name, "w", force_zip64=True) as member:
            for piece in pieces:
                member.write(piece)
                self.checksum = zlib.crc32(piece, self.checksum)

    def _step(self) -> None:
        self._steps_done += 1
        self._progress(min(self._steps_done / (len(self._stored.numbers) + len(self._files)), 1))


def _with_unsaved(stored: Iterable[StoredGame], unsaved: Iterable[StoredGame]) -> Iterator[StoredGame]:
    """An unsaved game takes the place of its stored beginning, or else comes last."""
    waiting, last = {game.number: game for game in unsaved}, 0
    for game in stored:
        newer, last = waiting.get(game.number), game.number
        yield waiting.pop(last) if newer and newer.operations[0] == game.operations[0] else game
    for game in waiting.values():
        last = max(last + 1, game.number)
        yield StoredGame(game.operations, last)
