"""The real daemon and its Mosquitto, with a bench for pins and a client for a phone."""

import http.client
import itertools
import json
import os
import random
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import paho.mqtt.client as paho

from hangtime.guard.bench import Bench
from tests.rigs.fake_pico import FakePico

HANGTIME = [sys.executable, "-m", "hangtime"]
RELAY = 17
PINS = {"stop": 27, "home": 22, "away": 23, "next": 24, "up": 5, "down": 6}
PINS |= {"undo": 25, "timeout": 26, "kickoff": 13, "enable": 16}
PICO_PINS = PINS | {"away": 21, "next": 20, "undo": 19}
REST_S = 0.55
# A prefix that launches the table as an ordinary user's would be.
NO_PRIORITY = ["prlimit", "--rtprio=0"]
NO_PRIORITY += ["setpriv", "--bounding-set", "-sys_nice"] if os.geteuid() == 0 else []

# Below the range that the kernel hands out, and apart for each process of a parallel test run.
lane = int(os.environ.get("PYTEST_XDIST_WORKER", "gw15")[2:])
_ports = itertools.count(random.SystemRandom().randrange(500))


def free_port():
    while True:
        port = 12_000 + lane % 16 * 1000 + next(_ports) % 1000
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


def at_usual_niceness():
    """A prefix that keeps a program from inheriting this one's niceness, and adding to it."""
    return ["nice", "-n", str(-os.nice(0))]


def until(condition, seconds=20, poll_s=0.005):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "what was waited for did not happen"
        time.sleep(poll_s)
    return value


class Phone:
    def __init__(self, port, username=None, password=None, ca_file=None):
        self.messages = {name: [] for name in ("status", "state", "event", "reply")}
        self.accepted = []  # the commands that the table took
        self._ids = itertools.count()
        self._subscribed = False
        self.client = client = paho.Client(paho.CallbackAPIVersion.VERSION2)
        client.username_pw_set(username, password)
        if ca_file:
            client.tls_set(str(ca_file))
        client.reconnect_delay_set(0.1, 0.1)
        topics = [(f"hangtime/table1/{name}", 0) for name in self.messages]
        client.on_connect = lambda *_: client.subscribe(topics)
        client.on_subscribe = lambda *_: setattr(self, "_subscribed", True)
        client.on_message = self._on_message
        client.connect_async("127.0.0.1", port)
        client.loop_start()
        until(lambda: self._subscribed)

    def close(self):
        self.client.disconnect()
        with suppress(AttributeError):  # paho forgets a thread that ends just as it is stopped
            self.client.loop_stop()

    @property
    def status(self):
        return (self.messages["status"] or [None])[-1]

    @property
    def state(self):
        return until(lambda: self.messages["state"])[-1]

    def events(self, kind):
        return [event for event in self.messages["event"] if event["type"] == kind]

    def publish(self, payload, topic="command", retain=False):
        payload = json.dumps(payload) if isinstance(payload, dict) else payload
        return self.client.publish(f"hangtime/table1/{topic}", payload, int(retain), retain)

    def reply_to(self, command_id):
        return until(lambda: [r for r in self.messages["reply"] if r["id"] == command_id])[0]

    def send(self, action, **fields):
        if action == "start" and "at_ms" not in fields:
            fields["at_ms"] = self.send("ping")["now_ms"]
        command = {"action": action, "id": f"{id(self)}-{next(self._ids)}", **fields}
        self.publish(command)
        reply = self.reply_to(command["id"])
        if reply["ok"]:
            self.accepted.append(command)
        return reply

    def _on_message(self, _client, _data, message):
        topic = message.topic.rsplit("/", 1)[1]
        raw = topic == "status"
        self.messages[topic].append(
            message.payload.decode(errors="replace") if raw else json.loads(message.payload)
        )


