// What there is to say of the link between tables. On a good link, that is nothing.

import { useEffect, useState } from "preact/hooks";
import type { LinkState, State, UnsentGame } from "../api/types";
import { useRedraw } from "../base/hooks";
import { amount, isOrAre } from "../base/words";

const LOST_AFTER_MS = 2000; // a table that has just joined or started is lost for a moment
const SLOW_AFTER_MS = 5000; // and each game is unsent for a moment

export interface LinkNews {
  /** The boards that this table can't reach. A guest knows only of its host. */
  lost: number[];
  /** On a guest, the games that will go by themselves, unless they are just on their way. */
  waiting: number;
  /** On a guest, why nothing goes. */
  hitch?: "lost" | "removed" | "other_release";
}

export function useLinkNews(link: LinkState | null | undefined): LinkNews {
  const silent = link?.others.filter(({ status }) => status !== "up") ?? [];
  const unsent = link ? link.unsent - refusedOf(link).length : 0;
  const areLost = useLasting(
    silent.map(({ id }) => id),
    LOST_AFTER_MS,
  );
  const isSlow = useLasting(unsent ? ["unsent"] : [], SLOW_AFTER_MS).length > 0;
  const lost = silent.filter(({ id }) => areLost.includes(id));
  const status = link?.host ? lost[0]?.status : undefined;
  const hitch = status === "up" ? undefined : status;
  return { lost: lost.map(({ board }) => board), waiting: hitch || isSlow ? unsent : 0, hitch };
}

/** Those of `names` that have been among them for so long without a break. */
function useLasting(names: string[], ms: number): string[] {
  const [timers] = useState(
    () => new Map<string, { timer?: ReturnType<typeof setTimeout>; isOld: boolean }>(),
  );
  const redraw = useRedraw();
  useEffect(() => {
    for (const [name, { timer }] of timers) {
      if (names.includes(name)) continue;
      clearTimeout(timer);
      timers.delete(name);
    }
    for (const name of names.filter((name) => !timers.has(name))) {
      const age = () => {
        timers.set(name, { isOld: true });
        redraw();
      };
      timers.set(name, { timer: setTimeout(age, ms), isOld: false });
    }
  }, [names.join()]);
  return names.filter((name) => timers.get(name)?.isOld);
}

export const refusedOf = (link: LinkState | null | undefined): UnsentGame[] =>
  link?.unsent_games.filter(({ refusal }) => refusal) ?? [];

/** Why the host won't take the game that is on. */
export const refusalOf = (state: State | null): string | null =>
  refusedOf(state?.link).find(({ id }) => id === state?.game?.id)?.refusal ?? null;

/** For a guest. A hitch that won't pass by itself is a fault, which has its own words. */
export function guestsWords({ hitch, waiting }: LinkNews): string {
  const games = waiting ? `${amount(waiting, "game")} ${isOrAre(waiting)} waiting to be sent.` : "";
  if (hitch !== "lost") return games;
  return `The host is out of reach. ${games} Play on: this table catches up by itself.`;
}

/** For a host. */
export function lostWords({ lost }: LinkNews): string {
  if (!lost.length) return "";
  return `${boardsCalled(lost)} ${isOrAre(lost.length)} out of reach, and may have games to send.`;
}

export function boardsCalled(boards: number[]): string {
  const [last, others] = [boards[boards.length - 1], boards.slice(0, -1)];
  return others.length ? `Boards ${others.join(", ")} and ${last}` : `Board ${last}`;
}

export const boardsOf = ({ board, others }: LinkState): number[] =>
  [board, ...others.map((other) => other.board)].sort((a, b) => a - b);
