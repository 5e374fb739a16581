"""`play`: the app, with whatever devices are plugged in."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion import APPLIANCE_VARIABLE, i18n
from companion.cli.complaints import complain, ours_alone
from companion.cli.share import sharing_of
from companion.devices.buttons import Buttons
from companion.devices.camera import Camera
from companion.devices.gpio import Gpio, find_gpio
from companion.devices.lights import Lights
from companion.devices.sound_stream import SdlStream
from companion.devices.speaker import Speaker
from companion.devices.sticks import Sticks, Udisks
from companion.i18n import _
from companion.storage.folder import DataFolder
from companion.storage.inspection import stored_language
from companion.table.device_settings import lens_of, pins_of
from companion.table.present.findings import camera_reason
from companion.table.sharing import Endpoint
from companion.table.stick_jobs import StickJobs
from companion.table.table import Table
from vision.errors import CameraFault

if TYPE_CHECKING:
    from companion.ui.shell import Shell
    from vision.sources import Source


class Opened(NamedTuple):
    shell: "Shell"
    camera: Camera | None
    speaker: Speaker
    sticks: Sticks
    share: Endpoint | None
    remote: bool

    def run(self) -> None:
        from companion.ui import app

        app.run(self.shell, self._start_slow_devices)

    def _start_slow_devices(self) -> None:
        if APPLIANCE_VARIABLE in os.environ:
            from companion.ui.screens.devices.start_news import tell_of_start

            tell_of_start(self.shell, then=self._start_sharing)
        else:
            self._start_sharing()
        if self.camera:
            self.camera.start()
        self.speaker.start()
        self.sticks.start()

    def _start_sharing(self) -> None:
        if self.remote:
            self.shell.sharing.let_phones_play(allowed=True)
        if self.share or self.remote or self.shell.table.settings.sharing:
            self.shell.sharing.start(self.share)


@contextmanager
def opened(
    args: Namespace, lights: Lights, gpio: Gpio | None, make_source: Callable[[], "Source"] | None
) -> Iterator[Opened]:
    """The data folder comes first, so that a second instance is told so without a window flashing up.

    The camera, the speaker, the sticks and sharing start only once the first frame is on the screen.
    """
    i18n.speak(args.lang or stored_language(args.data_dir) or i18n.spoken())  # the last is the locale's
    with _folder(args.data_dir) as folder:
        gc.disable()  # what is made now lives as long as the app, so looking for garbage in it is wasted
        from companion.ui.window import open_window

        rotate = (args.rotate + 180 * folder.settings.upside_down) % 360
        open_window(args.size, fullscreen=args.fullscreen, rotate=rotate)
        from companion.ui.shell import Shell

        if args.lang or i18n.spoken() != folder.settings.language:
            folder.keep_language(i18n.spoken())
        camera = _camera(make_source, folder) if make_source else None
        with (
            lights,
            Buttons(gpio, pins_of(folder.settings)) as buttons,
            closing(camera) if camera else nullcontext(),
            closing(Speaker(SdlStream())) as speaker,
            closing(Sticks(Udisks())) as sticks,
        ):
            table = Table(folder, lights, buttons, camera, speaker=speaker)
            sharing = sharing_of(table)
            stick_jobs = _stick_jobs(table, sticks, args.data_dir)
            shell = Shell(table, sharing, stick_jobs)
            gc.freeze()
            gc.enable()
            with closing(sharing):
                yield Opened(
                    shell, camera, speaker, sticks, args.share and Endpoint(*args.share), args.remote
                )
    if stick_jobs.restored:  # everything in memory is of the folder that was replaced
        os.execv(sys.executable, sys.orig_argv)


def _folder(games: Path) -> DataFolder:
    if APPLIANCE_VARIABLE not in os.environ:
        return DataFolder(games)
    from companion.appliance.releases import Releases
    from companion.appliance.update_jobs import folder_to_play_in

    return folder_to_play_in(games, Releases())


def _stick_jobs(table: Table, sticks: Sticks, games: Path) -> StickJobs:
    if APPLIANCE_VARIABLE not in os.environ:
        return StickJobs(table, sticks)
    from companion.appliance.releases import Releases
    from companion.appliance.update_jobs import UpdateJobs

    return UpdateJobs(table, sticks, Releases(), games)


def _camera(make_source: Callable[[], "Source"], folder: DataFolder) -> Camera:
    camera = Camera(make_source, folder.lessons, folder.cards, _report)
    camera.lens = lens_of(folder.settings)
    return camera


def _report(fault: CameraFault, detail: str) -> None:
    complain(_("{reason}; the game goes on by touch").format(reason=camera_reason(fault, detail)))


def run(args: Namespace) -> int:
    def source() -> "Source":
        from vision.sources import open_source

        return open_source(args.camera)

    make_source = None if args.camera == "none" else source
    with opened(args, Lights.chosen(args.lights), find_gpio(), make_source) as app, ours_alone():
        app.run()
    return 0
