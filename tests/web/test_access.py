"""Every route and every topic of one running table, as everybody who can reach it."""

import ast
import inspect
import json
import re
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import paho.mqtt.client as paho
import pytest

import hangtime
from hangtime.client.pairing import new_code
from hangtime.core.actions.registry import ACTIONS, COMMANDS
from hangtime.core.api import plain
from hangtime.core.api.json_schemas import schemas
from hangtime.link import joining
from hangtime.link.links import new_links
from hangtime.mqtt import home_assistant, link_topics
from hangtime.mqtt.address import Address
from tests.backups.folders import hurry_children
from tests.leagues.commissioner import FOUR, Commissioner
from tests.rigs.linked_tables import invite, url_of
from tests.rigs.live_table import LiveTable
from tests.rigs.waiting import until
from tests.web.rights import EVERYONE, OWNER, ROUTES, TOPICS
from tests.web.test_pairing import PAIRED_BEFORE

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
TURNED_AWAY = re.compile(rb"Only an owner|Only a phone that is paired|is not paired|own page may")
# The daemon writes down what its router holds, and its own login, which it keeps nowhere.
TELLING = """
import json, pathlib, sys
if "run" in sys.orig_argv and "hangtime" in sys.orig_argv:
    from aiohttp.web import AppRunner
    from hangtime.mqtt.broker import PrivateBroker

    def tell(kind, method, file, what):
        def telling(self, usual=getattr(kind, method)):
            pathlib.Path(file).write_text(json.dumps(what(self)))
            return usual(self)
        setattr(kind, method, telling)

    routes = lambda it: [(each.method, each.resource.canonical) for each in it.app.router.routes()]
    tell(AppRunner, "setup", "routes", routes)
    tell(PrivateBroker, "start", "login", lambda it: (it.inside.username, it.inside.password))
"""


class Hall:
    """A host with a league, two guests, and a phone of each kind."""

    def __init__(self, live):
        self.live, live.http.timeout_s = live, 60
        Commissioner(live.data_dir)("new", "Winter", *FOUR, "--rules", "vefn")
        (live.data_dir / "phones.json").write_text(PAIRED_BEFORE)
        live.cli.patch_python(TELLING)
        hurry_children(live).come_up()
        self.guest, self.other = (
            joining.join(new_links(), "table1", "", url_of(live), invite(live)) for _ in range(2)
        )
        self.routes = [tuple(each) for each in json.loads((live.folder / "routes").read_text())]
        self.removed = self._pair("owner")
        live.as_owner(f"/console/phones/{self.removed[0].removeprefix('phone-')}", "DELETE")
        self._logins = {
            "watcher": (None, None),
            "coach": self._pair("coach"),
            "owner": self._pair("owner"),
            "guest": (link_topics.username(self.guest.id), self.guest.host.password),
        }

    @property
    def logins(self):
        app = self.live.login()  # an owner's asking changes its password
        return self._logins | {"app": (app["username"], app["password"])}

    def _pair(self, role):
        code = new_code(self.live.data_dir, role)[0]
        login = json.load(self.live.http.request("/pair", "POST", json.dumps({"code": code})))
        return login["username"], login["password"]

    def ask(self, method, route, headers):
        """The status and the body. What it names and sends is nothing that could be carried out."""

        def unless_told_to_slow_down():
            answer = self.live.http.request(re.sub(r"{\w+}", "9", route), method, b"{}", headers)
            return answer.status != 429 and (answer.status, answer.read())

        return until(unless_told_to_slow_down, poll_s=0.1)

    def is_turned_away(self, method, route, headers):
        status, body = self.ask(method, route, headers)
        assert status < 500, (method, route, body)
        return status == 403 and (method == "HEAD" or bool(TURNED_AWAY.search(body)))

    def files(self):
        return {path: path.read_bytes() for path in self.live.data_dir.rglob("*.json")}


@pytest.fixture(scope="module")
def hall():
    with TemporaryDirectory(prefix="ht-") as folder, ExitStack() as stack:
        stack.callback((live := LiveTable(Path(folder))).close)
        yield Hall(live)
        assert "Traceback" not in live.process.log, live.process.log


def headers_of(username, password):
    """A login, wherever the table might look for one."""
    given = {"Cookie": f"{username}={password}", "Authorization": f"Bearer {password}"}
    return given if username else {}


def who_may(method, route):
    return ROUTES["GET" if method == "HEAD" else method, route]


# MQTT


