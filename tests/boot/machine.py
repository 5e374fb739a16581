"""A computer in QEMU: its power, its sockets, its screen, and a root shell. It can reach no network."""

import json
import os
import re
import shlex
import socket
import subprocess
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.boot.base import run

PANEL, TOUCH_RANGE = (480, 800), (720, 1280)
"""Every pixel costs emulated time."""
CARD_BYTES = 8 * 10**9
SHARE_PORT = 8770
PATIENCE_S = 900
"""Emulation is slow, and slower on a busy host."""
INSTALL_S = 4 * PATIENCE_S
QUICKER = (
    *("norandmaps", "mitigations=off", "init_on_alloc=0", "lsm=yama", "audit=0", "nowatchdog", "quiet"),
    *("cryptomgr.notests", "systemd.ssh_auto=no", "systemd.getty_auto=no", "systemd.show_status=no"),
)
"""Above all, QEMU need not translate a library again for each process that has it at the same address."""
LOOK_S = 1
SETTLE_S = 0.8
"""The app ignores a tap on controls that have only just appeared."""
PANIC = re.compile(r"Kernel panic.*|PANIC: .*")
HALTED = ("internal-error", "io-error", "guest-panicked")
"""QEMU lives on in these states, but its guest does not."""


class DeadMachineError(AssertionError):
    pass


def until(condition, what, every_s=2):
    deadline_s = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline_s, f"gave up waiting for {what}"
        time.sleep(every_s)
    return result


def _can_virtualise():
    """Without the processor's help /dev/kvm may open all the same, and then halts an ordinary kernel."""
    return Path("/dev/kvm").exists() and re.search(r"\b(vmx|svm)\b", Path("/proc/cpuinfo").read_text())


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class _Line:
    """A socket that is read line by line, and never for longer than a look."""

    def __init__(self, path):
        self._socket, self._received = socket.socket(socket.AF_UNIX), b""
        self._socket.connect(str(path))

    def send(self, text):
        self._socket.settimeout(PATIENCE_S)
        self._socket.sendall(f"{text}\n".encode())

    def read(self):
        """None if no whole line has come yet. Raises `ConnectionError` once QEMU has ended."""
        if b"\n" not in self._received:
            self._socket.settimeout(LOOK_S)
            with suppress(TimeoutError):
                if not (chunk := self._socket.recv(2**16)):
                    raise ConnectionResetError
                self._received += chunk
        if b"\n" not in self._received:
            return None
        line, self._received = self._received.split(b"\n", 1)
        return line.decode(errors="replace").removesuffix("\r")

    def close(self):
        self._socket.close()


