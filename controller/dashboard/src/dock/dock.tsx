// The row above STOP. Whatever starts the board or throws a play away has a place of its own here,
// which nothing else uses. So a tap that was meant for another button can't land on it.

import type { ComponentChildren } from "preact";
import { type Send, wayBack } from "../api/forms";
import type { State } from "../api/types";
import { useMoment, useVacancy } from "../base/tap_guards";
import { Revision } from "../controls/buttons";
import { HoldButton, StopButton } from "./motor_buttons";

interface Props {
  state: State | null;
  send: Send;
  /** Another view has the dock's room. */
  covered: boolean;
}

export function Dock({ state, send, covered }: Props) {
  const running = state?.motor.on ?? false;
  const { settled, guard } = useMoment(`${state?.rev} ${running}`);
  const offered = (name: string) => state?.actions.find(({ action }) => action === name);
  // Between a game's plays no run is readied, and only a program may start one.
  const start = state?.run ? offered("start") : undefined;
  const back = state && wayBack(state);
  const cancel = offered("cancel");

  // During a run, fingers come down here to stop it, and some of them come late.
  const busy = covered ? "view" : running ? "stop" : null;
  const mayStart = useVacancy(busy ?? (start ? "start" : null));
  const mayHold = useVacancy(covered ? "view" : null);
  const mayGoBack = useVacancy(busy ?? back?.action ?? null);
  const mayCancel = useVacancy(busy ?? (cancel ? "cancel" : null));
  if (covered) return null;
  return (
    <div class="dock" {...guard}>
      <Place label={running ? "Hands off" : "Start"}>
        {running && state?.run?.mode !== "exact" && (
          <StopButton send={send} kind="halt" label="Stop" disabled={!settled} />
        )}
        {start && mayStart && (
          <button type="button" class="go" disabled={!settled} onClick={() => send("start")}>
            {start.label}
          </button>
        )}
      </Place>
      <Place label="Hold">
        <HoldButton
          {...{ send, settled }}
          offered={Boolean(start) && mayHold && state?.run?.mode === "open"}
          motorOn={state?.motor.on ?? null}
        />
      </Place>
      <Place label="Back">
        {back && mayGoBack && <Revision offer={back} send={send} disabled={!settled} />}
      </Place>
      <Place label="Cancel">
        {cancel && !running && mayCancel && (
          <button type="button" disabled={!settled} onClick={() => send("cancel")}>
            {cancel.label}
          </button>
        )}
      </Place>
    </div>
  );
}

function Place({ label, children }: { label: string; children: ComponentChildren }) {
  return <div data-label={label}>{children}</div>;
}
