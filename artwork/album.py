"""Packs sounds as companion/devices/recordings.py reads them."""

import io
import zipfile
from collections.abc import Callable, Iterable, Mapping

import numpy as np
import soundfile
from numpy.typing import NDArray
from scipy.signal import resample_poly

from companion.devices import recordings

Samples = NDArray[np.float64]

RATE_HZ = 24000
"""What the sounds are made at."""
COMPRESSION = 0.9
"""About 32 kbit/s."""


def _encoded(samples: Samples) -> bytes:
    file = io.BytesIO()
    resampled = resample_poly(samples, recordings.RATE_HZ, RATE_HZ)
    soundfile.write(file, resampled, recordings.RATE_HZ, "OPUS", format="OGG", compression_level=COMPRESSION)
    return file.getvalue()


def _pack(album: str, encoded: Mapping[str, bytes]) -> None:
    with zipfile.ZipFile(recordings.album_path(album), "w") as archive:
        for name, sound in sorted(encoded.items()):
            archive.writestr(zipfile.ZipInfo(name + recordings.SUFFIX), sound)


def _unpacked(album: str) -> dict[str, bytes]:
    path = recordings.album_path(album)
    if not path.exists():
        return {}
    with zipfile.ZipFile(path) as archive:
        return {file.removesuffix(recordings.SUFFIX): archive.read(file) for file in archive.namelist()}


def write_album(album: str, sounds: Mapping[str, Samples]) -> None:
    _pack(album, {name: _encoded(samples) for name, samples in sounds.items()})


def update_album(album: str, names: Iterable[str], record: Callable[[str], Samples]) -> None:
    """Leaves it just these names. Those that it has keep their bytes, since each encoding loses sound."""
    kept = _unpacked(album)
    _pack(album, {name: kept.get(name) or _encoded(record(name)) for name in names})
