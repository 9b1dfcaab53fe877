"""Where the game and the procedures meet. Neither knows the other.

The game says which procedures may be played and whose switch is whose. A finished procedure hands
back its answers, which narrow down the result that is asked for.
"""

from msgspec.structs import replace

from hangtime.core.api.codes import Codes
from hangtime.core.api.outbox import Outbox
from hangtime.core.base.football import GOAL, Team, other
from hangtime.core.base.forms import Fields, Form
from hangtime.core.base.words import Say, spell
from hangtime.core.game.scorer import Scorer
from hangtime.core.procedures.game_context import GameContext
from hangtime.core.procedures.runner import Runner
from hangtime.core.procedures.steps import Answers, Place
from hangtime.core.referee import offers, referee
from hangtime.core.referee.fields import fixed
from hangtime.core.referee.phrases import FACTS, Ask, Call, Title
from hangtime.core.referee.result_forms import forms_of
from hangtime.core.referee.state import Game
from hangtime.core.rulebook.game_rules import Rules, Side

# News waits this long for a roll that a phone is about to send, or for a team's name to be ready.
NEWS_WAITS_MS = 300
# Then a finished game is put away, so that a stray `undo` can't change its result.
FINAL_STAYS_MS = 600_000
_USUAL = {"kickoff": "kickoff", "scrimmage": "play", "try": "extra_point"}
_SIDES: dict[str, Side] = {
    "offense": "offense",
    "kicking": "offense",
    "defense": "defense",
    "receiving": "defense",
}


