// Spots the ball: by a tap or a drag on the field, by the yard, or by the keys of a slider.

import { useRef } from "preact/hooks";
import { labelOf } from "../api/forms";
import type { Field, GameState, Team } from "../api/types";
import { Gridiron, spotAt } from "../game/gridiron";
import { GOAL, Spot, spotText } from "../game/spot";

interface Props {
  field: Field;
  game: GameState;
  side: Team;
  spot: number;
  hash: string;
  move(spot: number): void;
}

export function Spotter({ field, game, side, spot, hash, move }: Props) {
  const { min = 0, max = GOAL } = field;
  const moveTo = (wanted: number) => move(Math.min(Math.max(wanted, min), max));
  const rightward = game.north === side ? 1 : -1;
  const beforeTouch = useRef<number | null>(null);

  const follow = (event: PointerEvent) => {
    const { left, width } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    moveTo(spotAt(game, side, (event.clientX - left) / width));
  };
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
    if (by) moveTo(spot + by);
    else if (event.key === "Enter" && !event.repeat)
      form?.querySelector<HTMLElement>("[type=submit]")?.click();
    else return;
    event.preventDefault();
  };
  // Each button is on the side toward which it moves the ball.
  const nudge = (by: number) => (
    <button type="button" onClick={() => moveTo(spot + by)}>
      {by > 0 ? "+1" : "−1"}
    </button>
  );
  const gain = game.phase === "scrimmage" && side === game.possession ? spot - game.ball_on : 0;

  return (
    <div class="spotter">
      <div
        role="slider"
        tabIndex={0}
        aria-label={labelOf(field)}
        aria-valuemin={min}
        aria-valuemax={max}
        aria-valuenow={spot}
        aria-valuetext={spotText(game, side, spot)}
        onKeyDown={onKeyDown}
        onPointerDown={(event) => {
          beforeTouch.current = spot;
          event.currentTarget.setPointerCapture(event.pointerId);
          follow(event);
        }}
        onPointerMove={(event) =>
          event.currentTarget.hasPointerCapture(event.pointerId) && follow(event)
        }
        // The touch turned out to be a scroll.
        onPointerCancel={() => move(beforeTouch.current ?? spot)}
      >
        <Gridiron game={game} ball={{ side, spot, hash }} />
      </div>
      <div class="stepper">
        {nudge(-rightward)}
        <p class="reading">
          <Spot game={game} side={side} spot={spot} />
          {gain !== 0 && <small>{`${gain > 0 ? "+" : "−"}${Math.abs(gain)} yd`}</small>}
        </p>
        {nudge(rightward)}
      </div>
    </div>
  );
}
