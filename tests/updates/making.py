"""Update files, and an appliance that takes them."""

import zipfile

from companion import DISTRIBUTION
from companion.appliance.releases import Releases, checksum_of
from companion.appliance.update_file import RELEASES
from companion.appliance.update_jobs import UpdateJobs

SMALL_APP = {"companion/__init__.py": b"", "companion/__main__.py": b"print('new')\n", RELEASES: b""}


def write_update(path, version="9.0.0", files=SMALL_APP, name=DISTRIBUTION, about="", tampered=None):
    """`tampered` are put in after the list of checksums is made. None leaves a file out."""
    info = f"shadow_hunters_companion-{version}.dist-info"
    files = {**files, f"{info}/METADATA": f"Name: {name}\nVersion: {version}\n{about}".encode()}
    rows = [f"{name},{checksum_of(content)},{len(content)}\n" for name, content in files.items()]
    files[f"{info}/RECORD"] = "".join([*rows, f"{info}/RECORD,,\n"]).encode()
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for member, content in (files | (tampered or {})).items():
            if content is not None:
                archive.writestr(member, content)
    return path


def take_updates(app, folder, games=None):
    """As `play` arranges it on the appliance."""
    app.shell.stick_jobs = UpdateJobs(app.table, app.sticks, Releases(folder), games or app.folder.path)
    return app.shell.stick_jobs.releases


def plug_in(app, stick):
    app.wait()
    app.socket.folder = stick
    app.wait(1)
