"""Puts games on the table, for scenes and tests."""

from companion.rules import Edition
from companion.storage.game import Entry
from companion.storage.record import parse_record, write_act, write_header

COLOURS = ("red", "orange", "yellow", "green", "blue", "purple", "black", "white")
LONG_NAMES = ("Maximilienne", "欧阳慕容雪", "Mei", "Wolfgang Amm", "[b]x", "Zoë", "司马相如", "Bartholomew")
BOARD = "board church woods gate altar cemetery cabin"
FIRST_QUESTIONS = ("box", Edition.FIRST_EDITION, False), "check", "next"
"""The taps between the players and the board, before a device's first game: the base box, and nobody new."""
ALL_EQUIPMENT = (
    "fortune-brooch holy-robe mystic-compass silver-rosary spear-of-longinus talisman "
    "butcher-knife chainsaw rusted-broad-axe masamune handgun machine-gun"
)


def store(table, setup, acts=()):
    """Makes this the current game, in which each act is one step for Undo."""
    table.folder.journal.new_game(write_header(setup), [Entry(write_act(act, setup)) for act in acts])
    table.resume()


def resume(app, setup, acts=()):
    """Opens the play screen on a stored game."""
    store(app.table, setup, acts)
    app.shell.go_home()


def record_of_lines(lines="", names=("Ann", "Bo", "Cy", "Di"), rules="first-edition"):
    """`lines` are a record's, and may be joined by semicolons. {0}, {1}... stand for the players."""
    quoted = [f'"{name}"' for name in names]
    players = " ".join(f"{name}:{colour}" for name, colour in zip(quoted, COLOURS, strict=False))
    body = lines.replace(";", "\n").format(*quoted)
    return parse_record(f"rules {rules}\nplayers {players}\n{BOARD}\n{body}")


def stage(app, *args, **kwargs):
    record = record_of_lines(*args, **kwargs)
    resume(app, record.setup, record.acts)


CROWDED = """
set {0} area gate; set {1} area church; set {2} area cabin; set {3} area altar
set {4} area woods; set {5} area gate; set {6} area gate; set {7} area cemetery
set {0} damage 3; set {1} damage 9; set {2} damage 4; set {3} damage 11; set {5} damage 4; set {6} damage 6
set {0} equipment talisman fortune-brooch; set {2} equipment chainsaw mystic-compass silver-rosary
set {5} equipment holy-robe; set {3} equipment handgun spear-of-longinus butcher-knife rusted-broad-axe
set {7} equipment masamune machine-gun
reveal {3} werewolf; reveal {6} franklin; set {4} damage 8; dead {4} allie; set turn {2}
"""


def crowded(app, lines=""):
    """Eight long names and all the equipment, at the start of the third player's turn."""
    stage(app, CROWDED + lines, LONG_NAMES, "second-edition")


def throw(app, d6, d4, **doubts):
    app.camera.throw(d6, d4, **doubts)
    app.wait()


def lay(app, card=None):
    """With no card, it is one that the camera does not know."""
    laid = app.camera.lay(card)
    app.wait()
    return laid
