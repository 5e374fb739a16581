"""How often one address may send something."""

import time

BURST, PER_SECOND = 200, 50
"""No finger comes near it, nor a script that waits for each answer before it sends the next."""


class Allowance:
    def __init__(self) -> None:
        self._paid_until_s: dict[str, float] = {}

    def take(self, address: str) -> bool:
        """Each request costs a little time, and an address may owe only so much."""
        now_s = time.monotonic()
        self._paid_until_s = {who: until_s for who, until_s in self._paid_until_s.items() if until_s > now_s}
        until_s = self._paid_until_s.get(address, now_s) + 1 / PER_SECOND
        if until_s - now_s > BURST / PER_SECOND:
            return False
        self._paid_until_s[address] = until_s
        return True
