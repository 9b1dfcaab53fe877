// Spots the ball: by a tap or a drag on the field, by the yard, or by the keys of a slider.

import { useRef, useState } from "preact/hooks";
import { labelOf, type Values } from "../api/forms";
import type { Field, GameState } from "../api/types";
import { signed } from "../base/words";
import { Gridiron, spotAt } from "../game/gridiron";
import { GOAL, Spot, spotText } from "../game/spot";
import type { Setter } from "./fields";

// A yard of the field is 3 px on a phone. So a finger lands near the spot, and then slides it slowly.
const SLIDE_PX_A_YARD = 9;
const WIDTHS = { alone: 32, shared: 20 };

interface Props {
  fields: Field[];
  game: GameState;
  values: Values;
  set: Setter;
}

const within = ({ min = 0, max = GOAL }: Field, spot: number): number =>
  Math.min(Math.max(spot, min), max);

const rightwardOf = ({ side }: Field, { north }: GameState): number => (north === side ? 1 : -1);

const startOf = ({ side }: Field, { possession, ball_on }: GameState): number =>
  side === possession ? ball_on : GOAL - ball_on;

/** Each spot has a field of its own. The reading is above them, where no thumb hides it. */
export function Spotter({ fields, game, values, set }: Props) {
  const [touched, setTouched] = useState("");
  const field = fields.find(({ name }) => name === touched) ?? fields[0];
  if (!field?.side) return null;
  const spotOf = ({ name }: Field) => values[name] as number | undefined;
  const move = (moved: Field, to: number | undefined) => {
    setTouched(to === undefined ? "" : moved.name);
    set(moved, to === undefined ? to : within(moved, to));
  };
  const spot = spotOf(field);
  const gain = spot === undefined || field.origin === undefined ? 0 : spot - field.origin;
  // Each button is on the side toward which it moves the ball.
  const nudge = (by: number) => (
    <button type="button" onClick={() => move(field, (spot ?? startOf(field, game)) + by)}>
      {signed(by)}
    </button>
  );
  return (
    <div class="spotter">
      <div class="stepper">
        {nudge(-rightwardOf(field, game))}
        <p class="reading">
          <small>{labelOf(field)}</small>
          {spot === undefined ? "Not given" : <Spot game={game} side={field.side} spot={spot} />}
          {gain !== 0 && <b>{`${signed(gain)} yd`}</b>}
        </p>
        {nudge(rightwardOf(field, game))}
      </div>
      {fields.map((each) => (
        <div key={each.name} class="strip">
          <Slider
            field={each}
            game={game}
            spot={spotOf(each)}
            hash={String(values.hash ?? game.hash)}
            narrow={fields.length > 1}
            move={(to) => move(each, to)}
          />
          {each.optional && (
            <Aside
              label={labelOf(each)}
              given={each.name in values}
              clear={() => move(each, undefined)}
            />
          )}
        </div>
      ))}
    </div>
  );
}

function Aside({ label, given, clear }: { label: string; given: boolean; clear(): void }) {
  return given ? (
    <button type="button" aria-label={`Remove: ${label}`} onClick={clear}>
      ×
    </button>
  ) : (
    <span aria-hidden="true">{label} (optional)</span>
  );
}

interface SliderProps {
  field: Field;
  game: GameState;
  spot: number | undefined;
  hash: string;
  narrow: boolean;
  move(spot: number | undefined): void;
}

function Slider({ field, game, spot, hash, narrow, move }: SliderProps) {
  const { side = game.possession, min = 0, max = GOAL } = field;
  const rightward = rightwardOf(field, game);
  const touch = useRef({ x: 0, landed: 0, before: spot });

  const under = ({ currentTarget, clientX }: PointerEvent) => {
    const { left, width } = (currentTarget as HTMLElement).getBoundingClientRect();
    return within(field, spotAt(game, side, (clientX - left) / width));
  };
  const slid = ({ clientX }: PointerEvent) =>
    touch.current.landed + rightward * Math.trunc((clientX - touch.current.x) / SLIDE_PX_A_YARD);
  const onKeyDown = (event: KeyboardEvent) => {
    const steps: Record<string, number> = {
      ArrowRight: rightward,
      ArrowLeft: -rightward,
      ArrowUp: 1,
      ArrowDown: -1,
      PageUp: 10,
      PageDown: -10,
      End: GOAL,
      Home: -GOAL,
    };
    const by = steps[event.key];
    const form = (event.currentTarget as HTMLElement).closest("form");
    if (by) move((spot ?? startOf(field, game)) + by);
    else if (event.key === "Enter" && !event.repeat)
      form?.querySelector<HTMLElement>("[type=submit]")?.click();
    else return;
    event.preventDefault();
  };
  return (
    <div
      role="slider"
      tabIndex={0}
      aria-label={labelOf(field)}
      aria-valuemin={min}
      aria-valuemax={max}
      aria-valuenow={spot ?? min}
      aria-valuetext={spot === undefined ? "Not given" : spotText(game, side, spot)}
      onKeyDown={onKeyDown}
      onPointerDown={(event) => {
        touch.current = { x: event.clientX, landed: under(event), before: spot };
        event.currentTarget.setPointerCapture(event.pointerId);
        move(touch.current.landed);
      }}
      onPointerMove={(event) =>
        event.currentTarget.hasPointerCapture(event.pointerId) &&
        move(event.pointerType === "touch" ? slid(event) : under(event))
      }
      // The touch turned out to be a scroll.
      onPointerCancel={() => move(touch.current.before)}
    >
      <Gridiron
        game={game}
        ball={spot === undefined ? null : { side, spot, hash }}
        width={narrow ? WIDTHS.shared : WIDTHS.alone}
      />
    </div>
  );
}
