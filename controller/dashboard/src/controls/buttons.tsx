// The game's actions as buttons, and the groups that they come in.

import type { ComponentChildren } from "preact";
import { defaultsOf, identityOf, type Send } from "../api/forms";
import type { Form } from "../api/types";

interface Props {
  offers: Form[];
  choose(offer: Form): void;
  /** With this, each group is one button that opens it. */
  unfold?(group: string): void;
  kind?: string;
  children?: ComponentChildren;
}

export function Buttons({ offers, choose, unfold, kind = "", children }: Props) {
  const leads = (offer: Form) => offers.find(({ group }) => group === offer.group) === offer;
  return (
    <div class={`row keys ${kind}`}>
      {offers.map((offer) => {
        const { group, label } = offer;
        if (group && unfold) {
          return leads(offer) && <Fold key={group} label={group} open={() => unfold(group)} />;
        }
        return (
          <button type="button" key={identityOf(offer)} onClick={() => choose(offer)}>
            {label}
          </button>
        );
      })}
      {children}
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
export function Revision(props: { offer: Form; send: Send; disabled?: boolean }) {
  const { offer, send, disabled } = props;
  const [verb, ...what] = offer.label.split(". ");
  return (
    <button
      type="button"
      class="revision"
      aria-label={offer.label}
      disabled={disabled}
      onClick={() => send(offer.action, defaultsOf(offer))}
    >
      {verb} <small>{what.join(". ")}</small>
    </button>
  );
}
