// Reads the actions on offer, and sorts them into their places. It knows a few names for that alone.

import { spell } from "../base/words";
import { msLeft } from "./state";
import type { Field, Form, Reply, State } from "./types";

export type Value = string | number | boolean | number[];
export type Values = Record<string, Value>;
/** `rev` is the moment that the command was meant for, if that is not now. Null: no reply came. */
export type Send = (action: string, values?: Values, rev?: string) => Promise<Reply | null>;

const PLACES = {
  dock: ["start", "stop", "keepalive", "redo_step", "cancel"],
  step: ["next"],
  resume: ["resume"],
  small: ["pause", "repeat"],
  procedures: ["begin"],
  timers: ["free_run", "ready", "countdown"],
  header: ["say_code"],
  address: ["say_address"],
  revisions: ["undo", "redo"],
  games: ["league_game", "new_game", "open_game", "close_game"],
  rare: ["correct", "coin"],
};
const CLOCK = "clock.remaining_ms";
const THROWS = ["roll", "toss"];

type Place = keyof typeof PLACES | "due" | "play";

/** A procedure's question, as against the game's, whose fields are all fixed or labeled. */
export const isStepsAnswer = ({ action, fields }: Form): boolean =>
  action === "answer" && fields.every(({ fixed, label }) => !fixed && !label);

function placeOf(offer: Form): Place {
  if (offer.due) return "due";
  if (isStepsAnswer(offer)) return "step";
  const places = Object.keys(PLACES) as (keyof typeof PLACES)[];
  return places.find((place) => PLACES[place].includes(offer.action)) ?? "play";
}

export const placed = ({ actions }: State, ...places: Place[]): Form[] =>
  places.flatMap((place) => actions.filter((offer) => placeOf(offer) === place));

/** One step back: within the play if there is one, and else to before the last entry. */
export const wayBack = ({ actions }: State): Form | undefined =>
  actions.find(({ action }) => action === "redo_step") ??
  actions.find(({ action }) => action === "undo");

/** An entry for the game that would leave the procedure under way unfinished. */
export const endsThePlay = (offer: Form, { procedure }: State): boolean =>
  procedure !== null && offer.action === "penalty";

/** The roll or toss that play is waiting for, if there is nothing to ask about it. */
export const dueThrow = ({ actions }: State): Form | undefined =>
  actions.find(({ action, due, fields }) => due && THROWS.includes(action) && !fields.length);

export const isFinalGame = ({ action, fields }: Form, { game }: Values): boolean =>
  action === "open_game" &&
  fields.flatMap(optionsOf).some(([id, label]) => id === game && label.startsWith("Final"));

/** The state's game clock is a few seconds old, and a form must open with the one on show. */
export function withLiveClock(offer: Form, { game }: State, nowMs: number): Form {
  if (!game?.clock) return offer;
  const leftMs = Math.round(msLeft(game.clock, nowMs));
  const live = (field: Field) => (field.name === CLOCK ? { ...field, default: leftMs } : field);
  return { ...offer, fields: offer.fields.map(live) };
}

/** To send the time at which the form was opened would turn a running clock back. */
export const leavesClockAlone = ({ fields }: Form, values: Values): boolean =>
  fields.some((field) => field.name === CLOCK && field.default === values[CLOCK]);

export const shownFields = ({ fields }: Form): Field[] => fields.filter(({ fixed }) => !fixed);

export const defaultsOf = ({ fields }: Form): Values =>
  Object.fromEntries(
    fields.flatMap((field) =>
      field.optional || field.default === undefined ? [] : [[field.name, field.default]],
    ),
  );

export const optionsOf = ({ options = [], labels }: Field): [string, string][] =>
  options.map((option, index) => [option, labels?.[index] ?? spell(option)]);

export const labelOf = ({ label, name }: Field): string => label ?? spell(name);

/** The same from one state to the next, for as long as the form's values would mean the same. */
export const identityOf = ({ action, group, label, fields }: Form): string =>
  JSON.stringify([action, group, label, fields.map(({ name, side }) => [name, side])]);
