import { useState } from "react";

const kept = new Map<string, unknown>();

/** State that outlives its component, so that looking elsewhere loses nothing. Setting `undefined` forgets it. */
export function useKept<T>(key: string): [T | undefined, (value: T | undefined) => void] {
  const [value, setValue] = useState(() => kept.get(key) as T | undefined);
  function keep(next: T | undefined) {
    if (next === undefined) kept.delete(key);
    else kept.set(key, next);
    setValue(next);
  }
  return [value, keep];
}

export function isKept(key: string): boolean {
  return kept.has(key);
}
