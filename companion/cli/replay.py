"""`replay`: referees game records and prints how each stands."""

import argparse
import json

from companion.cli.complaints import complain
from companion.i18n import _, labelled, listed, speaking, spoken
from companion.rules import Player, State, prompt, settled, winners, winning_factions
from companion.stats.outcome import verdict_of_sides
from companion.stats.standing import standing_of
from companion.storage.record import Record, RecordError, read_record


def run(args: argparse.Namespace) -> int:
    status = 0
    for file in args.records:
        try:
            with speaking("en" if args.json else spoken()):  # scripts may match an error's text
                record = read_record(file)
        except RecordError as error:
            status = 1
            if args.json:
                print(json.dumps({"file": file, "error": error.reason, "line": error.line}))
            else:
                complain(labelled(file, error))
        else:
            tell_of_upgrading(file, record)
            state = settled(record.state)
            print(json.dumps({"file": file, **standing_of(state)}) if args.json else _summary(file, state))
    return status


def tell_of_upgrading(file: str, record: Record) -> None:
    if record.upgraded:
        words = _("{file} is read as release 1.0.0 meant it; import and export it for today's form")
        complain(words.format(file=file))


def won_by(state: State) -> str:
    names = [state.setup.names[seat] for seat in winners(state) or ()]
    if not names:
        return verdict_of_sides(winning_factions(state))
    return _("won by {names}").format(names=listed(names))


def _summary(file: str, state: State) -> str:
    names = state.setup.names
    standing = won_by(state) if state.over else prompt(state).message.render(names, _)
    players = (_player_line(name, player) for name, player in zip(names, state.players, strict=True))
    return "\n  ".join([labelled(file, standing), *players])


def _player_line(name: str, player: Player) -> str:
    if player.character:
        name = _("{name} ({character})").format(name=name, character=_(player.character.title))
    if player.alive:
        health = _("{damage} damage").format(damage=player.damage)
    else:
        health = _("left") if player.left else _("dead")
    things = (_(thing.title) for thing in (player.area, *player.equipment) if thing)
    return labelled(name, listed([health, *things]))
