"""The one list of legal actions, and what each does. Every front end comes through here."""

from typing import Any

from hangtime.core.actions import registry
from hangtime.core.api.outbox import Outbox
from hangtime.core.base.forms import Fields, Form, Refusal, check_fields
from hangtime.core.game import scorer
from hangtime.core.motor.motor import Arming, Run
from hangtime.core.play.sideline import Sideline
from hangtime.core.procedures.runner import Runner
from hangtime.core.procedures.steps import Answers
from hangtime.core.referee import grammar, referee
from hangtime.core.rulebook.book import options_of

FRESH_MS = 2000

START_REFUSALS = {
    "stop": ("barred", "The stop button is held. Release it, then start again."),
    "enable": ("barred", "The safety switch is off. Switch it on, then start again."),
    "resting": ("resting", "The board rests just after a run or a countdown. Start again."),
    "late": ("stale", "The start came too late. Start again."),
    "unarmed": ("not_now", "Something else came first. Look at the state, then start again."),
    "guard": ("no_guard", "The guard is not answering. See the state's faults."),
}


def offered(sideline: Sideline) -> list[Form]:
    runner, clock = sideline.runner, sideline.scorer.clock
    motor = runner.motor
    if motor.running:
        held = [registry.KEEPALIVE] if motor.keepalive_until_ms is not None else []
        return [registry.STOP, *held, *([] if runner.idle else [registry.CANCEL])]
    countdown, procedures = runner.countdown, sideline.procedures()
    may_start = (runner.run or runner.idle) and motor.online and not motor.barred
    usual = usual_procedure(sideline)
    counting, asking = countdown and not countdown.paused, sideline.codes.waiting
    legal_if = [
        (registry.START_PLAIN if runner.idle else registry.START_READIED, may_start),
        (registry.SET, runner.waits_for_next),
        (registry.MOVE_ON, runner.may_pass_over_run),
        (Form("next", procedures.get(usual or "", ""), due=True), usual),
        *((answer, True) for answer in (registry.answers(runner.step) if runner.step else [])),
        (registry.PAUSE, clock.runs or counting),
        (registry.RESUME, clock.paused or (countdown and countdown.paused)),
        (registry.REPEAT, True),
        (registry.REDO_STEP, runner.place or countdown or runner.history),
        (registry.CANCEL, not runner.idle or (runner.finished and sideline.asked())),
        (registry.begin(procedures), procedures),
        (registry.READY, not runner.place),
        (registry.FREE_RUN, not runner.place and runner.context.in_game),
        (registry.COUNTDOWN, not runner.place),
        (registry.say_code(asking), asking and not counting),
        (registry.SAY_ADDRESS, runner.idle),
        (registry.STOP, True),
    ]
    return [*(action for action, legal in legal_if if legal), *sideline.offers()]


def obey(sideline: Sideline, out: Outbox, name: str, given: Fields, now_ms: int) -> None:
    """Raises `Refusal`, having changed nothing. After a `start` the guard has the last word."""
    runner = sideline.runner
    if name == "ping":
        return
    if name == "stop":
        runner.motor.stop("command", now_ms, cut=given.get("cut", False))
        out.say()
        return
    if _is_for_the_game(sideline, name, given) and not runner.motor.busy:
        sideline.obey(name, given, now_ms)
        return
    forms = [action for action in offered(sideline) if action.action == name]
    if name == "begin" and not runner.motor.busy and runner.book.procedures:
        _begin(sideline, *registry.check_begin(runner.book, given), now_ms)
    elif not forms or (runner.motor.starting is not None and name != "cancel"):
        raise _not_now(sideline, name)
    elif name == "start":
        _start(runner, check_fields(forms, given), now_ms)
    elif name == "answer" and runner.step:
        runner.answer(*check_fields(registry.answers(runner.step), given).popitem(), now_ms)
    else:
        _do(sideline, out, name, check_fields(forms, given), now_ms)


def usual_procedure(sideline: Sideline) -> str | None:
    return sideline.usual_procedure() if sideline.runner.idle and not sideline.asked() else None


