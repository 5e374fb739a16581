"""File operations that hold across a power cut."""

import errno
import fcntl
import itertools
import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.storage.notices import DiskFault

DAMAGED_FOLDER = "damaged"
BLOCK_BYTES = 4096
FULL_BELOW_BYTES = 64 << 10


def sync(path: Path, *, forget: bool = False) -> None:
    """Waits until a file's contents, or a folder's names, are on the disk.

    With `forget`, they are next read from the disk itself, and not from the system's memory of them.
    """
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
        if forget and sys.platform == "linux":
            os.posix_fadvise(descriptor, 0, 0, os.POSIX_FADV_DONTNEED)
    except OSError as error:
        if error.errno != errno.EINVAL:  # a network share or a virtual machine's folder cannot be synced
            raise
    finally:
        os.close(descriptor)


def make_folder(path: Path) -> None:
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(exist_ok=True)
        sync(path.parent)


def lock(folder: Path) -> int:
    """A descriptor to close, or `BlockingIOError`. It needs no writable disk, and ends with the process."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        os.close(descriptor)
        raise
    return descriptor


def unfinished(path: Path) -> Path:
    return path.with_name(f"{path.name}.new")


def publish(new: Path, path: Path) -> None:
    """After a power cut at any moment, `path` is the whole old file or the whole new one."""
    sync(new)
    new.replace(path)
    sync(path.parent)


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """Gives the file to write. It becomes `path` if all goes well, and otherwise nothing is left of it."""
    try:
        yield unfinished(path)
        publish(unfinished(path), path)
    except BaseException:
        with suppress(OSError):
            unfinished(path).unlink()
        raise


def write_whole(path: Path, content: bytes) -> None:
    with writing(path) as new:
        new.write_bytes(content)


def place_for_damaged(path: Path) -> Path:
    """An unused name. Numbered rather than dated, since a Pi's clock cannot be trusted."""
    names = (path.parent / DAMAGED_FOLDER / f"{number}-{path.name}" for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def keep_damaged(path: Path, place: Path) -> None:
    """Leaves the file where it is too, so that a power cut before it is replaced changes nothing."""
    make_folder(place.parent)
    if path.is_dir():
        path.replace(place)
    elif path.exists() and not place.exists():
        try:
            place.hardlink_to(path)  # needs no space, and keeps even what cannot be read today
        except OSError:
            write_whole(place, read_surviving(path))
        sync(place.parent)


def read_surviving(path: Path, most_bytes: int = sys.maxsize, start: int = 0) -> bytes:
    """A file's bytes, with zeros for the blocks that the disk cannot read. Nothing for no file."""
    if not path.is_file():
        return b""
    blocks = []
    with path.open("rb") as file:
        for offset in range(start, min(path.stat().st_size, start + most_bytes), BLOCK_BYTES):
            try:
                blocks.append(os.pread(file.fileno(), BLOCK_BYTES, offset))
            except OSError as error:
                if error.errno != errno.EIO:
                    raise
                blocks.append(bytes(BLOCK_BYTES))
    return b"".join(blocks)[:most_bytes]


def identity(path: Path) -> tuple[int, int] | None:
    """Changes when a file is deleted or replaced, or another disk is mounted over it."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def nearest_existing(path: Path) -> Path:
    return next(above for above in (path.absolute(), *path.absolute().parents) if identity(above))


def disk_fault(folder: Path) -> DiskFault | None:
    """What the system says of the disk that holds, or would hold, the folder."""
    nearest = nearest_existing(folder)
    if not os.access(nearest, os.W_OK):
        return DiskFault.READ_ONLY
    return DiskFault.FULL if shutil.disk_usage(nearest).free < FULL_BELOW_BYTES else None


def fault_of(error: Exception, folder: Path) -> DiskFault:
    """SQLite often says only "I/O error" or "cannot open", so the disk is asked as well."""
    number = error.errno if isinstance(error, OSError) else None
    if number in (errno.ENOSPC, errno.EDQUOT) or primary_code(error) == sqlite3.SQLITE_FULL:
        return DiskFault.FULL
    if number in (errno.EROFS, errno.EACCES, errno.EPERM) or primary_code(error) == sqlite3.SQLITE_READONLY:
        return DiskFault.READ_ONLY
    with suppress(OSError):
        return disk_fault(folder) or DiskFault.FAILING
    return DiskFault.FAILING


def primary_code(error: Exception) -> int:
    """SQLite's result code without its extension; 0 for an error that did not come from SQLite itself."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    elif os.path.lexists(path):
        path.unlink()
