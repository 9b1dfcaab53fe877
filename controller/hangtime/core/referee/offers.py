"""The game's legal actions, as forms. Any values within a form's bounds are accepted."""

from msgspec.structs import replace

from hangtime.core.base.football import GOAL, TEAMS, other
from hangtime.core.base.forms import FACES, Field, Form
from hangtime.core.base.words import spell
from hangtime.core.referee import dice, grammar, referee
from hangtime.core.referee.corrections import CLOCK
from hangtime.core.referee.fields import asked, detail, fixed, spot, team
from hangtime.core.referee.phrases import TEAM_NAMES, Ask, Title
from hangtime.core.referee.result_forms import forms_of
from hangtime.core.referee.state import Game, Pending, plays_allowed, time_left_ms
from hangtime.core.rulebook.game_rules import Rules, Side

_PER_DIE = 4  # yards, a little over the average, for suggesting how many dice to punt with


def offered(rules: Rules, game: Game) -> list[Form]:
    allowed = referee.allowed(rules, game)
    if game.pending:
        forms = _follow_ups(rules, game, game.pending)
    else:
        forms = [_option(option) for option in referee.choices(rules, game) if "answer" in allowed]
    for action in referee.RESULTS:
        if action in allowed:
            forms += forms_of(rules, game, action).values()
    if "penalty" in allowed:
        forms += _penalties(rules, game)
    if "timeout" in allowed:
        with_one = [each for each in TEAMS if game.timeouts[each]]
        who = team("timeout", "team", Ask.WHICH_TEAM, game, *with_one)
        forms.append(Form("timeout", Title.TIMEOUT, (who,)))
        upheld = asked("challenge", "upheld", Ask.UPHELD)
        forms.append(Form("challenge", Title.CHALLENGE, (who, upheld)))
    return [*forms, *_corrections(rules, game)]


def new_game(rules: Rules, last: Game | None) -> Form:
    names = last.teams if last else TEAM_NAMES
    fields = [asked("new_game", each, TEAM_NAMES[each], default=names[each]) for each in TEAMS]
    fields += [
        asked("new_game", "solitaire", Ask.SOLITAIRE, default=bool(last and last.solitaire)),
        asked("new_game", "real_dice", Ask.REAL_DICE, default=bool(last and last.real_dice)),
        detail("new_game", "receives", Ask.RECEIVES),
    ]
    if rules.overtime:
        fields.append(detail("new_game", "stage", Ask.STAGE))
        if len(rules.overtime.kinds) > 1:
            fields.append(
                detail("new_game", "overtime", Ask.OVERTIME, options=rules.overtime.kinds)
            )
    fields.append(detail("new_game", "home_spoken", Ask.HOME_SPOKEN))
    fields.append(detail("new_game", "away_spoken", Ask.AWAY_SPOKEN))
    return Form("new_game", Title.NEW_GAME, tuple(fields))


def penalty(rules: Rules, game: Game, name: str, on: Side | None = None) -> Form:
    fields = [fixed("penalty", "name", name)]
    if not rules.penalties[name].on:
        fields.append(fixed("penalty", "on", on) if on else asked("penalty", "on", Ask.WHICH_SIDE))
    if rules.penalties[name].yards is None:
        fields.append(_foul_spot("penalty", game))
    return Form("penalty", spell(name), tuple(fields), Title.PENALTY)


def _option(option: str) -> Form:
    return Form("answer", Title[option.upper()], (fixed("answer", "option", option),))


def _foul_spot(action: str, game: Game) -> Field:
    return spot(action, game.possession, game.ball_on, Ask.FOUL_SPOT, min=game.ball_on)


def _follow_ups(rules: Rules, game: Game, pending: Pending) -> list[Form]:
    if pending.waiting == "answer":
        return [replace(form, due=True) for form in _answers(game, pending)]
    if pending.waiting == "toss":
        ours = Form("toss", Title.TOSS)
        theirs = Form("toss", Title.REAL_COIN, (asked("toss", "coin", Ask.COIN),))
    else:
        ours, theirs = _rolls(dice.cup_for(rules, pending.question), game, pending)
    first, second = (theirs, ours) if game.real_dice else (ours, theirs)
    return [replace(first, due=True), second]


