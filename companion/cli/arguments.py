"""Every verb and flag. These are promised to scripts: add to them, never change them."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from platformdirs import user_data_path

from companion import DISTRIBUTION
from companion.cli.language import argparse_translated
from companion.i18n import LANGUAGES, _

PROGRAM = "shadow-companion"
SMALLEST_SIDE_PX, LARGEST_SIDE_PX = 240, 8192
LAST_PORT = 65535


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, _("{program}: {message} (see --help)").format(program=self.prog, message=message) + "\n")

    def format_help(self) -> str:
        """argparse indents by the count of characters, so the word is changed after, for one as wide."""
        return super().format_help().replace("usage: ", _("usage: "), 1)


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_args: object, **_kwargs: object) -> None:
        from importlib.metadata import version  # too slow to load at every start

        print(PROGRAM, version(DISTRIBUTION))
        parser.exit()


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,5})[xX×](\d{1,5})", text)
    if not found or not all(SMALLEST_SIDE_PX <= int(side) <= LARGEST_SIDE_PX for side in found.groups()):
        words = _("{text!r} is not a size such as 800x480, with sides from {least} to {most}")
        raise argparse.ArgumentTypeError(
            words.format(text=text, least=SMALLEST_SIDE_PX, most=LARGEST_SIDE_PX)
        )
    return int(found[1]), int(found[2])


def _endpoint(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(?:\[([0-9a-fA-F:]+)\]|([\w.-]*)):(\d{1,5})", text, re.ASCII)
    if not found or int(found[3]) > LAST_PORT:
        words = _("{text!r} is not a host and port such as 127.0.0.1:8770")
        raise argparse.ArgumentTypeError(words.format(text=text))
    return found[1] or found[2], int(found[3])


def _add_language(parser: argparse.ArgumentParser, summary: str) -> None:
    # A verb's default would overwrite a --lang that came before the verb.
    parser.add_argument("--lang", choices=tuple(LANGUAGES), default=argparse.SUPPRESS, help=summary)


def _add_window_flags(verb: argparse.ArgumentParser) -> None:
    _add_language(verb, _("the screen's language (default: as last chosen)"))
    verb.add_argument("--size", type=_size, metavar="WxH", help=_("the window's size, such as 800x480"))
    verb.add_argument("--fullscreen", action="store_true", help=_("fill the display"))
    verb.add_argument(
        "--rotate",
        type=int,
        nargs="?",
        const=90,
        default=0,
        choices=(0, 90, 180, 270),
        help=_("turn the picture by this many degrees (90 if none is given), for a portrait panel"),
    )
    verb.add_argument(
        "--share",
        type=_endpoint,
        nargs="?",
        const=("", None),
        metavar="HOST:PORT",
        help=_("serve the view for phones, and print its address"),
    )
    verb.add_argument(
        "--remote", action="store_true", help=_("let phones play too, and print a second address for that")
    )


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog=PROGRAM, description=_("An unofficial companion for Shadow Hunters."))
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help=_("print the version"))
    language = _("the language of messages (default: the locale's)")
    _add_language(parser, language)
    verbs = parser.add_subparsers(dest="verb", metavar="VERB", required=True)

    def add(
        name: str, summary: str, *, module: str = "", json: str = "", window: bool = False
    ) -> argparse.ArgumentParser:
        verb = verbs.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        verb.set_defaults(module=module or name)
        verb.add_argument("--data-dir", type=Path, metavar="DIR", help=_("replaces your data folder"))
        if json:
            verb.add_argument("--json", action="store_true", help=json)
        if not window:
            _add_language(verb, language)
        return verb

    play = add("play", _("run the app (the default)"), window=True)
    play.add_argument(
        "--camera", default="auto", metavar="auto|none|pi|N|FILE", help=_("what watches the tray")
    )
    play.add_argument("--lights", default="auto", metavar="auto|none|PORT", help=_("the LED board"))
    _add_window_flags(play)
    _add_window_flags(add("demo", _("run the app with a simulated tray and light board"), window=True))

    read = add(
        "read",
        _("read every d6 and d4, and a taught card, in pictures"),
        json=_("print one line of JSON for each picture"),
    )
    read.add_argument("--annotate", type=Path, metavar="DIR", help=_("draw the readings into this folder"))
    read.add_argument("pictures", nargs="+", metavar="PICTURE")
    watch = add(
        "watch",
        _("print each throw in a camera's view or a video"),
        json=_("print one line of JSON for each throw"),
    )
    watch.add_argument("--cards", action="store_true", help=_("also print each card that is laid down"))
    watch.add_argument("source", metavar="SOURCE", help=_("auto, pi, a camera's number or a video file"))
    teach = add("teach", _("learn this table's dice or cards from pictures and their labels.csv"))
    teach.add_argument("folder", type=Path, metavar="FOLDER")

    replay = add(
        "replay",
        _("referee game records and print how each stands"),
        json=_("print one line of JSON for each record"),
    )
    replay.add_argument("records", nargs="+", metavar="RECORD")
    importer = add("import", _("make a record the current game"), module="import_record")
    importer.add_argument("record", metavar="RECORD")
    export = add("export", _("print the current game's record, or an earlier one"), module="export_record")
    which = export.add_mutually_exclusive_group()
    which.add_argument(
        "--game", type=int, metavar="N", help=_("print this game; they count from 1, oldest first")
    )
    which.add_argument("--list", action="store_true", help=_("list the stored games with their numbers"))
    which.add_argument("--all", type=Path, metavar="DIR", help=_("save every game as a file in this folder"))
    backup = add("backup", _("save every game, the settings and the lessons as one file"))
    backup.add_argument("folder", type=Path, metavar="DIR")
    restore = add("restore", _("replace the data folder's contents with a backup's"))
    restore.add_argument("file", type=Path, metavar="FILE")
    add("doctor", _("check the display, camera, lights, buttons and storage"))
    return parser


def _names_no_verb(argv: Sequence[str]) -> bool:
    """Only `--lang` may come before one."""
    while argv and argv[0].partition("=")[0] == "--lang":
        argv = argv[1 if "=" in argv[0] else 2 :]
    return not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help", "--version"))


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """`args.data_dir` is always set; `args.own_data_dir` says whether `--data-dir` gave it."""
    if _names_no_verb(argv):
        argv = ["play", *argv]
    with argparse_translated():
        args = build_parser().parse_args(argv, argparse.Namespace(lang=None))
    args.own_data_dir = args.data_dir is not None
    args.data_dir = args.data_dir or user_data_path(DISTRIBUTION, appauthor=False)
    return args