class LiveTable:
    def __init__(self, folder, program=HANGTIME, pico=False):
        self.folder = folder
        self.program = program
        self.data_dir = folder / "data"
        self.config = folder / "table.toml"
        self.config.write_text("")
        self.mqtt_port, self.http_port = free_port(), free_port()
        self.env = {**os.environ, "XDG_CONFIG_HOME": str(folder), "XDG_DATA_HOME": str(folder)}
        self.env["PYTHONPATH"] = f"{folder}:{os.environ.get('PYTHONPATH', folder)}"
        self.writes = []  # each write to the relay's pin: its level and its time
        self.bench = Bench(folder / "wires", self._on_output)
        self.pico = FakePico(folder, self.bench.path).plug() if pico else None
        self.pins = PICO_PINS if pico else PINS
        self.process = None
        self.phone = None
        self._phones = []

    @property
    def guard_options(self):
        if self.pico:
            return ["--serial", self.pico.port, "--host", "127.0.0.1"]
        return ["--wires", self.bench.path]

    def launch(self, *options, config=None, audio="null", prefix=()):
        if config is not None:
            self.config.write_text(config)
        places = ["--config", self.config, "--data-dir", self.data_dir, *self.guard_options]
        ports = ["--mqtt-port", self.mqtt_port, "--http-port", self.http_port]
        sound = ["--audio", audio] if audio else []
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                list(map(str, [*prefix, *self.program, "run", *places, *ports, *sound, *options])),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=self.env,
                cwd=self.folder,
            )
        return self

    def start(self, *options, **settings):
        """Launch, connect a phone that may command, and let the guard's first rest pass."""
        self.launch(*options, **settings)._join()
        time.sleep(REST_S)
        return self

    def come_up(self, *options, **settings):
        """`start` for a test that needs HTTP at once, and no run."""
        self.launch(*options, **settings)._join()
        until(self.http_state)
        return self

    def kill(self):
        """End the daemon as a crash would, and wait until its broker has followed."""
        self.process.kill()
        self.process.wait()
        until(lambda: not self._broker_listens())
        while self._phones:
            self._phones.pop().close()

    def patch_python(self, code):
        """Run `code` at the start of each Python process that the table starts from now on."""
        (self.folder / "sitecustomize.py").write_text(code)

    def login(self):
        path = self.data_dir / "credentials.json"
        until(lambda: path.exists() or self.process.poll() is not None)
        assert path.exists(), self.log
        address = json.loads(path.read_text())["address"]
        return {key: address[key] for key in ("port", "username", "password", "ca_file")}

    def connect(self, port=None, **login):
        self._phones.append(Phone(port or self.mqtt_port, **login))
        return self._phones[-1]

    def close(self):
        for phone in self._phones:
            phone.close()
        if self.process and self.process.poll() is None:
            self.process.terminate()
            self.process.send_signal(signal.SIGCONT)  # in case a test froze it
            try:
                self.process.wait(10)
            finally:
                self.process.kill()
        if self.pico:
            self.pico.unplug()
        self.bench.close()

    def cli(self, *words, **options):
        command = list(map(str, [*self.program, *words]))
        return subprocess.run(
            command, capture_output=True, text=True, env=self.env, timeout=60, **options
        )

    def child(self, word):
        """The id of the daemon's child process whose command line holds `word`, if there is one."""
        for stat in Path("/proc").glob("[0-9]*/stat"):
            try:
                parent = int(stat.read_text().rsplit(")", 1)[1].split()[1])
                if parent == self.process.pid and word in stat.with_name("cmdline").read_text():
                    return int(stat.parent.name)
            except OSError:
                continue
        return None

    def http(self, path, method="GET", body=None, headers=()):
        link = http.client.HTTPConnection("127.0.0.1", self.http_port, timeout=5)
        link.request(method, path, body, {"Connection": "close", **dict(headers)})
        return link.getresponse()

    def http_state(self):
        try:
            return json.load(self.http("/state"))
        except ConnectionError:
            return None

    def faults(self):
        state = until(self.http_state)
        return {fault["code"]: fault["message"] for fault in state["faults"]}

    @property
    def log(self):
        return (self.folder / "log").read_text()

    # The pins

    def press(self, *buttons):
        for button in buttons:
            self.hold(button)
            time.sleep(0.08)
            self.let_go(button)
            time.sleep(0.06)

    def hold(self, button):
        self.bench.set(self.pins[button], 0)

    def let_go(self, button):
        self.bench.set(self.pins[button], 1)

    @property
    def edges(self):
        """When the relay's pin changed, counting from the level it was claimed at."""
        return [
            after[1] for before, after in itertools.pairwise(self.writes) if before[0] != after[0]
        ]

    @property
    def motor_on(self):
        return len(self.edges) % 2 == 1

    @property
    def runs_s(self):
        return [off - on for on, off in zip(self.edges[::2], self.edges[1::2], strict=False)]

    def start_by_hand(self, hand="home"):
        time.sleep(REST_S)
        before = len(self.edges)
        self.press(hand)
        until(lambda: len(self.edges) > before)

    def wait_for_step(self, step):
        until(lambda: (self.phone.state["procedure"] or {}).get("step") == step)

    def _join(self):
        self.phone = self.connect(**self.login())
        until(lambda: self.phone.status == "online")

    def _broker_listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.mqtt_port)) == 0

    def _on_output(self, gpio, level, at_s):
        if gpio == RELAY:
            self.writes.append((level, at_s))
