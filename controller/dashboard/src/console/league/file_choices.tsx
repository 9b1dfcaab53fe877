// What a person can say about how a file is read: its sheet, columns, season and order of dates.

import { useEffect, useState } from "preact/hooks";
import type { Choices, DateOrder, Glance, Reading } from "../../api/types";
import { type Option, optionsNamed } from "../../base/widgets";
import { capitalized, spell } from "../../base/words";
import { Choice } from "../fields";

export type Kind = "results" | "teams" | "roster";

export const NO_CHOICES: Choices = { dates: null, season: null, columns: {}, sheet: null };

const LABELS: Record<string, string> = {
  home: "Home team",
  away: "Away team",
  score: "Both scores in one",
  round: "Playoff round",
  playoff: "Playoff or not",
  weight: "Weight with base",
};
// Each of these reads what another column can, so it is offered only if the file uses it.
const SPARES: Record<Kind, string[]> = {
  results: [],
  teams: ["name"],
  roster: ["player", "figure", "total", "base"],
};
const DATE_ORDERS: Option[] = [
  ["", "Not chosen"],
  ["month-first", "Month first: 3/4 is March 4"],
  ["day-first", "Day first: 3/4 is April 3"],
];

interface Props {
  kind: Kind;
  reading: Reading;
  glance: Glance;
  choices: Choices;
  choose(choices: Choices): void;
}

export function FileChoices({ kind, reading, glance, choices, choose }: Props) {
  const { code } = reading;
  const [isOpen, setOpen] = useState(false);
  useEffect(() => void (code === "columns" && setOpen(true)), [reading]);
  const isOffered = (heading: string) => !heading || glance.headings.includes(heading);
  const likely = Object.entries(reading.likely).filter(
    ([column, heading]) => isOffered(heading) && !(column in choices.columns),
  );
  const chosen = { ...Object.fromEntries(likely), ...choices.columns };
  const headingOf = (column: string, found: string) =>
    chosen[column] ?? (Object.values(chosen).includes(found) ? "" : found);
  const pick = (column: string, heading: string) => {
    const others = Object.entries(chosen).map(([other, its]) => [
      other,
      its === heading ? "" : its,
    ]);
    choose({ ...choices, columns: { ...Object.fromEntries(others), [column]: heading } });
  };
  const dates = (
    <Choice
      label="Order of dates"
      value={choices.dates ?? ""}
      options={DATE_ORDERS}
      set={(order) => choose({ ...choices, dates: (order as DateOrder) || null })}
    />
  );
  const asksDates = code === "dates" || choices.dates !== null;
  return (
    <>
      {glance.sheets.length > 1 && (
        <Choice
          label="Sheet"
          value={choices.sheet ?? (code === "sheet" ? "" : (glance.sheet ?? ""))}
          options={optionsOf(glance.sheets, "Not chosen")}
          set={(sheet) => choose({ ...NO_CHOICES, sheet: sheet || null })}
        />
      )}
      {glance.headings.length > 0 && (
        <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
          <summary>Columns</summary>
          <div class="columns">
            {Object.entries(glance.columns)
              .filter(
                ([column, found]) => found || chosen[column] || !SPARES[kind].includes(column),
              )
              .map(([column, found]) => (
                <Choice
                  key={column}
                  label={LABELS[column] ?? capitalized(spell(column))}
                  value={headingOf(column, found)}
                  options={optionsOf(glance.headings, "None")}
                  set={(heading) => pick(column, heading)}
                />
              ))}
          </div>
          {glance.columns.date && !asksDates && dates}
        </details>
      )}
      {likely.length > 0 && (
        <button type="button" onClick={() => choose({ ...choices, columns: chosen })}>
          Use these columns
        </button>
      )}
      {glance.seasons.length > 1 && (
        <Choice
          label="Season to import"
          value={choices.season ?? ""}
          options={optionsOf(glance.seasons, "Not chosen")}
          set={(season) => choose({ ...choices, season: season || null })}
        />
      )}
      {asksDates && dates}
    </>
  );
}

const optionsOf = (names: string[], none: string): Option[] => [["", none], ...optionsNamed(names)];
