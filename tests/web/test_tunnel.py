"""What an unpaired client can and can't do on the HTTP port."""

import json
import select
import socket
from contextlib import ExitStack, suppress

from hangtime.mqtt.packets import CONNECT, packet, string
from tests.rigs.own_broker import OwnBroker
from tests.rigs.waiting import until
from tests.rigs.web_client import WebClient

TOPICS = "hangtime/table1"
ACCEPTED = b"\x20\x02\x00\x00"


def watcher(live, **options):
    client = WebClient(live.http.port, **options).connect().subscribe(f"{TOPICS}/#")
    client.read_until(b"online")
    return client


def test_an_unpaired_client_can_only_watch(live):
    client = watcher(live.start())
    client.publish(f"{TOPICS}/command", b'{"action": "countdown", "seconds": 9, "id": "forged"}')
    for name in ("status", "state", "beat", "command"):
        client.publish(f"{TOPICS}/{name}", b'"forged"', retain=True)
        WebClient(live.http.port).connect(will_topic=f"{TOPICS}/{name}").socket.close()
    for guess in ("hangtime", "table", "table1", "hangtime-table1"):
        WebClient(live.http.port).connect(client_id=guess).socket.close()
    client.received = b""
    client.read_until(b"/beat")
    assert live.phone.send("ping")["ok"]
    assert b"forged" not in client.received + watcher(live).received
    assert (live.phone.messages["status"], live.phone.state["timer"]) == (["online"], None)


def test_only_the_tables_own_page_reaches_the_tunnel_and_pairing(live):
    live.come_up(config='http_name = "football.example"')
    for headers, status in [
        ({"Host": "localhost:80", "Origin": "http://localhost:80"}, 101),
        ({"Host": f"{socket.gethostname().split('.')[0]}.local"}, 101),
        ({"Host": "Football.example", "Origin": "https://football.example"}, 101),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Host": "elsewhere.example", "Origin": "http://elsewhere.example"}, 403),
        ({"Host": "[bad"}, 403),
        ({"Host": "localhost:abc"}, 403),
    ]:
        assert WebClient(live.http.port, **headers).status == status, headers
        answer = live.http.request("/pair", "POST", b"no json", headers)
        assert answer.status == (400 if status == 101 else 403), headers


def test_the_page_comes_under_a_strict_policy(live):
    policy = live.start().http.request("/").headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "unsafe" not in policy


def test_an_oversized_or_flooding_client_is_cut_off_and_play_goes_on(live):
    live.start().pins.start_by_hand()
    large, chatty = watcher(live), watcher(live)
    large.publish("elsewhere", b"x" * 8192)
    large.read_until(b"8192 bytes at most")
    chatty.send(b"\xc0\x00" * 300)
    chatty.read_until(b"100 packets a second at most")
    assert live.http.request("/pair", "POST", b"x" * 2000).status == 413
    assert live.pins.motor_on


def test_a_stalled_reader_is_cut_off_while_the_others_read_on(live):
    phone = live.start().phone
    stalled = watcher(live, receive_buffer=2048)
    for _ in range(200):
        phone.send("begin", procedure="punt")
    assert len(stalled.read_to_the_end()) < 200 * len(json.dumps(phone.state, separators=",:"))
    assert watcher(live).status == 101


def hello(*login, client_id=""):
    flags = b"\xc2" if login else b"\x02"
    fields = b"".join(map(string, (client_id, *login)))
    return packet(CONNECT, string("MQTT") + b"\x04" + flags + b"\0\0" + fields)


def greet(live, *login):
    """A client, and the first that it is told."""
    client = WebClient(live.http.port)
    client.send(hello(*login, client_id=f"page-{id(client)}"))
    return client, client.socket.recv(4096)


def test_the_hundred_and_first_watcher_is_refused_until_one_leaves(live):
    live.come_up()
    clients = [WebClient(live.http.port).connect() for _ in range(100)]
    assert b"has 100 watchers" in greet(live)[1]
    assert b"has 100 watchers" in greet(live, "", "Mosquitto takes this for no login")[1]
    impostor, answer = greet(live, "coach", "a guess")
    assert ACCEPTED not in answer + impostor.read_to_the_end()
    clients[0].socket.close()
    until(lambda: ACCEPTED in greet(live)[1])


def test_a_login_gets_in_past_a_crowd_at_every_door(live):
    def connect(port, source="127.0.0.1"):
        return stack.enter_context(socket.create_connection(("127.0.0.1", port), 20, (source, 0)))

    def brokers_port_is_full():
        link = connect(live.mqtt_port)
        with suppress(ConnectionError):
            link.sendall(hello())
            return link.recv(4) != ACCEPTED
        return True

    login = live.come_up().login()
    with ExitStack() as stack:
        watchers = [WebClient(live.http.port).connect() for _ in range(100)]
        until(brokers_port_is_full, poll_s=0)
        bystander = connect(live.http.port)
        crowd = []
        for _ in range(6):  # in batches that the listener's backlog holds
            crowd += [connect(live.http.port, source="127.0.0.2") for _ in range(50)]
            assert live.http.request("/table").status == 200
        phone, answer = greet(live, login["username"], login["password"])
        assert ACCEPTED in answer
        phone.publish(f"{TOPICS}/command", b'{"action": "stop", "id": "crowded"}')
        assert live.phone.reply_to("crowded")["ok"]

        assert select.select([crowd[0], crowd[-1], bystander], [], [], 0)[0] == [crowd[0]]
        watchers[0].subscribe(f"{TOPICS}/status").read_until(b"online")


def test_a_storm_of_requests_is_turned_away_and_ends_no_run(live):
    live.start().pins.start_by_hand()
    with ExitStack() as stack:
        address = ("127.0.0.1", live.http.port)
        links = [stack.enter_context(socket.create_connection(address)) for _ in range(350)]
        for link in links:
            link.sendall(b"GET /qr.svg HTTP/1.1\r\nHost: localhost\r\n\r\n" * 20)
        assert any(b" 429 " in link.makefile("rb").read() for link in links)
    assert live.phone.send("stop")["ok"]
    assert until(lambda: live.phone.events("run_ended"))[0]["reason"] == "stop"


def test_an_idle_connection_is_dropped(live):
    with socket.create_connection(("127.0.0.1", live.come_up().http.port), timeout=30) as idle:
        assert idle.recv(1) == b""


def test_on_the_users_broker_the_tunnel_passes_nothing_but_reading_the_table(live):
    with OwnBroker(live.folder) as own:
        live.start(config=own.config() + own.WATCH_LOGIN)
        commander, snoop = watcher(live), watcher(live)
        commander.publish(f"{TOPICS}/command", b'{"action": "countdown", "seconds": 9}')
        snoop.subscribe("#")
        for client in (commander, snoop):
            client.read_until(b"may only subscribe")
        assert live.phone.send("ping")["ok"]
        assert live.phone.state["timer"] is None
        assert (
            "needs the private broker" in live.cli.run("pair", "--data-dir", live.data_dir).stderr
        )
