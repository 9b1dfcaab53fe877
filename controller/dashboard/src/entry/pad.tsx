import { useState } from "preact/hooks";
import type { Field } from "../api/types";
import { useSettled } from "../base/tap_guards";
import { spell } from "../base/words";

const MOST_KEYS = 20;
const WIDEST = 130;

const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, index) => from + index);

export const fitsOnPad = ({ type, min = -1, max = Number.POSITIVE_INFINITY }: Field): boolean =>
  type === "integer" && min >= 0 && max - min <= WIDEST;

/** One of a few numbers in one tap, or any other in two: its tens, then itself. */
export function Pad({ field, give }: { field: Field; give(value: number): void }) {
  const { min = 0, max = 0 } = field;
  const [tens, setTens] = useState<number | null>(null);
  const settled = useSettled(tens);
  const few = max - min < MOST_KEYS;
  const within = (ten: number) => range(Math.max(ten * 10, min), Math.min(ten * 10 + 9, max));
  const numbers = few ? range(min, max) : tens === null ? null : within(tens);
  const columns = few ? Math.ceil((max - min + 1) / 2) : 6;
  return (
    <fieldset
      class="pad"
      style={{ "--columns": String(columns) }}
      aria-label={spell(field.name)}
      disabled={!settled}
    >
      {numbers?.map((value) => (
        <button
          type="button"
          key={value}
          class={value === field.default ? "usual" : ""}
          onClick={() => give(value)}
        >
          {value}
        </button>
      )) ??
        range(Math.floor(min / 10), Math.floor(max / 10)).map((ten) => (
          <button type="button" key={`tens ${ten}`} onClick={() => setTens(ten)}>
            {[...new Set([within(ten)[0], within(ten).pop()])].join("–")}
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
