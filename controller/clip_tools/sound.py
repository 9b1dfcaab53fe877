"""Trim, level, encode and decode a clip."""

import io
from typing import TypeAlias

import miniaudio
import numpy as np
import soundfile
from numpy.typing import NDArray
from scipy.ndimage import minimum_filter1d, uniform_filter1d

Samples: TypeAlias = NDArray[np.float32]

RATE = 22050
LOUDNESS = 0.14  # RMS of the voiced part
CEILING = 0.82  # leaves room for the overshoot of Vorbis
AUDIBLE = 0.02
HISS = 0.004  # RMS of the faintest f or th, just above the voice's own noise
ONSET_LIFT = 5.0  # the most that a soft first consonant is amplified


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def envelope(samples: Samples, seconds: float) -> Samples:
    power = uniform_filter1d(np.square(samples), frames(seconds))
    rms: Samples = np.sqrt(np.maximum(power, 0))
    return rms


def onset(samples: Samples) -> float:
    """Seconds until the clip is audible."""
    return int(np.argmax(np.abs(samples) >= AUDIBLE)) / RATE


def level(samples: Samples) -> Samples:
    """Scale to the common loudness, and duck the few peaks that then pass the ceiling."""
    rms = envelope(samples, 0.03)
    voiced = samples[rms > 0.2 * rms.max()]
    scaled = samples * (LOUDNESS / np.sqrt(np.mean(np.square(voiced))))
    room = CEILING / np.maximum(np.abs(scaled), CEILING)
    limited: Samples = scaled * uniform_filter1d(minimum_filter1d(room, frames(0.02)), frames(0.01))
    return limited


def trim(samples: Samples) -> Samples:
    """Cut at the silence on either side of the speech, so that soft consonants stay."""
    speech = np.flatnonzero(envelope(samples, 0.02) > 4 * HISS)
    silence = np.flatnonzero(envelope(samples, 0.04) < HISS)
    start = silence[silence < speech[0]].max(initial=0)
    # A final t or k is released after a silence of its own, hence the wider reach.
    end = speech[-1] + frames(0.2)
    sounding = start + np.flatnonzero(envelope(samples, 0.004)[start:end] > HISS)
    trimmed: Samples = samples[sounding[0] : sounding[-1] + frames(0.01)]
    return trimmed


def lift_onset(samples: Samples) -> Samples:
    """Raise a soft first consonant until it is audible: cutting it would change the word."""
    rms = np.maximum.accumulate(envelope(samples, 0.004))
    gain = np.clip(0.8 * AUDIBLE / np.maximum(rms, 1e-6), 1, ONSET_LIFT)
    lifted: Samples = samples * uniform_filter1d(gain, frames(0.002))
    return lifted


def fade(samples: Samples) -> Samples:
    position = np.arange(len(samples))
    ramps = np.minimum(position / frames(0.002), position[::-1] / frames(0.012))
    faded: Samples = (samples * np.minimum(ramps, 1)).astype(np.float32)
    return faded


def master(take: Samples) -> bytes:
    """A raw take as the Ogg Vorbis file that ships."""
    samples = fade(lift_onset(trim(level(take))))
    ogg = io.BytesIO()
    soundfile.write(ogg, samples, RATE, format="OGG", subtype="VORBIS", compression_level=0.4)
    return ogg.getvalue()


def decode(ogg: bytes) -> Samples:
    """Decode with the table's own decoder."""
    decoded = miniaudio.decode(ogg, miniaudio.SampleFormat.FLOAT32, nchannels=1, sample_rate=RATE)
    samples: Samples = np.array(decoded.samples, dtype=np.float32)
    return samples
