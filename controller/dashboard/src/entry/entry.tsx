// One of the game's forms, from its opening until the table has it.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import {
  defaultsOf,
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

export interface Opened {
  form: Form;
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
  const { form, rev } = entry;
  const [values, setValues] = useState(() => defaultsOf(form));
  const [sending, setSending] = useState(false);
  const root = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const first = root.current?.querySelector<HTMLElement>("[role=slider]") ?? root.current;
    first?.focus({ preventScroll: true });
  }, []);

  const needed = shownFields(form).filter(({ optional }) => !optional);
  const details = shownFields(form).filter(({ optional }) => optional);
  const oneTap = needed.length === 1 && ["choice", "boolean"].includes(needed[0]?.type ?? "");
  const overtaken = rev !== state.rev && !sending;
  const headed = alone || needed.length > 0;
  const reopens = isFinalGame(form, values);
  const warned = useSettled(reopens) || !reopens; // Confirm may come up under the finger
  const endsThePlay = form.confirm && form.place === "play" && state.procedure;
  const { game } = state;

  const submit = async (given: Values) => {
    if (sending || overtaken) return;
    if (leavesClockAlone(form, given)) return close(true);
    setSending(true);
    keep(entry);
    const reply = await send(form.action, given, rev);
    setSending(false);
    // It stays open only for a refusal that the coach can fix.
    if (!reply || reply.ok || reply.code === "old_rev") close(reply?.ok === true);
  };
  const set = (field: Field, value: Value | undefined) => {
    const { [field.name]: _, ...others } = values;
    const given = value === undefined ? others : { ...others, [field.name]: value };
    setValues(given);
    keep(entry);
    if (oneTap && !field.optional && !isFinalGame(form, given)) submit(given);
  };
  const input = (field: Field) => (
    <Input key={field.name} {...{ field, values, game, set }} only={needed.length === 1} />
  );

  return (
    <form
      ref={root}
      class={alone ? "entry alone" : "entry"}
      tabIndex={-1}
      aria-label={form.label}
      onSubmit={(event) => {
        event.preventDefault();
        submit(values);
      }}
    >
      {headed && (
        <Heading back={alone && !overtaken ? () => close(false) : undefined}>{form.label}</Heading>
      )}
      {overtaken && <Overtaken {...{ entry, state, keep, close }} />}
      {form.place === "games" && game && !game.winner && <PutsGameAway />}
      {endsThePlay && <p class="warning">This ends the play that is under way.</p>}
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
          {headed ? "Confirm" : form.label}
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
  const form = state.actions.find((each) => identityOf(each) === identityOf(entry.form));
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
        {form && (
          <button type="button" onClick={() => keep({ ...entry, form, rev: state.rev })}>
            Keep mine open
          </button>
        )}
      </div>
    </div>
  );
}
