"""The JSON that tells the page which table this is, and that pairs a phone."""

import msgspec
from aiohttp import web
from msgspec import Struct


class Identity(Struct, frozen=True):
    table: str
    launch: str
    now_ms: int
    pairing: bool


class CodeRequest(Struct, frozen=True):
    request: str  # the secret by which the table knows the phone
    number: int  # by which it calls the phone


class Login(Struct, frozen=True):
    username: str
    password: str


def as_json(answer: Struct) -> web.Response:
    return web.json_response(body=msgspec.json.encode(answer))
