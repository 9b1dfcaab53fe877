"""JSON in and out, and the answers that tell the page which table this is and pair a phone."""

import asyncio
import json
from types import UnionType
from typing import TypeVar

import msgspec
from aiohttp import web
from msgspec import Struct

from hangtime.core.api.codes import PhoneRole
from hangtime.core.base.validation import BAD_JSON
from hangtime.system.problem import Problem
from hangtime.web.refusals import refusal

READING_S = 5
UPLOADING_S = 30

T = TypeVar("T")


class Identity(Struct, frozen=True):
    table: str
    launch: str
    now_ms: int
    pairing: bool
    has_owner: bool


class CodeRequest(Struct, frozen=True):
    request: str  # the secret by which the table knows the phone
    number: int  # by which it calls the phone
    agreed: bool


class Login(Struct, frozen=True):
    username: str
    password: str
    role: PhoneRole


def as_json(answer: object) -> web.Response:
    return web.json_response(body=msgspec.json.encode(answer))


async def read_json(request: web.Request, shape: type[T] | UnionType, example: str) -> T:
    try:
        async with asyncio.timeout(READING_S):
            body: T = msgspec.json.decode(await request.read() or b"{}", type=shape)
            return body
    except web.HTTPRequestEntityTooLarge as error:
        too_large = f"That is too much to send: the limit is {request.client_max_size:,} bytes."
        error.text, error.content_type = json.dumps({"error": too_large}), "application/json"
        raise
    except (*BAD_JSON, ValueError, OSError, web.RequestPayloadError):
        raise refusal(web.HTTPBadRequest, f"Send JSON such as {example}.") from None


async def read_file(request: web.Request, largest: int, too_large: str) -> bytes:
    try:
        async with asyncio.timeout(UPLOADING_S):
            return await request.clone(client_max_size=largest).read()
    except web.HTTPRequestEntityTooLarge:
        raise Problem(too_large) from None
    except (OSError, web.RequestPayloadError):
        raise refusal(web.HTTPBadRequest, "The file did not arrive whole. Try again.") from None
