"""A real PulseAudio with a null sink, and a recording of all that is played on it."""

import os
import subprocess
import threading
import time
from array import array

from tests.rigs.live_table import until

RATE = 22050


class SoundServer:
    def __init__(self, folder, records=True):
        self._records = records
        self.socket = folder / "pulse.sock"
        self.env = {
            "PULSE_SERVER": f"unix:{self.socket}",
            "PULSE_RUNTIME_PATH": str(folder / "pulse"),
        }
        self._own_env = {
            **os.environ,
            **self.env,
            "HOME": str(folder),
            "XDG_CONFIG_HOME": str(folder),
        }
        self.start()

    def start(self):
        self.samples = array("h")
        self._origins = []
        self.socket.unlink(missing_ok=True)
        self._server = self._launch(
            *("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"),
            *("-L", f"module-null-sink sink_name=hall rate={RATE} channels=1 norewinds=1"),
            *("-L", f"module-native-protocol-unix socket={self.socket} auth-anonymous=1"),
        )
        until(self.socket.exists)
        if not self._records:
            return
        self._recorder = self._launch(
            *("parec", "-d", "hall.monitor", "--raw", "--format=s16le", "--channels=1"),
            *(f"--rate={RATE}", "--latency-msec=5"),
        )
        self._thread = threading.Thread(target=self._record, daemon=True)
        self._thread.start()
        until(lambda: self.samples)

    def stop(self):
        for process in (self._recorder, self._server) if self._records else (self._server,):
            process.kill()
            process.wait()
        if self._records:
            self._thread.join()

    @property
    def pid(self):
        return self._server.pid

    def is_played_on(self):
        with self._launch("pactl", "list", "short", "sink-inputs") as listing:
            return bool(listing.stdout.read())

    def sounds(self, since_s, gap_s=0.2):
        """When each sound began and ended, on the monotonic clock. Silence parts them."""
        found = []
        for index, sample in enumerate(self.samples[:]):
            if abs(sample) > 500:
                if found and index - found[-1][1] < gap_s * RATE:
                    found[-1][1] = index
                else:
                    found.append([index, index])
        spans = [(self._time_of(first), self._time_of(last)) for first, last in found]
        return [span for span in spans if span[0] >= since_s]

    def _time_of(self, index):
        """Samples can only reach us late, so the promptest of those near it tells the time."""
        near = [origin for count, origin in self._origins[:] if abs(count - index) < RATE / 2]
        return min(near) + index / RATE

    def _launch(self, *command):
        return subprocess.Popen(
            command, env=self._own_env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )

    def _record(self):
        while data := os.read(self._recorder.stdout.fileno(), 65536):
            count = len(self.samples) + len(data) // 2
            self._origins.append((count, time.monotonic() - count / RATE))
            self.samples.frombytes(data)
