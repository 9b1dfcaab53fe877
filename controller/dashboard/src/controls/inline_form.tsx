// The table's own actions, each answered in place. Nothing here knows what any action means.

import { useState } from "preact/hooks";
import { optionsOf, type Send } from "../api/forms";
import type { Field, Form } from "../api/types";
import { useSettled } from "../base/tap_guards";
import { spell } from "../base/words";

const WIDEST_PAD = 130;

interface Props {
  form: Form;
  send: Send;
  /** Opens a form that asks for more than one choice or one number. */
  choose(form: Form): void;
}

export function InlineForm({ form, send, choose }: Props) {
  const [field, ...others] = form.fields.filter(({ optional }) => !optional);
  if (field && !field.fixed && !others.length && !form.confirm) {
    const give = (value: string | number) => send(form.action, { [field.name]: value });
    const { type, min = -1, max = Number.POSITIVE_INFINITY } = field;
    if (field.options) return <Choices {...{ form, field, give }} />;
    if (type === "integer" && min >= 0 && max - min <= WIDEST_PAD)
      return <Pad name={spell(field.name)} {...{ min, max, give }} />;
    if (type === "integer" || type === "number") return <NumberBox {...{ form, field, give }} />;
  }
  return (
    <button type="button" onClick={() => choose(form)}>
      {form.label}
    </button>
  );
}

function Choices(props: { form: Form; field: Field; give(value: string): void }) {
  return (
    <fieldset class="choices" aria-label={props.form.label}>
      {optionsOf(props.field).map(([option, label]) => (
        <button type="button" key={option} onClick={() => props.give(option)}>
          {label}
        </button>
      ))}
    </fieldset>
  );
}

const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, index) => from + index);

/** Any number in two taps: its tens, then itself. */
function Pad(props: { name: string; min: number; max: number; give(value: number): void }) {
  const [tens, setTens] = useState<number | null>(null);
  const settled = useSettled(tens);
  const within = (ten: number) =>
    range(Math.max(ten * 10, props.min), Math.min(ten * 10 + 9, props.max));
  const all = range(Math.floor(props.min / 10), Math.floor(props.max / 10));
  return (
    <fieldset class="pad" aria-label={props.name} disabled={!settled}>
      {tens === null
        ? all.map((ten) => (
            <button type="button" key={`tens ${ten}`} onClick={() => setTens(ten)}>
              {[...new Set([within(ten)[0], within(ten).pop()])].join("–")}
            </button>
          ))
        : within(tens).map((value) => (
            <button type="button" key={value} onClick={() => props.give(value)}>
              {value}
            </button>
          ))}
      {tens !== null && (
        <button type="button" class="quiet" onClick={() => setTens(null)}>
          Back
        </button>
      )}
    </fieldset>
  );
}

function NumberBox({ form, field, give }: { form: Form; field: Field; give(value: number): void }) {
  const { name, min, max } = field;
  const step = field.type === "integer" ? 1 : "any";
  const defaultValue = String(field.default ?? "");
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    give(Number(new FormData(event.target as HTMLFormElement).get(name)));
  };
  return (
    <form aria-label={form.label} onSubmit={submit}>
      <label>
        <span>{spell(name)}</span>
        <input type="number" required {...{ name, min, max, step, defaultValue }} />
      </label>
      <button type="submit">{form.label}</button>
    </form>
  );
}
