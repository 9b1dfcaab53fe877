"""What the panel is asking or offering at this moment, and on which keys."""

from collections import Counter

from hangtime.core.actions import book_fields
from hangtime.core.actions.registry import ACTIONS, RESULTS
from hangtime.core.base import words
from hangtime.core.base.forms import Form
from hangtime.core.base.words import Say
from hangtime.core.panel import menu
from hangtime.core.panel.menu import Choice, Menu
from hangtime.core.play import dispatch
from hangtime.core.play.handlers import Parts
from hangtime.core.play.sideline import question_of
from hangtime.core.rulebook.book import AskStep
from hangtime.core.settings import Pins

MENU_MS = 8000
FORM_MS = 20_000  # a game's questions take some thought


class Dialog:
    def __init__(self, parts: Parts, pins: Pins) -> None:
        self.menu: Menu | None = None
        self.keys: dict[str, Choice] = {}
        self.until_ms: int | None = None  # when what the coach opened lapses
        self.opened = False  # by the coach, so that `undo` can back out of it
        self._parts, self._pins, self._out = parts, pins, parts.out
        self._sideline, self._runner, self._scorer = parts.sideline, parts.runner, parts.scorer
        self._title = ""
        self._spot: tuple[int, Menu] | None = None  # as it was dialed, by the table's serial
        self._told_keys: Counter[tuple[str, ...]] = Counter()

    def lay_out(self) -> None:
        """Close what was opened, and give the question of the moment its keys or its dial."""
        self.menu, self.keys, self.until_ms, self.opened, self._title = None, {}, None, False, ""
        step = self._runner.step
        if self._parts.motor.running:
            return
        if answers := book_fields.answers(step):
            self._ask_step(menu.step_question(answers), isinstance(step, AskStep))
        elif forms := self._sideline.asked():
            self._ask_game(forms)

    def open(self, asked: Menu, now_ms: int) -> None:
        """Go on to the next question of a form."""
        waits = self.until_ms is None and bool(self._sideline.asked())
        self._show(asked, ("up", "down") if asked.cursor is None else ())
        self.opened = True
        self.until_ms = None if waits else now_ms + FORM_MS
        self._out.say()
        self.explain(with_keys=True)

    def browse(self, now_ms: int) -> Menu:
        """The menu that `up` and `down` move through."""
        if not self.menu:
            self.menu, self.opened = Menu([*self.keys.values(), *self._main_choices()]), True
            self._title, self.until_ms = "", now_ms
        if self.until_ms is not None:
            self.until_ms = max(self.until_ms, now_ms + MENU_MS)
        return self.menu

    def introduce(self) -> None:
        """Against the clock a step's keys are told once, and in a game twice."""
        keys = tuple(choice.label for choice in self.keys.values())
        told, routine = self._told_keys[keys], self._runner.place and self._scorer.in_play
        self.explain(with_keys=not told if self._runner.countdown else not routine or told < 2)
        self._told_keys[keys] += 1

    def explain(self, with_keys: bool) -> None:
        """Add to the step's own words how its question is answered."""
        said = [self._title]
        if with_keys:
            said += [f"{words.KEYS[key]} {self._midway(c)}." for key, c in self.keys.items()]
        if self.menu and self.menu.choice and not self._title.endswith(Say.CONFIRM):
            said.append(words.sentence(self.menu.choice.label))
        self._out.add(*said)

    def _show(self, asked: Menu, keys: tuple[str, ...]) -> None:
        wired = all(getattr(self._pins, key) is not None for key in keys)
        fits = wired and not asked.is_dial and len(asked.choices) <= len(keys)
        self.keys = dict(zip(keys, asked.choices, strict=False)) if fits else {}
        self.menu, self._title = None if fits else asked, asked.title

    def _ask_step(self, asked: Menu, must_be_answered: bool) -> None:
        self._show(asked, ("up", "down", "next") if must_be_answered else ("up", "down"))
        if not must_be_answered:
            self.menu = None
        self._add_way_out()

    def _ask_game(self, forms: list[Form]) -> None:
        asked = menu.after(menu.entry(forms[0])) if len(forms) == 1 else None
        if not asked:
            asked = Menu([menu.entry(form) for form in forms], 0)
            if len(forms) == 1:
                asked.title = f"{question_of(forms)} {Say.CONFIRM}"
            elif self._runner.finished:
                asked.title = question_of(forms)
                asked.choices += [c for c in self._main_choices() if c.form.action == "penalty"]
            else:
                asked.cursor = None
        if asked.is_spot and self._runner.finished:
            if self._spot and self._spot[0] == self._runner.serial:  # a timeout came between
                asked.cursor = min(self._spot[1].cursor or 0, len(asked.choices) - 1)
            self._spot = self._runner.serial, asked
        self._show(asked, ("up", "down") if asked.cursor is None else ())
        self._add_way_out()

    def _add_way_out(self) -> None:
        if self.menu and self._pins.undo is None:
            self.menu.choices += [c for c in self._main_choices() if _in_menu(c.form) == "way_out"]

    def _main_choices(self) -> list[Choice]:
        """Idle, it starts with what can be played. In play, with what concerns that play."""
        sideline, idle = self._sideline, self._runner.idle
        step_answers = book_fields.answers(self._runner.step)
        forms = [form for form in dispatch.offered(self._parts) if self._is_listed(form)]
        unusual = sideline.played().keys() - {sideline.usual_procedure()}
        of_game = sideline.offers() if self._scorer.in_play else []

        def rank(choice: Choice) -> int:
            form = choice.form
            if _in_menu(form) == "first" or (form.due and not idle):
                return 0
            is_kick = idle and form.action in RESULTS and not form.group and not form.due
            if is_kick or choice.given.get("procedure") in unusual:
                return 1
            if idle and form in of_game and not form.due and form.place != "games":
                return 2
            if idle and form.action == "repeat":
                return 5  # so that a stray `down` and `next` do no harm
            return 3 if _begins_play(form) else 4

        choices = menu.entries([form for form in forms if form not in step_answers])
        unkeyed = menu.step_question(step_answers).choices if step_answers and not self.keys else []
        return [*([] if self.menu else unkeyed), *sorted(choices, key=rank)]

    def _is_listed(self, form: Form) -> bool:
        if _in_menu(form) == "never" or (form.action == "next" and self._pins.next is not None):
            return False
        if self._runner.idle:
            return form.action != "repeat" or self._scorer.match is not None
        return not _begins_play(form) and form.place != "games"

    def _midway(self, choice: Choice) -> str:
        """A label within a sentence, where only a team's name keeps its capitals."""
        game = self._scorer.game
        return (
            choice.label if game and choice.label in game.teams.values() else choice.label.lower()
        )


def _in_menu(form: Form) -> str:
    return ACTIONS[form.action].entry.menu


def _begins_play(form: Form) -> bool:
    return form.place in ("procedures", "timers")
