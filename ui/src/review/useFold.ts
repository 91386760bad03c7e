import { useEffect } from "react";

import { write } from "../api/engine";
import type { DraftView } from "../api/generated";
import { useRefreshAt } from "../api/useRefreshAt";

/** A capture that J only passes over has not had its questions shown. */
const SEEN_AFTER_MS = 1000;

/** Tells the engine when a draft's questions are first on show, and folds them away when it says. */
export function useFold({ id, awaiting_clarification, folds_at }: DraftView) {
  const isUnseen = awaiting_clarification && folds_at === null;
  useEffect(() => {
    if (!isUnseen) return;
    // Should this fail, the questions only stay unfolded for longer.
    const timer = setTimeout(
      () => void write("shown", { drafts: [id] }).catch(() => undefined),
      SEEN_AFTER_MS,
    );
    return () => clearTimeout(timer);
  }, [id, isUnseen]);
  useRefreshAt(awaiting_clarification ? folds_at : null);
}
