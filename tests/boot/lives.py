"""What each emulated card goes through."""

import shutil
import time
import traceback
from contextlib import suppress

from tests.boot import base
from tests.boot.machine import Machine
from tests.boot.owner import Owner

from tests.boot import card, installing, playing, updating, wifi  # isort: skip (they need the twin's window)

LAST_WORDS_S = 60
FOLDER = base.ROOT / "build/boot"
CARDS = {
    "image": (
        card.a_first_start_after_five_power_cuts,
        card.two_screens,
        card.a_game_is_brought_along,
        updating.an_update_that_does_not_start,
        updating.an_update_that_is_kept,
        wifi.joining_wifi,
        updating.three_power_cuts_as_an_update_is_unpacked,
        updating.the_update_and_the_log_have_lasted,
        updating.three_power_cuts_in_play_and_a_damaged_partition,
        wifi.wifi_is_joined_again_unasked,
        updating.six_power_cuts_as_it_switches_and_is_on_trial,
        updating.three_power_cuts_after_it,
        playing.switching_off_from_the_screen,
        card.the_system_was_never_written_to,
    ),
    "ruined": (card.a_partition_beyond_repair_is_set_aside, card.and_the_spare_too),
    "installer": (
        installing.an_update_over_the_last_release,
        installing.the_commands_from_a_private_home,
        installing.a_panel_that_comes_late,
        installing.uninstall,
    ),
    "devices": (
        card.a_new_card,
        playing.a_set_up_and_a_turn_by_touch,
        playing.a_backup_and_a_restore,
        playing.the_shared_view,
        playing.the_lights_plugged_in_twice,
        playing.a_crash,
    ),
}
"""The life of each. A step finds the machine as the one before left it."""


def use(name):
    """Whether every step passed."""
    shutil.rmtree(folder := FOLDER / name, ignore_errors=True)
    folder.mkdir()
    machine = Machine(folder)
    with Owner.twin_in(folder / "twin") as twin:
        try:
            for step in CARDS[name]:
                began_s = time.monotonic()
                step(Owner(machine, twin))
                words = step.__name__.replace("_", " ")
                print(f"{name}: {words} ({time.monotonic() - began_s:.0f} s)", flush=True)
        except Exception:
            print(f"{name} FAILED, see {folder}\n{traceback.format_exc()}", flush=True)
            return False
        finally:
            with suppress(OSError, AssertionError):
                machine.picture().save(folder / "last.png")
                journal = machine.run("sync; journalctl -b --no-pager", within_s=LAST_WORDS_S)
                (folder / "journal.log").write_text(journal)
            machine.cut_power()
    machine.disk.unlink()
    return True
