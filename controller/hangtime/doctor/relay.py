"""The guide's test of the relay and the stops. Both the guard and the user must see them work."""

from hangtime.core.base.words import Guide, button_name
from hangtime.core.settings import Settings
from hangtime.doctor.findings import Danger, needs_lamp, pin_of, safer_relay_pin
from hangtime.doctor.prompter import Prompter
from hangtime.doctor.runs import Runs
from hangtime.system.problem import Problem

SHORTEST_TRIAL_S = 3


class RelayTrial:
    def __init__(self, settings: Settings, runs: Runs, prompter: Prompter) -> None:
        self._settings = settings
        self._runs = runs
        self._prompter = prompter
        self._length_s = max(settings.max_run_s, SHORTEST_TRIAL_S)
        self._by_lamp = needs_lamp(settings)
        self._look = Guide.WATCH if self._by_lamp else Guide.LOOK

    async def prove_rest(self) -> None:
        question = "Is the relay off? Its lamp should be dark, and it should not have clicked."
        if not await self._prompter.confirm(question, Guide.LOOK):
            raise Danger(f"The relay is on when it should be off. {self._polarity_fix()}")

    async def prove_stop(self, stopper: str) -> None:
        while not await self._run_until(stopper):
            if not await self._prompter.confirm("Try that again?"):
                raise Danger(f"`{stopper}` was not seen to end a run.")
        self._prompter.show(f"The guard ended the run at `{stopper}`.")
        confirm = self._prompter.confirm
        was_on = "Was the relay on during that run: its lamp lit, or a click on?"
        if self._by_lamp:
            was_on = "Was the lamp in the board's place lit during that run?"
        if not await confirm(was_on):
            raise Problem(self._why_not_on())
        if not await confirm(f"Did it go off at once at `{stopper}`, and stay off?", self._look):
            raise Danger(
                "The guard switched the pin off, but the relay stayed on. It has stuck, or it is "
                "a 5 V module that 3.3 V can't switch off. Replace it."
            )

    async def _run_until(self, stopper: str) -> bool:
        await self._runs.start(self._length_s)
        if stopper == "stop":
            act, spoken = "press the table's `stop`", f"{Guide.PRESS} {button_name('stop')}"
        else:
            act, spoken = "turn `enable` off", Guide.SAFETY_OFF
        # Not a prompt, which would forget an end that has already been reported.
        look = self._look.removesuffix(".")
        self._prompter.ask(f"The run is on. {look}, then {act} within {self._length_s:g} s.")
        self._prompter.say(f"{self._look} {spoken}", cut=True)
        end = await self._runs.see_out()
        if end.by != stopper:
            unproved = f"the table's `{stopper}` has not been shown to work"
            self._prompter.show(f"{self._runs.ending(end)}, so {unproved}.")
        return end.by == stopper

    def _why_not_on(self) -> str:
        settings = self._settings
        if not self._by_lamp:
            return (
                f"The relay did not switch on. Check its wire to {pin_of(settings, 'relay')}, its "
                f"ground and its power. If it went off instead: {self._polarity_fix()}"
            )
        wired = [name for name in ("cutoff", "speed") if getattr(settings.pins, name) is not None]
        wires = " and ".join(f"`{name}` to {pin_of(settings, name)}" for name in ("relay", *wired))
        return (
            "The lamp did not light. Check its power, and that an LED's long leg is toward +. "
            f"Then check the wires from {wires}, and each part's ground and power. "
            f"If the relay went off instead: {self._polarity_fix()}"
        )

    def _polarity_fix(self) -> str:
        """The contact comes first: the other level would hide that mistake, and pass the guide."""
        settings = self._settings
        contact = (
            'First check that the board\'s side is on the NO contact or the "normally OFF" socket. '
            "On the other, it would run whenever this computer is off, and no setting fixes that."
        )
        if settings.serial:
            return (
                f"{contact} If that is right: a Pico needs a relay that switches on at a high "
                "level. Move the module's jumper to H, or replace it."
            )
        other = "low" if settings.relay_active == "high" else "high"
        fix = f'{contact} Only if that is right, set `relay_active = "{other}"` in table.toml.'
        if pin := safer_relay_pin(settings.pins.relay, other):
            fix += (
                f" So that it is off while the Pi boots, also move its wire to GPIO {pin}, and set "
                f"`relay = {pin}` under [pins]."
            )
        return fix
