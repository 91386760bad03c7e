import { useCallback, useEffect, useRef, useState } from "react";

import type { Place, ViewName } from "../shell/context";

const HOME: Place = { view: "inbox" };

/** The places that lie over each other on a phone. Back takes the top one away. */
export function useStack() {
  const [{ stack, arrivals }, setState] = useState({ stack: [HOME], arrivals: 0 });
  const [shown, noteShown] = useState<string>();
  const change = useCallback((next: (now: Place[], top: Place) => Place[], isJump = true) => {
    // The row that was shown is of the place that is being left.
    if (isJump) noteShown(undefined);
    setState((now) => ({
      stack: next(now.stack, now.stack.at(-1) ?? HOME),
      arrivals: now.arrivals + Number(isJump),
    }));
  }, []);
  const place = stack.at(-1) ?? HOME;

  const back = useCallback(() => change((now) => (now.length > 1 ? now.slice(0, -1) : now), false), [change]);
  function go(wanted: Place) {
    const isSameView = (top: Place) =>
      top.view === wanted.view && top.id === undefined && wanted.id === undefined;
    change((now, top) => [...(isSameView(top) ? now.slice(0, -1) : now), wanted]);
  }
  function select(view: ViewName, id: string | undefined) {
    change((now, top) => {
      const under = top.id === undefined ? now : now.slice(0, -1);
      return top.view !== view ? now : id === undefined ? under : [...under, { ...top, id }];
    }, false);
  }

  // When the open row leaves its list, the list is shown, or a tap would land on a row that was never opened.
  const opened = useRef<Place>(undefined);
  useEffect(() => {
    if (shown !== undefined && shown === place.id) opened.current = place;
    else if (opened.current === place) back();
    else opened.current = undefined;
  }, [shown, place, back]);

  /** From the bar at the foot, which starts afresh. */
  const goToTop = (wanted: Place) =>
    change(() => (wanted.view === HOME.view ? [{ ...HOME }] : [HOME, wanted]));
  return { stack, place, arrivals, go, goToTop, back, select, noteShown };
}
