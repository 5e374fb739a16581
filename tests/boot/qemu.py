"""A stand-in for QEMU: its two sockets and its console. A command to the guest names what befalls it."""

import json
import re
import socket
import sys
import threading
from pathlib import Path

options = " ".join(sys.argv)
console = Path(re.search(r"file:(\S+)", options)[1])
status = "running"
if "refuse" in options:
    sys.exit("qemu-system-x86_64: no accelerator found")


def accept(name):
    server = socket.socket(socket.AF_UNIX)
    server.bind(re.search(rf"unix:(\S+/{name}),", options)[1])
    server.listen()
    return server.accept()[0].makefile("rw")


def be_the_monitor(monitor):
    print('{"QMP": {}}', file=monitor, flush=True)
    for _request in monitor:
        print(json.dumps({"return": {"status": status}}), end="\r\n", file=monitor, flush=True)


shell = accept("shell")
threading.Thread(target=be_the_monitor, args=[accept("monitor")], daemon=True).start()
if "fault-at-boot" in options:
    console.write_text("[    3.1] PANIC: double fault, error_code: 0x0\r\n")
else:
    print("@@0", file=shell, flush=True)
for command in shell:
    if "greet" in command:
        print("hello\n\nthere@@3", file=shell, flush=True)
    elif "panic" in command:
        console.write_text("[   93.1] Kernel panic - not syncing: Fatal exception\r\n")
    elif "halt" in command:
        status = "internal-error"
    elif "vanish" in command:
        break
