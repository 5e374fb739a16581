"""The `shadow-companion` command. Each verb is a module with `run(args) -> exit status`."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from companion.cli.arguments import parse
from companion.cli.complaints import complain_of
from companion.cli.language import language_for
from companion.errors import CompanionError
from companion.i18n import _, speaking
from vision.errors import VisionError

INTERRUPTED = 130
OPENCV_SETTINGS = {
    # OpenCV and FFmpeg would add their own lines to each of our errors.
    "OPENCV_LOG_LEVEL": "SILENT",
    "OPENCV_FFMPEG_LOGLEVEL": "-8",
}


class _ClosedOutput(io.StringIO):
    """Python has no `sys.stdout` after a shell's `>&-`, and `print` would then drop its text in silence."""

    def write(self, _text: str) -> int:
        raise OSError(_("standard output is closed"))


def main(argv: Sequence[str] | None = None) -> int:
    sys.stdout = sys.stdout or _ClosedOutput()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name the terminal cannot show is no crash
    for name, value in OPENCV_SETTINGS.items():
        os.environ.setdefault(name, value)
    argv = sys.argv[1:] if argv is None else argv
    with speaking(language_for(argv)):
        return _run(parse(argv))


def _flush_or_discard() -> None:
    """Output that cannot be written would fail again at exit, with a second complaint."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(args: argparse.Namespace) -> int:
    try:
        # Imported late, so that a verb loads Kivy or OpenCV only if it needs them.
        status: int = importlib.import_module(f"companion.cli.{args.module}").run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        _flush_or_discard()
        return 1
    except (CompanionError, VisionError, OSError) as error:
        _flush_or_discard()
        complain_of(error)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    return status
