"""An update is the app's wheel under another name. Reading one runs none of its code."""

import csv
import platform
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from email.message import Message
from email.parser import BytesHeaderParser
from importlib import metadata
from typing import IO

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from companion import DISTRIBUTION
from companion.appliance.releases import checksum_of
from companion.errors import CompanionError
from companion.i18n import _
from companion.storage.backup import DISK_GONE, Progress
from companion.storage.errors import DamageError

RELEASES = "companion/appliance/releases.py"
"""A version without it would never ask to be kept."""
MOST_BYTES = 256 << 20
ALLOWED_PATH = re.compile(r"(companion|vision|[\w.+-]+\.dist-info)(/\w[\w.+-]*)+")
"""No part starts with a dot, so none leads out of the release."""


class UpdateError(CompanionError):
    pass


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except UpdateError:
        raise
    except Exception as error:  # one flipped bit can make zipfile or a decompressor raise almost anything
        if isinstance(error, OSError) and error.errno in DISK_GONE:
            raise
        raise UpdateError(_("This update is damaged. Copy it to the stick again.")) from error


class UpdateFile:
    """Whatever is wrong with it raises `UpdateError`, and a stick that is gone `OSError`."""

    def __init__(self, file: IO[bytes]) -> None:
        with _refusing():
            self._zip = zipfile.ZipFile(file)
            self._bytes = sum(member.file_size for member in self._zip.infolist())
            names = self._zip.namelist()
            abouts = [name for name in names if name.endswith(".dist-info/METADATA")]
            if len(abouts) != 1 or self._bytes > MOST_BYTES or not all(map(ALLOWED_PATH.fullmatch, names)):
                raise _foreign()
            about = BytesHeaderParser().parsebytes(self._zip.read(abouts[0]))
            if canonicalize_name(about["Name"]) != DISTRIBUTION or RELEASES not in names:
                raise _foreign()
            self.version = str(Version(about["Version"]))
            self._record = abouts[0].replace("/METADATA", "/RECORD")
            rows = csv.reader(self._zip.read(self._record).decode().splitlines())
            self._checksums = {name: checksum for name, checksum, _size in rows}
            if sorted(names) != sorted(self._checksums):
                raise DamageError("it does not hold what it lists")
            if lacking := next(_lacking(about), None):
                words = _("This update needs {library}, which takes a new card or the installer.")
                raise UpdateError(words.format(library=lacking))

    def files(self, progress: Progress) -> Iterator[tuple[str, bytes]]:
        """Each is checked as it is read."""
        done = 0
        for name, checksum in self._checksums.items():
            with _refusing():
                content = self._zip.read(name)
                if name != self._record and checksum_of(content) != checksum:
                    raise DamageError(name)
            yield name, content
            done += len(content)
            progress(done / self._bytes)


def _foreign() -> UpdateError:
    return UpdateError(_("This file is not an update of the companion."))


def _lacking(about: Message) -> Iterator[str]:
    """An update brings no libraries."""
    if platform.python_version() not in (pythons := SpecifierSet(about.get("Requires-Python", ""))):
        yield f"Python{pythons}"
    for need in map(Requirement, about.get_all("Requires-Dist", ())):
        if need.marker is None or need.marker.evaluate({"extra": ""}):
            found = next(iter(metadata.distributions(name=need.name)), None)
            if not (found and need.specifier.contains(found.version, prereleases=True)):
                yield f"{need.name}{need.specifier}"
