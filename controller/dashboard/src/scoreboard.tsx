import { Digits } from "./digits";
import { LastPlay } from "./game/dice";
import { Gridiron } from "./game/gridiron";
import { Score } from "./game/score";
import { clockLabel, clockText, isIdle, playName, switchHolder, whatNext } from "./reading";
import type { Table } from "./table";
import { useTicking } from "./ticking";

export function Scoreboard({ table }: { table: Table }) {
  const { state } = table;
  const motor = state ? (state.motor.on ? "on" : "off") : "unknown";
  const words = {
    on: "Motor on",
    off: "Motor off",
    unknown: table.lost ? "No signal" : "Connecting",
  };
  const game = state?.game;
  const betweenPlays = state && isIdle(state) && !state.motor.on;
  return (
    <section class="scoreboard" data-motor={motor} aria-label="Scoreboard">
      <p class="motor" role="status">
        {words[motor]}
      </p>
      {game && <Score game={game} now={table.now} />}
      {game && betweenPlays ? (
        <div class="stage quiet between">
          <Gridiron game={game} />
          <LastPlay play={game.last_play} />
        </div>
      ) : (
        <Step table={table} quiet={Boolean(betweenPlays)} />
      )}
      <p class="captions" role="log" aria-label="Captions" aria-live="off">
        <span>{table.captions.join(" ") || (game && betweenPlays && state.prompt)}</span>
      </p>
    </section>
  );
}

function Step({ table, quiet }: { table: Table; quiet: boolean }) {
  const { state } = table;
  const step = state?.motor.on && !state.procedure ? "Running" : state?.prompt.replace(/\.$/, "");
  return (
    <div class={quiet ? "stage quiet" : "stage"}>
      <div class="middle">
        <Tile label="Play" value={state ? playName(state) : "?"} />
        <div class="clock">
          <span class="label">{state ? clockLabel(state) : "Clock"}</span>
          <Clock table={table} />
        </div>
        <Tile label="Switch" value={state ? switchHolder(state) : "?"} />
      </div>
      <p class={(step?.length ?? 0) > 24 ? "step long" : "step"}>{step || "\u00a0"}</p>
      <p class="next">{state ? whatNext(state) : "\u00a0"}</p>
    </div>
  );
}

function Tile({ label, value }: { label: string; value: string }) {
  return (
    <p class={`tile ${label.toLowerCase()}`}>
      <span class="label">{label}</span> <b>{value}</b>
    </p>
  );
}

/** Drawn by the phone from the table's clock, so it needs no message to tick. */
function Clock({ table }: { table: Table }) {
  const { state } = table;
  const endsAtMs = state?.timer?.ends_at_ms ?? state?.run?.ends_at_ms ?? null;
  const ticking = endsAtMs !== null;
  const text = clockText(state, useTicking(table.now, endsAtMs, state?.timer ? 1000 : 100));
  const urgent = ticking && state?.timer && Number(text) <= 5;
  return (
    <div role="timer" aria-label="Seconds" class={urgent ? "urgent" : ticking ? "ticking" : ""}>
      <span class="unseen">{text}</span>
      <Digits text={text} />
    </div>
  );
}
