"""A guest's few words with its host by HTTP: who are you, let me join, and goodbye. They block."""

import http.client
import socket
from contextlib import closing, suppress
from typing import Annotated, TypeVar
from urllib.parse import urlsplit

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from hangtime.core.base.text import printable, quote
from hangtime.core.base.validation import BAD_JSON
from hangtime.core.link.messages import BoardNumber, Id, Name, News
from hangtime.core.settings import Settings
from hangtime.link.links import Host, Links, Place, Port, Secret, new_links, other_release, release
from hangtime.system.problem import Problem

T = TypeVar("T")

ASKING_S = 2
JOINING_S = 10
_LONGEST_ANSWER = 4000


class Hello(News, frozen=True):
    id: Id
    launch: str
    name: Name
    mqtt_port: Port
    guests: tuple[Id, ...]
    league: Name | None  # its newest, by which a person can tell it from others


class Joining(News, frozen=True):
    code: Annotated[str, Meta(max_length=40)]
    key: Secret
    name: Name


class Welcome(Struct, frozen=True):
    password: Secret
    board: BoardNumber
    host_board: BoardNumber


class Leaving(Struct, frozen=True):
    id: Id
    password: Secret


class _Refusal(Struct):
    error: str


def place_of(typed: str) -> Place:
    """Any address of a table's page will do, with or without its `http://`."""
    text = typed.strip()
    with suppress(ValueError):
        url = urlsplit(text if "//" in text else f"http://{text}")
        if url.scheme == "http" and url.hostname and url.port != 0 and len(text) < 300:
            url.hostname.encode("idna")
            if url.hostname.isprintable() and " " not in url.hostname:
                return Place(url.hostname, url.port or Settings().http_port)
    raise Problem(
        f"{quote(typed)} is not a table's address. Give the host's page, such as "
        f"http://192.168.1.20:{Settings().http_port}/"
    )


def greet(place: Place) -> Hello:
    """Raises `Problem`. A table of another release is greeted too, as this shape never changes."""
    status, body = _ask(place, "GET", "/link", None, ASKING_S)
    if status == 404 and _ask(place, "GET", "/health", None, ASKING_S)[1].startswith(b'{"ok"'):
        raise Problem(other_release("from before tables could be linked"))
    return _read(place, status, body, Hello)


def join(links: Links, name: str, launch: str, typed: str, code: str) -> Links:
    """Raises `Problem`. A guest leaves its host only once the new one has taken its code."""
    hello = greet(place := place_of(typed))
    if hello.launch == launch:
        raise Problem("That is this table's own address. Give the host's.")
    if links.guests:
        raise Problem("This table is a host. Remove its guests before it joins another.")
    if hello.release != release():
        raise Problem(other_release(hello.release))
    if hello.id == links.id:  # its card is a copy of the host's
        links = new_links()
    joining = Joining(release(), code[:40], links.key, name)
    welcome = _read(place, *_ask(place, "POST", "/link/join", joining, JOINING_S), Welcome)
    if links.host and links.host.id != hello.id:  # such as the same table, with a new card
        leave(links)
    host = Host(hello.id, hello.name, welcome.host_board, place, welcome.password)
    return replace(links, board=welcome.board, host=host)


def leave(links: Links) -> Links:
    """The host is told if it can be reached. Otherwise it shows this table as lost."""
    if not (host := links.host):
        raise Problem("This table is no other table's guest.")
    with suppress(Problem):
        if greet(host.place).id == host.id:
            _ask(host.place, "POST", "/link/leave", Leaving(links.id, host.password), ASKING_S)
    return Links(key=links.key, restores=links.restores)


def _ask(place: Place, method: str, path: str, body: object, wait_s: float) -> tuple[int, bytes]:
    try:
        with closing(http.client.HTTPConnection(place.host, place.port, timeout=wait_s)) as link:
            link.request(method, path, msgspec.json.encode(body) if body else None)
            answer = link.getresponse()
            return answer.status, answer.read(_LONGEST_ANSWER)
    except (OSError, UnicodeError, http.client.HTTPException) as error:
        cause = "that name is unknown" if isinstance(error, socket.gaierror) else "no answer"
        raise Problem(
            f"No table can be reached at {place.url} ({cause}). Check the address, and that both "
            "tables are on the same Wi-Fi."
        ) from None


def _read(place: Place, status: int, body: bytes, shape: type[T]) -> T:
    try:
        if status == 200:
            return msgspec.json.decode(body, type=shape)
        raise Problem(printable(msgspec.json.decode(body, type=_Refusal).error, 300))
    except BAD_JSON:
        raise Problem(f"What answers at {place.url} is not a table. Check the address.") from None
