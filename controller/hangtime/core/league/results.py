"""The teams of a league, and the results of their games."""

from msgspec import Struct


class Club(Struct, frozen=True, omit_defaults=True):
    """A team of the league. In a game, `Team` is only home or away."""

    name: str
    division: str = ""
    coach: str = ""
    lot: int | None = None  # drawn once; of teams that only a coin parts, the highest is first


class Result(Struct, frozen=True, omit_defaults=True):
    """Its names are spelled as the clubs spell them."""

    home: str
    away: str
    home_score: int = 0
    away_score: int = 0
    date: str = ""  # such as 2018-04-29
    forfeit: str = ""  # the team that forfeited, and so lost whatever the score
    round: str = ""  # anything here makes it a playoff game

    @property
    def winner(self) -> str | None:
        if self.forfeit:
            return self.away if self.forfeit == self.home else self.home
        if self.home_score == self.away_score:
            return None
        return self.home if self.home_score > self.away_score else self.away
