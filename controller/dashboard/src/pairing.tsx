import { useEffect, useState } from "preact/hooks";
import { askForCode, pair } from "./login";
import type { Table } from "./table";

export function Pairing({ table }: { table: Table }) {
  const [message, setMessage] = useState("");
  const submit = (code: string) => tryCode(table, code).catch((error) => setMessage(error.message));
  const asked = table.codeRequest;
  const ask = async () => {
    table.codeRequest = await askForCode(asked?.request);
    setMessage("");
    table.onChange();
  };
  if (!table.mayPair) {
    return <p class="note">This table uses its owner's MQTT broker, so the page can only watch.</p>;
  }
  return (
    <section class="pairing">
      <h2 class={asked ? "number" : ""}>{asked ? `Phone ${asked.number}` : "Pair to control"}</h2>
      <p class="note">
        {asked
          ? "Someone at the table must agree within 2 minutes: tap Pair a phone on a paired phone, or hold the stop button and press a hand switch. Then enter the code that the table says."
          : "Anyone can watch. To run the board, ask the table to say a code, and enter it."}
      </p>
      <button type="button" onClick={() => ask().catch((error) => setMessage(error.message))}>
        {asked ? "Ask again" : "Say a code"}
      </button>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit(String(new FormData(event.currentTarget).get("code")));
        }}
      >
        <label>
          <span>Code</span>
          <input
            type="text"
            name="code"
            inputMode="numeric"
            autoComplete="off"
            maxLength={16}
            required
          />
        </label>
        <button type="submit">Pair</button>
      </form>
      <p class="note" role="status">
        {message}
      </p>
    </section>
  );
}

/** The QR code's link carries a code after the #, which a browser sends to nobody. */
export function usePairingLink(table: Table): void {
  useEffect(() => {
    const follow = () => {
      const code = new URLSearchParams(location.hash.slice(1)).get("pair");
      if (!code) return;
      history.replaceState(null, "", location.pathname);
      tryCode(table, code).catch((error) => table.refused(error.message));
    };
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, [table]);
}

async function tryCode(table: Table, code: string): Promise<void> {
  table.paired(await pair(code, table.codeRequest?.request));
}
