"""The one list of legal actions, and what each does. Every front end comes through here."""

from typing import Any

from hangtime.core import actions, scorer
from hangtime.core.forms import Action, Fields, Refusal, check_fields
from hangtime.core.game import grammar, referee
from hangtime.core.motor import Arming, Run
from hangtime.core.outbox import Outbox
from hangtime.core.procedure import Answers
from hangtime.core.rulebook import options_of
from hangtime.core.sideline import Sideline
from hangtime.core.table import Table

FRESH_MS = 2000

START_REFUSALS = {
    "stop": ("barred", "The stop button is held. Release it, then start again."),
    "enable": ("barred", "The safety switch is off. Switch it on, then start again."),
    "resting": ("resting", "The board rests just after a run or a countdown. Start again."),
    "late": ("stale", "The start came too late. Start again."),
    "unarmed": ("not_now", "Something else came first. Look at the state, then start again."),
    "guard": ("no_guard", "The guard is not answering. See the state's faults."),
}


def offered(sideline: Sideline) -> list[Action]:
    table, clock = sideline.table, sideline.scorer.clock
    motor = table.motor
    if motor.running:
        held = [actions.KEEPALIVE] if motor.keepalive_until_ms is not None else []
        return [actions.STOP, *held, *([] if table.idle else [actions.CANCEL])]
    countdown, procedures = table.countdown, sideline.procedures()
    may_start = (table.run or table.idle) and motor.online and not motor.barred
    usual = usual_procedure(sideline)
    counting, asking = countdown and not countdown.paused, sideline.codes.waiting
    legal_if = [
        (actions.START_PLAIN if table.idle else actions.START_READIED, may_start),
        (actions.SET, table.waits_for_next),
        (actions.MOVE_ON, table.may_pass_over_run),
        (Action("next", procedures.get(usual or "", ""), due=True), usual),
        *((answer, True) for answer in (actions.answers(table.step) if table.step else [])),
        (actions.PAUSE, clock.runs or counting),
        (actions.RESUME, clock.paused or (countdown and countdown.paused)),
        (actions.REPEAT, True),
        (actions.REDO_STEP, table.place or countdown or table.history),
        (actions.CANCEL, not table.idle or (table.finished and sideline.asked())),
        (actions.begin(procedures), procedures),
        (actions.READY, not table.place),
        (actions.FREE_RUN, not table.place and table.cast.in_game),
        (actions.COUNTDOWN, not table.place),
        (actions.say_code(asking), asking and not counting),
        (actions.SAY_ADDRESS, table.idle),
        (actions.STOP, True),
    ]
    return [*(action for action, legal in legal_if if legal), *sideline.offers()]


def obey(sideline: Sideline, out: Outbox, name: str, given: Fields, now_ms: int) -> None:
    """Raises `Refusal`, having changed nothing. After a `start` the guard has the last word."""
    table = sideline.table
    if name == "ping":
        return
    if name == "stop":
        table.motor.stop("command", now_ms, cut=given.get("cut", False))
        out.say()
        return
    if _is_for_the_game(sideline, name, given) and not table.motor.busy:
        sideline.obey(name, given, now_ms)
        return
    forms = [action for action in offered(sideline) if action.action == name]
    if name == "begin" and not table.motor.busy and table.book.procedures:
        _begin(sideline, *actions.check_begin(table.book, given), now_ms)
    elif not forms or (table.motor.starting is not None and name != "cancel"):
        raise _not_now(sideline, name)
    elif name == "start":
        _start(table, check_fields(forms, given), now_ms)
    elif name == "answer" and table.step:
        table.answer(*check_fields(actions.answers(table.step), given).popitem(), now_ms)
    else:
        _do(sideline, out, name, check_fields(forms, given), now_ms)


def usual_procedure(sideline: Sideline) -> str | None:
    return sideline.usual_procedure() if sideline.table.idle and not sideline.asked() else None


def _is_for_the_game(sideline: Sideline, name: str, given: Fields) -> bool:
    if name != "answer":
        return name in scorer.ACTIONS
    match, step = sideline.scorer.in_play, sideline.table.step
    if not match or not step or not actions.answers(step):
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
    table = sideline.table
    if name == "next" and (usual := usual_procedure(sideline)):
        sideline.begin(usual, {}, now_ms)
    elif name == "ready":
        table.ready(Run("exact", round(fields["seconds"] * 1000)), now_ms)
    elif name == "free_run":
        table.ready(table.free_run, now_ms)
    elif name == "countdown":
        table.count_down(round(fields["seconds"] * 1000), now_ms)
    elif name == "say_address":
        out.asks_address = True
    elif name == "say_code":
        out.agreed = sideline.codes.agree(int(fields["phone"]), now_ms)
    elif name == "coin":
        sideline.toss_for_a_close_call()
    else:
        plain = {
            "next": table.next,
            "keepalive": table.motor.keep_alive,
            "repeat": sideline.repeat,
            "pause": sideline.pause,
            "resume": sideline.resume,
            "redo_step": table.redo_step,
            "cancel": table.cancel,
        }
        plain[name](now_ms)


def _start(table: Table, fields: dict[str, Any], now_ms: int) -> None:
    motor, at_ms = table.motor, fields["at_ms"]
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
    arming = table.arming(by_hand=True) or Arming(table.free_run, False, table.serial)
    if "seconds" in fields:
        arming = Arming(Run("exact", round(fields["seconds"] * 1000)), False, table.serial)
    keepalive = fields.get("keepalive", False) and arming.run.mode == "open"
    expires_ms = min(at_ms + FRESH_MS, fields.get("until_ms", at_ms + FRESH_MS))
    motor.start(arming, expires_ms, keepalive, now_ms)


def _not_now(sideline: Sideline, name: str) -> Refusal:
    table, motor = sideline.table, sideline.table.motor
    if name == "start" and not motor.busy and (table.run or table.idle):
        return Refusal(*START_REFUSALS[motor.barred or "guard"])
    if name == "say_code" and not sideline.codes.waiting:
        return Refusal("not_now", "No phone is asking for a code. Ask on the new phone first.")
    if motor.busy:
        why = "the board is running"
    elif table.place:
        why = f"{table.place.name} is at its step {table.place.step_name}"
    else:
        why = "a countdown is under way" if table.countdown else "no procedure is under way"
    names = ", ".join(dict.fromkeys(action.action for action in offered(sideline)))
    return Refusal("not_now", f"{name} is not possible while {why}. Possible now: {names}.")
