"""A program on a pty, with someone at its keyboard."""

import os
import pty
import re
import subprocess
import threading
from contextlib import suppress

from tests.rigs.waiting import until


class Terminal:
    def __init__(self, command, env):
        self.text = ""
        self._master, slave = pty.openpty()
        env = {**env, "TERM": "xterm", "COLUMNS": "100"}
        command = ["env", "--default-signal=INT", *map(str, command)]  # a background job ignores it
        self.process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, env=env)
        os.close(slave)
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._master)

    def type(self, keys):
        os.write(self._master, keys.encode())

    def shows(self, text, seconds=20):
        def is_shown():
            has_ended = self.process.poll() is not None
            shown = text in re.sub(r"\x1b\[[0-9;?]*.", "", self.text)
            assert shown or not has_ended, self.text
            return shown

        until(is_shown, seconds, poll_s=0.02)

    def _read(self):
        with suppress(OSError):
            while data := os.read(self._master, 65536):
                self.text += data.decode(errors="ignore")
