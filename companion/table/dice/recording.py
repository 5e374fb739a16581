"""Turns throws into journal entries: keeps their pictures, counts them, and teaches the reader."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from companion.rules import Dice, Roll
from companion.storage.folder import DataFolder
from companion.storage.game import Entry, Origin
from companion.storage.lesson_sources import roll_source
from companion.table.dice.camera_handle import CameraHandle
from companion.table.dice.throw import LandedDie, TableThrow, faces_of, kinds
from companion.table.match import Match
from vision.dice import Die, Kind, Picture

CROP_PX = 96
REMEMBERED_THROWS = 40
"""Some ten turns. Undo reaches further, but nobody wants dice back from that long ago."""


class _Recorded(NamedTuple):
    entry: Entry
    throw: TableThrow
    used: tuple[Kind, ...]
    crops: dict[Kind, str]


class _Word(NamedTuple):
    """What the game says that one die showed."""

    read: Die
    value: int
    crop: str
    source: str


def _words(recorded: _Recorded, match: Match) -> tuple[_Word, ...]:
    crops, source = recorded.crops, roll_source(match.stored, recorded.entry)
    dice = {kind: recorded.throw.dice[kind] for kind in recorded.used if kind in crops}
    return tuple(_Word(die.read, die.value, crops[kind], source) for kind, die in dice.items() if die.read)


def _any_corrected(words: tuple[_Word, ...]) -> bool:
    return any(word.value != word.read.value for word in words)


def _reteach(camera: CameraHandle, before: tuple[_Word, ...], now: tuple[_Word, ...]) -> None:
    for word in before:
        camera.unlearn(word.read)
    for word in now:
        if word.read.cocked:  # it shows no face, so the value that it was given teaches nothing
            continue
        if word.value == word.read.value:
            camera.accept(word.read)
        else:
            camera.learn(word.read, word.value, word.source)


def _jpeg(crop: Picture) -> bytes:
    from vision.imaging.pictures import thumbnail  # a camera has loaded OpenCV; a game by touch never does

    return thumbnail(crop, CROP_PX)


def _origin(dice: list[LandedDie]) -> Origin:
    if any(die.corrected for die in dice):
        return Origin.CORRECTED
    if all(die.read is None for die in dice):
        return Origin.TOUCH
    unasked = all(die.sure and die.read and die.read.sure for die in dice)
    return Origin.CAMERA if unasked else Origin.CONFIRMED


class RollRecorder:
    """Remembers which throw is behind each recent roll."""

    def __init__(self, folder: DataFolder, camera: CameraHandle | None) -> None:
        self._folder, self._camera = folder, camera
        self._recent: list[_Recorded] = []
        """Oldest first. A throw is here once for each roll that it has been."""
        self._standing: dict[int, tuple[_Word, ...]] = {}
        """For each recent throw that is in the game, by its number."""

    def entry_for(self, match: Match, throw: TableThrow, wanted: Dice) -> Entry:
        """A throw that was taken back and is used again is counted once."""
        used = kinds(wanted)
        dice = [throw.dice[kind] for kind in used]
        earlier = next((old for old in reversed(self._recent) if old.throw.number == throw.number), None)
        if earlier and earlier.throw.dice == throw.dice and set(used) <= set(earlier.used):
            crops, entry = earlier.crops, replace(earlier.entry, line=match.entry(throw.roll(wanted)).line)
        else:
            crops = self._keep_crops(throw, used)
            entry = match.entry(throw.roll(wanted), _origin(dice), tuple(crops.values()))
        if not earlier and (seen := [die.read for die in dice if die.read]):
            self._folder.count_throws(read=1, unsure=not all(die.sure for die in seen))
        self._remember(_Recorded(entry, throw.accepted_for(wanted), used, crops))
        return entry

    def _keep_crops(self, throw: TableThrow, used: tuple[Kind, ...]) -> dict[Kind, str]:
        seen = (die for kind in used if (die := throw.dice[kind].read))
        return {die.kind: self._folder.crops.keep(_jpeg(die.crop)) for die in seen if die.crop is not None}

    def corrected_entry(self, match: Match, entry: Entry, roll: Roll) -> Entry:
        """For a roll whose dice the table has put right."""
        by_camera = entry.origin not in (None, Origin.TOUCH)
        corrected = match.entry(roll, Origin.CORRECTED if by_camera else Origin.TOUCH, entry.crops)
        if old := self._behind(entry):
            faces = faces_of(roll)
            dice = {kind: replace(old.throw.dice[kind], value=faces[kind], sure=True) for kind in old.used}
            throw = replace(old.throw, dice={**old.throw.dice, **dice})
            self._remember(old._replace(entry=corrected, throw=throw))
        elif by_camera:  # from before a restart, so its dice are gone and it teaches nothing
            self._folder.count_throws(corrected=entry.origin is not Origin.CORRECTED)
            self._folder.kept_throws.correct(entry.crops, faces_of(roll))
        return corrected

    def adopt(self, entry: Entry, throw: TableThrow) -> None:
        """Takes this throw to be the one behind a roll that it does not remember."""
        self._remember(_Recorded(entry, throw, tuple(throw.dice), {}))

    def _remember(self, recorded: _Recorded) -> None:
        """A throw is forgotten whole, or Undo could take it for one that had left the game."""
        self._recent.append(recorded)
        numbers = list(dict.fromkeys(each.throw.number for each in self._recent))
        if len(numbers) > REMEMBERED_THROWS:
            self._recent = [each for each in self._recent if each.throw.number != numbers[0]]

    def throws_behind(self, entries: Iterable[Entry]) -> list[TableThrow]:
        return [recorded.throw for entry in entries if (recorded := self._behind(entry))]

    def _behind(self, entry: Entry) -> _Recorded | None:
        return next((recorded for recorded in reversed(self._recent) if recorded.entry == entry), None)

    def follow(self, match: Match) -> None:
        """A die's value is taught and kept for as long as its roll stands in the game, and no longer."""
        if not self._recent:
            return
        pictured = {moment.entry for moment in match.moments if moment.entry.crops}
        standing = {each.throw.number: _words(each, match) for each in self._recent if each.entry in pictured}
        for number in {each.throw.number for each in self._recent}:
            before, now = self._standing.get(number, ()), standing.get(number, ())
            if before != now:
                self._retell(before, now)
        self._standing = standing

    def _retell(self, before: tuple[_Word, ...], now: tuple[_Word, ...]) -> None:
        self._folder.count_throws(corrected=_any_corrected(now) - _any_corrected(before))
        self._folder.kept_throws.withdraw([word.crop for word in before])
        for word in now:
            self._folder.kept_throws.keep(word.crop, word.read, word.value)
        if self._camera:
            _reteach(self._camera, before, now)