def _answers(game: Game, pending: Pending) -> list[Form]:
    if pending.question == "touchback":
        return [_option("touchback"), _option("return")]
    if pending.question == "scoop":
        return [Form("answer", Title.SPOT, (spot("answer", other(game.possession), pending.spot),))]
    return [Form("answer", Title.SPOT, (_foul_spot("answer", game),)), _option("decline")]


def _rolls(cup: dice.Cup, game: Game, pending: Pending) -> tuple[Form, Form]:
    count, how_many = cup.most, []
    if cup.fewest < cup.most:
        if pending.result["action"] == "punt":
            count = min(max((GOAL - game.ball_on) // _PER_DIE, cup.fewest), cup.most)
        bounds = {"min": cup.fewest, "max": cup.most, "default": count}
        how_many = [asked("roll", "count", Ask.HOW_MANY_DICE, **bounds)]
    if cup.faces_matter:
        real = asked("roll", "dice", Ask.DICE, min=count, max=count)
    else:
        usual = count * sum(FACES) // len(FACES)
        real = asked("roll", "total", Ask.TOTAL, min=cup.fewest, max=cup.most * 6, default=usual)
    return Form("roll", Title.ROLL, tuple(how_many)), Form("roll", Title.REAL_DICE, (real,))


def _penalties(rules: Rules, game: Game) -> list[Form]:
    names = [n for n, each in rules.penalties.items() if each.yards or game.phase != "kickoff"]
    unnamed = (
        asked("penalty", "on", Ask.WHICH_SIDE),
        asked("penalty", "yards", Ask.HOW_FAR, min=1, max=GOAL // 2, default=5),
    )
    return [
        *(penalty(rules, game, name) for name in names),
        Form("penalty", Title.OTHER_PENALTY, unnamed, Title.PENALTY),
    ]


def _corrections(rules: Rules, game: Game) -> list[Form]:
    def fix(name: str, label: str, now: bool | int | str, **bounds: object) -> Field:
        return asked("correct", name, label, default=now, **bounds)

    phases: tuple[str, ...] = ("kickoff", "scrimmage", "try", "final")
    if game.playoff and not game.leader:
        phases = phases[:-1]
    fields = [
        spot("correct", game.possession, game.ball_on, Ask.BALL),
        fix("down", Ask.DOWN, game.down, max=rules.downs),
        fix("to_go", Ask.TO_GO, game.to_go, max=GOAL - game.ball_on),
        replace(
            team("correct", "possession", Ask.POSSESSION, game, *TEAMS), default=game.possession
        ),
        fix("score.home", Ask.HOME_SCORE, min(game.score["home"], grammar.MOST_POINTS)),
        fix("score.away", Ask.AWAY_SCORE, min(game.score["away"], grammar.MOST_POINTS)),
        fix("period", Ask.PERIOD, game.period, max=rules.periods + bool(rules.overtime)),
        fix("phase", Ask.PHASE, game.phase, options=phases),
        fix("hash", Ask.HASH, game.hash),
        fix("real_dice", Ask.REAL_DICE, game.real_dice),
    ]
    if allowed := plays_allowed(rules, game):
        fields.append(fix("plays", Ask.PLAYS, min(game.plays, allowed - 1), max=allowed - 1))
    if (left_ms := time_left_ms(rules, game)) is not None:
        fields.append(fix(CLOCK, Ask.CLOCK, left_ms, max=rules.period_ms))
    if most := rules.most_timeouts:
        fields.append(fix("timeouts.home", Ask.HOME_TIMEOUTS, game.timeouts["home"], max=most))
        fields.append(fix("timeouts.away", Ask.AWAY_TIMEOUTS, game.timeouts["away"], max=most))
    return [Form("correct", field.label or "", (field,), Title.CORRECT) for field in fields]
