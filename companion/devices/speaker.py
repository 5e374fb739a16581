"""The speaker as the app sees it: say what to call out, and read how it stands. Nothing here blocks."""

import logging
import math
import time
from collections.abc import Callable
from typing import NamedTuple

from companion.devices import recordings
from companion.devices.polled import Polled
from companion.devices.recordings import Recording
from companion.devices.sound_outputs import Socket, SoundOutput
from companion.devices.sound_stream import SoundStream

log = logging.getLogger(__name__)

POLL_S = 0.02
LOOK_S = 1
"""Between looks for a speaker that was plugged in or pulled out."""
REOPEN_S = 10
"""Between attempts at outputs that would not open."""
STALE_S = 0.5
"""A call that could not begin in this time is about something that the table has already seen."""
AHEAD_S = 1
"""The next clause is decoded when this little of the last is left."""


class Call(NamedTuple):
    """Its effect and its first clause begin together. An empty call is silence."""

    effect: Recording | None = None
    clauses: tuple[Recording, ...] = ()


class SpeakerStatus(NamedTuple):
    output: SoundOutput | None = None
    problem: str = ""
    """Why a better output than this, or any at all, would not open."""


class _Request(NamedTuple):
    call: Call
    made_s: float


class Speaker(Polled):
    def __init__(self, stream: SoundStream | None, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__("speaker", POLL_S, present=stream is not None)
        self.volume_percent = 100
        self.status: SpeakerStatus | None = None if stream else SpeakerStatus()
        """None until it has first looked for an output."""
        self._stream, self._clock = stream, clock
        self._outputs: list[SoundOutput] | None = None
        self._looked_s = self._opened_s = -math.inf
        self._latest = self._begun = self._finished = _Request(Call(), -math.inf)
        self._unsaid = Call()

    def say(self, call: Call) -> None:
        """It cuts off the call before, so the voice never lags behind the table."""
        self._latest = _Request(call, self._clock())

    def hush(self) -> None:
        self.say(Call())

    @property
    def busy(self) -> bool:
        return self._latest is not self._finished

    def is_saying(self, call: Call) -> bool:
        return self.busy and self._latest.call is call

    def step(self) -> None:
        if self._stream is None:
            return
        if self._clock() - self._looked_s >= LOOK_S:
            self._looked_s = self._clock()
            self._keep_open(self._stream)
        if self.busy and self.status and self.status.output:
            self._speak(self._stream)
        elif self.busy:
            self._finished = self._latest

    def _keep_open(self, stream: SoundStream) -> None:
        outputs = stream.outputs()
        if self.status and self.status.output:
            in_order = stream.working
        else:
            in_order = self._clock() - self._opened_s < REOPEN_S
        if outputs != self._outputs or not in_order:
            stream.close()
            self._outputs, self._opened_s, self._unsaid = outputs, self._clock(), Call()
            self.status = _open_best(stream, outputs)

    def _speak(self, stream: SoundStream) -> None:
        request = self._latest
        if request is not self._begun:
            stream.clear()
            self._begun = request
            self._unsaid = request.call if self._clock() - request.made_s < STALE_S else Call()
        effect, clauses = self._unsaid
        if not (effect or clauses):
            if not stream.queued_s:
                self._finished = request
        elif stream.queued_s < AHEAD_S:
            self._unsaid = Call(None, clauses[1:])
            gain = (self.volume_percent / 100) ** 2  # so that each step sounds about as large
            try:
                stream.queue(recordings.mixed(effect, clauses[0] if clauses else None, gain))
            except KeyError as missing:  # the rest of the call is still worth saying
                log.warning("No recording: %s", missing)

    def _release(self) -> None:
        if self._stream:
            self._stream.close()


def _open_best(stream: SoundStream, outputs: list[SoundOutput]) -> SpeakerStatus:
    problem = ""
    for output in outputs:
        try:
            recordings.prepare()
            stream.open(output)
        except (OSError, ImportError) as error:
            if output.socket is not Socket.HDMI:  # a screen without speakers is no fault
                problem = problem or str(error)
        else:
            return SpeakerStatus(output, problem)
    return SpeakerStatus(None, problem)