def _is_for_the_game(sideline: Sideline, name: str, given: Fields) -> bool:
    if name != "answer":
        return name in scorer.ACTIONS
    match, step = sideline.scorer.in_play, sideline.runner.step
    if not match or not step or not registry.answers(step):
        return match is not None
    option, pending = given.get("option"), match.game.pending
    if pending and pending.waiting == "answer":  # both are asking, and the step's words come first
        return "ball_on" in given or (option in grammar.OPTIONS and option not in options_of(step))
    return option in referee.choices(match.rules, match.game)


def _begin(sideline: Sideline, name: str, known: Answers, now_ms: int) -> None:
    if name not in sideline.procedures():
        possible = ", ".join(sideline.procedures()) or "none"
        raise Refusal("illegal", f"{sideline.rule_against(name)} Procedures for now: {possible}.")
    sideline.begin(name, known, now_ms)


def _do(sideline: Sideline, out: Outbox, name: str, fields: dict[str, Any], now_ms: int) -> None:
    runner = sideline.runner
    if name == "next" and (usual := usual_procedure(sideline)):
        sideline.begin(usual, {}, now_ms)
    elif name == "ready":
        runner.ready(Run("exact", round(fields["seconds"] * 1000)), now_ms)
    elif name == "free_run":
        runner.ready(runner.free_run, now_ms)
    elif name == "countdown":
        runner.count_down(round(fields["seconds"] * 1000), now_ms)
    elif name == "say_address":
        out.asks_address = True
    elif name == "say_code":
        out.agreed = sideline.codes.agree(int(fields["phone"]), now_ms)
    elif name == "coin":
        sideline.toss_for_a_close_call()
    else:
        plain = {
            "next": runner.next,
            "keepalive": runner.motor.keep_alive,
            "repeat": sideline.repeat,
            "pause": sideline.pause,
            "resume": sideline.resume,
            "redo_step": runner.redo_step,
            "cancel": runner.cancel,
        }
        plain[name](now_ms)


def _start(runner: Runner, fields: dict[str, Any], now_ms: int) -> None:
    motor, at_ms = runner.motor, fields["at_ms"]
    if not now_ms - FRESH_MS <= at_ms <= motor.stamp(now_ms):
        raise Refusal(
            "stale",
            f"at_ms must be a now_ms of the last 2 s, and it is now {now_ms}. "
            "Send a ping, and use the now_ms of its reply.",
        )
    if at_ms < motor.stopped_ms:
        raise Refusal("stale", "A stop came after that at_ms. Start again.")
    if fields.get("until_ms", now_ms + 1) <= now_ms:
        raise Refusal(*START_REFUSALS["late"])
    arming = runner.arming(by_hand=True) or Arming(runner.free_run, False, runner.serial)
    if "seconds" in fields:
        arming = Arming(Run("exact", round(fields["seconds"] * 1000)), False, runner.serial)
    keepalive = fields.get("keepalive", False) and arming.run.mode == "open"
    expires_ms = min(at_ms + FRESH_MS, fields.get("until_ms", at_ms + FRESH_MS))
    motor.start(arming, expires_ms, keepalive, now_ms)


def _not_now(sideline: Sideline, name: str) -> Refusal:
    runner, motor = sideline.runner, sideline.runner.motor
    if name == "start" and not motor.busy and (runner.run or runner.idle):
        return Refusal(*START_REFUSALS[motor.barred or "guard"])
    if name == "say_code" and not sideline.codes.waiting:
        return Refusal("not_now", "No phone is asking for a code. Ask on the new phone first.")
    if motor.busy:
        why = "the board is running"
    elif runner.place:
        why = f"{runner.place.name} is at its step {runner.place.step_name}"
    else:
        why = "a countdown is under way" if runner.countdown else "no procedure is under way"
    names = ", ".join(dict.fromkeys(action.action for action in offered(sideline)))
    return Refusal("not_now", f"{name} is not possible while {why}. Possible now: {names}.")
