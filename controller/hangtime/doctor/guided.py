"""`hangtime doctor --guided`: commissions a new table, with its board unplugged until the end."""

import asyncio
import shlex
import signal
from contextlib import ExitStack

from hangtime.config.loading import Config
from hangtime.core.base.words import Guide, button_name
from hangtime.core.settings import Settings
from hangtime.doctor.account import become_tables_user, is_service, service_is_starting
from hangtime.doctor.buttons import ButtonTrial
from hangtime.doctor.findings import hazards
from hangtime.doctor.probe import News, Probe
from hangtime.doctor.prompter import Prompter, show
from hangtime.doctor.relay import RelayTrial
from hangtime.doctor.running import how_to_stop
from hangtime.doctor.speech import Speech
from hangtime.guard.choosing import claim, open_relay
from hangtime.system.claims import claim_data_dir
from hangtime.system.problem import Problem
from hangtime.system.threads import in_thread

_WELCOME = """\
This tries each button, the relay and the stop. Ctrl-C ends it at any time.
Unplug the board from the relay, or take out its batteries. You will need to see the relay's \
lamp or hear its click. Best of all is a desk lamp in a mains board's outlet. A MOSFET has \
neither: leave its batteries in, and put an LED with 1 kilohm in the board's place."""


def commission(config: Config) -> bool:
    """True if the board may be plugged in."""
    settings = config.settings
    if settings.sim:
        raise Problem("The simulator has nothing to commission. Set `sim = false` in the settings.")
    if settings.pins.stop is None:
        raise Problem(next(hazards(settings)))
    become_tables_user(config)
    running = Problem(f"The table is running. {how_to_stop(config)}, then try again.")
    if service_is_starting(config):
        raise running
    with ExitStack() as locks:
        try:
            locks.enter_context(claim_data_dir(config.data_dir))
            locks.enter_context(claim(settings))
        except Problem:
            raise running from None
        return asyncio.run(_guide(config))


async def _guide(config: Config) -> bool:
    news, speech = News(), Speech(config.settings)
    # No signal interrupts the guide. Each halts its next wait, so the guard is always seen out.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
        interrupted = Problem("The guide was ended before it finished.")
        asyncio.get_running_loop().add_signal_handler(number, news.halt, interrupted)
    async with speech.running(map(button_name, config.settings.buttons)):
        show(_WELCOME)
        if trouble := speech.faults.get("speaker"):
            show(f"\n{trouble} The guide continues without sound.")
        try:
            skipped = await _prove(config.settings, news, Prompter(news, speech))
        except Problem as problem:
            show(f"\n{problem}\n\n{Guide.FAILED} Run this guide again when you are ready.")
            speech.say(Guide.FAILED, cut=True)
            await speech.finish()
            return False
        _congratulate(config, skipped)
        speech.say(Guide.PASSED, cut=True)
        await speech.finish()
        return True


async def _prove(settings: Settings, news: News, prompter: Prompter) -> list[str]:
    """Returns the buttons that were skipped."""
    prompter.listen()
    # Before the pin is claimed: with the wrong polarity, the claim itself closes the relay.
    if not await prompter.confirm("Is the board unplugged?", Guide.UNPLUG):
        raise Problem("Unplug it first: a wiring mistake could start it.")
    probe = Probe(settings, news)
    relay, buttons = RelayTrial(settings, probe, prompter), ButtonTrial(settings, probe, prompter)
    try:
        async with probe.running():
            await relay.prove_rest()
            await buttons.run()
            hands = [hand for hand in settings.pins.hands if hand in buttons.proved]
            await relay.prove_stop("stop", hands)
            if "enable" in settings.inputs:
                await relay.prove_stop("enable", hands)
    except Problem as problem:
        # The supervisor's word may be that the relay could not be opened.
        fault = probe.faults.get("guard", "")
        raise Problem(str(problem) if fault in str(problem) else f"{problem} {fault}") from None
    await in_thread(open_relay, settings)
    news.check()
    return buttons.skipped


def _congratulate(config: Config, skipped: list[str]) -> None:
    show("\nThe relay and the stop work.")
    if skipped:
        show(f"Not tried: {', '.join(f'`{name}`' for name in skipped)}.")
    for hazard in hazards(config.settings):
        show(hazard)
    enable = "turn `enable` on and " if "enable" in config.settings.inputs else ""
    show(f"{Guide.PASSED} Then {enable}start the table with `{_start_command(config)}`.")


def _start_command(config: Config) -> str:
    if is_service(config):
        return "sudo systemctl start hangtime"
    port = config.settings.serial  # it may have come from the command line
    return f"hangtime run --serial {shlex.quote(port)}" if port else "hangtime run"
