// Pairing, and the login that it leaves on this phone.

import { post } from "./http";
import type { CodeRequest, Login } from "./types";

const KEY = "hangtime.login.1";

export function savedLogin(): Login | null {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "null");
  } catch {
    return null; // storage is blocked: the phone can still watch
  }
}

export async function pair(code: string, request?: string): Promise<Login> {
  const { username, password }: Login = await post("/pair", { code, request, name: deviceName() });
  localStorage.setItem(KEY, JSON.stringify({ username, password }));
  return { username, password };
}

/** With a request that someone has agreed to, the table says its code again. */
export const askForCode = (request?: string): Promise<CodeRequest> =>
  post("/pair/speak", { request });

function deviceName(): string {
  return (
    /iPhone|iPad|Android|Macintosh|Windows|Linux(?!; Android)/.exec(navigator.userAgent)?.[0] ??
    "Phone"
  );
}
