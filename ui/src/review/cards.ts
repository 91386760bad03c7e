import type { CardView, DraftView, Mention } from "../api/generated";

export const MENTION_NOUNS: Record<Mention["type"], string> = {
  when: "a date",
  money: "an amount",
  person: "a person",
};

/** A new person or thread has no card of its own: it is shown on the cards that need it. */
export function shownCards(draft: DraftView): CardView[] {
  return draft.items.filter((card) => !card.supporting);
}

export function pendingCards(draft: DraftView): CardView[] {
  return shownCards(draft).filter((card) => card.decision === "pending");
}

/** Whether it may be accepted without being opened. */
export function isReady(draft: DraftView): boolean {
  return draft.state === "COMPLETE" && draft.flags.length === 0;
}
