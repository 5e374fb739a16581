"""A computer in QEMU: its power, its sockets, its screen, and a root shell. It can reach no network."""

import json
import re
import shlex
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

PANEL = (720, 1280)
SHARE_PORT = 8770
PATIENCE_S = 300
"""Emulation is slow, and slower on a busy host."""
INSTALL_S = 12 * PATIENCE_S
LOOK_S = 1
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
        self.folder, self.disk, self.port = folder, folder / "used.qcow2", _free_port()
        self._console, self._complaints = folder / "console.log", folder / "qemu.log"
        self._process, self._lines = None, []

    def switch_on(self, *kernel_options):
        self.cut_power()
        self._console.write_text("")
        self._sockets = TemporaryDirectory()  # a socket's path must be short
        sockets = Path(self._sockets.name)
        options = ["root=/dev/vda", "rw", "console=ttyS0", "mitigations=off", *kernel_options]
        devices = {
            "-cpu": "Westmere",
            "-m": "2048",
            "-kernel": self.folder / "vmlinuz",
            "-initrd": self.folder / "initrd.img",
            "-append": " ".join(options),
            "-drive": f"file={self.disk},if=virtio",
            "-nic": f"user,model=virtio,restrict=on,hostfwd=tcp:127.0.0.1:{self.port}-:{SHARE_PORT}",
            "-qmp": f"unix:{sockets}/monitor,server,wait=off",
            "-vga": "none",
            "-display": "none",
        }
        command = [
            *("qemu-system-x86_64", *(word for pair in devices.items() for word in pair)),
            *("-accel", "kvm", "-accel", "tcg"),  # it takes the first that works
            "-no-reboot",  # or a triple fault would start it again, unseen
            *("-device", f"virtio-gpu-pci,xres={PANEL[0]},yres={PANEL[1]}", "-device", "qemu-xhci"),
            *("-serial", f"file:{self._console}", "-serial", f"unix:{sockets}/shell,server"),
        ]
        with self._complaints.open("w") as complaints:
            self._process = subprocess.Popen(command, stderr=complaints)
        self._shell = self._connect(sockets / "shell")
        self._monitor = self._connect(sockets / "monitor")
        self.ask("qmp_capabilities")
        self._answer("its shell", PATIENCE_S)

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
        request = f"runuser -l {user} -c {shlex.quote(script)} </dev/null; echo @@$?"
        return self._answer(repr(script), within_s, request)

    def run(self, script, user="root", within_s=PATIENCE_S):
        status, output = self.attempt(script, user, within_s)
        assert status == 0, f"{script}\n{output[-3000:]}"
        return output

    def plug_in_disk(self, name, path):
        self.ask("blockdev-add", driver="file", filename=str(path), **{"node-name": name})
        self.ask("device_add", driver="usb-storage", id=name, drive=name)

    def plug_in_serial(self, name, path):
        backend = {"type": "serial", "data": {"device": str(path)}}
        self.ask("chardev-add", id=name, backend=backend)
        self.ask("device_add", driver="usb-serial", id=name, chardev=name)

    def pull_out(self, name):
        self.ask("device_del", id=name)

    def picture(self):
        """As someone sees it for whom the panel lies on its side."""
        self.ask("screendump", filename=str(path := Path(self._sockets.name, "screen.ppm")))
        with Image.open(path) as picture:
            return picture.rotate(-90, expand=True)

    def touch(self, x, y):
        """At this place of the turned picture, counted from its bottom left as Kivy does."""
        self.run(f"echo {round(PANEL[0] - y)} {round(PANEL[1] - x)} >/run/touchscreen")
