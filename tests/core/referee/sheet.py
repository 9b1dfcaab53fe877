"""A game on paper: commands go to the match, and tests read what a scoreboard would show."""

import random

import pytest

from hangtime.core.actions.registry import ACTIONS, NewGame
from hangtime.core.base.forms import Refusal
from hangtime.core.game import match
from hangtime.core.play import public_state
from hangtime.core.referee import narrate, offers
from tests.rigs.clock_table import BOOKS

PLAYS = {"mwefl": 12, "vefn": 10}


class Sheet:
    """The Owls are home and the Rams away. Each game command is a method of the same name."""

    def __init__(self, book, **options):
        self.name = book if isinstance(book, str) else "league"
        given = {"home": "Owls", "away": "Rams", **options}
        self.match = match.begin(
            "id", self.name, BOOKS[book] if book == self.name else book, NewGame.read(given)
        )
        self._luck = random.Random(1).randrange

    def __getattr__(self, name):
        if name in ACTIONS:
            return lambda **fields: self.send(name, **fields)
        return getattr(public_state.game_of(self.match), name)

    def send(self, action, clock_ms=None, **fields):
        clock_ms = self.match.game.clock_ms if clock_ms is None else clock_ms
        self.match = match.obey(self.match, ACTIONS[action].read(fields), clock_ms, self._luck)
        return self

    def refuses(self, action, **fields):
        """The reason given."""
        before = repr(self.match.game), self.match.entries
        with pytest.raises(Refusal) as refusal:
            self.send(action, **fields)
        assert (repr(self.match.game), self.match.entries) == before
        return str(refusal.value)

    # Shorthand

    def at(self, ball_on, team="home", **more):
        return self.correct(phase="scrimmage", possession=team, ball_on=ball_on, **more)

    def at_last_play(self, period, ball_on=40, **more):
        return self.at(ball_on, period=period, plays=PLAYS[self.name] - 1, **more)

    def gain(self, yards, **more):
        """A run that needs no fumble roll."""
        return self.play(kind="run", yards=yards, end="progress", **more)

    def miss(self, **more):
        return self.play(kind="incomplete", **more)

    def dice(self, *faces):
        return self.roll(dice=list(faces))

    def kick_at_goal(self, good):
        action = "extra_point" if self.phase == "try" else "field_goal"
        if self.name == "vefn":
            return self.send(action).roll(total=6 if good else 12)
        return self.send(action, good=good)

    def kick_for_a_touchback(self):
        if self.name == "vefn":
            return self.kickoff().roll(total=84)
        return self.kickoff(result="touchback")

    def foul(self, team, yards, **more):
        """In the play just entered."""
        return self.penalty(team=team, yards=yards, during=True, **more)

    def kickoff_to(self, ball_on):
        """Caught on the 10 and run back, by 4 to 17 yards, with no fumble roll."""
        kicked = 90 - self.ball_on
        if self.name == "vefn":
            return self.kickoff().roll(total=kicked).roll(triple=False, total=ball_on - 10)
        return self.kickoff(yards=kicked, ball_on=ball_on)

    def punt_40(self, back):
        if self.name == "vefn":
            return self.punt().roll(total=40).roll(triple=False, total=back)
        return self.punt(yards=40, return_yards=back)

    def lose_the_fumble(self):
        """The carrier has been tackled. In the VEFN, the ball is then run back 3 yards."""
        carrier = self.match.game.pending.carrier or self.possession
        self.dice(1, 1)
        if self.name == "vefn":
            return self.toss(coin="tails" if carrier == "home" else "heads").dice(1, 2)
        return self.dice(1, 3)

    def to_overtime(self, coin="heads"):
        return self.at_last_play(4).miss().toss(coin=coin)

    # What it shows

    @property
    def snap(self):
        """Who has the ball, where, the down and the distance."""
        assert (self.phase, self.waiting) == ("scrimmage", None)
        return self.possession, self.ball_on, self.down, self.to_go

    @property
    def kicks_off(self):
        assert (self.phase, self.waiting) == ("kickoff", None)
        return self.possession, self.ball_on

    @property
    def points(self):
        return self.score["home"], self.score["away"]

    @property
    def result(self):
        assert (self.phase, self.waiting) == ("final", None)
        return self.winner, *self.points

    @property
    def facts(self):
        """Those of the last command, by kind."""
        return {fact.kind: fact for fact in self.match.record(self.match.head - 1).facts}

    @property
    def said(self):
        record = self.match.record(self.match.head - 1)
        told = narrate.tell(record.facts, record.game)
        return " ".join([*told, *narrate.situation(self.match.rules, record.game)])

    @property
    def offers(self):
        return offers.offered(self.match.rules, self.match.game, match.just_played(self.match))

    def form(self, label):
        """The fields of the one offer with this label, by name."""
        (form,) = [form for form in self.offers if form.label == label]
        return {field.name: field for field in form.fields}
