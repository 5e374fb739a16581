"""`watch`: one line for each throw, and each card if asked, in a camera's view or a video."""

import argparse
import json

from companion.cli.complaints import ours_alone
from companion.cli.lessons import card_as_json, card_title, taught_reader, taught_recogniser
from companion.cli.read import in_words
from companion.errors import CompanionError
from companion.i18n import N_, _, listed
from companion.storage.inspection import stored_settings
from companion.table.device_settings import lens_of
from companion.table.present.findings import camera_reason
from vision.camera import TrayView
from vision.cards.laid import LaidCard
from vision.dice import Problem, Throw
from vision.errors import CameraError
from vision.sources import open_source

_PROBLEMS = {Problem.COCKED: N_("cocked"), Problem.HIDDEN: N_("hidden"), Problem.EXTRA: N_("extra")}


def _as_json(throw: Throw) -> str:
    d6, d4 = (die.value if die else None for die in (throw.d6, throw.d4))
    problem = {"problem": throw.problem} if throw.problem else {}
    return json.dumps({"t": round(throw.t, 2), "d6": d6, "d4": d4, "sure": throw.sure, **problem})


def _in_words(throw: Throw) -> str:
    problem = f"  [{_(_PROBLEMS[throw.problem])}]" if throw.problem else ""
    when = _("{seconds:7.2f} s").format(seconds=throw.t)
    return f"{when}  {listed([in_words(die) for die in throw.dice])}{problem}"


def _card_as_json(laid: LaidCard) -> str:
    return json.dumps({"t": round(laid.t, 2), "card": card_as_json(laid.name)})


def _card_in_words(laid: LaidCard) -> str:
    when = _("{seconds:7.2f} s").format(seconds=laid.t)
    return when + "  " + (card_title(laid.name) if laid.name else _("a card that is not known"))


def run(args: argparse.Namespace) -> int:
    view = TrayView(taught_reader(args.data_dir))
    view.watcher.recogniser = taught_recogniser(args.data_dir)  # which also tells its print from dice
    seconds = 0.0
    try:
        with ours_alone(), open_source(args.source) as source:
            if source.has_lens:
                source.lens = lens_of(stored_settings(args.data_dir))
            for frame in source:
                throw, seconds = view.feed(frame), frame.t
                if args.cards and (laid := view.watcher.laid):
                    print(_card_as_json(laid) if args.json else _card_in_words(laid), flush=True)
                if throw:
                    print(_as_json(throw) if args.json else _in_words(throw), flush=True)
    except CameraError as error:
        raise CompanionError(camera_reason(error.fault, error.detail)) from error
    if not args.json:  # a file that is damaged or cut short just ends early
        print(_("Read {seconds:.1f} seconds of video.").format(seconds=seconds))
    return 0
