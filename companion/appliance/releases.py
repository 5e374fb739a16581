"""The updates on a device, and which of them runs. The session starts the app through this module.

Each lies in a numbered folder. One link leads to the newest, and every step is one renaming of that link, so
a power cut leaves it before a step or after it:

    waiting → on-trial → current, or failed

With no `current`, the installer's own version runs. This module is always that version's, so a later one must
keep to these names. All of it runs as the game's user: a stick's code is never root's.
"""

import base64
import csv
import hashlib
import os
import shutil
import signal
import sys
from contextlib import suppress
from pathlib import Path

from companion.storage import files

WAITING, ON_TRIAL, CURRENT, FAILED = "waiting", "on-trial", "current", "failed"
GAMES = "games"
"""In a release, a link to the data folder."""
TRIAL_MINUTES = 5


def games_before(games: Path) -> Path:
    return games.with_name(f"{games.name}.before-update")


def is_whole(release: Path) -> bool:
    """Whether each file is as the wheel's own list says."""
    try:
        (record,) = release.glob("*.dist-info/RECORD")
        rows = list(csv.reader(record.read_text().splitlines()))
        return bool(rows) and all(
            release / name == record or checksum == checksum_of((release / name).read_bytes())
            for name, checksum, _size in rows
        )
    except (OSError, ValueError, csv.Error):
        return False


def checksum_of(content: bytes) -> str:
    return f"sha256={base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip('=')}"


class Releases:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or Path.home() / "releases"

    def has(self, link: str) -> bool:
        return (self.folder / link).exists()

    def make_room(self) -> Path:
        """An empty folder. Whatever earlier updates left goes, but for the one that runs."""
        files.make_folder(self.folder)
        current = (self.folder / CURRENT).resolve()
        for link in (WAITING, FAILED):
            (self.folder / link).unlink(missing_ok=True)
        for path in self.folder.iterdir():
            if path.name.isdigit() and path.resolve() != current:
                files.remove(path)
        room = self.folder / ("2" if current.name == "1" else "1")
        room.mkdir()
        return room

    def switch_to(self, release: Path, games: Path) -> None:
        """At the next start. Nothing may write to the games from now on."""
        try:
            files.remove(games_before(games))
            shutil.copytree(games, games_before(games), symlinks=True)
            (release / GAMES).symlink_to(games)
            os.sync()
            (self.folder / WAITING).symlink_to(release.name)
            files.sync(self.folder)
        except OSError:  # play goes on, so the copy would grow stale; and it may have filled the disk
            (self.folder / WAITING).unlink(missing_ok=True)
            shutil.rmtree(games_before(games), ignore_errors=True)
            raise

    def choose(self) -> Path | None:
        """The release to start. A trial that was not kept has failed, and its games are put back."""
        with suppress(OSError):  # on a disk that cannot be written, what ran before still runs
            if self.has(ON_TRIAL):
                self._put_games_back()
                self._rename(ON_TRIAL, FAILED)
            if self.has(WAITING):
                self._rename(WAITING, ON_TRIAL)
                signal.alarm(60 * TRIAL_MINUTES)  # it outlasts exec, and ends a version that hangs
                return (self.folder / ON_TRIAL).resolve()
        current = (self.folder / CURRENT).resolve()
        return current if is_whole(current) else None

    def keep(self) -> None:
        self._rename(ON_TRIAL, CURRENT)
        signal.alarm(0)
        shutil.rmtree(games_before((self.folder / CURRENT / GAMES).readlink()), ignore_errors=True)

    def forget_failure(self) -> None:
        with suppress(OSError):
            (self.folder / FAILED).unlink()

    def _put_games_back(self) -> None:
        """Cut short at any point, it can run again."""
        games = (self.folder / ON_TRIAL / GAMES).readlink()
        if games_before(games).exists():
            if games.exists():
                files.remove(spoilt := games.with_name(f"{games.name}.failed-update"))
                games.replace(spoilt)
            games_before(games).replace(games)
        files.sync(games.parent)

    def _rename(self, link: str, to: str) -> None:
        (self.folder / link).replace(self.folder / to)
        files.sync(self.folder)


def main() -> None:
    if release := Releases().choose():
        os.environ["PYTHONPATH"] = str(release)
    os.execv(sys.executable, [sys.executable, "-P", "-m", "companion", *sys.argv[1:]])


if __name__ == "__main__":
    main()
