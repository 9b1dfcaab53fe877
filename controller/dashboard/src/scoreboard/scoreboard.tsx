import type { Client } from "../api/client";
import { offered } from "../api/forms";
import { hasRunAway, isIdle } from "../api/state";
import { showRecap } from "../base/view";
import { LastPlayRow } from "../game/dice";
import { Gridiron } from "../game/gridiron";
import { refusalOf } from "../link/news";
import { Counts, DoesItCount } from "./counting";
import { Digits } from "./digits";
import { Score } from "./score";
import { useTime } from "./use_time";
import { clockLabel, clockText, playName, stepText, switchHolder, whatNext } from "./wording";

const HALLS_FIELD = 36; // yards wide

export function Scoreboard({ client, hall = false }: { client: Client; hall?: boolean }) {
  const { state } = client;
  const isRunaway = hasRunAway(state);
  const motor = isRunaway ? "runaway" : state ? (state.motor.on ? "on" : "off") : "unknown";
  const words = {
    on: "Motor on",
    off: "Motor off",
    runaway: offered(state, "all_clear") ? "The board did not stop" : "Pull the board's plug",
    unknown: client.lost ? "No signal" : "Connecting",
  };
  const game = state?.game;
  const betweenPlays = state !== null && isIdle(state) && !state.motor.on;
  const asking = client.mayCommand && !hall && offered(state, "count_game") && state?.league;
  return (
    <section class="scoreboard" data-motor={motor} aria-label="Scoreboard">
      <p class="motor" role={isRunaway ? "alert" : "status"}>
        {words[motor]}
      </p>
      {state?.league && !isRunaway && (
        <Counts league={state.league} isRefused={Boolean(refusalOf(state))} />
      )}
      {game && <Score game={game} now={client.now} />}
      {game && betweenPlays ? (
        <div class="stage quiet between">
          {asking ? (
            <DoesItCount key={game.id} league={asking.name} rev={state.rev} send={client.send} />
          ) : game.winner && !hall ? (
            <button type="button" class="to-recap" onClick={showRecap}>
              Recap and pictures
            </button>
          ) : (
            <Gridiron game={game} width={hall ? HALLS_FIELD : undefined} />
          )}
          <LastPlayRow play={game.last_play} />
        </div>
      ) : (
        <Step client={client} quiet={betweenPlays || !state} />
      )}
      <p class="captions" role="log" aria-label="Captions" aria-live="off">
        <span>
          {/* During a play the stage has the prompt, unless a form has taken the stage's room. */}
          {client.captions.join(" ") ||
            (game && <span class={betweenPlays ? "" : "understudy"}>{state.prompt}</span>)}
        </span>
      </p>
    </section>
  );
}

function Step({ client, quiet }: { client: Client; quiet: boolean }) {
  const { state } = client;
  const step = state && stepText(state);
  return (
    <div class={`stage ${quiet ? "quiet" : state?.timer || state?.motor.on ? "" : "untimed"}`}>
      <div class="middle">
        <Tile label="Play" value={state ? playName(state) : "?"} />
        <div class="clock">
          <span class="label">{state ? clockLabel(state) : "Clock"}</span>
          <Clock client={client} />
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
function Clock({ client }: { client: Client }) {
  const { state } = client;
  const endsAtMs = state?.timer?.ends_at_ms ?? state?.run?.ends_at_ms ?? null;
  const ticking = endsAtMs !== null;
  const text = clockText(state, useTime(client.now, endsAtMs, state?.timer ? 1000 : 100));
  const urgent = ticking && state?.timer && Number(text) <= 5;
  return (
    <div role="timer" aria-label="Seconds" class={urgent ? "urgent" : ticking ? "ticking" : ""}>
      <span class="unseen">{text}</span>
      <Digits text={text} />
    </div>
  );
}
