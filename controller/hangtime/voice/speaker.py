"""The sound card. One stream stays open, as HDMI and Bluetooth swallow the start of a new one."""

from __future__ import annotations

import ctypes
import os
import re
import time
from array import array
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import miniaudio

from hangtime.core.base.text import quote, suggest
from hangtime.system.problem import Problem
from hangtime.voice.sounds import RATE
from hangtime.voice.timeline import Mixer, StreamClock


class _Buffer(NamedTuple):
    period_ms: int
    periods: int
    latency_s: float  # from handing the stream a period to hearing its first frame


# Left to itself it would queue less than a period, and a slow Pi's words would have gaps.
_PULSE_LATENCY_MS = 150
_BUFFERS = {
    # About two thirds of that are queued. It asks for 20 ms at a time, so a period that is no
    # multiple of those would make the delay wander. Shorter periods cost more of an idle core.
    "PulseAudio": _Buffer(40, 2, 0.1),
    # It keeps them all queued, and one more waits. Most cards' default is dmix, which grants the
    # number of periods but makes each 21 ms. So only short ones give the same delay everywhere.
    "ALSA": _Buffer(20, 7, 0.16),
}
STALLED_S = 1.5
# Without a list, miniaudio falls back to a silent back end and reports no error.
_BACKENDS = [miniaudio.Backend.PULSEAUDIO, miniaudio.Backend.ALSA]
_PI_HDMI = "vc4-hdmi"  # in ALSA's name for it


class Speaker:
    """Opening and closing it may block."""

    def __init__(
        self, device: str | None, volume: Callable[[], int], delay_s: float, mixer: Mixer
    ) -> None:
        self._fed_at_s = time.monotonic()
        _hush_alsa()
        os.putenv("PULSE_LATENCY_MSEC", str(_PULSE_LATENCY_MS))  # miniaudio has no setting for it
        try:
            cards = _Cards(_BACKENDS)
            buffer = _BUFFERS[cards.backend]
            self._device = miniaudio.PlaybackDevice(
                nchannels=1,
                sample_rate=RATE,
                buffersize_msec=buffer.period_ms,
                callback_periods=buffer.periods,
                device_id=_find(device, cards.get_playbacks()) if device else None,
                backends=_BACKENDS,
                app_name="Hangtime",
            )
            # How soon a sound can begin, on average. One that comes too late begins at once.
            self.lead_s = buffer.latency_s + delay_s + buffer.period_ms / 2000
            stream = self._stream(mixer, StreamClock(buffer.latency_s, delay_s), volume)
            next(stream)
            self._device.start(stream)
        except miniaudio.MiniaudioError:
            raise Problem(
                "No sound card answers, so the table is silent. "
                "Plug in a speaker and name its card with `audio`, "
                "or start with `--audio null` to go without."
            ) from None

    def stalled(self) -> bool:
        """miniaudio's own notice of a lost device is unreliable, so the stream is watched."""
        return time.monotonic() - self._fed_at_s > STALLED_S

    def close(self) -> None:
        self._device.close()

    def _stream(
        self, mixer: Mixer, clock: StreamClock, volume: Callable[[], int]
    ) -> Generator[array[int], int, None]:
        frame = 0
        frames = yield array("h")
        while True:
            self._fed_at_s = time.monotonic()
            samples = mixer.render(frame, frames, clock.heard_at_s(frame, self._fed_at_s))
            frame += frames
            frames = yield _at_volume(samples, volume())


def _at_volume(samples: array[int], percent: int) -> array[int]:
    """miniaudio's own volume is safe to set only from the stream, and then comes a period late."""
    if percent == 100 or not any(samples):
        return samples
    gain = (percent / 100) ** 2  # nearer to how loud it seems
    return array("h", [int(sample * gain) for sample in samples])


@cache
def _hush_alsa() -> object:
    """ALSA prints dozens of lines for each card it can't open. The cache keeps the handler."""
    handler = ctypes.CFUNCTYPE(None)(lambda: None)
    with suppress(OSError):
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(handler)
    return handler


class _Cards(miniaudio.Devices):  # type: ignore[misc]
    def _get_info(self, *_: object) -> dict[str, Any]:
        """miniaudio would open each card, and list none if one fails, as an empty HDMI does."""
        return {}


def card_names() -> list[str]:
    """This may block."""
    _hush_alsa()
    with suppress(miniaudio.MiniaudioError):
        return list(dict.fromkeys(card["name"] for card in _Cards(_BACKENDS).get_playbacks()))
    return []


def _find(name: str, cards: list[dict[str, Any]]) -> Any:
    for card in sorted(cards, key=lambda card: card["name"] != name):
        if name.casefold() in card["name"].casefold():
            return _direct(card["id"], card["name"])
    names = dict.fromkeys(card["name"] for card in cards)
    raise Problem(f"No sound card is called {quote(name)}. {suggest(name, names)}")


def _direct(device_id: Any, name: str) -> Any:
    """miniaudio would open ALSA's card ":N,M" through dmix, which can't drive a Pi's jack.

    A Pi's HDMI takes no samples but those of IEC 958, which its own default encodes.
    """
    way = rb"sysdefault:\1" if _PI_HDMI in name else rb"plughw:\1,\2"
    text = miniaudio.ffi.cast("char(*)[256]", device_id)
    text[0] = re.sub(rb"^:(\d+),(\d+)$", way, miniaudio.ffi.string(text[0]))
    return device_id
