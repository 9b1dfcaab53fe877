// Dice and the coin, and the last play that they decided.

import type { LastPlay } from "../api/types";

// For each face, its pips on a grid of three by three, counted row by row.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
const MANY = 6;
const ROOM = 60; // for letters of the full size

function Die({ face }: { face: number }) {
  return (
    <svg class="die" viewBox="0 0 20 20" role="img" aria-label={`Die: ${face}`}>
      <rect x={0.5} y={0.5} width={19} height={19} rx={4} />
      {[...(PIPS[face] ?? "")].map(Number).map((pip) => (
        <circle key={pip} cx={5.4 + (pip % 3) * 4.6} cy={5.4 + Math.floor(pip / 3) * 4.6} r={1.8} />
      ))}
    </svg>
  );
}

export function Coin({ side }: { side: string }) {
  return (
    <svg class="coin" viewBox="0 0 20 20" aria-hidden="true">
      <circle cx={10} cy={10} r={9.5} />
      <circle cx={10} cy={10} r={7.6} />
      <text x={10} y={14.2}>
        {side[0]?.toUpperCase()}
      </text>
    </svg>
  );
}

export function LastPlayRow({ play: { text, dice, coin } }: { play: LastPlay }) {
  return (
    <section class="last-play" aria-label="Last play">
      <p style={{ "--shrunk": String(Math.min(Math.sqrt(ROOM / text.length), 1)) }}>{text}</p>
      <div class={dice.flat().length > MANY ? "thrown many" : "thrown"}>
        {dice.map((faces, roll) => (
          <span class="dice" key={roll}>
            {faces.map((face, index) => (
              <Die key={index} face={face} />
            ))}
          </span>
        ))}
        {coin && (
          <span role="img" aria-label={`Coin: ${coin}`}>
            <Coin side={coin} />
          </span>
        )}
      </div>
    </section>
  );
}
