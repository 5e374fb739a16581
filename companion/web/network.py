"""The device's address on the home network. It only asks the kernel, and sends nothing."""

import socket
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import psutil

_ROUTES = Path("/proc/net/route")


class Interface(NamedTuple):
    address: str
    flags: set[str]
    has_gateway: bool


def home_address(interfaces: Iterable[Interface]) -> str | None:
    """Not a VPN's or an unplugged cable's, and the one with a router before a hotspot's or a container's."""
    usable = (
        one for one in interfaces if "running" in one.flags and not one.flags & {"loopback", "pointopoint"}
    )
    best = max(usable, key=lambda one: one.has_gateway, default=None)
    return best.address if best else None


def interfaces() -> Iterator[Interface]:
    """Those that have an IPv4 address."""
    routed, addresses = _with_gateway(), psutil.net_if_addrs()
    for name, status in psutil.net_if_stats().items():
        for address in addresses.get(name, ()):
            if address.family == socket.AF_INET:
                yield Interface(address.address, set(status.flags.split(",")), name in routed)


def _with_gateway() -> set[str]:
    try:
        routes = [line.split() for line in _ROUTES.read_text(errors="surrogateescape").splitlines()]
    except OSError:
        return set()
    return {name for name, destination, *_rest in routes if destination == "00000000"}
