// A control for each type of field.

import { labelOf, optionsOf, type Value, type Values } from "../api/forms";
import type { Field } from "../api/types";
import { signed } from "../base/words";
import { Coin } from "../game/dice";
import { isDuration, type Setter } from "./fields";
import { Pad } from "./pad";

const YES_OR_NO: [boolean, string][] = [
  [true, "Yes"],
  [false, "No"],
];
const MOST_CHIPS = 3;
const MANY = 20; // of a count's values, which then also go by fives

interface Props {
  field: Field;
  values: Values;
  sends: boolean; // an answer to it sends the form
  set: Setter;
}

export function Input(props: Props) {
  const { field, sends, set } = props;
  if (field.type === "choice" || field.type === "boolean") return <Choice {...props} />;
  if (field.type === "text") return <Text {...props} />;
  if (!sends) return isDuration(field) ? <Duration {...props} /> : <Count {...props} />;
  return (
    <fieldset class="question">
      <legend>{labelOf(field)}</legend>
      <Pad field={field} give={(value) => set(field, value)} />
    </fieldset>
  );
}

/** The few details that come up so often that they get a place beside Confirm. */
export function QuickDetails(props: { fields: Field[]; values: Values; set: Setter }) {
  const chips = props.fields.flatMap((field): [Field, Value, string][] => {
    if (field.type === "boolean" && field.default === undefined)
      return [[field, true, labelOf(field)]];
    return optionsOf(field).flatMap(([option, label]) => {
      if (field.name === "flag")
        return [[field, option, `${labelOf(field)} ${label.toLowerCase()}`]];
      return ["out_of_bounds", "knocked_over"].includes(option) ? [[field, option, label]] : [];
    });
  });
  const buttons = chips.slice(0, MOST_CHIPS).map(([field, option, label]) => {
    const on = props.values[field.name] === option;
    return (
      <button
        type="button"
        key={label}
        class={field.name === "flag" ? "chip flag" : "chip"}
        aria-pressed={on}
        onClick={() => props.set(field, on ? field.default : option)}
      >
        {label}
      </button>
    );
  });
  return <>{buttons}</>;
}

function Choice({ field, values, sends, set }: Props) {
  const options = field.type === "boolean" ? YES_OR_NO : optionsOf(field);
  const large = sends && options.length < 4;
  const kind = field.name === "fixture" ? "chips listed" : large ? "keys large" : "chips";
  return (
    <fieldset class={field.type === "boolean" && !sends ? "question half" : "question"}>
      <legend>{labelOf(field)}</legend>
      <div class={`row ${kind}`}>
        {options.map(([option, label]) => {
          const on = values[field.name] === option;
          return (
            <button
              type="button"
              key={option}
              aria-pressed={on}
              onClick={() => set(field, on && field.optional ? field.default : option)}
            >
              {field.name === "coin" && <Coin side={String(option)} />}
              <bdi>{label}</bdi>
            </button>
          );
        })}
      </div>
    </fieldset>
  );
}

function Text({ field, values, set }: Props) {
  return (
    <label class="question">
      <span>{labelOf(field)}</span>
      <input
        type="text"
        dir="auto"
        autoComplete="off"
        maxLength={field.max}
        value={String(values[field.name] ?? "")}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={({ currentTarget }) => set(field, currentTarget.value || undefined)}
      />
    </label>
  );
}

function Count({ field, values, set }: Props) {
  const { min = 0, max = Number.POSITIVE_INFINITY } = field;
  const value = values[field.name] as number | undefined;
  const box = (
    <label class="question">
      <span>{labelOf(field)}</span>
      <input
        type="number"
        inputMode={field.type === "integer" ? "numeric" : "decimal"}
        step={field.type === "integer" ? 1 : "any"}
        min={field.min}
        max={field.max}
        value={value ?? ""}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={({ currentTarget: { value } }) => set(field, value ? Number(value) : undefined)}
      />
    </label>
  );
  if (field.optional) return box;
  const step = (by: number) => (
    <button
      type="button"
      onClick={() => set(field, Math.min(Math.max((value ?? min) + by, min), max))}
    >
      {signed(by)}
    </button>
  );
  return (
    <div class="stepper">
      {max - min > MANY && step(-5)}
      {step(-1)}
      {box}
      {step(1)}
      {max - min > MANY && step(5)}
    </div>
  );
}

/** Milliseconds, entered as minutes and seconds. */
function Duration({ field, values, set }: Props) {
  const total = Math.ceil(Number(values[field.name] ?? 0) / 1000);
  const [minutes, seconds] = [Math.floor(total / 60), total % 60];
  const part = (label: string, value: number, most: number, toTotal: (part: number) => number) => (
    <label class="question">
      <span>{label}</span>
      <input
        type="number"
        inputMode="numeric"
        min={0}
        max={most}
        defaultValue={value}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={({ currentTarget }) => set(field, toTotal(Number(currentTarget.value)) * 1000)}
      />
    </label>
  );
  return (
    <div class="details">
      {part("Minutes", minutes, Math.floor((field.max ?? 0) / 60_000), (m) => m * 60 + seconds)}
      {part("Seconds", seconds, 59, (s) => minutes * 60 + s)}
    </div>
  );
}
