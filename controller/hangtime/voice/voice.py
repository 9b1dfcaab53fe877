"""The table's voice: puts what the core wants said on the timeline, and keeps a speaker open."""

import asyncio
import threading
import time
from array import array
from collections.abc import Callable, Iterable

from hangtime.core.api.outbox import Outbox
from hangtime.core.base import countdown
from hangtime.core.base.countdown import Countdown
from hangtime.core.game.books import Books
from hangtime.core.game.fixtures import LeagueNews
from hangtime.core.game.match import Match
from hangtime.core.settings import Settings
from hangtime.system.problem import Problem, SetFault
from hangtime.system.threads import in_thread
from hangtime.voice import sounds
from hangtime.voice.speaker import Speaker
from hangtime.voice.timeline import Mixer, Sound, Timeline
from hangtime.voice.vocabulary import book_phrases, is_pronounceable, league_phrases

WATCH_S = 0.5
RETRY_S = 2
FIRST_LEAD_S = 0.07  # until a speaker has told its own
# A long countdown's numbers are put on the timeline a little at a time.
AHEAD_S = 30
AFTER_MENU_S = 90  # long enough to say a password and an address


def has_sound(settings: Settings) -> bool:
    return settings.audio != "null" and settings.speech != "silent"


class Voice:
    """`on_said` is called as each text begins, with or without a speaker."""

    def __init__(
        self, settings: Settings, to_seconds: Callable[[int], float], on_said: Callable[[str], None]
    ) -> None:
        self.has_speaker = False
        self._settings = self._usual = self._audible = settings
        self._audible_until_s = 0.0
        self._to_seconds = to_seconds
        self._on_said = on_said
        self._sounds = sounds.Sounds()
        self._timeline = Timeline()
        self._lead_s = FIRST_LEAD_S  # how soon a new sound can be heard
        # The greeting comes before the sound card is first open, so words are kept until then.
        self._unheard: list[tuple[str, array[int]]] | None = [] if has_sound(settings) else None
        self._count: Countdown | None = None
        self._counted_until_s = 0.0
        self._told_until_s = 0.0
        self._teller: asyncio.TimerHandle | None = None
        self._match: Match | None = None
        self._new_words = asyncio.Event()
        self._new_card = asyncio.Event()

    def prefer(self, settings: Settings, audible: Settings) -> None:
        """The rule books may have changed too."""
        self._usual, self._audible, self._audible_until_s = settings, audible, 0.0
        self._use(settings)
        self._new_words.set()

    def follow_menu(self, is_open: bool | None) -> None:
        """A table that was silenced from a phone speaks its menu, in case no phone can reach it.

        None means that a play is under way.
        """
        now_s = time.monotonic()
        if is_open is not False:
            self._audible_until_s = now_s + AFTER_MENU_S if is_open else 0
        self._use(self._audible if now_s < self._audible_until_s else self._usual)

    def _use(self, settings: Settings) -> None:
        before, self._settings = self._settings, settings
        if (before.audio, has_sound(before)) != (settings.audio, has_sound(settings)):
            self._new_card.set()

    def follow(self, match: Match | None) -> None:
        known = self._match
        if match and (not known or match.id != known.id or match.book is not known.book):
            self._match = match
            self._sounds.name_teams(match.game.teams, match.game.spoken)
            self._new_words.set()

    def follow_fixtures(self, news: LeagueNews) -> None:
        if self._sounds.name_fixtures(league_phrases(news)):
            self._new_words.set()

    def perform(self, out: Outbox, count: Countdown | None) -> None:
        # The sounds are made first, or on a slow Pi their moment could pass in the making.
        speech = self._settings.speech
        tone = sounds.tone(out.tone) if out.tone and speech != "silent" else None
        words = out.words if speech in ("everything", "last_five") else ()
        spoken = [(str(text), self._sounds.speech(text)) for text in words]
        now_s = time.monotonic()
        self._tell(now_s)
        earliest_s = now_s + self._lead_s
        if out.cut:
            self._timeline.cut(now_s)
            if self._unheard:
                self._unheard.clear()
        if count != self._count:
            self._count, self._counted_until_s = count, earliest_s
            self._timeline.uncount(now_s)
        if count and self._counted_until_s < now_s + AHEAD_S / 2:
            self._timeline.count(self._numbers(count, earliest_s, now_s + AHEAD_S), now_s)
        if tone:
            self._timeline.tone(tone, earliest_s, now_s)
        if spoken:
            if self._unheard is not None:
                self._unheard += spoken
                spoken = [(text, sounds.silence(0.001)) for text, _ in spoken]  # for the captions
            self._timeline.say(spoken, earliest_s, now_s, out.patient, bool(out.alarm))
        self._tell(now_s)

    def announce(self, caption: str, spoken: str, cut: bool = True) -> None:
        """Say what somebody has asked to hear, even if the table otherwise keeps to tones."""
        samples, now_s = self._sounds.speech(spoken), time.monotonic()
        self._tell(now_s)
        if cut:
            self._timeline.cut(now_s)
        self._timeline.say([(caption, samples)], now_s + self._lead_s, now_s)
        self._tell(now_s)

    async def finish(self) -> None:
        """Wait until all that is on the timeline has been heard."""
        if self.has_speaker and self._timeline.sounds:
            ends_s = max(sound.ends_s for sound in self._timeline.sounds)
            await asyncio.sleep(ends_s + self._lead_s - time.monotonic())

    async def learn(self, phrases: Iterable[str], set_fault: SetFault) -> bool:
        """False if it is worth trying again."""
        try:
            await in_thread(self._sounds.render_names)
            await in_thread(self._sounds.render, self._sounds.lacking(phrases))
            await in_thread(self._sounds.render_fixtures)
        except Problem as problem:
            set_fault("words", str(problem))
            return not isinstance(problem, sounds.EspeakFailed)
        set_fault("words", None)
        return True

    async def keep_learning(self, on_offer: Callable[[], Books], set_fault: SetFault) -> None:
        """Render the book's own words, each game's names and book, and the fixtures on offer."""
        while True:
            self._new_words.clear()
            book = on_offer().pick()[1]
            books = (self._match.book, book) if self._match else (book,)
            phrases = [text for each in books for text in book_phrases(each)]
            phrases += filter(is_pronounceable, on_offer().field().labels)
            done = await self.learn(phrases, set_fault)
            await (self._new_words.wait() if done else asyncio.sleep(RETRY_S))

    def _numbers(self, count: Countdown, earliest_s: float, until_s: float) -> list[Sound]:
        from_s, self._counted_until_s = max(self._counted_until_s, earliest_s), until_s
        cues = countdown.cues(count, self._settings.speech)
        timed = ((self._to_seconds(cue.at_ms), cue.text) for cue in cues)
        return [
            Sound(s, self._sounds.speech(text), text) for s, text in timed if from_s <= s < until_s
        ]

    def _tell(self, now_s: float) -> None:
        if self._teller:
            self._teller.cancel()
        told_until_s, self._told_until_s = self._told_until_s, now_s
        for sound in self._timeline.sounds:
            if sound.starts_s > now_s:
                loop = asyncio.get_running_loop()
                self._teller = loop.call_at(sound.starts_s, lambda: self._tell(time.monotonic()))
                return
            if sound.text and sound.starts_s > told_until_s and sound.ends_s + self._lead_s > now_s:
                self._on_said(sound.text)

    def _say_unheard(self) -> None:
        unheard, self._unheard = self._unheard, None
        if unheard and self.has_speaker:
            now_s = time.monotonic()
            uncaptioned = [("", samples) for _, samples in unheard]
            self._timeline.say(uncaptioned, now_s + self._lead_s, now_s)

    async def keep_speaker(self, set_fault: SetFault) -> None:
        while True:
            self._new_card.clear()
            if has_sound(self._settings):
                await self._keep_card(set_fault)
            else:
                self._unheard = None
                await self._new_card.wait()
            self.has_speaker = False
            set_fault("speaker", None)

    async def _keep_card(self, set_fault: SetFault) -> None:
        """Until another is chosen."""
        loop = asyncio.get_running_loop()
        leaving = threading.Event()

        def report(message: str | None) -> None:
            if not leaving.is_set():
                self.has_speaker = message is None
                loop.call_soon_threadsafe(self._say_unheard)
                loop.call_soon_threadsafe(set_fault, "speaker", message)

        # A sound server that hangs takes this thread with it, so nothing ever waits long for it.
        thread = threading.Thread(target=self._play, args=(leaving, report), daemon=True)
        thread.start()
        try:
            await self._new_card.wait()
        finally:
            leaving.set()
            await in_thread(thread.join, 1)

    def _play(self, leaving: threading.Event, report: Callable[[str | None], None]) -> None:
        while not leaving.is_set():
            card, delay_s = self._settings.audio, self._settings.audio_delay_ms / 1000
            mixer = Mixer(self._timeline)
            try:
                speaker = Speaker(card, lambda: self._settings.volume, delay_s, mixer)
            except Problem as problem:
                report(str(problem))
                leaving.wait(RETRY_S)
                continue
            self._lead_s = speaker.lead_s
            report(None)
            self._sounds.warm_up()
            while not leaving.wait(WATCH_S) and not speaker.stalled():
                pass
            report("The speaker has stopped. Check its cable; it is tried again by itself.")
            speaker.close()
