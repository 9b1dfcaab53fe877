import type { Team } from "../api/types";

export const TEAMS: Team[] = ["home", "away"];

export const other = (team: Team): Team => (team === "home" ? "away" : "home");
