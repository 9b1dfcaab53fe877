// As much of the table's messages as the page reads. docs/mqtt.md describes them.

export type Team = "home" | "away";
export type ByTeam<Each> = Record<Team, Each>;

export interface Field {
  name: string;
  type: string;
  min?: number;
  max?: number;
  options?: string[];
  labels?: string[];
  default?: number | string | boolean;
  optional?: boolean;
  fixed?: boolean;
  label?: string | null;
  side?: Team | null;
}

export interface Action {
  action: string;
  label: string;
  fields: Field[];
  group: string | null;
  due: boolean;
}

export interface Run {
  mode: "exact" | "up_to" | "open";
  length_ms: number;
  switch: string | null;
  ends_at_ms: number | null;
  team: Team | null;
}

export interface Countdown {
  remaining_ms: number;
  ends_at_ms: number | null;
}

export interface Game {
  id: string;
  teams: ByTeam<string>;
  phase: "kickoff" | "scrimmage" | "try" | "final";
  waiting: "roll" | "toss" | "answer" | null;
  period: number;
  overtime: boolean;
  plays: number;
  plays_allowed: number | null;
  clock: Countdown | null;
  hash: string;
  score: ByTeam<number>;
  timeouts: ByTeam<number>;
  possession: Team;
  ball_on: number;
  down: number;
  to_go: number;
  winner: Team | "tie" | null;
  north: Team;
  last_play: { text: string; dice: number[][]; coin: string | null };
}

export interface State {
  rev: string;
  rules: string;
  motor: { on: boolean };
  procedure: { name: string; step: string } | null;
  timer: Countdown | null;
  run: Run | null;
  prompt: string;
  barred: "stop" | "enable" | null;
  actions: Action[];
  faults: { code: string; message: string }[];
  game: Game | null;
}

export interface Reply {
  id: string | number | null;
  ok: boolean;
  now_ms: number;
  code?: string;
  error?: string;
  saved?: boolean;
}

export interface Beat {
  now_ms: number;
  launch: string;
}

export interface TableEvent {
  type: string;
  text?: string;
}

/** The answer to GET /table. */
export interface Identity {
  table: string;
  launch: string;
  now_ms: number;
  pairing: boolean;
}
