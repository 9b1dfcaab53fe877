"""Asks the builder for things, in the terminal and aloud, and waits for what happens."""

import asyncio
import os
import shutil
import textwrap
from contextlib import suppress

from hangtime.core.motor.guard_link import Report
from hangtime.doctor.probe import News
from hangtime.doctor.speech import Speech
from hangtime.system.problem import Problem

_KEYBOARD = 0
_LONGEST_LINE = 256
_ANSWERS = {"y": True, "yes": True, "n": False, "no": False}


def show(text: str) -> None:
    width = min(shutil.get_terminal_size().columns, 100) - 1
    for line in text.split("\n"):
        print(
            textwrap.fill(line, width, break_long_words=False, break_on_hyphens=False), flush=True
        )


class Prompter:
    def __init__(self, news: News, speech: Speech) -> None:
        self._news = news
        self._speech = speech
        self._partial = b""

    def listen(self) -> None:
        try:
            asyncio.get_running_loop().add_reader(_KEYBOARD, self._read)
        except OSError:
            raise Problem("The guide asks questions, so run it in a terminal.") from None

    def say(self, text: str, cut: bool = False) -> None:
        self._speech.say(text, cut)

    async def hear(self) -> Report | str:
        """The next thing that happens: a report from the guard, or a line that is typed."""
        return await self._news.take()

    def forget(self) -> None:
        self._news.clear()

    def prompt(self, text: str, spoken: str = "") -> None:
        """Only what is typed or pressed from now on can answer it."""
        self.forget()
        show(f"\n{text}")
        if spoken:
            self.say(spoken)

    async def confirm(self, question: str, spoken: str = "") -> bool:
        """There is no default, so that a stray Enter confirms nothing."""
        self.prompt(f"{question} [yes/no]", spoken)
        while True:
            if isinstance(line := await self.hear(), str):
                if line in _ANSWERS:
                    return _ANSWERS[line]
                show("Type yes or no, then Enter.")

    def _read(self) -> None:
        data = b""
        with suppress(OSError):  # a terminal that has hung up
            data = os.read(_KEYBOARD, 4096)
        if not data:
            asyncio.get_running_loop().remove_reader(_KEYBOARD)
            self._news.halt(Problem("The input ended before the guide did."))
        *lines, partial = (self._partial + data).split(b"\n")
        self._partial = partial[:_LONGEST_LINE]
        for line in lines:
            self._news.put(line.decode(errors="replace").strip().lower())
