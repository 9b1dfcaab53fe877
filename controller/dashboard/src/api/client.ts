import { hush, speak } from "../base/speech";
import { Connection, type Listener } from "./connection";
import type { Send, Values } from "./forms";
import { savedLogin } from "./login";
import type { CodeRequest, Login, Reply, State, TableEvent } from "./types";

const WATCH_MS = 100;
const RETRY_MS = 700;
const FIRST_TRY_MS = 1500;
const MOTOR_REPLY_MS = 1000;
const REPLY_MS = 3000; // a game command's reply waits up to a second for the disk
const NOTICE_MS = 5000;
const CAPTIONS = 3;
const STOP_LOST = "STOP may not have reached the table. Use its own stop button.";
const UNANSWERED = "The table did not answer. Look at the scoreboard before you try again.";
const TOO_LATE = "Not recorded: another phone or the panel was first. Look at the scoreboard.";
const UNSAVED = "That counts, but it is not saved: a power cut now would lose it.";

/** All that the page knows of the table, kept up through any number of connections. */
export class Client implements Listener {
  state: State | null = null; // null whenever the table is not known to be there
  name = "";
  mayPair = true;
  login = savedLogin();
  codeRequest: CodeRequest | null = null;
  lost = false; // as against not yet reached
  shutOutOfBroker = false;
  speaking = false;
  captions: string[] = [];
  notice = "";
  onChange = () => {};
  private connection = new Connection(this.login, this);
  private openedAt = performance.now();
  private noticeTimer = 0;

  constructor() {
    setInterval(() => this.changed(), WATCH_MS);
    document.addEventListener("visibilitychange", () => this.changed());
  }

  readonly now = (): number => this.connection.clock.now();

  readonly send: Send = (action, values, rev) => this.ask({ ...values, action }, REPLY_MS, rev);

  start(values: Values = {}): Promise<Reply | null> {
    const command = { ...values, ...this.connection.startWindow(), action: "start" };
    return this.ask(command, MOTOR_REPLY_MS);
  }

  keepAlive(): void {
    if (this.connection.liveState()) this.connection.send({ action: "keepalive" }, MOTOR_REPLY_MS);
  }

  /** A stop is worth trying before the state is known. Nothing else is. */
  async stop(values: Values = {}): Promise<void> {
    const reply = await this.connection.send({ ...values, action: "stop" }, MOTOR_REPLY_MS);
    if (!reply?.ok) this.notify(reply?.error ?? STOP_LOST);
  }

  /** The page connects again under its new login, which is no loss of the table. */
  paired(login: Login): void {
    this.login = login;
    this.state = this.codeRequest = null;
    this.reconnect();
    this.onChange();
  }

  toggleSpeech(): void {
    this.speaking = !this.speaking;
    hush();
    // A phone lets a page speak only once a touch has made it do so.
    if (this.speaking) speak("Voice on.");
    this.onChange();
  }

  changed(): void {
    const age = performance.now() - this.openedAt;
    if (this.connection.isOver() && age > RETRY_MS) this.reconnect();
    const state = this.connection.liveState();
    const lost =
      !state &&
      (this.lost || this.state !== null || age > FIRST_TRY_MS || this.connection.isOver());
    if (state === this.state && lost === this.lost) return;
    this.state = state;
    this.lost = lost;
    this.name = this.connection.identity?.table ?? this.name;
    this.mayPair = this.connection.identity?.pairing ?? this.mayPair;
    if (state) this.shutOutOfBroker = false;
    else this.captions = [];
    this.onChange();
  }

  event(event: TableEvent): void {
    const { type } = event;
    if (type === "press_refused") this.notify("A press at the table was refused.");
    if (["run_started", "run_ended", "step"].includes(type)) {
      hush();
      this.captions = [];
    }
    if (type === "said" && event.text) {
      const { text } = event;
      const isNumber = /^\d+$/.test(text);
      if (isNumber) hush(); // better cut short than late
      if (this.speaking) speak(text);
      const earlier = this.captions.filter((caption) => !/^\d+$/.test(caption));
      this.captions = [...earlier.slice(1 - CAPTIONS), text];
    }
    this.onChange();
  }

  notify(notice: string): void {
    this.notice = notice;
    clearTimeout(this.noticeTimer);
    if (notice) this.noticeTimer = window.setTimeout(() => this.notify(""), NOTICE_MS);
    this.onChange();
  }

  shutOut(): void {
    if (this.login && this.connection.identity?.pairing) {
      // It stays in storage, as the table may only have mislaid its list of phones.
      this.login = null;
      this.notify("This phone is no longer paired.");
    } else {
      this.shutOutOfBroker = true;
      this.onChange();
    }
  }

  private reconnect(): void {
    this.connection.close();
    this.connection = new Connection(this.login, this);
    this.openedAt = performance.now();
  }

  private async ask(command: Values, waitMs: number, rev = this.state?.rev): Promise<Reply | null> {
    const live = this.connection.liveState();
    const reply =
      live && (await this.connection.send({ ...command, auto_roll: true }, waitMs, rev));
    const complaint = complaintOf(reply);
    // Nothing may cover the news that a stop was lost.
    if (complaint && (reply || this.notice !== STOP_LOST)) this.notify(complaint);
    return reply;
  }
}

function complaintOf(reply: Reply | null): string | undefined {
  if (!reply) return UNANSWERED;
  if (reply.code === "old_rev") return TOO_LATE;
  return reply.saved === false ? UNSAVED : reply.error;
}