class Machine:
    """Whatever waits for it raises `DeadMachineError` as soon as it panics, halts or goes off."""

    def __init__(self, folder):
        self.folder, self.disk, self.port = folder, folder / "card.img", _free_port()
        self._console, self._complaints = folder / "console.log", folder / "qemu.log"
        self._process, self._lines, self._disks = None, [], count()

    def insert_card(self, image):
        """QEMU is handed what a Pi's firmware would read from the first partition."""
        self.cut_power()
        run("cp", "--sparse=always", image, self.disk)
        os.truncate(self.disk, CARD_BYTES)
        boot = f"{self.disk}@@{self.start_of(1)}"
        run("mcopy", "-n", "-i", boot, "::vmlinuz", "::initrd.img", "::cmdline.txt", self.folder)

    def start_of(self, partition):
        """In bytes."""
        return 512 * int(subprocess.check_output(["partx", "-gro", "START", "-n", str(partition), self.disk]))

    def cut_power_as_it_starts(self, words):
        """As soon as they are on the console."""
        self.begin_to_start()
        until(lambda: self.is_off or re.search(words, self._console.read_text(errors="replace")), words, 0.02)
        self._must_be_on()
        self.cut_power()

    def switch_on(self, *kernel_options):
        self.begin_to_start(*kernel_options)
        self._answer("its shell", PATIENCE_S)

    def begin_to_start(self, *kernel_options):
        self.cut_power()
        self._console.write_text("")
        self._sockets = TemporaryDirectory()  # a socket's path must be short
        sockets = Path(self._sockets.name)
        options = [(self.folder / "cmdline.txt").read_text().strip(), *QUICKER, *kernel_options]
        devices = {
            "-cpu": "Westmere",
            "-m": "2048",
            "-kernel": self.folder / "vmlinuz",
            "-initrd": self.folder / "initrd.img",
            "-append": " ".join(options),
            "-drive": f"file={self.disk},format=raw,if=virtio",
            "-rtc": "base=2000-01-01",  # a Pi has no clock either
            "-nic": f"user,model=virtio,restrict=on,hostfwd=tcp:127.0.0.1:{self.port}-:{SHARE_PORT}",
            "-qmp": f"unix:{sockets}/monitor,server,wait=off",
            "-vga": "none",
            "-display": "none",
        }
        command = [
            *("qemu-system-x86_64", *(word for pair in devices.items() for word in pair)),
            *("-accel", "kvm" if _can_virtualise() else "tcg"),
            "-no-reboot",  # or a triple fault would start it again, unseen
            *(
                "-device",
                f"virtio-gpu-pci,id=gpu,xres={PANEL[0]},yres={PANEL[1]},max_outputs=2",
                "-device",
                "qemu-xhci",
            ),
            *("-serial", f"file:{self._console}", "-serial", f"unix:{sockets}/shell,server"),
        ]
        with self._complaints.open("w") as complaints:
            self._process = subprocess.Popen(command, stderr=complaints)
        self._shell = self._connect(sockets / "shell")
        self._monitor = self._connect(sockets / "monitor")
        self.ask("qmp_capabilities")

    def _connect(self, path):
        def connected():
            self._must_be_on()
            with suppress(FileNotFoundError, ConnectionRefusedError):
                return _Line(path)

        self._lines.append(until(connected, "QEMU", 0.02))
        return self._lines[-1]

    @property
    def is_off(self):
        """A kernel that has panicked is neither on nor off."""
        if self._process is None:
            return True
        if panic := PANIC.search(self._console.read_text(errors="replace")):
            raise DeadMachineError(f"the kernel panicked: {panic[0].strip()} (see {self._console})")
        return self._process.poll() is not None

    def _must_be_on(self):
        if self.is_off:
            raise self._went_off()

    def _went_off(self):
        return DeadMachineError(f"the machine went off. {self._complaints.read_text().strip()}")

    def cut_power(self):
        if self._process:
            self._process.kill()
            self._process.wait()
            for line in self._lines:
                line.close()
            self._sockets.cleanup()
        self._process, self._lines = None, []

    def _exchange(self, line, request, what, within_s):
        """Each line that comes, and None for each look that brought none."""
        deadline_s = time.monotonic() + within_s
        self._must_be_on()
        try:
            if request:
                line.send(request)
            while time.monotonic() < deadline_s:
                if (said := line.read()) is None:
                    self._must_be_on()
                yield said
        except ConnectionError:
            self._must_be_on()
            raise self._went_off() from None
        raise DeadMachineError(f"no answer in {within_s} s to {what} (see {self._console})")

    def ask(self, command, **arguments):
        """Of QEMU itself."""
        request = json.dumps({"execute": command, "arguments": arguments})
        replies = map(json.loads, filter(None, self._exchange(self._monitor, request, command, PATIENCE_S)))
        reply = next(reply for reply in replies if reply.keys() & {"return", "error"})
        assert "error" not in reply, reply
        return reply["return"]

    def _answer(self, what, within_s, request=""):
        lines, said = [], self._exchange(self._shell, request, what, within_s)
        while True:
            if (line := next(said)) is None:
                if (status := self.ask("query-status")["status"]) in HALTED:
                    raise DeadMachineError(f"the machine halted: {status} (see {self._complaints})")
            elif ended := re.fullmatch(r"(.*)@@(\d+)", line):
                return int(ended[2]), "\n".join([*lines, ended[1]]).strip()
            else:
                lines.append(line)

    def attempt(self, script, user="root", within_s=PATIENCE_S):
        """Its exit status and all that it printed."""
        shell = "eval" if user == "root" else f"runuser -l {user} -c"
        request = f"({shell} {shlex.quote(script)}) </dev/null; echo @@$?"
        return self._answer(repr(script), within_s, request)

    def run(self, script, user="root", within_s=PATIENCE_S):
        status, output = self.attempt(script, user, within_s)
        assert status == 0, f"{script}\n{output[-3000:]}"
        return output

    def plug_in_disk(self, name, path):
        node = f"disk{next(self._disks)}"  # it outlasts its plug
        self.ask("blockdev-add", driver="file", filename=str(path), **{"node-name": node})
        self.ask("device_add", driver="usb-storage", id=name, drive=node)

    def plug_in_serial(self, name, path):
        backend = {"type": "serial", "data": {"device": str(path)}}
        self.ask("chardev-add", id=name, backend=backend)
        self.ask("device_add", driver="usb-serial", id=name, chardev=name)

    def pull_out(self, name):
        self.ask("device_del", id=name)

    def picture(self, screen=0):
        """As someone sees it for whom the panel lies on its side."""
        path = Path(self._sockets.name, "screen.ppm")
        self.ask("screendump", filename=str(path), device="gpu", head=screen)
        with Image.open(path) as picture:
            return picture.rotate(-90, expand=True)

    def touch(self, x, y):
        """At this place of the turned picture, counted from its bottom left as Kivy does."""
        across, down = (
            round(most * (1 - at / side)) for most, at, side in zip(TOUCH_RANGE, (y, x), PANEL, strict=True)
        )
        self.run(f"sleep {SETTLE_S}; echo {across} {down} >/run/touchscreen")
