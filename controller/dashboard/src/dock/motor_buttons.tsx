// The buttons that stop the board, and that hold it running.

import { useEffect, useState } from "preact/hooks";
import type { Client } from "../api/client";

const KEEPALIVE_MS = 200;
const STEADY_MS = 150; // a finger that only brushes the button starts nothing
const DRIFT_PX = 24; // how far beyond the button's edge a thumb still holds it
const INTERRUPTIONS = ["blur", "visibilitychange"];

interface StopProps {
  client: Client;
  kind: string;
  label: string;
  disabled?: boolean;
}

/** It acts on touch-down. The click is for a keyboard or a screen reader, which send no touch. */
export function StopButton({ client, kind, label, disabled }: StopProps) {
  return (
    <button
      type="button"
      class={kind}
      disabled={disabled}
      onPointerDown={() => disabled || client.stop()}
      onClick={(event) => event.detail === 0 && client.stop()}
    >
      {label}
    </button>
  );
}

/** One press of Hold to run. It keeps alive and stops its own run, and never another's. */
class Hold {
  running = false;
  private readonly over = new AbortController();
  private readonly steady: number;
  private keepalive: number | null = null;

  /** With no `pointer`, it is the space bar that holds. */
  constructor(
    private readonly client: Client,
    box: DOMRect,
    pointer: number | null,
    private readonly changed: (hold: Hold | null) => void,
  ) {
    const { signal } = this.over;
    this.steady = window.setTimeout(() => this.start(), STEADY_MS);
    const ours = (event: PointerEvent) => event.pointerId === pointer;
    const isOff = ({ clientX: x, clientY: y }: PointerEvent) =>
      Math.max(box.left - x, x - box.right, box.top - y, y - box.bottom) > DRIFT_PX;
    addEventListener("keyup", ({ key }) => key === " " && this.letGo(), { signal });
    addEventListener("pointerup", (event) => ours(event) && this.letGo(), { signal });
    addEventListener("pointercancel", (event) => ours(event) && this.cut(), { signal });
    addEventListener("pointermove", (move) => ours(move) && isOff(move) && this.cut(), { signal });
    for (const name of INTERRUPTIONS) addEventListener(name, () => this.cut(), { signal });
    changed(this);
  }

  get asked(): boolean {
    return this.keepalive !== null;
  }

  /** The coach did not end the run, so it is not played out, and play stays at its step. */
  cut(): void {
    this.letGo(true);
  }

  end(): void {
    if (this.over.signal.aborted) return;
    this.over.abort();
    clearTimeout(this.steady);
    clearInterval(this.keepalive ?? undefined);
    this.changed(null);
  }

  private letGo(cut = false): void {
    if (this.asked && !this.over.signal.aborted) this.client.stop({ cut });
    this.end();
  }

  private async start(): Promise<void> {
    this.keepalive = window.setInterval(() => this.client.keepAlive(), KEEPALIVE_MS);
    const reply = await this.client.start({ keepalive: true });
    this.running = reply?.ok === true;
    if (!reply) this.cut();
    else if (!reply.ok) this.end();
    else if (!this.over.signal.aborted) this.changed(this);
  }
}

interface Props {
  client: Client;
  offered: boolean;
  settled: boolean;
  /** Null when the table is lost. */
  motorOn: boolean | null;
}

export function HoldButton({ client, offered, settled, motorOn }: Props) {
  const [{ hold }, setHold] = useState<{ hold: Hold | null }>({ hold: null });
  const lost = motorOn === null;
  useEffect(() => (lost ? hold?.cut() : () => hold?.cut()), [hold, lost]);
  // Its run has ended some other way, or the table moved on before it began.
  if (hold?.running ? motorOn === false : hold && !hold.asked && !settled) hold?.end();

  const press = (button: HTMLElement, pointer: number | null) => {
    if (hold || !settled) return;
    new Hold(client, button.getBoundingClientRect(), pointer, (hold) => setHold({ hold }));
  };
  // It stays while it is held, although a running table no longer offers a start.
  if (!offered && !hold) return null;
  return (
    <button
      type="button"
      class={hold ? "go hold held" : "go hold"}
      disabled={!settled && !hold}
      onPointerDown={(event) => event.button === 0 && press(event.currentTarget, event.pointerId)}
      onKeyDown={(event) => event.key === " " && !event.repeat && press(event.currentTarget, null)}
      onContextMenu={(event) => event.preventDefault()}
    >
      {hold ? "Let go to stop" : "Hold to run"}
    </button>
  );
}
