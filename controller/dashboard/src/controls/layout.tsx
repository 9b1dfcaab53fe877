// Lays out whatever actions the table offers: what play waits for first, and the rare ones last.

import { optionsOf, placed, type Send, wayBack } from "../api/forms";
import { isIdle } from "../api/state";
import type { Form, State } from "../api/types";
import { Heading } from "../base/widgets";
import { Buttons, Fold, Revision } from "./buttons";
import { InlineForm } from "./inline_form";

const ALWAYS_FOLDED = ["penalty"];

interface Props {
  state: State;
  send: Send;
  settled: boolean;
  due: Form[];
  more: boolean;
  setMore(more: boolean): void;
  choose(offer: Form): void;
  unfold(group: string): void;
}

export function Layout(props: Props) {
  const { state, settled, more, setMore, choose } = props;
  const resume = placed(state, "resume");
  const Rest = !isIdle(state) ? MidPlay : state.game && !more ? BetweenPlays : Idle;
  return (
    <>
      {more && <Heading back={() => setMore(false)}>More</Heading>}
      <fieldset class={resume.length && !more ? "offers paused" : "offers"} disabled={!settled}>
        {!more && <Buttons offers={resume} choose={choose} kind="resume" />}
        <Rest {...props} />
      </fieldset>
    </>
  );
}

const inPlace = ({ state, send }: Props, offers: Form[]) =>
  offers.map((offer) => (
    <InlineForm
      key={`${state.rev} ${offer.action} ${offer.fields[0]?.name}`}
      offer={offer}
      send={send}
    />
  ));

/** Those that the dock has no room for. */
const revisions = ({ state, send }: Props) =>
  placed(state, "revisions")
    .filter((offer) => offer !== wayBack(state))
    .map((offer) => <Revision key={offer.action} {...{ offer, send }} />);

/** What would throw this play away stays folded, and folds again whenever play moves on. */
function AnotherPlay(props: Props) {
  const { state } = props;
  const back = revisions(props);
  return (
    <details key={state.rev}>
      <summary>{back.length ? "Another play, or undo" : "Another play"}</summary>
      <div class="row">
        {inPlace(props, placed(state, "procedures", "timers"))}
        {back}
      </div>
    </details>
  );
}

function BetweenPlays(props: Props) {
  const { state, send, due, choose, unfold } = props;
  const over = state.game?.phase === "final";
  // The last play's result is still to be entered, or it can be gone back into.
  const unfinished = state.actions.some(({ action }) => ["cancel", "redo_step"].includes(action));
  const play = placed(state, "play");
  const dueGroup = due[0]?.group;
  // The group that play waits for lies open, or else the first, which holds the usual results.
  const first = play.find(({ action, group }) => group && !ALWAYS_FOLDED.includes(action))?.group;
  const open = placed(state, "due").some(({ group }) => group) ? null : first;
  const procedures = placed(state, "procedures")
    .flatMap(({ fields }) => fields.flatMap(optionsOf))
    .filter(([, label]) => !due.some((offer) => offer.action === "next" && offer.label === label));
  return (
    <>
      {dueGroup && <h2 class="group">{dueGroup}</h2>}
      <Buttons offers={due} choose={choose} kind="due" />
      {over && <Buttons offers={placed(state, "games")} choose={choose} kind="lead" />}
      {open && (
        <section class="offers" aria-label={open}>
          <h2 class="group">{open}</h2>
          <Buttons offers={play.filter(({ group }) => group === open)} choose={choose} />
        </section>
      )}
      {!unfinished && <div class="row">{revisions(props)}</div>}
      <Buttons
        offers={play.filter(({ group }) => !open || group !== open)}
        {...{ choose, unfold }}
      />
      {!over && !unfinished && (
        <div class="row keys">
          {procedures.map(([procedure, label]) => (
            <button type="button" key={procedure} onClick={() => send("begin", { procedure })}>
              {label}
            </button>
          ))}
        </div>
      )}
      <div class="row small">
        {inPlace(props, placed(state, "small"))}
        {!state.motor.on && <Fold label="More" open={() => props.setMore(true)} />}
      </div>
      {unfinished && <AnotherPlay {...props} />}
    </>
  );
}

/** All that there is with no game on, and what More holds during one. */
function Idle(props: Props) {
  const { state, choose, unfold } = props;
  const kind = state.game ? "" : "lead";
  const starters = placed(state, "procedures", "timers");
  return (
    <>
      <Buttons offers={placed(state, "rare")} {...{ choose, unfold }} />
      <Buttons offers={placed(state, "games")} {...{ choose, kind }} />
      <div class="row">{inPlace(props, starters)}</div>
      <div class="row small">{inPlace(props, placed(state, "small", "address"))}</div>
    </>
  );
}

function MidPlay(props: Props) {
  const { state, due, choose, unfold } = props;
  // A penalty falls due as a countdown runs out, just when a finger is on its way to Set.
  return (
    <>
      <div class="row main">{inPlace(props, placed(state, "step"))}</div>
      <Buttons offers={due} choose={choose} kind="due" />
      <div class="row small">{inPlace(props, placed(state, "small", "address"))}</div>
      <Buttons offers={placed(state, "play", "rare")} {...{ choose, unfold }} />
      {!state.motor.on && <AnotherPlay {...props} />}
    </>
  );
}
