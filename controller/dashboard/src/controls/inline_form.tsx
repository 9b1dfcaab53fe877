// The table's own actions, each answered in place. Nothing here knows what any action means.

import { useState } from "preact/hooks";
import { optionsOf, type Send, type Values } from "../api/forms";
import type { Field, Form } from "../api/types";
import { useSettled } from "../base/tap_guards";
import { spell } from "../base/words";

const WIDEST_PAD = 130;

interface Props {
  offer: Form;
  send: Send;
}

export function InlineForm({ offer, send }: Props) {
  const [field, ...others] = offer.fields.filter(({ optional }) => !optional);
  if (!field) {
    return (
      <button type="button" onClick={() => send(offer.action)}>
        {offer.label}
      </button>
    );
  }
  const give = (value: string | number) => send(offer.action, { [field.name]: value });
  const { min, max } = field;
  if (others.length === 0 && field.options)
    return <Choices offer={offer} field={field} give={give} />;
  if (others.length === 0 && field.type === "integer" && min !== undefined && max !== undefined) {
    if (min >= 0 && max - min <= WIDEST_PAD)
      return <Pad name={spell(field.name)} min={min} max={max} give={give} />;
  }
  return <Inputs offer={offer} send={send} />;
}

function Choices(props: { offer: Form; field: Field; give(value: string): void }) {
  return (
    <fieldset class="choices" aria-label={props.offer.label}>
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

function Inputs({ offer, send }: Props) {
  const submit = (form: HTMLFormElement) => {
    const values: Values = {};
    const data = new FormData(form);
    for (const { name, type } of offer.fields) {
      const text = String(data.get(name) ?? "");
      if (type === "boolean") values[name] = text !== "";
      else if (text) values[name] = isNumber(type) ? Number(text) : text;
    }
    send(offer.action, values);
  };
  return (
    <form
      aria-label={offer.label}
      onSubmit={(event) => {
        event.preventDefault();
        submit(event.currentTarget);
      }}
    >
      {offer.fields.map((field) => (
        <Input key={field.name} field={field} />
      ))}
      <button type="submit">{offer.label}</button>
    </form>
  );
}

const isNumber = (type: string): boolean => type === "integer" || type === "number";

function Input({ field }: { field: Field }) {
  const { name, type, options, min, max } = field;
  const shared = { name, required: !field.optional, defaultValue: String(field.default ?? "") };
  const step = type === "integer" ? 1 : "any";
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: each branch below is a control
    <label>
      <span>{spell(name)}</span>
      {options ? (
        <select name={name} required={!field.optional}>
          {field.optional && <option value="" />}
          {optionsOf(field).map(([option, label]) => (
            <option key={option} value={option} selected={option === field.default}>
              {label}
            </option>
          ))}
        </select>
      ) : type === "boolean" ? (
        <input type="checkbox" name={name} defaultChecked={field.default === true} />
      ) : isNumber(type) ? (
        <input type="number" min={min} max={max} step={step} {...shared} />
      ) : (
        <input type="text" {...shared} />
      )}
    </label>
  );
}
