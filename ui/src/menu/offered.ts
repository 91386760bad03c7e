// What can be done to the open row is decided by the panes that show it. They list it here for the row's menu.

import { useId, useLayoutEffect, useSyncExternalStore } from "react";

export interface Move {
  label: string;
  /** As `useKeys` names it. */
  key?: string;
  run: () => unknown;
  isMain?: boolean;
  isDisabled?: boolean;
  /** It looks disabled, but its button and its key lead to what is missing. */
  isUnready?: boolean;
}

/** The parts of the menu, from the top. */
export const SECTIONS = ["decide", "open", "select"] as const;
export type Section = (typeof SECTIONS)[number];

let offers: { id: string; section: Section; moves: Move[] }[] = [];
const listeners = new Set<() => void>();

function replace(id: string, ...next: typeof offers) {
  offers = [...offers.filter((offer) => offer.id !== id), ...next];
  listeners.forEach((listener) => listener());
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Lists moves in the row's menu for as long as the caller is drawn. */
export function useOffer(section: Section, moves: Move[]) {
  const id = useId();
  useLayoutEffect(() => {
    replace(id, { id, section, moves });
    return () => replace(id);
  }, [id, section, moves]);
}

export function useOffers() {
  return useSyncExternalStore(subscribe, () => offers);
}

const HINTS: Partial<Record<string, string>> = {
  enter: "↵",
  escape: "Esc",
  "shift+x": "Shift X",
  "shift+t": "Shift T",
};

export function hintOf({ key }: Move): string | undefined {
  return key && (HINTS[key] ?? key.toUpperCase());
}
