// What the table keeps of each game.

import type { ByTeam, Team } from "../api/types";

export interface Summary {
  id: string;
  started: string;
  rules: string;
  teams: ByTeam<string>;
  score: ByTeam<number>;
  winner: Team | "tie" | null;
}

export interface Play {
  number: number;
  period: number;
  clock_ms: number | null;
  team: Team | null;
  situation: string;
  text: string;
  score: ByTeam<number>;
}

export interface Drive {
  team: Team;
  period: number;
  start: string;
  plays: number;
  yards: number;
  result: string;
}

interface Player {
  team: Team;
  number: number;
  stats: { key: string; label: string; value: number | string }[];
}

export interface Report extends Omit<Summary, "started"> {
  periods: number;
  plays: Play[];
  drives: Drive[];
  box: {
    periods: ByTeam<number[]>;
    teams: ({ key: string; label: string } & ByTeam<number | string>)[];
    players: Player[];
  };
}
