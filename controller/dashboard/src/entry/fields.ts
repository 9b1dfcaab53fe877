// What kind of control a field gets, and whether its value will do.

import { labelOf, type Value } from "../api/forms";
import type { Field } from "../api/types";
import { minutesAndSeconds } from "../base/words";

export type Setter = (field: Field, value: Value | undefined) => void;

export const isSpot = ({ side }: Field): boolean => side !== undefined;

export const isPlayer = (field: Field): boolean =>
  field.type === "integer" &&
  field.min === 0 &&
  field.max === 99 &&
  !isSpot(field) &&
  (field.optional || field.default === undefined);

export const isDuration = ({ name }: Field): boolean => name.endsWith("_ms");

export function fits(field: Field, value: Value | undefined): boolean {
  const { type, min = 0, max = Number.POSITIVE_INFINITY } = field;
  if (value === undefined) return Boolean(field.optional);
  if (type === "choice" || type === "boolean") return true;
  const size = type === "text" ? [...String(value).trim()].length : Number(value);
  return size >= min && size <= max && (type !== "integer" || Number.isInteger(size));
}

export function whatItNeeds(field: Field): string {
  const { type, min = 0, max = 0 } = field;
  const name = `“${labelOf(field)}”`;
  if (type === "text") return `${name} needs ${min} to ${max} letters.`;
  if (type === "choice" || type === "boolean") return `${name} needs an answer.`;
  if (isDuration(field)) return `${name} needs a time of up to ${minutesAndSeconds(max / 1000)}.`;
  return `${name} needs a ${type === "integer" ? "whole " : ""}number from ${min} to ${max}.`;
}