class Sideline:
    def __init__(self, runner: Runner, scorer: Scorer, out: Outbox) -> None:
        self.runner = runner
        self.scorer = scorer
        self.codes = Codes(scorer.luck)
        self._out = out
        self._last_move = (0, 0)  # the scorer's count, and when it came
        self._news_at_ms: int | None = None
        self._told_missed = 0

    @property
    def serial(self) -> int:
        return self.runner.serial + self.scorer.moves

    @property
    def _on(self) -> tuple[Rules, Game] | None:
        playing, game = self.scorer.in_play, self.scorer.game
        return (playing.rules, game) if playing and game else None

    # What may be done

    def procedures(self) -> dict[str, str]:
        """The labels of those that may be begun."""
        book, played = self.runner.book, self.played()
        labels = {name: book.label(name) for name in book.procedures}
        labels |= {name: Title.GO_FOR_TWO for name, does in played.items() if does == "two_point"}
        return {n: label for n, label in labels.items() if n in played or n not in self._plays()}

    def played(self) -> dict[str, str]:
        """The game's procedures that may be played now, and the command that each leads to."""
        if not (on := self._on):
            return {}
        plays = {name: _as_now(does, on[1]) for name, does in self._plays().items()}
        return {name: does for name, does in plays.items() if not referee.rule_against(*on, does)}

    def rule_against(self, procedure: str) -> str | None:
        on = self._on
        return on and referee.rule_against(*on, _as_now(self._plays()[procedure], on[1]))

    def usual_procedure(self) -> str | None:
        """The one that `next` begins."""
        wanted = self._usual_action()
        return next((name for name, does in self.played().items() if does == wanted), None)

    def asked(self) -> list[Form]:
        """The forms of which play now needs one, before anything else."""
        if not (on := self._on) or not self.runner.idle:
            return []
        if on[1].pending:
            return [form for form in self.scorer.offers() if form.due and form.fields]
        return self._results(*on, self.runner.finished) if self.runner.finished else []

    def usual(self) -> Form | None:
        """The form that `next` stands for, where no procedure or question does."""
        if not self.runner.idle or self.asked() or self.usual_procedure():
            return None
        wanted = self._usual_action()
        forms = [form for form in self.scorer.offers() if form.action == wanted]
        return next((f for f in forms if wanted != "answer" or f.label == Title.END_PERIOD), None)

    def offers(self) -> list[Form]:
        due = self.asked() or [form for form in (self.usual(), *self._missed()) if form]
        taken = [(form.action, form.label) for form in due]
        if self.runner.has_run:  # a play that has begun is played out
            taken.append(("answer", Title.END_PERIOD))
        rest = [form for form in self.scorer.offers() if (form.action, form.label) not in taken]
        return [*(replace(form, due=True) for form in due), *rest]

    def prompt(self) -> str:
        if not self.runner.idle or not self.scorer.match:
            return self.runner.prompt()
        return " ".join(self._next_up()) or question_of(self.asked())

    # Commands

    def obey(self, action: str, given: Fields, now_ms: int) -> None:
        runner, before = self.runner, self.scorer.game
        self.scorer.obey(action, given, now_ms)
        after = self.scorer.game
        mid_play = runner.has_run or not runner.place
        if action in ("timeout", "challenge") and mid_play:
            if runner.place:
                runner.pause(now_ms)
        elif action != "correct" or _situation(before) != _situation(after):
            runner.move_on(now_ms)
        self._update_context()
        self._out.say()
        pending = after.pending if after else None
        ours_to_roll = pending is not None and not self.asked()
        self._news_at_ms = now_ms + (NEWS_WAITS_MS if ours_to_roll or _is_new(action) else 0)

    def take_up(self, now_ms: int) -> None:
        """The scorer has been given a stored game."""
        self._update_context()
        self._news_at_ms = now_ms + NEWS_WAITS_MS

    def begin(self, name: str, known: Answers, now_ms: int) -> None:
        on = self._on
        if on and on[1].solitaire and on[0].solitaire_shift and self._plays().get(name) == "play":
            self._out.say((Call.SHIFT_LEFT, Call.SHIFT_RIGHT)[self.scorer.luck(2)])
        self.runner.begin(name, known, now_ms)

    def toss_for_a_close_call(self) -> None:
        self._out.say((FACTS["heads"], FACTS["tails"])[self.scorer.luck(2)])

    def pause(self, now_ms: int) -> None:
        self.scorer.clock.pause(now_ms)
        self.runner.pause(now_ms)
        self._out.say(Say.PAUSED)
        if self.runner.countdown:
            self.runner.describe(now_ms, again=True)

    def resume(self, now_ms: int) -> None:
        if self.scorer.clock.paused:
            self.scorer.clock.resume(now_ms)
        self.runner.resume(now_ms)
        if self.runner.idle:
            self.repeat(now_ms)
        else:
            self._out.say(self.runner.prompt())

    def repeat(self, now_ms: int) -> None:
        if self.runner.idle and self.scorer.match:
            self._out.say(*self._next_up())
        else:
            self.runner.describe(now_ms, again=True)

    # Time

    def run_started(self, now_ms: int) -> None:
        place, on = self.runner.place, self._on
        if place and on and place.name in self._plays() and on[1].phase != "try":
            self.scorer.clock.snap(now_ms)

    def deadline_ms(self) -> int | None:
        deadlines = (self._news_at_ms, self.scorer.clock.deadline_ms())
        return min((at_ms for at_ms in deadlines if at_ms is not None), default=None)

    @property
    def has_news(self) -> bool:
        return self._news_at_ms is not None

    def follow(self, now_ms: int) -> None:
        """Catch up with the table and the clock."""
        self._out.words += (said := self.scorer.clock.tick(now_ms))
        self.scorer.keep_clock(now_ms)
        if self._last_move[0] != self.scorer.moves:
            self._last_move = (self.scorer.moves, now_ms)
        if said and (usual := self.usual()) and usual.label == Title.END_PERIOD:
            self._out.words.append(Call.MAY_END)
        match self.asked():
            case [only] if self.runner.finished and all(field.fixed for field in only.fields):
                self.obey(only.action, {field.name: field.default for field in only.fields}, now_ms)
        if self._news_at_ms is not None and now_ms >= self._news_at_ms:
            self._news_at_ms = None
            self._out.words += self.scorer.take_news()
        if len(missed := self._missed()) > self._told_missed:
            self._out.words += [*(f"{form.label}?" for form in missed), Call.DELAY]
        self._told_missed = len(missed)

    def put_away_if_left(self, now_ms: int) -> None:
        left = self.scorer.match and not self._on and now_ms - self._last_move[1] >= FINAL_STAYS_MS
        if left and self.runner.idle and not self.runner.motor.busy:
            self.obey("close_game", {}, now_ms)

    def _update_context(self) -> None:
        self.runner.book, self.runner.context = self.scorer.book[1], GameContext()
        if not (on := self._on):
            return
        rules, game = on
        sides: dict[Side, Team] = {"offense": game.possession, "defense": other(game.possession)}
        teams = {} if game.solitaire else {role: sides[side] for role, side in _SIDES.items()}
        inside = [step for step, line in rules.barred_inside.items() if GOAL - game.ball_on <= line]
        self.runner.context = GameContext(
            hands=teams if len(self.runner.settings.pins.hands) == len(sides) else {},
            switch_words={r: Call.SWITCH.format(team=game.teams[t]) for r, t in teams.items()},
            in_game=True,
            alone=game.solitaire,
            barred=frozenset(inside),
            plays=frozenset(self._plays()),
        )

    def _next_up(self) -> list[str]:
        """The down is not told again while its result is being asked for."""
        return [] if self.runner.finished and self.asked() else self.scorer.situation()

    def _plays(self) -> dict[str, str]:
        playing = self.scorer.in_play
        if not playing:
            return {}
        return {
            n: does for n, does in playing.rules.procedures.items() if n in playing.book.procedures
        }

    def _usual_action(self) -> str | None:
        if not (on := self._on):
            return None
        game = on[1]
        if game.pending:
            return game.pending.waiting
        if "end_period" in referee.choices(*on):
            return "answer"
        usual = _USUAL[game.phase]
        return "two_point" if referee.rule_against(*on, usual) else usual

    def _results(self, rules: Rules, game: Game, finished: Place) -> list[Form]:
        if not (action := self.played().get(finished.name)):
            return []
        forms = forms_of(rules, game, action, finished.yards or None)
        if action == "play":
            forms |= forms_of(rules, game, "interception")
        meant = [rules.answers[option] for option in finished.chosen if option in rules.answers]
        if action == "two_point" and meant and meant[-1] not in ("run", "pass"):
            return [Form(action, Title.TWO_POINT, (fixed(action, "good", False),))]
        outcome = next((each for each in (*reversed(meant), "return") if each in forms), None)
        return [forms[outcome]] if outcome else list(forms.values())

    def _missed(self) -> list[Form]:
        on, place, forms = self._on, self.runner.place, []
        for step in self.runner.missed:
            if on and step.penalty and place and place.name in self.played():
                form = offers.penalty(*on, step.penalty, side := _SIDES.get(step.who))
                forms.append(replace(form, label=f"{form.label}, {side}") if side else form)
        return forms


def question_of(forms: list[Form]) -> str:
    if len(forms) != 1:
        return Ask.WHAT_HAPPENED
    open_fields = (field for field in forms[0].fields if not field.fixed and not field.optional)
    return next((field.label or spell(field.name) for field in open_fields), f"{forms[0].label}.")


def _as_now(does: str, game: Game) -> str:
    """A two-point try is played like any down."""
    return "two_point" if does == "play" and game.phase == "try" else does


def _is_new(action: str) -> bool:
    return action in ("new_game", "league_game", "open_game")


def _situation(game: Game | None) -> object:
    return game and (game.phase, game.period, game.possession, game.ball_on, game.down)
