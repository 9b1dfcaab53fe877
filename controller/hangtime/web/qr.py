"""QR codes. Each call blocks, as the first loads a library that most launches never need."""

import io
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from segno import QRCode


def as_text(url: str) -> str:
    """For a terminal with light text on a dark ground."""
    text = io.StringIO()
    _code(url, error="l").terminal(text, border=2, compact=True)
    return text.getvalue().rstrip("\n")


@lru_cache(maxsize=1)
def as_svg(url: str) -> bytes:
    svg = io.BytesIO()
    _code(url).save(svg, kind="svg", border=2, light="white", omitsize=True)
    return svg.getvalue()


def as_image(text: str) -> str:
    """As the address of an image, for a text that is secret and so has no route of its own."""
    return str(_code(text).svg_data_uri(border=4, light="white", omitsize=True))


def _code(text: str, error: str | None = None) -> "QRCode":
    import segno

    return segno.make_qr(text, error=error)
