"""Prints the figures of docs/benchmark.md, and exits with 1 if one misses its target."""

import argparse
import math
import statistics
import sys

from tests.tools.benchmark import (
    at_the_pin,
    backups,
    journal,
    leaders,
    leagues,
    linked,
    phones,
    slow_pi,
    soak,
    standings,
    throttle,
    whole_table,
)
from tests.tools.benchmark.conditions import stolen_s

SPIKES = 20
PLAYS = 10_000
RUN_ERROR_MS = 0.1
TO_PHONES_MS = 15


def p99(values):
    return sorted(values)[math.ceil(len(values) * 0.99) - 1]


def spread(values):
    return f"median {statistics.median(values):.3f}, max {max(values):.3f}, n={len(values)}"


def ended_early(label, reasons, detail=""):
    ended = [reason for reason in reasons if reason != "elapsed"]
    return label, len(ended), 0, " ".join([f"n={len(reasons)}", *ended, detail])


def kickoffs_amid(work, errors, reasons):
    yield ended_early(f"Kickoffs that {work} ended", reasons)
    yield "  error of their 4 s, max (ms)", max(errors), 1, spread(errors)


def pin(rounds):
    starts, errors, blinks, stops = at_the_pin.measure(rounds, SPIKES)
    true_stops = [stop for stop in stops if stop is not None]
    yield "Error of a timed run, p99 (ms)", p99(errors), RUN_ERROR_MS, spread(errors)
    yield "  gpiozero's blink, p99 (ms)", p99(blinks), None, spread(blinks)
    yield "  ours as a share of blink's", p99(errors) / p99(blinks), 0.01, ""
    yield "Stop, from the last bounce, p99 (ms)", p99(true_stops), 3, spread(true_stops)
    yield "  runs stopped by a 0.2 ms spike", stops.count(None), 0, f"{rounds * SPIKES} spikes"
    yield "Start, from the first edge, p99 (ms)", p99(starts), 25, spread(starts)


