"""The clips that ship, and where they are kept."""

from pathlib import Path

from hangtime.config.files import SHIPPED_BOOKS, load_book
from hangtime.voice.vocabulary import shipped_phrases

CLIPS = Path(__file__).resolve().parents[1] / "hangtime" / "voice" / "clips"


def phrases() -> dict[str, str]:
    return shipped_phrases(map(load_book, SHIPPED_BOOKS.values()))
