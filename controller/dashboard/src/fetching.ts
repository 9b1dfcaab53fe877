// Reading from the table by plain GET.

import { useEffect, useState } from "preact/hooks";

/** The answer to a GET of `path`, asked for again whenever `version` changes. */
export function useFetched<Answer>(path: string, version: string) {
  const [got, setGot] = useState<{ path: string; answer?: Answer; error?: string }>({ path });
  useEffect(() => {
    const superseded = new AbortController();
    get<Answer>(path, superseded.signal).then(
      (answer) => setGot({ path, answer }),
      (error) => superseded.signal.aborted || setGot({ path, error: error.message }),
    );
    return () => superseded.abort();
  }, [path, version]);
  return got.path === path ? got : { path };
}

export async function get<Answer>(path: string, signal: AbortSignal): Promise<Answer> {
  const response = await fetch(path, { signal }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response?.ok || !answer) throw new Error(answer?.error ?? "The table does not answer.");
  return answer;
}
