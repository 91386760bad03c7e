import { useEffect, useState } from "react";

import { refresh } from "./engine";

/** A timer stands still while the machine sleeps, so a long wait is checked against the clock this often. */
const LONGEST_WAIT_MS = 60_000;

/** Refreshes every view when the clock reaches an instant that the engine named, or at each `"midnight"`. */
export function useRefreshAt(instant: string | null | undefined) {
  const [refreshes, setRefreshes] = useState(0);
  useEffect(() => {
    if (!instant) return;
    const due = instant === "midnight" ? new Date().setHours(24, 0, 0, 0) : Date.parse(instant);
    let timer: number;
    function wait() {
      const ring = () => (Date.now() > due ? void refresh().then(() => setRefreshes(refreshes + 1)) : wait());
      timer = window.setTimeout(ring, Math.min(LONGEST_WAIT_MS, Math.max(0, due - Date.now()) + 250));
    }
    wait();
    return () => clearTimeout(timer);
  }, [instant, refreshes]);
}
