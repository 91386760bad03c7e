import { useState } from "react";

/** The width that the owner gave a pane on this device. Setting `undefined` forgets it. */
export function useStoredWidth(pane: string): [number | undefined, (width: number | undefined) => void] {
  const key = `width of ${pane}`;
  const [width, setWidth] = useState(() => Number(localStorage.getItem(key)) || undefined);
  function store(next: number | undefined) {
    if (next === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, String(next));
    setWidth(next);
  }
  return [width, store];
}
