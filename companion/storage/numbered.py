"""A series of files in a folder. They are numbered rather than dated, since a Pi's clock may be wrong."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path


def copies_of(path: Path) -> Iterator[Path]:
    """The names to try in turn, so as to overwrite nothing: a.txt, a-2.txt, a-3.txt and so on."""
    yield path
    for copy in itertools.count(2):
        yield path.with_name(f"{path.stem}-{copy}{path.suffix}")


def _number_of(path: Path, stem: str) -> int:
    found = re.fullmatch(rf"{stem}-(\d{{1,9}})\.zip", path.name, re.IGNORECASE)
    return int(found[1]) if found else 0


def zips_in(folder: Path, stem: str) -> list[Path]:
    """The series, newest first, and then any other zip: the owner may have renamed one."""
    if not folder.is_dir():
        return []
    found = [
        path
        for path in folder.iterdir()
        if path.suffix.lower() == ".zip" and not path.name.startswith(".") and path.is_file()
    ]
    return sorted(found, key=lambda path: (-_number_of(path, stem), path.name))


def series_in(folder: Path, stem: str) -> list[Path]:
    """Newest first."""
    return [path for path in zips_in(folder, stem) if _number_of(path, stem)]


def next_in(folder: Path, stem: str) -> Path:
    last = max((_number_of(path, stem) for path in folder.iterdir()), default=0)
    return folder / f"{stem}-{last + 1}.zip"
