// A control for each type of field.

import { labelOf, optionsOf, type Value, type Values } from "../api/forms";
import type { Field, GameState } from "../api/types";
import { Coin, Die } from "../game/dice";
import { Spotter } from "./spotter";

const FACES = [1, 2, 3, 4, 5, 6];
const YES_OR_NO: [boolean, string][] = [
  [true, "Yes"],
  [false, "No"],
];

type Setter = (field: Field, value: Value | undefined) => void;

interface Props {
  field: Field;
  values: Values;
  game: GameState | null;
  only: boolean; // the form needs nothing else
  set: Setter;
}

export function isComplete({ type, min = 0 }: Field, value: Value | undefined): boolean {
  return type === "dice" ? Array.isArray(value) && value.length >= min : value !== undefined;
}

export function Input(props: Props) {
  const { field, values, game, set } = props;
  if (field.side && game) {
    return (
      <Spotter
        {...{ field, game }}
        side={field.side}
        spot={Number(values[field.name] ?? game.ball_on)}
        hash={String(values.hash ?? game.hash)}
        move={(spot) => set(field, spot)}
      />
    );
  }
  if (field.type === "choice" || field.type === "boolean") return <Choice {...props} />;
  if (field.type === "dice") return <Dice {...props} />;
  if (field.type === "text") return <Text {...props} />;
  return field.name.endsWith("_ms") ? <Duration {...props} /> : <Count {...props} />;
}

/** The few details that come up so often that they get a place beside the main question. */
export function QuickDetails(props: { fields: Field[]; values: Values; set: Setter }) {
  const chips = props.fields.flatMap((field) =>
    optionsOf(field).flatMap(([option, label]) => {
      if (field.name === "flag")
        return [{ field, option, label: `${labelOf(field)} ${label.toLowerCase()}` }];
      return option === "out_of_bounds" ? [{ field, option, label }] : [];
    }),
  );
  return (
    <div class="row chips">
      {chips.map(({ field, option, label }) => {
        const on = props.values[field.name] === option;
        return (
          <button
            type="button"
            key={option}
            class={field.name === "flag" ? "flag" : ""}
            aria-pressed={on}
            onClick={() => props.set(field, on ? undefined : option)}
          >
            {label}
          </button>
        );
      })}
    </div>
  );
}

function Choice({ field, values, only, set }: Props) {
  const options = field.type === "boolean" ? YES_OR_NO : optionsOf(field);
  const kind =
    field.name === "fixture" ? "chips listed" : only && !field.optional ? "keys large" : "chips";
  return (
    <fieldset class={field.type === "boolean" && !only ? "question half" : "question"}>
      <legend>{labelOf(field)}</legend>
      <div class={`row ${kind}`}>
        {options.map(([option, label]) => {
          const on = values[field.name] === option;
          return (
            <button
              type="button"
              key={option}
              aria-pressed={on}
              onClick={() => set(field, on && field.optional ? undefined : option)}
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

function Dice({ field, values, set }: Props) {
  const value = values[field.name];
  const faces = Array.isArray(value) ? value : [];
  const most = field.max ?? faces.length + 1;
  return (
    <>
      <div class="tray">
        <span class="dice" role="status">
          {Array.from({ length: most }, (_, index) => (
            <Die key={index} face={faces[index]} />
          ))}
        </span>
        <button type="button" disabled={!faces.length} onClick={() => set(field, undefined)}>
          Clear
        </button>
      </div>
      <fieldset class="faces" aria-label="Tap the face of each die" disabled={faces.length >= most}>
        {FACES.map((face) => (
          <button type="button" key={face} onClick={() => set(field, [...faces, face])}>
            <Die face={face} />
          </button>
        ))}
      </fieldset>
    </>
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
  const step = (by: number) => set(field, Math.min(Math.max((value ?? min) + by, min), max));
  return (
    <div class="stepper">
      <button type="button" onClick={() => step(-1)}>
        −1
      </button>
      {box}
      <button type="button" onClick={() => step(1)}>
        +1
      </button>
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
