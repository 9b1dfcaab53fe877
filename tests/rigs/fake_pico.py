"""A Pico on a pty: the firmware's own files on MicroPython's unix port, with a bench for pins."""

import os
import pty
import select
import shutil
import socket
import subprocess
import sys
import threading
import tty
from contextlib import suppress
from pathlib import Path

import pytest

from hangtime.guard.flash import FIRMWARE
from hangtime.system.priority import DAEMON_NICENESS
from hangtime_guard.framing import VERSION

BOARD = Path(__file__).with_name("pico_board")
RESET = 3
OUTPUTS = (17, 18, 15)  # the relay's pin, and the usual ones for the cutoff and the speed
# controller/prepare may put it in .venv, which need not be on the PATH.
MICROPYTHON = shutil.which(
    "micropython", path=f"{Path(sys.executable).parent}:{os.environ['PATH']}"
)


def need_micropython():
    if not MICROPYTHON and "CI" not in os.environ:
        pytest.skip("needs MicroPython's unix port")


class FakePico:
    """`port` comes and goes as a USB device's does. `drive` is the Pico's own file system."""

    def __init__(self, folder, bench_path):
        need_micropython()
        self.port, self.drive = folder / "ttyACM0", folder / "pico"
        self.env = {"BOARD": "Raspberry Pi Pico with RP2040", "RELEASE": "1.25.0"}
        self.env |= {"BENCH": str(bench_path), "MICROPYPATH": f"{BOARD}:.frozen"}
        self.to_pico = self.to_host = lambda data: data  # what the cable does to the bytes
        self.process = None
        self._plugged = threading.Event()
        shutil.copytree(FIRMWARE, self.drive / FIRMWARE.name, ignore=lambda *_: ["__pycache__"])
        (self.drive / FIRMWARE.name / "main.py").rename(self.drive / "main.py")

    def plug(self):
        self._plugged.set()
        self._boot()
        self._thread = threading.Thread(target=self._carry, daemon=True)
        self._thread.start()
        return self

    def unplug(self):
        if self._plugged.is_set():
            self._plugged.clear()
            self._thread.join()

    def of_version(self, version):
        """Unplugs it, and has its firmware name that version of the protocol."""
        self.unplug()
        framing = self.drive / FIRMWARE.name / "framing.py"
        before, after = framing.read_text().split(f"VERSION = {VERSION}")
        framing.write_text(f"{before}VERSION = {version}{after}")
        return self

    def _boot(self):
        self._master, self._slave = pty.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self.port.symlink_to(os.ttyname(self._slave))
        self.process = subprocess.Popen(
            [MICROPYTHON, BOARD / "boot.py"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            cwd=self.drive,
            env=self.env,
        )
        with suppress(PermissionError):  # or other tests' daemons would starve it past a press
            os.setpriority(os.PRIO_PROCESS, self.process.pid, DAEMON_NICENESS)

    def _power_off(self):
        self.port.unlink()
        self.process.kill()
        self.process.communicate()
        os.close(self._master)
        os.close(self._slave)
        with socket.socket(socket.AF_UNIX) as pull_down, suppress(OSError):
            pull_down.connect(self.env["BENCH"])
            pull_down.send(b"".join(b"%d 0\n" % pin for pin in OUTPUTS))

    def _carry(self):
        while self._plugged.is_set():
            said = self.process.stdout.fileno()
            ready = select.select([self._master, said], [], [], 0.02)[0]
            with suppress(BlockingIOError, BrokenPipeError):
                if self._master in ready:
                    self.process.stdin.write(self.to_pico(os.read(self._master, 4096)))
                if said in ready and (data := os.read(said, 4096)):
                    os.write(self._master, self.to_host(data))
                elif said in ready and self.process.wait() == RESET:
                    self._power_off()
                    self._boot()
                elif said in ready:
                    break
        self._power_off()
