"""The real daemon and its Mosquitto, with all that a test reaches them by."""

import json
import os
import socket
import time

from tests.rigs.command_line import CommandLine
from tests.rigs.daemon_process import DaemonProcess
from tests.rigs.forked_daemon import ForkedDaemon
from tests.rigs.http_client import HttpClient
from tests.rigs.phone import Phone
from tests.rigs.pins import REST_S, Pins
from tests.rigs.ports import free_port
from tests.rigs.waiting import until

# The tests in these folders don't look at how a launch begins or ends, so theirs may be forks.
FORKING = tuple(
    f"tests/{folder}/"
    for folder in (
        "backups",
        "doctor",
        "journal",
        "leagues",
        "link",
        "mqtt",
        "page",
        "posts",
        "web",
    )
)


class LiveTable:
    def __init__(self, folder, pico=False):
        self.folder = folder
        self.data_dir = folder / "data"
        self.config = folder / "table.toml"
        self.config.write_text("")
        self.mqtt_port = free_port()
        self.http = HttpClient(free_port())
        self.cli = CommandLine(folder)
        self.pins = Pins(folder, pico)
        self.process = None
        self.phone = None
        self._phones = []

    def command(self, *options, audio="null"):
        places = ["--config", self.config, "--data-dir", self.data_dir, *self.pins.options]
        ports = ["--mqtt-port", self.mqtt_port, "--http-port", self.http.port]
        sound = ["--audio", audio] if audio else []
        return self.cli.command("run", *places, *ports, *sound, *options)

    def launch(self, *options, config=None, audio="null", prefix=()):
        if config is not None:
            self.config.write_text(config)
        command = self.command(*options, audio=audio)
        may_fork = os.environ.get("PYTEST_CURRENT_TEST", "").startswith(FORKING)
        kind = ForkedDaemon if may_fork and self.cli.is_plain and not prefix else DaemonProcess
        self.process = kind([*prefix, *command], self.folder, self.cli.env)
        return self

    def start(self, *options, **settings):
        """Launch, connect a phone that may command, and let the guard's first rest pass."""
        self.launch(*options, **settings).join()
        time.sleep(REST_S)
        return self

    def come_up(self, *options, **settings):
        """`start` for a test that needs HTTP at once, and no run."""
        self.launch(*options, **settings).join()
        until(self.http.state)
        return self

    def join(self):
        self.phone = self.connect(**self.login())
        until(lambda: self.phone.status == "online")

    def login(self):
        path = self.data_dir / "credentials.json"
        until(lambda: path.exists() or self.process.poll() is not None)
        assert path.exists(), self.process.log
        address = json.loads(path.read_text())["address"]
        return {key: address[key] for key in ("port", "username", "password", "ca_file")}

    def as_owner(self, path, method="GET", body=None):
        """The status and the JSON of a console route's answer. `body` is bytes, or goes as JSON."""
        key = json.loads((self.data_dir / "credentials.json").read_text())["owner_key"]
        sent = body if isinstance(body, bytes | None) else json.dumps(body)
        answer = self.http.request(path, method, sent, {"Authorization": f"Bearer {key}"})
        return answer.status, json.load(answer)

    def connect(self, port=None, **login):
        self._phones.append(Phone(port or self.mqtt_port, **login))
        return self._phones[-1]

    def kill(self):
        """End the daemon as a crash would, and wait until its broker has followed."""
        self.process.kill()
        self.process.wait()
        until(lambda: not self._broker_listens())
        while self._phones:
            self._phones.pop().close()

    def close(self):
        for phone in self._phones:
            phone.close()
        if self.process:
            self.process.end()
        self.pins.close()

    def _broker_listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.mqtt_port)) == 0
