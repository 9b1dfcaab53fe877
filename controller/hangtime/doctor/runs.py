"""The guide's runs. The builder starts each one, by a hand switch or by an answer."""

import asyncio

from hangtime.core.base.words import Guide
from hangtime.core.motor.guard_link import Off, On, Refused, Sensed
from hangtime.core.motor.motor import START_REFUSALS
from hangtime.core.settings import Settings
from hangtime.doctor.probe import Probe
from hangtime.doctor.prompter import Choice, Prompter
from hangtime.system.problem import Problem

WATCHED_S = 3  # the length of a run that the builder only watches
_NO_HANDS = "No hand switch was tried, so start the run from here."


class Runs:
    def __init__(self, settings: Settings, probe: Probe, prompter: Prompter) -> None:
        self.hands: list[str] = []  # those that work. With none, an answer starts the run
        self.has_moved = False  # the sensor felt the last run
        self._rest_s = settings.rest_ms / 1000
        self._probe = probe
        self._prompter = prompter

    async def start(self, length_s: float, purpose: str = "") -> None:
        await asyncio.sleep(self._rest_s)  # or the first press may be refused
        self._probe.arm(round(length_s * 1000), by_hand=bool(self.hands))
        prompter, starter = self._prompter, " or ".join(f"`{hand}`" for hand in self.hands)
        step = f"Press {starter} to start a run." if self.hands else _NO_HANDS
        step = f"{purpose} {step}".lstrip()
        if self.hands:
            prompter.prompt(step, Guide.START)
        else:
            prompter.prompt(step, "", Choice.START)
        while not isinstance(item := await prompter.hear(), On):
            if isinstance(item, Refused):
                self._explain(item)
                if not self.hands:
                    prompter.ask(step, Choice.START)
            elif isinstance(item, str) and self.hands:
                prompter.show(f"Press {starter} on the table.")
            elif isinstance(item, str):
                self._probe.start()

    async def see_out(self) -> Off:
        self.has_moved = False
        while not isinstance(end := await self._prompter.hear(), Off):
            self.has_moved |= end == Sensed("moved")
        self._prompter.say("", cut=True)
        if end.reason == "fault" and end.by != "sense":
            raise Problem("The guard lost touch with this program, and ended the run. Try again.")
        return end

    def ending(self, end: Off) -> str:
        if end.reason == "elapsed":
            return "Its time ran out"
        if end.by != "command":
            return f"`{end.by}` ended the run"
        if self._probe.ender != "command":
            return f"A move of `{self._probe.ender}` during the start ended the run"
        return "A phone's STOP ended the run"

    async def watch(self, purpose: str, meanwhile: str, spoken: str = "") -> None:
        """A short run, which is asked for again if anyone cuts it short."""
        while True:
            await self.start(WATCHED_S, purpose)
            self._prompter.ask(f"The run is on, for {WATCHED_S} s. {meanwhile}")
            self._prompter.say(spoken, cut=True)
            if (end := await self.see_out()).by in ("guard", "sense"):
                return
            self._prompter.show(f"{self.ending(end)} early. Let it end by itself.")
            if not await self._prompter.confirm("Try that again?"):
                raise Problem("The test was ended before it finished.")

    def _explain(self, refusal: Refused) -> None:
        if refusal.why == "runaway":  # nobody can give the all clear during the test
            self._probe.sense("on")
            self._prompter.show("The sensor felt shaking. Once the board is still, start again.")
        else:
            self._prompter.show(START_REFUSALS.get(refusal.why, START_REFUSALS["resting"])[1])
