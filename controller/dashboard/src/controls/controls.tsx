// The paired phone's panel: the actions on offer, or one list or form out of them.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import {
  defaultsOf,
  identityOf,
  placed,
  type Send,
  shownFields,
  withLiveClock,
} from "../api/forms";
import { isIdle } from "../api/state";
import type { Form, State } from "../api/types";
import { useMoment } from "../base/tap_guards";
import { Heading } from "../base/widgets";
import { Entry, type Opened } from "../entry/entry";
import { Buttons } from "./buttons";
import { Layout } from "./layout";

export function Controls({ state, send, now }: { state: State; send: Send; now(): number }) {
  const [opened, setOpened] = useState<Opened | null>(null);
  const [list, setList] = useState<{ group: string; rev: string } | null>(null);
  const [wantsMore, setMore] = useState(false);
  const more = wantsMore && isIdle(state) && state.game !== null;
  if (wantsMore && !more) setMore(false);
  const group = list?.rev === state.rev ? list.group : null;
  const entry = opened ?? (group || more ? null : dueForm(state));
  const alone = entry !== null && (!entry.form.due || entry.rev !== state.rev);

  const view = `${entry?.key} ${alone} ${group} ${more}`;
  const { settled, guard } = useMoment(alone ? view : `${state.rev} ${state.motor.on} ${view}`);
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => root.current?.parentElement?.scrollTo(0, 0), [view, alone || state.rev]);

  const choose = (form: Form) => {
    if (shownFields(form).length || form.confirm)
      setOpened(open(withLiveClock(form, state, now()), state));
    else send(form.action, defaultsOf(form), state.rev);
  };
  const unfold = (group: string) => setList({ group, rev: state.rev });
  const close = (entered: boolean) => {
    setOpened(null);
    if (!entered) return;
    setMore(false);
    setList(null);
  };

  return (
    <div class="controls" ref={root} {...guard}>
      {entry && (
        <fieldset key={entry.key} disabled={!settled}>
          <Entry {...{ entry, state, send, alone, close }} keep={setOpened} />
        </fieldset>
      )}
      {!alone && group && (
        <fieldset class="offers" disabled={!settled}>
          <Heading back={() => setList(null)}>{group}</Heading>
          <Buttons forms={state.actions.filter((each) => each.group === group)} choose={choose} />
        </fieldset>
      )}
      {!alone && !group && (
        <Layout
          {...{ state, send, settled, more, setMore, choose, unfold }}
          due={placed(state, "due").filter((form) => !entry || !isSame(form, entry.form))}
        />
      )}
    </div>
  );
}

const isSame = (a: Form, b: Form): boolean => identityOf(a) === identityOf(b);

const open = (form: Form, { rev }: State): Opened => ({
  form,
  rev,
  key: `${rev} ${identityOf(form)}`,
});

/** A form that play is waiting for opens by itself, unless there are several to choose from. */
function dueForm(state: State): Opened | null {
  const [form, ...others] = placed(state, "due").filter((each) => shownFields(each).length);
  return form && !others.length ? open(form, state) : null;
}
