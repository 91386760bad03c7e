import { useCallback, useRef, useState } from "react";

import type { Place, ViewName } from "./context";
import { START, type Trail, back, forward, go, select } from "./trail";

/** Where the owner is, and the ways on from there. */
export function usePlaces() {
  const [trail, setTrail] = useState(START);
  const shown = useRef<string>(undefined);
  const noteShown = useCallback((id: string | undefined) => void (shown.current = id), []);
  function travel(step: (from: Trail, shown?: string) => Trail) {
    const id = shown.current;
    setTrail((now) => step(now, id));
  }
  return {
    place: trail.place,
    arrivals: trail.arrivals,
    go: (wanted: Place) => travel((now, id) => go(now, wanted, id)),
    back: trail.earlier.length > 0 ? () => travel(back) : undefined,
    forward: trail.later.length > 0 ? () => travel(forward) : undefined,
    select: (view: ViewName, id: string | undefined) => setTrail((now) => select(now, view, id)),
    noteShown,
  };
}
