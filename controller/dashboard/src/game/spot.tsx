// A spot as people write it: "Colts 20".

import type { GameState, Team } from "../api/types";
import { other } from "./teams";

export const GOAL = 100;

/** `spot` counts from the goal line of `side`. */
function parts({ teams }: GameState, side: Team, spot: number): [string, string] {
  if (spot === GOAL / 2) return ["", "Midfield"];
  const line = Math.min(spot, GOAL - spot);
  return [teams[spot < GOAL / 2 ? side : other(side)], line > 0 ? String(line) : "end zone"];
}

export const spotText = (game: GameState, side: Team, spot: number): string =>
  parts(game, side, spot).join(" ").trim();

/** A long name is cut short, and the yard line never is. */
export function Spot({ game, side, spot }: { game: GameState; side: Team; spot: number }) {
  const [team, line] = parts(game, side, spot);
  return (
    <span class="spot">
      {team && <bdi class="name">{team}</bdi>} <span>{line}</span>
    </span>
  );
}
