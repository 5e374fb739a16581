"""The built image on a card: its first start, and damage to its data."""

import hashlib
from unittest.mock import patch

from companion.ui.screens.devices import start_news
from tests.boot.machine import CARD_BYTES
from tests.boot.owner import AS_THE_GAME, DATA, RECORD

SECOND_SCREEN = "video=Virtual-2:1024x768e"
WHILE_IT_GROWS = (
    "clean,",
    "Pass 5",
    "resize2fs 1",
    "resizing required|Nothing to do",
    "is now|Nothing to do",
)


def checksum(path, start, end):
    with path.open("rb") as file:
        file.seek(start)
        digest = hashlib.sha1()
        while piece := file.read(min(end - file.tell(), 2**24)):
            digest.update(piece)
    return digest.digest()


def a_first_start_after_five_power_cuts(owner):
    machine = owner.machine
    machine.insert_card(machine.folder.with_name("image.img"))
    for words in WHILE_IT_GROWS:
        machine.cut_power_as_it_starts(words)
    machine.switch_on(SECOND_SCREEN)
    owner.sees_the_twins_screen("first-start")
    assert machine.run("findmnt -no FSTYPE /") == "overlay"
    size = int(machine.run(f"findmnt -bno SIZE -T {DATA}"))
    assert size > 0.95 * (CARD_BYTES - machine.start_of(4))
    assert machine.run("ss -Hlntu; systemctl --failed --no-legend") == ""
    assert machine.run("cut -d: -f2 /etc/shadow | sort -u") == "*"


def a_new_card(owner):
    owner.machine.insert_card(owner.machine.folder.with_name("image.img"))
    owner.machine.switch_on()
    owner.sees_the_twins_screen("first-start")


def a_game_is_brought_along(owner):
    machine = owner.machine
    machine.run("systemctl stop shadow-companion")
    owner.writes_down("roll 4 2", "end", "go gate")
    machine.run(f"cp {RECORD} /tmp/")
    machine.run(f"{AS_THE_GAME} import --data-dir {DATA} /tmp/game.txt && systemctl start shadow-companion")
    owner.sees_the_twins_screen("a-game")


def two_screens(owner):
    assert owner.machine.run("cat /sys/class/drm/card*-*/status").split() == ["connected"] * 2
    assert "--size 480x800 --rotate 90" in owner.machine.run("pgrep -af 'companion pla[y]'")
    owner.machine.picture(1).rotate(90, expand=True).save(owner.machine.folder / "second-screen.png")
    owner.tap("skip-all")  # touches are not spread over both


def the_system_was_never_written_to(owner):
    machine = owner.machine
    span = machine.start_of(1), machine.start_of(3)
    assert checksum(machine.disk, *span) == checksum(machine.folder.with_name("image.img"), *span)


def starts_and_tells(owner, news):
    twin = owner.twin
    owner.machine.switch_on()
    assert owner.machine.run("cat /run/shadow-companion-card") == news
    with patch.object(start_news, "CARD_NEWS", twin.folder.path.with_name("news")) as path:
        path.write_text(news)
        start_news.tell_of_start(twin.shell, then=lambda: None)
    owner.sees_the_twins_screen(f"card-{news}")
    owner.tap("yes")


def overwrite(machine, partition, size):
    machine.cut_power()
    with machine.disk.open("r+b") as card:
        card.seek(machine.start_of(partition))
        card.write(b"\xa5" * size)


def a_partition_beyond_repair_is_set_aside(owner):
    machine = owner.machine
    machine.insert_card(machine.folder.with_name("image.img"))
    overwrite(machine, 4, 2**20)  # it has not grown yet, so it has no second superblock
    span = machine.start_of(4), machine.start_of(4) + 2**27
    before = checksum(machine.disk, *span)
    starts_and_tells(owner, "spare")
    assert machine.run(f"findmnt -no SOURCE -T {DATA}/journal.sqlite3").startswith("/dev/vda3")
    assert checksum(machine.disk, *span) == before


def and_the_spare_too(owner):
    overwrite(owner.machine, 3, owner.machine.start_of(4) - owner.machine.start_of(3))
    starts_and_tells(owner, "memory")
