"""Updates from a stick, made from what `make update` wrote, and power cuts."""

import zipfile
from itertools import cycle

from companion.appliance.releases import CURRENT, FAILED, ON_TRIAL
from companion.rules import EndTurn
from companion.table.report import version_of
from companion.ui.screens.devices.start_news import tell_of_start
from tests.boot import card
from tests.boot.base import ROOT
from tests.boot.machine import until
from tests.boot.owner import DATA, HOME, MOST_DIFFERENT, unlikeness
from tests.updates.making import write_update

RELEASES = f"{HOME}/releases"
SPOILS_THE_GAMES = f"open('{DATA}/journal.sqlite3', 'w').write('spoilt'); raise SystemExit('broken')".encode()
FIRST_ROW, INK = (250, 70, 550, 130), 180
WHILE_IT_STARTS = cycle(("recovering journal|clean,", "Pass 5", "resize2fs 1", "Nothing to do"))


def good_update():
    return ROOT / f"build/shadow-companion-{version_of()}.update"


def broken_update(folder):
    with zipfile.ZipFile(good_update()) as good:
        files = {name: good.read(name) for name in good.namelist() if name.startswith("companion/appliance/")}
    files |= {"companion/__init__.py": b"", "companion/__main__.py": SPOILS_THE_GAMES}
    return write_update(folder / "broken.update", "9.0.0", files)


def agree_to(owner, file):
    owner.plugs_in_a_stick(file)
    owner.tap("again")
    until(lambda: owner.machine.picture().crop(FIRST_ROW).convert("L").getextrema()[1] > INK, "the list")
    owner.tap(file.name)
    owner.photograph(f"update-question-{file.stem}")
    owner.machine.touch(*owner.twin.where("yes"))
    owner.twin.shell.go_home()


def twin_starts(twin, link):
    """Its screen as after a start that finds this link, or none."""
    twin.shell.go_home()
    (folder := twin.shell.stick_jobs.releases.folder).mkdir(exist_ok=True)
    if link:
        (folder / link).symlink_to(".")
        tell_of_start(twin.shell, then=lambda: None)
        (folder / link).unlink(missing_ok=True)
    return twin.picture()


def comes_back(owner, name, *links):
    """The game, or the screen for one of these links. No act may be lost."""
    wanted = {link: twin_starts(owner.twin, link) for link in links}

    def seen():
        picture = owner.machine.picture()
        return [link for link in links if unlikeness(picture, wanted[link]) < MOST_DIFFERENT]

    (link,) = until(seen, name)
    twin_starts(owner.twin, link)
    owner.sees_the_twins_screen(name)
    if link != ON_TRIAL:  # whose time is running
        assert owner.acts() == owner.twin.lines
    if link == FAILED:
        owner.tap("yes")
    return link


def cut_twice_as_it_starts(machine):
    for _ in range(2):
        machine.cut_power_as_it_starts(next(WHILE_IT_STARTS))


def cut_three_times(owner, name, *links):
    """Now, and twice more as it starts."""
    owner.machine.cut_power()
    cut_twice_as_it_starts(owner.machine)
    owner.machine.switch_on()
    return comes_back(owner, f"after-a-cut-{name}", *links)


def wait_for(owner, path):
    owner.machine.run(f"until [ -e {path} ]; do sleep 0.1; done")


def an_update_that_does_not_start(owner):
    agree_to(owner, broken_update(owner.machine.folder))
    comes_back(owner, "update-undone", FAILED)
    assert owner.machine.run(f"cat {DATA}.failed-update/journal.sqlite3") == "spoilt"
    owner.pulls_the_stick_out()


def three_power_cuts_as_an_update_is_unpacked(owner):
    agree_to(owner, good_update())
    wait_for(owner, f"{RELEASES}/2/companion/web")
    owner.photograph("updating")
    cut_three_times(owner, "while-unpacking", None)


def six_power_cuts_as_it_switches_and_is_on_trial(owner):
    agree_to(owner, good_update())
    wait_for(owner, f"{DATA}.before-update")
    if cut_three_times(owner, "while-switching", None, ON_TRIAL) is None:
        agree_to(owner, good_update())
        wait_for(owner, f"{RELEASES}/{ON_TRIAL}")
    cut_three_times(owner, "on-trial", FAILED)


def an_update_that_is_kept(owner):
    agree_to(owner, good_update())
    comes_back(owner, "update-on-trial", ON_TRIAL)
    owner.machine.touch(*owner.twin.where("keep"))
    comes_back(owner, "update-kept", None)
    owner.pulls_the_stick_out()


def three_power_cuts_after_it(owner):
    cut_three_times(owner, "after-the-update", None)


def the_update_and_the_log_have_lasted(owner):
    running = owner.machine.run(
        "tr '\\0' '\\n' </proc/$(pgrep -f 'companion pla[y]')/environ | grep PYTHONPATH"
    )
    assert running == f"PYTHONPATH={owner.machine.run(f'realpath -e {RELEASES}/{CURRENT}')}"
    assert int(owner.machine.run("ls /var/log/journal | wc -l")) == 1
    assert int(owner.machine.run("journalctl --list-boots -q | wc -l")) > 1


def three_power_cuts_in_play_and_a_damaged_partition(owner):
    owner.tap(EndTurn())
    owner.machine.cut_power()
    cut_twice_as_it_starts(owner.machine)
    card.overwrite(owner.machine, 4, 8192)  # its superblock and its table of groups
    card.starts_and_tells(owner, "repaired")
    owner.photograph("after-the-repair")
    assert owner.acts() == owner.twin.lines
