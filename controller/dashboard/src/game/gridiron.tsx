// The field from above, with the north end on the left. It is drawn in yards.

import type { GameState, Team } from "../api/types";
import { GOAL, spotText } from "./spot";
import { other } from "./teams";

const END_ZONE = 10;
const LENGTH = GOAL + 2 * END_ZONE;
const WIDTH = 25; // narrower than life, to leave room on a phone
const HASH_OFFSET = 4;
const TO_THE_RIGHT: Record<string, number> = { left: -1, right: 1 };

const every = (step: number): number[] =>
  Array.from({ length: GOAL / step + 1 }, (_, index) => index * step);

const chalk = (width: number): string =>
  [
    ...every(5).map((yard) => `M${END_ZONE + yard} 0v${width}`),
    ...every(1).flatMap((yard) =>
      [-1, 1].map((way) => `M${END_ZONE + yard} ${width / 2 + way * HASH_OFFSET - 0.5}v1`),
    ),
  ].join("");

const xOf = ({ north }: GameState, side: Team, spot: number): number =>
  END_ZONE + (side === north ? spot : GOAL - spot);

/** The spot, counted from the goal line of `side`, at this share of the way across the drawing. */
export function spotAt({ north }: GameState, side: Team, share: number): number {
  const fromNorth = Math.round(share * LENGTH) - END_ZONE;
  return side === north ? fromNorth : GOAL - fromNorth;
}

interface Ball {
  side: Team;
  spot: number;
  hash: string;
}

interface Props {
  game: GameState;
  /** With this, the ball is shown there and not on the line of scrimmage. Null is nowhere. */
  ball?: Ball | null;
  width?: number;
}

export function Gridiron({ game, ball, width = WIDTH }: Props) {
  const { possession, ball_on, north, teams } = game;
  const { side, spot, hash } = ball ?? { side: possession, spot: ball_on, hash: game.hash };
  const heading = side === north ? 1 : -1;
  const depth = spot <= 0 ? -END_ZONE / 2 : spot >= GOAL ? END_ZONE / 2 : 0;
  const x = xOf(game, side, spot + depth);
  const y = width / 2 + (TO_THE_RIGHT[hash] ?? 0) * heading * HASH_OFFSET;
  const inPlay = game.phase !== "final";
  const toGain = game.long_play ? game.long_play.to_beat : game.to_go;
  const across = (yard: number) => `M${xOf(game, possession, yard)} 0v${width}`;
  const where = inPlay ? ` Ball: ${spotText(game, side, spot)}, ${hash}.` : "";
  return (
    <div class="gridiron" role="img" aria-label={`North end: ${teams[north]}.${where}`}>
      <svg viewBox={`0 0 ${LENGTH} ${width}`} aria-hidden="true">
        {every(20)
          .slice(0, -1)
          .map((yard) => (
            <rect key={yard} class="stripe" x={END_ZONE + yard} width={10} height={width} />
          ))}
        <rect class={`zone ${north}`} width={END_ZONE} height={width} />
        <rect class={`zone ${other(north)}`} x={END_ZONE + GOAL} width={END_ZONE} height={width} />
        <path class="chalk" d={chalk(width)} />
        {every(10)
          .slice(1, -1)
          .map((yard) => (
            <text key={yard} x={END_ZONE + yard} y={width - 2}>
              {Math.min(yard, GOAL - yard)}
            </text>
          ))}
        <text class="compass" x={END_ZONE + 2.5} y={4.5}>
          N
        </text>
        {inPlay && <path class="scrimmage" d={across(ball_on)} />}
        {game.phase === "scrimmage" && toGain !== null && (
          <path class="to-gain" d={across(ball_on + toGain)} />
        )}
        {ball && <path class="marker" d={`M${x} 0v${width}`} />}
        {inPlay && ball !== null && (
          <g class="ball" transform={`translate(${x} ${y}) scale(${heading} 1)`}>
            {!depth && <path class="arrow" d="M4.6-1.7 7 0 4.6 1.7z" />}
            <path class="leather" d="M-3.3 0Q0-4 3.3 0Q0 4-3.3 0z" />
            <path class="laces" d="M-1.3 0h2.6M-.8-.6v1.2M0-.6v1.2M.8-.6v1.2" />
          </g>
        )}
      </svg>
      <bdi class="name north">{teams[north]}</bdi>
      <bdi class="name south">{teams[other(north)]}</bdi>
    </div>
  );
}
