// The game's actions as buttons, and the groups that they come in.

import { identityOf } from "../api/forms";
import type { Form } from "../api/types";

interface Props {
  forms: Form[];
  choose(form: Form): void;
  /** With this, each group is one button that opens it. */
  unfold?(group: string): void;
  kind?: string;
}

export function Buttons({ forms, choose, unfold, kind = "" }: Props) {
  const leads = (form: Form) => forms.find(({ group }) => group === form.group) === form;
  return (
    <div class={`row keys ${kind}`}>
      {forms.map((form) => {
        const { group, label } = form;
        if (group && unfold) {
          return leads(form) && <Fold key={group} label={group} open={() => unfold(group)} />;
        }
        return (
          <button type="button" key={identityOf(form)} onClick={() => choose(form)}>
            {label}
          </button>
        );
      })}
    </div>
  );
}

export function Fold({ label, open }: { label: string; open(): void }) {
  return (
    <button type="button" class="fold" onClick={open}>
      {label}
    </button>
  );
}

/** A step back or forth. A label such as "Undo. Gain of 7." goes on two lines. */
export function Revision(props: { form: Form; choose(form: Form): void; disabled?: boolean }) {
  const { form, choose, disabled } = props;
  const [verb, ...what] = form.label.split(". ");
  return (
    <button
      type="button"
      class="revision"
      aria-label={form.label}
      disabled={disabled}
      onClick={() => choose(form)}
    >
      {verb} <small>{what.join(". ")}</small>
    </button>
  );
}
