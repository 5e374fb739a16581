"""How hot a Pi's processor is, and what its firmware has had to do about heat and power."""

import re
import subprocess
from enum import IntFlag
from typing import NamedTuple

PATIENCE_S = 2
_SINCE_BOOT = 16
"""`get_throttled` has each flag twice: for now, and this many bits higher for the time since the start."""


class Strain(IntFlag):
    LOW_VOLTAGE = 1
    CAPPED = 2
    THROTTLED = 4
    """Either by low voltage or by heat."""
    SOFT_LIMIT = 8


class Processor(NamedTuple):
    celsius: float
    strain: Strain
    """At any time since the Pi was switched on."""

    @property
    def lacked_power(self) -> bool:
        return Strain.LOW_VOLTAGE in self.strain

    @property
    def slowed_by_heat(self) -> bool:
        by_heat_alone = self.strain & (Strain.CAPPED | Strain.SOFT_LIMIT)
        return bool(by_heat_alone) or (Strain.THROTTLED in self.strain and not self.lacked_power)


def read_processor() -> Processor | None:
    """None on any other computer, or for a user outside the group video."""
    heat = re.match(r"temp=(-?\d+(\.\d+)?)", _firmware_says("measure_temp"))
    if heat and (flags := re.match(r"throttled=(0x[0-9a-f]+)", _firmware_says("get_throttled"))):
        bits = int(flags[1], 16)
        return Processor(float(heat[1]), Strain((bits | bits >> _SINCE_BOOT) & 0xF))
    return None


def _firmware_says(question: str) -> str:
    try:
        return subprocess.run(
            ("vcgencmd", question), capture_output=True, text=True, timeout=PATIENCE_S
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
