import type { TabView } from "../api/generated";
import { OWNER } from "../format/parties";

/** The owner first, whether or not they have a part in it. */
export function membersOf(tab: TabView | undefined): string[] {
  return [...new Set([OWNER, ...(tab?.nets ?? []).map(({ person }) => person)])];
}

/** Whether anyone but the owner is in it. */
export function isShared(tab: TabView): boolean {
  return membersOf(tab).length > 1 || tab.others.length > 0;
}
