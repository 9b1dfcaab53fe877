"""Whether a finished game's report agrees with itself, by none of the referee's code."""

from collections import Counter
from itertools import pairwise

from hangtime.core.game.reports import report
from hangtime.core.game.reports.lines import lines_of
from hangtime.core.game.reports.plays import situation

WORTH = {"touchdowns": 6, "field_goals": 3, "extra_points": 1, "two_points": 2}
WORTH |= {"safeties": 2, "tries_returned": 2}
CARRIES = ("run", "pass", "sack", "kneel", "incomplete", "throwaway", "block_kept")
MOVES = (*CARRIES, "kickoff", "punt", "onside", "kickoff_return", "punt_return", "fumble_return")
# After these the ball is put somewhere, or is caught at a spot that no fact gives.
PLACES = ("touchback", "illegal", "interception", "field_goal_missed", "toss_won", "level")


def check_report(played):
    """Returns how many lines could be followed, yard by yard, to where the next one begins."""
    told, lines = report(played), lines_of(played)
    assert sum(len(line.records) for line in lines) == played.head
    for play, line in zip(told.plays, lines, strict=True):
        assert play.text
        assert play.situation in ("", situation(line.before))
        assert play.score == line.after.score or _holds_a_correction(line, lines)
        assert ("End of the half" in play.text) == ("half" in _kinds(line))
    for line, following in pairwise(lines):
        assert _place(following.before) == _place(line.after)
    assert (told.plays[-1].score, _place(lines[-1].after)) == (told.score, _place(played.game))
    for team, rival in (("home", "away"), ("away", "home")):
        _check_totals(told, lines, team, rival)
    return sum(map(_leads_to_the_next, lines))


def _kinds(line):
    return {fact.kind for fact in line.facts}


def _place(game):
    return game.phase, game.period, game.possession, game.ball_on, game.down, game.to_go


def _holds_a_correction(line, lines):
    """One of the score, in the middle of a play, is listed after that play."""
    return any(
        play.span[0] < other.span[0] < play.span[1] and "corrected" in _kinds(other)
        for play in lines
        if play.span[0] <= line.span[0] <= play.span[1]
        for other in lines
    )


def _leads_to_the_next(line):
    before, after, kinds = line.before, line.after, _kinds(line)
    moves = [fact for fact in line.facts if fact.kind in (*MOVES, "penalty")]
    if after.phase != "scrimmage" or not moves or (before.overtime and "possession" in kinds):
        return False
    if "possession" not in kinds:
        _check_the_down(line)
    commands = {key: value for record in line.records for key, value in record.command.items()}
    if (
        kinds & {*PLACES}
        or None in (fact.yards for fact in moves)
        or ("blocked" in kinds and "block_kept" not in kinds)
        or (commands.get("recovered") and "block_kept" not in kinds)
        or ("foul_on" in commands and "possession" in kinds)  # it may be short of the catch
    ):
        return False
    spot = before.ball_on
    for fact in moves:
        forward = (fact.team == before.possession) != (fact.kind == "penalty")
        spot += fact.yards if forward else -fact.yards
    if "onside_kept" in kinds and "penalty" not in kinds:
        spot = min(spot, 99)  # it never scores, however near the goal it is kicked from
    assert after.ball_on == (spot if after.possession == before.possession else 100 - spot)
    return True


def _check_the_down(line):
    before, after, kinds = line.before, line.after, _kinds(line)
    if "first_down" in kinds or any(fact.first_down for fact in line.facts):
        assert (after.down, after.to_go) == (1, min(10, 100 - after.ball_on))
    else:
        is_used = "penalty" not in kinds or "loss_of_down" in kinds
        assert after.down == before.down + is_used
        assert after.ball_on + after.to_go == before.ball_on + before.to_go


def _check_totals(told, lines, team, rival):
    ours, theirs = ({s.key: getattr(s, side) for s in told.box.teams} for side in (team, rival))
    drives = [drive for drive in told.drives if drive.team == team]
    results = Counter(drive.result for drive in drives)
    facts = [fact for line in lines for fact in line.facts if fact.team == team]
    awarded = sum(fact.points for fact in facts if fact.kind in ("corrected", "long_play"))
    points = told.score[team]

    assert sum(told.box.periods[team]) == points
    assert min(told.box.periods[team]) >= 0
    assert awarded + sum(ours[key] * worth for key, worth in WORTH.items()) == points
    assert min(ours[key] for key in ours if not key.endswith("_yards")) >= 0
    assert ours["plays"] == ours["rushes"] + ours["pass_attempts"] + ours["sacked"]
    assert ours["plays"] == sum(drive.plays for drive in drives)
    gained = ours["rushing_yards"] + ours["passing_yards"] - ours["sack_yards"]
    assert ours["total_yards"] == gained == sum(drive.yards for drive in drives)
    assert results["Fumble"] <= ours["fumbles_lost"] <= ours["fumbles"]
    assert ours["fumbles_lost"] == theirs["fumble_recoveries"]
    assert results["Under way"] == 0
    assert results["Touchdown"] <= ours["touchdowns"]
    assert results["Safety"] == theirs["safeties"]
    assert results["Punt"] == ours["punts"]
    assert results["Interception"] == ours["interceptions_thrown"]
    assert results["Field goal"] == ours["field_goals"]
    tried = results["Field goal"] + results["Missed field goal"] + ours["blocked_field_goals"]
    assert tried == ours["field_goal_attempts"]
    assert results["Blocked field goal"] <= ours["blocked_field_goals"]
    for stat in told.box.teams:
        known = [
            each.value
            for player in told.box.players
            for each in player.stats
            if player.team == team and each.key == stat.key
        ]
        if not stat.key.endswith("_yards"):
            assert sum(known) <= ours[stat.key]
