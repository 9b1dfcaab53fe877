"""What there is to say after a game's commands. It is put together only when it is said."""

from typing import NamedTuple

from hangtime.core.actions.registry import Aside
from hangtime.core.game.match import Match, Record
from hangtime.core.referee import narrate
from hangtime.core.referee.phrases import Call

_SCORE_IS_TOLD = (
    "quarter",
    "half",
    "overtime",
    "extra_point_missed",
    "two_point_missed",
    "no_score",
)


class News(NamedTuple):
    said: tuple[str, ...] = ()
    score: bool = False
    situation: bool = True
    where: narrate.Where = "all"

    def after(self, earlier: "News | None") -> "News":
        said, score, situation, _ = earlier or News(situation=False)
        return self._replace(
            said=said + self.said, score=score or self.score, situation=situation or self.situation
        )

    def words(self, on: Match | None) -> list[str]:
        said = list(self.said)
        if on and self.score and on.game.phase not in ("try", "final") and not on.game.pending:
            said.append(f"{narrate.score(on.game)}.")
        if on and self.situation:
            said += narrate.situation(on.rules, on.game, self.where)
            said += [Call.MAY_DECLINE.value] if on.game.nullified else []
            said += [Call.MAY_ACCEPT.value] if on.game.declined and not on.game.pending else []
        return said


def news_of(record: Record) -> News:
    scores = any(fact.points or fact.kind in _SCORE_IS_TOLD for fact in record.facts)
    # Most plays end with no fumble, and the next down says as much.
    said = tuple(narrate.tell([f for f in record.facts if f.kind != "no_fumble"], record.game))
    return News(said, scores, not issubclass(record.kind, Aside), _where(record))


def _where(record: Record) -> narrate.Where:
    """As a drive goes on, the coaches need the spot only if it is not where the carrier stands."""
    kinds = {fact.kind for fact in record.facts}
    if not record.ended or kinds & {"possession", "quarter", "penalty", "declined"}:
        return "all"
    return "line" if kinds & {"incomplete", "throwaway", "kneel"} else "nothing"
