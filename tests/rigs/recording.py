"""What a recorder hears, and when. It writes 16-bit mono samples to its standard output."""

import os
import threading
import time
from array import array

import miniaudio

from hangtime.voice.sounds import CLIPS, RATE
from tests.rigs.waiting import until

AUDIBLE = 500  # 1.5 % of full scale


def clips_in(samples, names):
    """Those of the shipped clips that are in the samples, which were played at full volume.

    A clip is looked for piece by piece, as a busy machine may put a gap into it.
    """
    heard = samples.tobytes()

    def is_there(name):
        clip = miniaudio.decode_file(str(CLIPS / f"{name}.ogg"), nchannels=1, sample_rate=RATE)
        pieces = [clip.samples[at : at + 256] for at in range(0, len(clip.samples), 256)]
        loud = [piece.tobytes() for piece in pieces if max(piece) > AUDIBLE]
        return sum(piece in heard for piece in loud) > len(loud) / 2

    return list(filter(is_there, names))


class Recording:
    def __init__(self, recorder, rate):
        self.samples = array("h")
        self._recorder = recorder
        self._rate = rate
        self._origins = []
        self._thread = threading.Thread(target=self._record, daemon=True)
        self._thread.start()
        until(lambda: self.samples)

    def close(self):
        self._recorder.kill()
        self._recorder.wait()
        self._thread.join()

    def sounds(self, since_s, gap_s=0.2):
        """When each sound began and ended, on the monotonic clock. Silence parts them."""
        found = []
        for index, sample in enumerate(self.samples[:]):
            if abs(sample) > AUDIBLE:
                if found and index - found[-1][1] < gap_s * self._rate:
                    found[-1][1] = index
                else:
                    found.append([index, index])
        spans = [(self._time_of(first), self._time_of(last)) for first, last in found]
        return [span for span in spans if span[0] >= since_s]

    def _time_of(self, index):
        """Samples can only reach us late, so the promptest of those near it tells the time."""
        near = [origin for count, origin in self._origins[:] if abs(count - index) < self._rate / 2]
        return min(near) + index / self._rate

    def _record(self):
        while data := os.read(self._recorder.stdout.fileno(), 65536):
            count = len(self.samples) + len(data) // 2
            self._origins.append((count, time.monotonic() - count / self._rate))
            self.samples.frombytes(data)