def chatter(rounds):
    errors, stops, hertz = at_the_pin.with_a_sensor(rounds // 2)
    yield "Run error, sensor chattering, p99 (ms)", p99(errors), RUN_ERROR_MS, spread(errors)
    yield "  stop, from the last bounce, p99 (ms)", p99(stops), 3, spread(stops)
    yield "  the sensor's edges a second", hertz, None, ""


def speech(rounds):
    late = whole_table.spoken_numbers(max(rounds // 60, 1))
    detail = f"from {min(late):+.1f} to {max(late):+.1f}, n={len(late)}"
    yield "A number against its second, max (ms)", max(map(abs, late)), 30, detail


def flood(rounds):
    delays = whole_table.stops_in_a_flood(max(rounds // 30, 1))
    yield "MQTT stop in a flood, max (ms)", max(delays), None, spread(delays)


def unloaded(rounds):
    launches = [whole_table.launch_s() for _ in range(5)]
    yield "Launch to online, max (s)", max(launches), 2, spread(launches)
    load, memory = whole_table.idle(max(rounds // 10, 5))
    yield "Idle load (% of a core)", load, 2, ""
    yield "Memory of all processes (MB)", memory, 100, ""


def fan_out(rounds):
    for loaded in (False, True):
        delays, errors = phones.fan_out(rounds // 2, loaded)
        load = "busy" if loaded else "quiet"
        yield f"Edge to 50 clients, {load}, p99 (ms)", p99(delays), TO_PHONES_MS, spread(delays)
        target = RUN_ERROR_MS if loaded else None  # it is set for a busy machine
        yield "  error of those runs, p99 (ms)", p99(errors), target, spread(errors)


def page(rounds):
    late = phones.countdown_errors(min(max(rounds // 10, 5), 90))
    detail = f"from {min(late):+.1f} to {max(late):+.1f}, n={len(late)}"
    yield "The page's countdown, max error (ms)", max(map(abs, late)), 50, detail
    kilobytes, delays = phones.first_load_and_loss(max(rounds // 60, 1))
    yield "First load, compressed (KB)", kilobytes, 200, ""
    yield "A frozen table shown as lost, max (s)", max(delays), 2, spread(delays)


def games(rounds):
    for records in (journal.SHORT, journal.LONG):
        delays = journal.saved_replies(records, rounds * 3)
        yield f"Saved reply, {records} records, p99 (ms)", p99(delays), 20, spread(delays)
        added = [each / 1000 for each in journal.resumes(records, max(rounds // 30, 3))]
        yield "  resume adds to launch, median (s)", statistics.median(added), 0.5, spread(added)


def together(rounds):
    for records in (journal.USUAL, journal.LONG):
        errors, delays = journal.all_at_once(records, rounds)
        yield f"Run error, {records} records, p99 (ms)", p99(errors), RUN_ERROR_MS, spread(errors)
        yield "  edge to 50 clients, p99 (ms)", p99(delays), TO_PHONES_MS, spread(delays)


def season(rounds):
    for league in standings.LEAGUES:
        small, large = (
            standings.times_s(league, count, max(rounds // 60, 1))
            for count in (standings.SMALL, standings.LARGE)
        )
        yield f"5,000 games, {league}, median (s)", statistics.median(small), 1, spread(small)
        ratio = statistics.median(large) / statistics.median(small)
        yield "  50,000 take this many times as long", ratio, 12, f"in s: {spread(large)}"


def league(rounds):
    count = max(rounds // 60, 1)
    for boards, day_rounds in ((32, 4), (8, 8)):
        times = leagues.pairings_s(boards, day_rounds, count)
        label = f"Pair 64, {day_rounds} rounds on {boards} boards, max (s)"
        yield label, max(times), 2, spread(times)
    for teams in (13, 64):
        from_page, from_terminal = leagues.changes_to_pages_s(teams, count * 2)
        yield f"A change to 50 pages, {teams} teams, max (s)", max(from_page), 1, spread(from_page)
        yield "  from the command line, max (s)", max(from_terminal), 1, spread(from_terminal)
    held = leagues.commands_held_s(count)
    yield "A command behind 100 pages, max (s)", max(held), 0.5, spread(held)
    yield from kickoffs_amid("a league's work", *leagues.kickoffs(max(rounds // 30, 2)))


def stats(rounds):
    count = max(rounds // 60, 1)
    with leaders.table_with(leaders.SMALL) as season:
        cold, small = leaders.commands_s(*season, count)
        yield "Leaders of 1,000 games, median (s)", statistics.median(small), 1, spread(small)
        yield "  with no totals kept (s)", cold, None, ""
        whole, team, growth = leaders.phones(*season, count)
        yield "  to 50 phones at once, median (s)", statistics.median(whole), 1, spread(whole)
        yield "  a team's page, the same (s)", statistics.median(team), None, spread(team)
        yield "  the daemon has then grown by (MB)", growth, None, ""
        yield from kickoffs_amid("statistics", *leaders.kickoffs(*season, max(rounds // 30, 2)))
    with leaders.table_with(leaders.LARGE) as season:
        cold, large = leaders.commands_s(*season, count)
    ratio = statistics.median(large) / statistics.median(small)
    yield "10,000 games take this many times as long", ratio, 12, f"in s: {spread(large)}"
    yield "  with no totals kept (s)", cold, None, ""


def backup(rounds):
    yield from kickoffs_amid("a backup", *backups.kickoffs(max(rounds // 15, 2)))
    (zipped, unpacked), (making, restoring), growth = backups.round_trip()
    yield "A backup of 1,000 games (MB)", zipped, None, f"{unpacked:.0f} unpacked"
    yield "  to make and download it (s)", making, None, ""
    yield "  to upload, check and restore it (s)", restoring, None, ""
    yield "  the daemon grows by, at most (MB)", growth, None, ""


def link(rounds):
    with linked.hall() as hall:
        errors, stops = hall.runs(max(rounds // 10, 2))
        yield "Run error before linking, p99 (ms)", p99(errors), RUN_ERROR_MS, spread(errors)
        yield "  stop, p99 (ms)", p99(stops), 3, spread(stops)
        hall.link()
        uses = hall.idle(max(rounds // 30, 2))
        for who, (load, memory) in zip(("host", "guest"), uses, strict=True):
            yield f"Idle load of a {who} (% of a core)", load, None, ""
            yield "  its memory (MB)", memory, None, ""
        errors, stops, to_phones, to_page = hall.runs_amid_plays(max(rounds // 3, 10))
        yield "Run error while 7 guests play, p99 (ms)", p99(errors), RUN_ERROR_MS, spread(errors)
        yield "  stop, p99 (ms)", p99(stops), 3, spread(stops)
        yield "A play to 50 phones' wall, p99 (ms)", p99(to_phones), 250, spread(to_phones)
        yield "  to the wall in Chromium, p99 (ms)", p99(to_page), 250, spread(to_page)
        for name, outage in linked.OUTAGES.items():
            times = [s for _ in range(max(rounds // 300, 1)) for s in hall.catch_up_s(outage)]
            yield f"Catching up, {name}, max (s)", max(times), 10, spread(times)


def slow(rounds):
    launches = slow_pi.launches_s(max(rounds // 100, 1))
    yield "Held: launch to online, max (s)", max(launches), 8, spread(launches)
    with slow_pi.slow_host(min(max(rounds // 30, 1), linked.TABLES - 1)) as host:
        words = host.words_ms(max(rounds // 3, 2))
        yield "  a press to its first word, p99 (ms)", p99(words), 250, spread(words)
        reasons, words, done = host.game_day(max(rounds // 20, 2))
        yield ended_early("  runs ended early in a game day", reasons, f"amid {done}")
        yield "  a press to its word then, max (ms)", max(words), None, spread(words)
    yield "  memory of all processes, max (MB)", *host.peak_mb, throttle.MOST_MB, ""


def endurance(rounds):
    plays = PLAYS * rounds // 300
    memory, files = zip(*soak.samples(plays, 10), strict=True)
    course = " ".join(f"{each:.1f}" for each in memory)
    yield f"Growth over {plays} plays (MB)", max(memory) - memory[0], 2, course
    yield "  of open files", max(files) - files[0], 0, " ".join(map(str, files))


def main():
    usual = (pin, chatter, speech, flood, unloaded, fan_out, page, games, together)
    usual += (season, league, backup)
    parts = {part.__name__: part for part in (*usual, slow, stats, link, endurance)}
    parser = argparse.ArgumentParser(prog="python -m tests.tools.benchmark", description=__doc__)
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--only", choices=parts, nargs="+")
    options = parser.parse_args()
    missed = False
    for name in options.only or [part.__name__ for part in usual]:
        stolen_before = stolen_s()
        for label, value, target, detail in parts[name](options.rounds):
            verdict = (
                "" if target is None else f"{'ok' if value <= target else 'MISSED'} ({target})"
            )
            missed |= verdict.startswith("MISSED")
            print(f"{label:<40}{value:>9.3f}  {verdict:<15}{detail}", flush=True)
        print(f"  (meanwhile a hypervisor took {stolen_s() - stolen_before:.2f} s)", flush=True)
    sys.exit(missed)


main()
