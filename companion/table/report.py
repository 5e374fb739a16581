"""What a bug report needs, as one zip file. It holds players' names, but no picture and no key."""

import io
import platform
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from companion import DISTRIBUTION
from companion.devices.gpio import pi_model
from companion.storage.names import CHECK, LOG
from companion.table.present.findings import Component, Finding

LIBRARIES = ("kivy", "numpy", "onnxruntime", "opencv-python", "pyserial")


@cache
def version_of(distribution: str = DISTRIBUTION) -> str:
    from importlib import metadata  # too slow to load at every start

    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return "?"


def _versions() -> list[str]:
    system = [f"Python {platform.python_version()}", platform.platform(), pi_model()]
    with suppress(OSError):
        system.append(platform.freedesktop_os_release()["PRETTY_NAME"])
    return [*(f"{name} {version_of(name)}" for name in (DISTRIBUTION, *LIBRARIES)), *filter(None, system)]


def report(folder: Path, findings: Mapping[Component, Finding], record: str) -> bytes:
    doctor = [
        f"{part.value}: {condition.value}: {summary} {advice}".strip()
        for part, (condition, summary, advice) in findings.items()
    ]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("versions.txt", "\n".join(_versions()) + "\n")
        archive.writestr("doctor.txt", "\n".join(doctor) + "\n")
        if record:
            archive.writestr("game.txt", record)
        for file in (*folder.glob(f"{LOG}*"), folder / CHECK):
            with suppress(OSError):  # a failing disk may be the very bug
                archive.writestr(file.name, file.read_bytes())
    return packed.getvalue()