def defined_topics():
    """From the code that names them."""
    names = {*schemas(), *(f"plain/{name}" for name in (*plain.OFFLINE, "reply"))}
    for path in Path(hangtime.__file__).parent.glob("mqtt/*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            match node:
                case ast.Call(ast.Attribute(attr="topic"), [ast.Constant(str(name))]):
                    names.add(name)
    address = Address(table="table1", host="", port=0)
    topics = {address.topic(name) for name in names} | {home_assistant.topic(address, "ANY", "ANY")}
    for name, each in vars(link_topics).items():
        made = [each("OWN"), each("OTHER")] if inspect.isfunction(each) else [each]
        if not name.startswith("_"):
            topics.update(it for it in made if isinstance(it, str) and "/" in it)
    return {topic for topic in topics if not topic.endswith("#")}


class Client:
    """It subscribes to everything, by a wildcard and by name."""

    def __init__(self, live, login, topics, through_tunnel=False):
        self.heard, subscribed = set(), []
        transport = "websockets" if through_tunnel else "tcp"
        self.mqtt = mqtt = paho.Client(paho.CallbackAPIVersion.VERSION2, transport=transport)
        mqtt.username_pw_set(*login)
        mqtt.reconnect_delay_set(0.1, 0.1)
        mqtt.on_connect = lambda *_: mqtt.subscribe([(topic, 0) for topic in ("#", *topics)])
        mqtt.on_subscribe = lambda *_: subscribed.append(True)
        mqtt.on_message = lambda _, __, message: self.heard.add((message.topic, message.payload))
        mqtt.connect_async("127.0.0.1", live.http.port if through_tunnel else live.mqtt_port)
        mqtt.loop_start()
        until(lambda: subscribed)

    def say(self, topics, text):
        """The broker acknowledges even what it drops."""
        sent = [self.mqtt.publish(topic, json.dumps(text), qos=1) for topic in topics]
        until(lambda: all(each.is_published() for each in sent))

    def topics_with(self, text):
        said = json.dumps(text).encode()
        return {topic for topic, payload in self.heard.copy() if payload == said}

    def close(self):
        self.mqtt.disconnect()
        with suppress(AttributeError):  # paho forgets a thread that ends just as it is stopped
            self.mqtt.loop_stop()


def test_somebody_has_said_who_may_use_each_topic():
    assert defined_topics() <= TOPICS.keys()


@pytest.mark.parametrize("through_tunnel", [False, True], ids=["direct", "tunnel"])
def test_each_topic_is_read_and_written_by_just_those_who_may(hall, through_tunnel):
    rights = {
        topic.replace("OWN", hall.guest.id).replace("OTHER", hall.other.id): who
        for topic, who in TOPICS.items()
    }
    with ExitStack() as stack:

        def connect(*how):
            stack.callback((client := Client(hall.live, *how)).close)
            return client

        table = connect(json.loads((hall.live.folder / "login").read_text()), rights)
        clients = {who: connect(it, rights, through_tunnel) for who, it in hall.logins.items()}
        for who, client in clients.items():
            client.say(rights, f"from the {who}")
        table.say(rights, "from the table")
        table.say(rights, "that is all")
        until(lambda: all(each.topics_with("that is all") for each in (table, *clients.values())))
    for who, client in clients.items():
        reads = {topic for topic, (readers, _) in rights.items() if who in readers}
        writes = {topic for topic, (_, writers) in rights.items() if who in writers}
        assert client.topics_with("from the table") == reads, who
        assert table.topics_with(f"from the {who}") == writes, who
    patterns = [re.sub(r"ANY|(?<=leagues/)\w+", "+", topic) for topic in rights]
    for topic, _ in table.heard:
        assert any(paho.topic_matches_sub(each, topic) for each in patterns), topic


def test_no_command_does_what_is_the_panels(hall):
    live = hall.live
    phone = live.connect(username=hall.logins["owner"][0], password=hall.logins["owner"][1])
    asked = json.load(live.http.request("/pair/owner", "POST"))
    number, claim = str(asked["number"]), json.dumps({"code": "", "request": asked["request"]})
    fields = {"phone": number, "launch": json.load(live.http.request("/table"))["launch"]}
    for action in ACTIONS.keys() - COMMANDS.keys():
        assert phone.send(action, **fields)["code"] == "forbidden"
    assert phone.send("say_code", **fields)["code"] == "not_now"
    assert live.http.request("/pair", "POST", claim).status == 403
    assert {form["action"] for form in live.http.state()["actions"]} <= COMMANDS.keys()


# HTTP


def test_somebody_has_said_who_may_use_each_route(hall):
    assert {each for each in hall.routes if each[0] != "HEAD"} == ROUTES.keys()


def test_a_route_turns_away_whoever_may_not_use_it_and_changes_nothing(hall):
    before = hall.files()
    for route in hall.routes:
        for who in EVERYONE - who_may(*route):
            assert hall.is_turned_away(*route, headers_of(*hall.logins[who])), (who, route)
    assert hall.files() == before


def test_nor_does_anybody_pass_for_an_owner(hall):
    username, password = hall.logins["owner"]
    others = {
        "a phone from the first release": headers_of("phone-0a1b2c", "secret"),
        "a wrong password": headers_of(username, password[:-1] + "x"),
        "an owner who was removed": headers_of(*hall.removed),
        "another site's page": headers_of(username, password) | {"Origin": "http://127.0.0.1:1"},
    }
    for route in (route for route, who in ROUTES.items() if who == OWNER):
        for who, headers in others.items():
            assert hall.is_turned_away(*route, headers), (who, route)
    as_owner = headers_of(username, password)
    invited = hall.live.http.request("/console/phones", "POST", '{"role": "owner"}', as_owner)
    assert invited.status == 403


def test_no_other_method_is_answered(hall):
    for route in {route for _, route in hall.routes}:
        for method in (each for each in METHODS if (each, route) not in ROUTES):
            assert hall.ask(method, route, {})[0] in (403, 405), (method, route)


def test_a_route_lets_in_whoever_may_use_it(hall):
    for route, allowed in ROUTES.items():
        for who in allowed:
            assert not hall.is_turned_away(*route, headers_of(*hall.logins[who])), (who, route)
