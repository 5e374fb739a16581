"""A crowd in a process of its own. Half of it reads Chinese, and each notes when every state arrives."""

import json
import re
import selectors
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlsplit


@contextmanager
def watching(address, count):
    """Gives a list, which afterwards has for each viewer the (time, number of acts) of each state."""
    command, arrivals = [sys.executable, __file__, address, str(count)], []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as crowd:
        assert crowd.stdout.readline() == "ready\n"
        yield arrivals
        arrivals += json.loads(crowd.communicate()[0])


def _request(address, path):
    parts = urlsplit(address)
    connection = socket.create_connection((parts.hostname, parts.port))
    connection.sendall(f"GET {parts.path}{path} HTTP/1.0\r\nAccept-Encoding: gzip\r\n\r\n".encode())
    return connection


def main(address, count):
    waiting, arrivals, unread = selectors.DefaultSelector(), [[] for _ in range(count)], [b""] * count
    for viewer in range(count):
        for path in ("", "reference.json"):
            with _request(address, path) as page:
                assert page.makefile("rb").read().startswith(b"HTTP/1.1 200")
        stream = _request(address, f"events?lang={('en', 'zh')[viewer % 2]}")
        waiting.register(stream, selectors.EVENT_READ, viewer)
    waiting.register(sys.stdin, selectors.EVENT_READ)
    ready = False
    while True:
        for key, _events in waiting.select():
            if (viewer := key.data) is None:
                return print(json.dumps(arrivals))
            *messages, unread[viewer] = (unread[viewer] + key.fileobj.recv(1 << 20)).split(b"\n\n")
            states = filter(None, (re.search(rb'"acts":(\d+)', message) for message in messages))
            arrivals[viewer] += [(time.monotonic(), int(state[1])) for state in states]
        if not ready and (ready := all(arrivals)):
            print("ready", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
