"""A real PulseAudio with a null sink, and a recording of all that is played on it."""

import os
import subprocess

from tests.rigs.recording import Recording
from tests.rigs.waiting import until

RATE = 22050


class SoundServer:
    def __init__(self, folder, records=True):
        self._records = records
        self.socket = folder / "pulse.sock"
        self.env = {
            "PULSE_SERVER": f"unix:{self.socket}",
            "PULSE_RUNTIME_PATH": str(folder / "pulse"),
            # On a login's bus, PulseAudio quits if another has taken its name there.
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/no-bus",
        }
        self._own_env = {
            **os.environ,
            **self.env,
            "HOME": str(folder),
            "XDG_CONFIG_HOME": str(folder),
        }
        self.start()

    def start(self):
        self.socket.unlink(missing_ok=True)
        self._server = self._launch(
            *("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"),
            *("-L", f"module-null-sink sink_name=hall rate={RATE} channels=1 norewinds=1"),
            *("-L", f"module-native-protocol-unix socket={self.socket} auth-anonymous=1"),
        )
        until(self.socket.exists)
        if not self._records:
            return
        recorder = self._launch(
            *("parec", "-d", "hall.monitor", "--raw", "--format=s16le", "--channels=1"),
            *(f"--rate={RATE}", "--latency-msec=5"),
        )
        self._recording = Recording(recorder, RATE)
        self.samples, self.sounds = self._recording.samples, self._recording.sounds

    def stop(self):
        if self._records:
            self._recording.close()
        self._server.kill()
        self._server.wait()

    @property
    def pid(self):
        return self._server.pid

    def is_played_on(self):
        with self._launch("pactl", "list", "short", "sink-inputs") as listing:
            return bool(listing.stdout.read())

    def _launch(self, *command):
        return subprocess.Popen(
            command, env=self._own_env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
