// One of the game's forms, from its opening until the table has it.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import {
  defaultsOf,
  endsThePlay,
  identityOf,
  isFinalGame,
  leavesClockAlone,
  type Send,
  shownFields,
  type Value,
  type Values,
} from "../api/forms";
import type { Field, Form, State } from "../api/types";
import { useSettled } from "../base/tap_guards";
import { Heading } from "../base/widgets";
import { PutsGameAway, ReopensFinal } from "../game/warnings";
import { Input, isComplete, QuickDetails } from "./inputs";

const ENDS_A_GAME = ["new_game", "league_game", "open_game", "close_game"];

export interface Opened {
  offer: Form;
  rev: string; // the table refuses the entry if it has moved on from this
  key: string;
}

interface Props {
  entry: Opened;
  state: State;
  send: Send;
  alone: boolean;
  /** Keeps the form open, whatever the table does next. */
  keep(entry: Opened): void;
  close(entered: boolean): void;
}

export function Entry({ entry, state, send, alone, keep, close }: Props) {
  const { offer, rev } = entry;
  const [values, setValues] = useState(() => defaultsOf(offer));
  const [sending, setSending] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const first = form.current?.querySelector<HTMLElement>("[role=slider]") ?? form.current;
    first?.focus({ preventScroll: true });
  }, []);

  const needed = shownFields(offer).filter(({ optional }) => !optional);
  const details = shownFields(offer).filter(({ optional }) => optional);
  const oneTap = needed.length === 1 && ["choice", "boolean"].includes(needed[0]?.type ?? "");
  const overtaken = rev !== state.rev && !sending;
  const headed = alone || needed.length > 0;
  const reopens = isFinalGame(offer, values);
  const warned = useSettled(reopens) || !reopens; // Confirm may come up under the finger
  const { game } = state;

  const submit = async (given: Values) => {
    if (sending || overtaken) return;
    if (leavesClockAlone(offer, given)) return close(true);
    setSending(true);
    keep(entry);
    const reply = await send(offer.action, given, rev);
    setSending(false);
    // It stays open only for a refusal that the coach can fix.
    if (!reply || reply.ok || reply.code === "old_rev") close(reply?.ok === true);
  };
  const set = (field: Field, value: Value | undefined) => {
    const { [field.name]: _, ...others } = values;
    const given = value === undefined ? others : { ...others, [field.name]: value };
    setValues(given);
    keep(entry);
    if (oneTap && !field.optional && !isFinalGame(offer, given)) submit(given);
  };
  const input = (field: Field) => (
    <Input key={field.name} {...{ field, values, game, set }} only={needed.length === 1} />
  );

  return (
    <form
      ref={form}
      class={alone ? "entry alone" : "entry"}
      tabIndex={-1}
      aria-label={offer.label}
      onSubmit={(event) => {
        event.preventDefault();
        submit(values);
      }}
    >
      {headed && (
        <Heading back={alone && !overtaken ? () => close(false) : undefined}>{offer.label}</Heading>
      )}
      {overtaken && <Overtaken {...{ entry, state, keep, close }} />}
      {ENDS_A_GAME.includes(offer.action) && game && !game.winner && <PutsGameAway />}
      {endsThePlay(offer, state) && <p class="warning">This ends the play that is under way.</p>}
      {needed.map(input)}
      {reopens && <ReopensFinal />}
      <QuickDetails fields={details} values={values} set={set} />
      {(!oneTap || reopens) && !overtaken && (
        <button
          type="submit"
          class="confirm"
          disabled={
            sending || !warned || !needed.every((field) => isComplete(field, values[field.name]))
          }
        >
          {headed ? "Confirm" : offer.label}
        </button>
      )}
      {details.length > 0 && (
        <details>
          <summary>Details</summary>
          <div class="details">{details.map(input)}</div>
        </details>
      )}
    </form>
  );
}

function Overtaken({ entry, state, keep, close }: Omit<Props, "send" | "alone">) {
  const offer = state.actions.find((each) => identityOf(each) === identityOf(entry.offer));
  return (
    <div class="warning overtaken" role="alert">
      <p>
        <b>Not recorded: another phone or the panel was first.</b>{" "}
        {state.game && `Last entry: ${state.game.last_play.text}`}
      </p>
      <div class="row">
        <button type="button" class="confirm" onClick={() => close(false)}>
          Drop mine
        </button>
        {offer && (
          <button type="button" onClick={() => keep({ ...entry, offer, rev: state.rev })}>
            Keep mine open
          </button>
        )}
      </div>
    </div>
  );
}
