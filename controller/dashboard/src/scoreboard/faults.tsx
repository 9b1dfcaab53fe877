// The table words a fault for someone at a terminal. This words it for someone with a phone.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Client } from "../api/client";
import type { Fault } from "../api/types";
import WORDS from "./fault_words.json";
import { Remedies } from "./remedies";

const UNKNOWN = {
  what: "The table has a fault.",
  fix: "Download the report under Table, Checks for someone who helps.",
};
const FOR_A_TERMINAL = /`|(^|\s)--\w|\bsudo\b/;
const DANGERS = ["guard", "wiring", "board_runaway"]; // the board may run by itself
const STOPS_PLAY = ["board_still", "board_runaway"];
const OF_THE_SENSOR = [...STOPS_PLAY, "sensor_off"]; // any coach can deal with these
const RESTORED = "The table is back from a restore. Check the game before you play on.";
const ENDS_WITHIN_MS = 10_000; // of a restore's hold. A table that stays up has refused the backup

export const wordsFor = (code: string) => WORDS[code as keyof typeof WORDS] ?? UNKNOWN;

/** A full stop between backticks ends none. */
export const sentencesOf = (text: string): string[] =>
  text.match(/(`[^`]*`|[^.]|\.(?!\s|$))+\.?/g)?.map((each) => each.trim()) ?? [];

export function Faults({ client, inControl }: { client: Client; inControl: boolean }) {
  const { state } = client;
  const isRestoring = useRestoring(client);
  return (
    <>
      {state?.barred === "test" && (
        <p class="warning tested" role="status">
          The table is being tested. Plug the board in only when the test says so.
        </p>
      )}
      {isRestoring && (
        <p class="warning restoring" role="status">
          The table is restoring a backup, and then starts again. Leave it on.
        </p>
      )}
      {state?.faults.map((fault) => (
        <FaultLine key={fault.code} {...{ client, fault, inControl }} />
      ))}
    </>
  );
}

/** The buttons for a fault that stops play are in view. Another's are folded away with its advice. */
function FaultLine(props: { client: Client; fault: Fault; inControl: boolean }) {
  const { client, fault, inControl } = props;
  const stopsPlay = STOPS_PLAY.includes(fault.code);
  const remedies = inControl && OF_THE_SENSOR.includes(fault.code) && <Remedies client={client} />;
  const danger = DANGERS.includes(fault.code) ? "danger" : "";
  return (
    <>
      <details class={`fault ${danger} ${stopsPlay ? "stops-play" : ""}`} data-code={fault.code}>
        <summary>{wordsFor(fault.code).what}</summary>
        <Advice client={client} fault={fault} />
        {!stopsPlay && remedies}
      </details>
      {stopsPlay && remedies}
    </>
  );
}

/** It lasts while the table starts again, and then says why the game may be another. */
function useRestoring(client: Client): boolean {
  const isHeld = client.state?.barred === "restore";
  const isAway = !client.state;
  const heldUntil = useRef(Number.NEGATIVE_INFINITY);
  const [isAwaited, setAwaited] = useState(false);
  useEffect(() => {
    // It must not cover the news that a stop was lost.
    if (isAwaited && !isAway && !isHeld && !client.notice) client.notify(RESTORED);
    setAwaited(isAway && performance.now() - heldUntil.current < ENDS_WITHIN_MS);
    return () => {
      if (isHeld) heldUntil.current = performance.now();
    };
  }, [isHeld, isAway]);
  return isHeld || isAwaited;
}

export function Advice({ client, fault }: { client: Client; fault: Fault }) {
  if (OF_THE_SENSOR.includes(fault.code))
    return (
      <div class="advice">
        <p>{wordsFor(fault.code).fix}</p>
      </div>
    );
  const cause = sentencesOf(fault.message).filter((each) => !FOR_A_TERMINAL.test(each));
  return (
    <div class="advice">
      <p>
        {client.mayPair && wordsFor(fault.code).fix} {whomToAsk(client)}
      </p>
      {cause.length > 0 && <small>Details: {cause.join(" ")}</small>}
    </div>
  );
}

function whomToAsk({ isOwner, mayPair, hasOwner }: Client): string {
  if (!mayPair) return "Ask whoever set this table up.";
  if (isOwner) return "";
  if (hasOwner) return "Ask an owner of this table to do that.";
  // It may have got one since this page connected.
  return "That takes an owner. If the table has none, use Table, Become an owner.";
}
