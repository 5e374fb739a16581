"""What is known of the networks around, and what can go wrong."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from companion.errors import CompanionError


class Security(Enum):
    """Each with NetworkManager's word for it."""

    OPEN = ""
    ENHANCED_OPEN = "owe"
    WPA = "wpa-psk"
    WPA3 = "sae"
    UNSUPPORTED = None
    """It wants a user's name, or is WEP."""

    @property
    def has_password(self) -> bool:
        return self in (Security.WPA, Security.WPA3)

    def allows(self, password: str) -> bool:
        if self is Security.WPA:
            return 8 <= len(password.encode()) <= 63 or bool(re.fullmatch("[0-9a-fA-F]{64}", password))
        return bool(password)


class WifiNetwork(NamedTuple):
    ssid: bytes
    """Its name, which need not be text."""
    security: Security
    bars: int
    """From 1 to 4, or 0 for a saved one that is out of reach."""
    saved: bool


@dataclass(frozen=True)
class Hotspot:
    name: str
    password: str = field(repr=False)


class Surroundings(NamedTuple):
    radio_on: bool
    networks: tuple[WifiNetwork, ...]
    joined: bytes | None
    hotspot: Hotspot | None
    """The device's own, while it is on."""


class WifiFault(Enum):
    NO_MANAGER = auto()
    NO_RADIO = auto()
    NOT_ALLOWED = auto()
    WRONG_PASSWORD = auto()
    OUT_OF_REACH = auto()
    NO_ADDRESS = auto()
    FAILED = auto()


class WifiError(CompanionError):
    def __init__(self, fault: WifiFault, detail: str = "") -> None:
        super().__init__(f"{fault.name} {detail}".strip())
        self.fault = fault
