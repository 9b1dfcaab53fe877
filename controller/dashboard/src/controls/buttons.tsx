// The game's actions as buttons, and the groups that they come in.

import { identityOf } from "../api/forms";
import type { Form } from "../api/types";

export type Unfold = (title: string, forms: Form[]) => void;

interface Props {
  forms: Form[];
  choose(form: Form): void;
  /** With this, each group is one button that opens it. */
  unfold?: Unfold;
  kind?: string;
}

export function Buttons({ kind = "", ...props }: Props) {
  return (
    <div class={`row keys ${kind}`}>
      <Keys {...props} />
    </div>
  );
}

/** The buttons alone, for a row that has others too. */
export function Keys({ forms, choose, unfold, kind = "" }: Props) {
  const keys = forms.map((form) => {
    const { group, label } = form;
    if (group && unfold) {
      const members = forms.filter((each) => each.group === group);
      return (
        members[0] === form && (
          <Fold key={group} label={group} open={() => unfold(group, members)} />
        )
      );
    }
    const wordy = label.split(" ").length > 3 ? "wordy" : "";
    return (
      <button
        type="button"
        key={identityOf(form)}
        class={`${kind} ${wordy}`}
        onClick={() => choose(form)}
      >
        {label}
      </button>
    );
  });
  return <>{keys}</>;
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
