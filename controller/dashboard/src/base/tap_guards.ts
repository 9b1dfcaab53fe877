// A finger is slower than the table. These keep it from pressing what it was not aiming at.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

const SETTLE_MS = 350;
const LINGER_MS = 1200;

/** False just after `moment` changes, so that a double tap can't press what has only just appeared. */
export function useSettled(moment: unknown): boolean {
  const [settledAt, setSettledAt] = useState<unknown>(undefined);
  useEffect(() => {
    const timer = setTimeout(() => setSettledAt(moment), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [moment]);
  return settledAt === moment;
}

/** With `guard` on an element, a finger that landed at one moment presses nothing at the next. */
export function useMoment(moment: string) {
  const settled = useSettled(moment);
  const touchedAt = useRef("");
  const guard = {
    onPointerDownCapture: () => {
      touchedAt.current = settled ? moment : "";
    },
    onClickCapture: (click: MouseEvent) => {
      if (click.detail === 0 || touchedAt.current === moment) return;
      click.stopPropagation();
      click.preventDefault();
    },
  };
  return { settled, guard };
}

/** Whether `occupant` may take a place: nothing else has been there for a while. */
export function useVacancy(occupant: string | null): boolean {
  const [recent, setRecent] = useState<{ occupant: string }[]>([]);
  useLayoutEffect(() => {
    if (!occupant) return;
    const stay = { occupant };
    setRecent((stays) => [...stays, stay]);
    return () => {
      setTimeout(() => setRecent((stays) => stays.filter((each) => each !== stay)), LINGER_MS);
    };
  }, [occupant]);
  return recent.every((stay) => stay.occupant === occupant);
}
