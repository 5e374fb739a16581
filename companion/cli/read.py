"""`read`: every d6 and d4, and a taught card, in each picture."""

import argparse
import json
import os
from pathlib import Path

from companion.cli.complaints import complain_of_picture
from companion.cli.lessons import card_as_json, card_title, taught_reader, taught_recogniser
from companion.i18n import _, labelled, listed
from companion.storage import numbered
from vision.dice import Die, Picture
from vision.errors import PictureError
from vision.imaging import pictures
from vision.stills import read_still


def _as_json(die: Die, picture: Picture) -> dict[str, object]:
    limits = picture.shape[1::-1] * 2
    return {
        "kind": die.kind,
        "value": die.value,
        "sure": die.sure,
        "confidence": round(die.confidence, 3),
        "box": [min(max(round(edge), 0), limit) for edge, limit in zip(die.box, limits, strict=True)],
    }


def in_words(die: Die) -> str:
    if die.cocked:
        words = _("{die} {value} (cocked)")
    else:
        words = _("{die} {value}") if die.sure else _("{die} {value} (unsure)")
    return words.format(die=_(die.kind), value=die.value)


def _annotation_path(folder: Path, picture: Path) -> Path:
    """A name that nothing has yet."""
    paths = numbered.copies_of(folder / f"{picture.stem}.png")
    return next(path for path in paths if not os.path.lexists(path))


def run(args: argparse.Namespace) -> int:
    reader, recogniser, status = taught_reader(args.data_dir), taught_recogniser(args.data_dir), 0
    if args.annotate:
        args.annotate.mkdir(parents=True, exist_ok=True)
    for name in args.pictures:
        try:
            picture = pictures.load(Path(name))
        except PictureError as error:
            status = 1
            if args.json:
                print(json.dumps({"file": name, "error": f"the file {error}"}))
            else:
                complain_of_picture(name, error)
            continue
        dice, card = read_still(reader, recogniser, picture)
        if args.json:
            print(
                json.dumps(
                    {
                        "file": name,
                        "dice": [_as_json(die, picture) for die in dice],
                        "card": card_as_json(card),
                    }
                )
            )
        else:
            seen = [*map(in_words, dice), *([card_title(card)] if card else [])]
            print(labelled(name, listed(seen) or _("no dice")))
        if args.annotate:
            pictures.save(pictures.annotated(picture, dice), _annotation_path(args.annotate, Path(name)))
    return status
