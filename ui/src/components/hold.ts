// A change from elsewhere can take the open row out of its list while the owner is typing about it.

import { type RefObject, useEffect, useLayoutEffect, useState, useSyncExternalStore } from "react";

let holds = 0;
const listeners = new Set<() => void>();

function count(by: 1 | -1) {
  holds += by;
  listeners.forEach((listener) => listener());
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Keeps the open row, or the selected rows, on show for as long as the caller is drawn. */
export function useHold(isHolding = true) {
  useLayoutEffect(() => {
    if (!isHolding) return;
    count(1);
    return () => count(-1);
  }, [isHolding]);
}

/** For a form, which leaves the buttons around it in reach. A row that the owner finishes or deletes with one goes at once. */
export function useHoldWhileIn(form: RefObject<HTMLElement | null>) {
  const [isIn, setIn] = useState(true);
  useHold(isIn);
  useEffect(() => {
    function notice({ type, target }: Event) {
      if (!(target instanceof Element)) return;
      if (form.current?.contains(target)) setIn(true);
      else if (type === "click" && target.closest("button, [role=menuitem], .tick")) setIn(false);
    }
    const types = ["click", "focusin", "input"];
    types.forEach((type) => window.addEventListener(type, notice, true));
    return () => types.forEach((type) => window.removeEventListener(type, notice, true));
  }, [form]);
}

export function useIsHeld(): boolean {
  return useSyncExternalStore(subscribe, () => holds > 0);
}
