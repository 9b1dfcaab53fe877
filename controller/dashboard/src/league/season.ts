// What the table keeps of a league, read by plain GET. docs/seasons.md describes it.

import { useEffect, useState } from "preact/hooks";
import { get } from "../api/http";
import type { Game } from "../api/types";
import { spell } from "../base/words";

const REFRESH_MS = 10_000;

export interface Listed {
  id: string;
  name: string;
  rules: string;
}

export interface Row {
  team: string;
  w: number;
  l: number;
  t: number;
  pct: number;
  pf: number;
  pa: number;
  diff: number;
  points: number | null;
  division: string;
  coach: string;
  tiebreak: string | null;
}

/** A game of the schedule or the bracket. The bracket's teams are null until they are known. */
export interface Meeting {
  home: string | null;
  away: string | null;
  home_score: number | null;
  away_score: number | null;
  forfeit: string | null;
  winner: string | null;
  date?: string | null;
  game?: string | null;
  fixture?: string | null;
}

interface Week {
  week: number | null; // null for results outside the schedule
  byes: string[];
  games: Meeting[];
}

export interface Round {
  name: string;
  games: Meeting[];
  byes: string[];
}

export interface Bracket {
  seeds: string[];
  games: (Meeting & { round: string })[]; // those that can be played next
  rounds: Round[];
  champion: string | null;
}

export interface Season extends Listed {
  rank_by: string[];
  standings: Row[];
  schedule: Week[];
  bracket: Bracket | null;
  playoffs_begun: boolean;
  playoff_games: (Meeting & { round: string })[];
  notes: string[];
}

export const isPlayed = (game: Meeting): boolean =>
  game.home_score !== null || Boolean(game.winner);

/** The schedule's weeks, and then each round of the playoffs that has been drawn. */
export function roundsOf({ schedule, bracket, playoff_games }: Season): Round[] {
  const weeks = schedule.map(({ week, games, byes }) => ({
    name: week === null ? "Other results" : `Week ${week}`,
    games,
    byes,
  }));
  const playoffs = (bracket?.rounds ?? []).map(({ name, byes }) => ({
    name: spell(name).replace(/^./, (letter) => letter.toUpperCase()),
    games: playoff_games.filter(({ round }) => round === name),
    byes,
  }));
  return [...weeks, ...playoffs.filter(({ games }) => games.length > 0)];
}

/** The index of the first of those rounds with a game still to be played, or -1. */
export const firstOpen = (season: Season): number =>
  roundsOf(season).findIndex(
    // A week that the playoffs have overtaken will never be finished.
    ({ games }, index) =>
      !games.every(isPlayed) && (!season.playoffs_begun || index >= season.schedule.length),
  );

interface Known {
  leagues?: Listed[];
  season?: Season;
  error?: string; // of the latest try. What was known before it is kept.
}

/**
 * The leagues, and the wanted one or else the newest. A typed result changes nothing in the
 * table's state, so this asks again now and then, and at once when `game` comes or ceases to count.
 */
export function useSeason(wanted: string | null, game: Game | null, watching: boolean): Known {
  const [known, setKnown] = useState<Known>({});
  const outcome = JSON.stringify([game?.id, game?.winner && game.score]);
  useEffect(() => {
    if (!watching) return;
    const over = new AbortController();
    let timer = 0;
    const refresh = async () => {
      const news = document.hidden ? null : await read(wanted, over.signal);
      if (over.signal.aborted) return;
      if (news) setKnown((old) => (news.error ? { ...old, ...news } : news));
      clearTimeout(timer);
      timer = window.setTimeout(refresh, REFRESH_MS);
    };
    refresh();
    document.addEventListener("visibilitychange", refresh, { signal: over.signal });
    return () => {
      over.abort();
      clearTimeout(timer);
    };
  }, [wanted, outcome, watching]);
  const isAnother = known.season?.id !== wanted && known.leagues?.some(({ id }) => id === wanted);
  return isAnother ? { ...known, season: undefined } : known;
}

async function read(wanted: string | null, signal: AbortSignal): Promise<Known> {
  const known: Known = {};
  try {
    known.leagues = await get<Listed[]>("/leagues", signal);
    const league = known.leagues.find(({ id }) => id === wanted) ?? known.leagues[0];
    if (league) known.season = await get<Season>(pathOf(league), signal);
  } catch (error) {
    known.error = (error as Error).message;
  }
  return known;
}

export const pathOf = ({ id }: Listed): string => `/leagues/${encodeURIComponent(id)}`;
