// The table words a refusal for a program. This words it for a coach.

import { labelOf, shownFields, type Values } from "./forms";
import type { Form, Reply, State } from "./types";

export const BEATEN = "Not recorded: another phone or the panel was first.";
const OUT_OF_DATE = "The table does not understand this page. Reload it, and try again.";
const BY_CODE: Record<string, string> = {
  stale: "That start came too late. Tap Start again.",
  no_guard: "The table can't run the board now. The yellow line below says why.",
  old_launch: "The table has restarted. Look at the scoreboard, and try again.",
  too_large: "This game's record is full. Start a new game.",
  failed: "Something went wrong in the table. Look at the scoreboard before you try again.",
};
const FOR_A_PROGRAM = /[_`=]|: |^[a-z]|^(Leave|Give|Add|Send|Or) /;

/** `state` is the one at which the coach gave the command. */
export function inCoachsWords(reply: Reply, command: Values, state: State): string {
  const { code = "", error = "" } = reply;
  const form = formOf(command, state);
  const what = form ? `“${form.label}”` : "That";
  switch (code) {
    case "old_rev":
      return whatWasFirst(state, reply.now_ms);
    case "not_now":
      return state.motor.on
        ? "The board is running. Stop it first."
        : `${what} can't be done now. Look at the scoreboard.`;
    case "illegal":
      return plainPart(error) || `${what} is against the rules here.`;
    case "bad_field":
      return aboutFields(error, form) || `${what} was not recorded. Check it, and try again.`;
    case "resting":
    case "barred":
      return error;
    default:
      return BY_CODE[code] ?? OUT_OF_DATE;
  }
}

const formOf = (command: Values, { actions }: State): Form | undefined =>
  actions.find(
    ({ action, fields }) =>
      action === command.action &&
      fields.every((field) => !field.fixed || field.default === command[field.name]),
  );

function whatWasFirst({ timer, motor }: State, nowMs: number): string {
  if (timer?.ends_at_ms && timer.ends_at_ms <= nowMs)
    return "The countdown ran out just before your tap, so the tap did nothing.";
  if (motor.on) return "The board stopped just before your tap, so the tap did nothing.";
  return `${BEATEN} Look at the scoreboard.`;
}

const plainPart = (error: string): string =>
  error
    .split(/\.(?: |$)/)
    .filter((sentence) => sentence && !FOR_A_PROGRAM.test(sentence))
    .map((sentence) => `${sentence}.`)
    .join(" ");

function aboutFields(error: string, form: Form | undefined): string {
  const labels = new Map((form ? shownFields(form) : []).map((f) => [f.name, `“${labelOf(f)}”`]));
  const words = error.split(/[\s:,]+/);
  const named = [...new Set(words.flatMap((word) => labels.get(word) ?? []))].join(" and ");
  if (named && words[1] === "needs") return `${named} needs an answer.`;
  const labeled = error.replace(/[\w.]*\w/g, (word) => labels.get(word) ?? word);
  if (labeled.startsWith("“") && !/[_`]/.test(labeled)) return labeled;
  return plainPart(error) || (named && `Check ${named}, and try again.`);
}
