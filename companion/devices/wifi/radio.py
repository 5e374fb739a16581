"""The Wi-Fi as a screen sees it. Nothing here blocks, and one job runs at a time."""

import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from enum import Enum, auto
from typing import NamedTuple

from companion.devices.polled import Polled
from companion.devices.wifi import country
from companion.devices.wifi.bus import system_bus
from companion.devices.wifi.manager import NetworkManager
from companion.devices.wifi.networks import Surroundings, WifiError, WifiFault, WifiNetwork

POLL_S, LOOK_S, SCAN_S = 0.1, 1, 15

log = logging.getLogger(__name__)


class Errand(Enum):
    JOIN = auto()
    FORGET = auto()
    START_HOTSPOT = auto()
    STOP_HOTSPOT = auto()
    SET_COUNTRY = auto()


class WifiJob(NamedTuple):
    errand: Errand
    ssid: bytes = b""


class WifiStatus(NamedTuple):
    surroundings: Surroundings | None = None
    """None until it has looked, or if it could not."""
    country: str = ""
    trouble: WifiFault | None = None
    """Why it could not look."""
    job: WifiJob | None = None
    """The one that is under way, or has failed."""
    failure: WifiFault | None = None

    @property
    def busy(self) -> bool:
        return self.job is not None and self.failure is None


@contextmanager
def _network_manager() -> Iterator[NetworkManager]:
    with system_bus() as bus:
        yield NetworkManager(bus)


class Radio(Polled):
    """It looks around only while a screen is watching, but sees each job through."""

    def __init__(
        self,
        reach: Callable[[], AbstractContextManager[NetworkManager]] = _network_manager,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__("Wi-Fi", POLL_S, present=True)
        self._reach, self._clock = reach, clock
        self._seen = WifiStatus()
        self._job: WifiJob | None = None
        self._failure: WifiFault | None = None
        self._work: Callable[[NetworkManager], None] | None = None
        self._watched_s = self._looked_s = self._scanned_s = -math.inf

    def watch(self) -> WifiStatus:
        self._watched_s = self._clock()
        job = self._job  # first, as the thread clears it last
        return self._seen._replace(job=job, failure=self._failure)

    def join(self, network: WifiNetwork, password: str | None = None) -> None:
        self._begin(WifiJob(Errand.JOIN, network.ssid), lambda manager: manager.join(network, password))

    def forget(self, network: WifiNetwork) -> None:
        self._begin(WifiJob(Errand.FORGET, network.ssid), lambda manager: manager.forget(network.ssid))

    def start_hotspot(self) -> None:
        self._begin(WifiJob(Errand.START_HOTSPOT), lambda manager: manager.start_hotspot())

    def stop_hotspot(self) -> None:
        self._begin(WifiJob(Errand.STOP_HOTSPOT), lambda manager: manager.stop_hotspot())

    def set_country(self, code: str) -> None:
        self._begin(WifiJob(Errand.SET_COUNTRY), lambda _manager: country.choose_country(code))

    def dismiss_failure(self) -> None:
        if self._failure:
            self._job = self._failure = None

    def _begin(self, job: WifiJob, work: Callable[[NetworkManager], None]) -> None:
        if not self.watch().busy:
            self._job, self._failure, self._work = job, None, work

    def step(self) -> None:
        if work := self._work:
            self._work = None
            self._carry_out(work)
        elif self._clock() - self._watched_s <= LOOK_S <= self._clock() - self._looked_s:
            self._look()

    def _carry_out(self, work: Callable[[NetworkManager], None]) -> None:
        failure: WifiFault | None = WifiFault.FAILED
        try:
            with self._reach() as manager:
                work(manager)
            failure = None
        except WifiError as error:
            log.warning("Wi-Fi: %s", error)
            failure = error.fault
        finally:  # whatever went wrong, the screen must not wait for good
            try:
                self._look()
            finally:
                self._job, self._failure = self._job if failure else None, failure

    def _look(self) -> None:
        self._looked_s = self._clock()
        try:
            with self._reach() as manager:
                seen = manager.surroundings()
                # A scan would take the radio away from the hotspot's phones.
                if seen.radio_on and not seen.hotspot and self._clock() - self._scanned_s >= SCAN_S:
                    self._scanned_s = self._clock()
                    manager.scan()
        except WifiError as error:
            self._seen = WifiStatus(trouble=error.fault)
        else:
            self._seen = WifiStatus(seen, country.chosen_country())

    def _release(self) -> None:
        """NetworkManager keeps the network up."""
