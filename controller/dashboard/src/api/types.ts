// Made by .venv/bin/python controller/dashboard/write_types.py

export type TableEvent = RunStarted | RunEnded | StepEntered | ProcedureEnded | PressRefused | Said;
export type Team = "away" | "home";
export type Measure =
  | "coin"
  | "differential"
  | "differential_among_tied"
  | "percentage"
  | "points"
  | "points_against"
  | "points_for"
  | "wins"
  | "wins_among_tied";

export interface RunStarted {
  type: "run_started";
  mode: "exact" | "open" | "up_to";
  asked_ms: number;
  by: string;
}
export interface RunEnded {
  type: "run_ended";
  reason: "elapsed" | "fault" | "limit" | "stop";
  asked_ms: number;
  ran_ms: number;
  by: string;
}
export interface StepEntered {
  type: "step";
  procedure: string;
  step: string;
}
export interface ProcedureEnded {
  type: "procedure_ended";
  procedure: string;
  reason: "canceled" | "finished";
}
export interface PressRefused {
  type: "press_refused";
  button: string;
  code: string;
}
export interface Said {
  type: "said";
  text: string;
}
export interface State {
  v: number;
  rev: string;
  now_ms: number;
  rules: string;
  motor: MotorState;
  procedure: ProcedureState | null;
  timer: TimerState | null;
  run: RunState | null;
  prompt: string;
  barred: string | null;
  actions: Form[];
  faults: Fault[];
  game: GameState | null;
}
export interface MotorState {
  on: boolean;
}
export interface ProcedureState {
  name: string;
  step: string;
}
export interface TimerState {
  name: string;
  remaining_ms: number;
  ends_at_ms: number | null;
}
export interface RunState {
  mode: "exact" | "open" | "up_to";
  length_ms: number;
  switch: ("defense" | "kicking" | "offense" | "receiving") | null;
  ends_at_ms: number | null;
  team: Team | null;
}
export interface Form {
  action: string;
  label: string;
  fields: Field[];
  group: string | null;
  due: boolean;
  place:
    | "address"
    | "dock"
    | "games"
    | "header"
    | "play"
    | "procedures"
    | "rare"
    | "resume"
    | "revisions"
    | "small"
    | "step"
    | "timers";
  confirm: boolean;
  folded: boolean;
  begins: string | null;
}
export interface Field {
  name: string;
  type: "boolean" | "choice" | "dice" | "integer" | "number" | "text";
  min?: number;
  max?: number;
  options?: string[];
  labels?: string[];
  default?: boolean | number | string;
  optional?: boolean;
  fixed?: boolean;
  label?: string;
  side?: Team;
  finished?: string[];
}
export interface Fault {
  code: string;
  message: string;
}
export interface GameState {
  id: string;
  teams: Record<Team, string>;
  phase: "final" | "kickoff" | "scrimmage" | "try";
  waiting: ("answer" | "roll" | "toss") | null;
  period: number;
  periods: number;
  overtime: boolean;
  plays: number;
  plays_allowed: number | null;
  clock: ClockState | null;
  hash: "left" | "middle" | "right";
  score: Record<Team, number>;
  timeouts: Record<Team, number>;
  possession: Team;
  ball_on: number;
  down: number;
  to_go: number;
  winner: Team | "tie" | null;
  north: Team;
  last_play: LastPlay;
}
export interface ClockState {
  remaining_ms: number;
  ends_at_ms: number | null;
}
export interface LastPlay {
  text: string;
  dice: number[][];
  coin: string | null;
}
export interface Reply {
  id: string | number | null;
  ok: boolean;
  now_ms: number;
  code?: string;
  error?: string;
  saved?: boolean;
  launch?: string;
}
export interface Beat {
  now_ms: number;
  launch: string;
}
export interface Identity {
  table: string;
  launch: string;
  now_ms: number;
  pairing: boolean;
}
export interface CodeRequest {
  request: string;
  number: number;
}
export interface Login {
  username: string;
  password: string;
}
export interface Summary {
  id: string;
  started: string;
  rules: string;
  teams: Record<Team, string>;
  score: Record<Team, number>;
  phase: "final" | "kickoff" | "scrimmage" | "try";
  period: number;
  winner: Team | "tie" | null;
}
export interface Report {
  id: string;
  rules: string;
  teams: Record<Team, string>;
  score: Record<Team, number>;
  winner: Team | "tie" | null;
  periods: number;
  plays: Play[];
  drives: Drive[];
  box: Box;
}
export interface Play {
  number: number;
  period: number;
  clock_ms: number | null;
  team: Team | null;
  situation: string;
  text: string;
  score: Record<Team, number>;
}
export interface Drive {
  team: Team;
  period: number;
  start: string;
  plays: number;
  yards: number;
  result: string;
}
export interface Box {
  periods: Record<Team, number[]>;
  teams: TeamStat[];
  players: Player[];
}
export interface TeamStat {
  key: string;
  label: string;
  home: number;
  away: number;
}
export interface Player {
  team: Team;
  number: number;
  stats: Stat[];
}
export interface Stat {
  key: string;
  label: string;
  value: number;
}
export interface ListedLeague {
  id: string;
  name: string;
  rules: string;
}
export interface Overview {
  id: string;
  name: string;
  rules: string;
  rank_by: Measure[];
  standings: Row[];
  schedule: Week[];
  bracket: Bracket | null;
  playoffs_begun: boolean;
  playoff_games: Meeting[];
  notes: string[];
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
  played: number;
  division: string;
  coach: string;
  tiebreak: Measure | null;
}
export interface Week {
  week: number | null;
  byes: string[];
  games: Meeting[];
}
export interface Meeting {
  number: number | null;
  round: string | null;
  home: string;
  away: string;
  home_score: number | null;
  away_score: number | null;
  forfeit: string | null;
  winner: string | null;
  date: string | null;
  game: string | null;
  fixture: string | null;
}
export interface Bracket {
  seeds: string[];
  games: Pairing[];
  rounds: Round[];
  champion: string | null;
}
export interface Pairing {
  round: string;
  home: string | null;
  away: string | null;
  home_score: number | null;
  away_score: number | null;
  forfeit: string | null;
  winner: string | null;
}
export interface Round {
  name: string;
  games: Pairing[];
  byes: string[];
}
