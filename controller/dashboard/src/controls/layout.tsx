// Lays out whatever actions the table offers: what play waits for first, and the rare ones last.

import { dedicated, identityOf, optionsOf, placed, type Send } from "../api/forms";
import { isIdle } from "../api/state";
import type { Form, State } from "../api/types";
import { Heading } from "../base/widgets";
import { Buttons, Fold, Revision } from "./buttons";
import { InlineForm } from "./inline_form";

interface Props {
  state: State;
  send: Send;
  settled: boolean;
  due: Form[];
  more: boolean;
  setMore(more: boolean): void;
  choose(form: Form): void;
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
        {!more && <Buttons forms={resume} choose={choose} kind="resume" />}
        <Rest {...props} />
      </fieldset>
    </>
  );
}

const inPlace = ({ state, send, choose }: Props, forms: Form[]) =>
  forms.map((form) => (
    <InlineForm key={`${state.rev} ${identityOf(form)}`} {...{ form, send, choose }} />
  ));

/** Those that the dock has no room for. */
const revisions = ({ state, choose }: Props) =>
  placed(state, "revisions")
    .filter((form) => form !== dedicated(state).back)
    .map((form) => <Revision key={form.action} {...{ form, choose }} />);

/** The dock and the header have room only for their own buttons, so any others are here too. */
function small(props: Props, ...places: Form["place"][]) {
  const own = Object.values(dedicated(props.state));
  const forms = placed(props.state, "small", ...places, "dock", "header");
  return inPlace(
    props,
    forms.filter((form) => !own.includes(form)),
  );
}

/** A form for each option of its first field, so that one tap chooses it. */
function byOption(form: Form): Form[] {
  const [field, ...others] = form.fields.filter(({ optional }) => !optional);
  if (!field?.options) return [form];
  return optionsOf(field).map(([option, label]) => {
    const fields = [{ ...field, fixed: true, default: option }, ...others];
    return { ...form, label, fields };
  });
}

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
  const { state, due, choose, unfold } = props;
  const over = state.game?.phase === "final";
  const { back, cancel } = dedicated(state);
  // The last play's result is still to be entered, or it can be gone back into.
  const unfinished = cancel || back?.place === "dock";
  const play = placed(state, "play");
  const dueGroup = due[0]?.group;
  // The group that play waits for lies open, or else the first, which holds the usual results.
  const first = play.find(({ group, folded }) => group && !folded)?.group;
  const open = placed(state, "due").some(({ group }) => group) ? null : first;
  const procedures = placed(state, "procedures")
    .flatMap(byOption)
    .filter(({ fields }) => !due.some(({ begins }) => begins === fields[0]?.default));
  return (
    <>
      {dueGroup && <h2 class="group">{dueGroup}</h2>}
      <Buttons forms={due} choose={choose} kind="due" />
      {over && <Buttons forms={placed(state, "games")} choose={choose} kind="lead" />}
      {open && (
        <section class="offers" aria-label={open}>
          <h2 class="group">{open}</h2>
          <Buttons forms={play.filter(({ group }) => group === open)} choose={choose} />
        </section>
      )}
      {!unfinished && <div class="row">{revisions(props)}</div>}
      <Buttons
        forms={play.filter(({ group }) => !open || group !== open)}
        {...{ choose, unfold }}
      />
      {!over && !unfinished && <Buttons forms={procedures} choose={choose} />}
      <div class="row small">
        {small(props)}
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
      <Buttons forms={placed(state, "rare")} {...{ choose, unfold }} />
      <Buttons forms={placed(state, "games")} {...{ choose, kind }} />
      <div class="row">{inPlace(props, starters)}</div>
      <div class="row small">{small(props, "address")}</div>
    </>
  );
}

function MidPlay(props: Props) {
  const { state, due, choose, unfold } = props;
  // A penalty falls due as a countdown runs out, just when a finger is on its way to Set.
  return (
    <>
      <div class="row main">{inPlace(props, placed(state, "step"))}</div>
      <Buttons forms={due} choose={choose} kind="due" />
      <div class="row small">{small(props, "address")}</div>
      <Buttons forms={placed(state, "play", "rare")} {...{ choose, unfold }} />
      {!state.motor.on && <AnotherPlay {...props} />}
    </>
  );
}
