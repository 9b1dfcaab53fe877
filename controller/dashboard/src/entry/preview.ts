import { useEffect, useState } from "preact/hooks";
import type { Client, Preview } from "../api/client";
import type { Draft } from "./draft";

const PAUSE_MS = 120; // a drag would otherwise send more than the table takes from one page

/** What the table says would come of the draft as it now is. Null until it has said. */
export function usePreview(client: Client, draft: Draft, wanted: boolean): Preview | null {
  const { form, values, rev } = draft;
  const asked = JSON.stringify([values, rev]);
  const [got, setGot] = useState<{ asked: string; preview: Preview } | null>(null);
  useEffect(() => {
    if (!wanted) return;
    let superseded = false;
    const timer = setTimeout(async () => {
      const preview = await client.preview({ ...values, action: form.action }, rev);
      if (!superseded) setGot({ asked, preview });
    }, PAUSE_MS);
    return () => {
      superseded = true;
      clearTimeout(timer);
    };
  }, [asked, wanted]);
  return wanted && got?.asked === asked ? got.preview : null;
}
