"""The guide's test of each button. The guard can't start the motor during it."""

import asyncio
from collections.abc import Iterable

from hangtime.core.base.words import Guide, button_name
from hangtime.core.motor.guard_link import Down, Up
from hangtime.core.settings import Settings
from hangtime.doctor.findings import pin_of, stuck
from hangtime.doctor.probe import Probe
from hangtime.doctor.prompter import Prompter, show
from hangtime.system.problem import Problem

STUCK_S = 3
_MUST_WORK = ("stop", "enable")


class ButtonTrial:
    def __init__(self, settings: Settings, probe: Probe, prompter: Prompter) -> None:
        self.proved: list[str] = []
        self.skipped: list[str] = []
        self._miswired: list[str] = []
        self._settings = settings
        self._probe = probe
        self._prompter = prompter

    async def run(self) -> None:
        """A `Problem` if a button is stuck or miswired, or if one that stops runs is unproved."""
        self._prompter.forget()
        await self._await_release(self._probe.down, patience_s=0)
        for name in self._settings.inputs:
            await self._try(name)
        if self._miswired:
            names = ", ".join(f"`{name}`" for name in self._miswired)
            raise Problem(f"The wiring of {names} is mixed up. Fix it as shown above.")

    async def _try(self, name: str) -> None:
        self._ask_for(name)
        mixed_up = False
        while pressed := await self._next_press():
            if pressed == [name]:
                show(f"`{name}` works.")
                self.proved.append(name)
                return
            mixed_up = True
            show(self._mix_up(name, pressed))
            self._prompter.say(Guide.WRONG)
        if name in _MUST_WORK:
            fix = "Fix it as shown above." if mixed_up else self._unheard(name)
            raise Problem(f"`{name}` must work before the board may run. {fix}")
        if mixed_up:
            self._miswired.append(name)
        else:
            show(f"Skipped. {self._unheard(name)} If you have none, {self._leave_out(name)}.")
            self.skipped.append(name)

    def _ask_for(self, name: str) -> None:
        pin = pin_of(self._settings, name)
        way_out = "If nothing happens, press Enter." if name in _MUST_WORK else "Enter skips it."
        if name != "enable":
            spoken = f"{Guide.PRESS} {button_name(name)}"
            self._prompter.prompt(f"Press `{name}` ({pin}) and let go. {way_out}", spoken)
        elif name in self._probe.down:
            spoken = f"{Guide.SAFETY_OFF} {Guide.SAFETY_ON}"
            self._prompter.prompt(f"Turn `enable` ({pin}) off, then on again. {way_out}", spoken)
        else:
            self._prompter.prompt(f"Turn `enable` ({pin}) on. {way_out}", Guide.SAFETY_ON)

    async def _next_press(self) -> list[str]:
        """All that closed between one press and its release. Empty if the user gives up."""
        while not isinstance(item := await self._prompter.hear(), Down):
            if isinstance(item, str):
                return []
        self._prompter.say(button_name(item.button), cut=True)
        others = await self._await_release([item.button], STUCK_S)
        return list(dict.fromkeys([item.button, *others]))

    async def _await_release(self, down: Iterable[str], patience_s: float) -> list[str]:
        """Returns the buttons that went down meanwhile. `enable` latches, so it may stay down."""
        held = set(down) - {"enable"}
        others: list[str] = []
        complaint = asyncio.get_running_loop().call_later(patience_s, self._complain, held)
        try:
            while held:
                match await self._prompter.hear():
                    case Down(button):
                        others.append(button)
                        held.update({button} - {"enable"})
                    case Up(button):
                        held.discard(button)
                    case str():
                        raise Problem(stuck(self._settings, min(held)))
        finally:
            complaint.cancel()
        return others

    def _complain(self, held: set[str]) -> None:
        for name in sorted(held):
            show(f"\n{stuck(self._settings, name)}")
        show("Let it go, or switch it off. If it stays down, press Enter to give up.")
        self._prompter.say(" ".join([Guide.STUCK, *map(button_name, sorted(held))]))

    def _mix_up(self, name: str, pressed: list[str]) -> str:
        settings = self._settings
        pins = " and ".join(f"`{each}` ({pin_of(settings, each)})" for each in pressed)
        again = f"Press `{name}` again, or Enter to go on."
        if len(pressed) > 1:
            return f"{pins} closed together. If you pressed only one, separate the wires. {again}"
        return (
            f"That was {pins}, not `{name}`. If you did press `{name}`, switch off and move its "
            f"wire to {pin_of(settings, name)}. {again}"
        )

    def _unheard(self, name: str) -> str:
        return f"Check that `{name}` joins {pin_of(self._settings, name)} to ground."

    def _leave_out(self, name: str) -> str:
        if name in self._settings.buttons:
            return f"remove [buttons.{name}] from the settings"
        return f"set `{name} = false` under [pins]"
