// The row above STOP. Whatever starts the board or throws a play away has a place of its own here,
// which nothing else uses. So a tap that was meant for another button can't land on it.

import type { ComponentChildren } from "preact";
import type { Client } from "../api/client";
import { dedicated, defaultsOf } from "../api/forms";
import type { Form } from "../api/types";
import { useMoment, useVacancy } from "../base/tap_guards";
import { Revision } from "../controls/buttons";
import { HoldButton, StopButton } from "./motor_buttons";

/** `covered`: another view has the dock's room. */
export function Dock({ client, covered }: { client: Client; covered: boolean }) {
  const { state, send } = client;
  const running = state?.motor.on ?? false;
  const { settled, guard } = useMoment(`${state?.rev} ${running}`);
  const { back, cancel, ...others } = dedicated(state);
  // Between a game's plays no run is readied, and only a program may start one.
  const start = state?.run && others.start;
  const choose = (form: Form) => send(form.action, defaultsOf(form));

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
          <StopButton client={client} kind="halt" label="Stop" disabled={!settled} />
        )}
        {start && mayStart && (
          <button type="button" class="go" disabled={!settled} onClick={() => client.start()}>
            {start.label}
          </button>
        )}
      </Place>
      <Place label="Hold">
        <HoldButton
          {...{ client, settled }}
          offered={Boolean(start) && mayHold && state?.run?.mode === "open"}
          motorOn={state?.motor.on ?? null}
        />
      </Place>
      <Place label="Back">
        {back && mayGoBack && <Revision form={back} choose={choose} disabled={!settled} />}
      </Place>
      <Place label="Cancel">
        {cancel && !running && mayCancel && (
          <button type="button" disabled={!settled} onClick={() => choose(cancel)}>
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
