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
    // Not while the owner is typing the next capture, or is in another app.
    const isLooking = () => document.hasFocus() && !document.activeElement?.closest(".top-bar, .capture");
    let timer: number | undefined;
    function wait() {
      clearTimeout(timer);
      // Should this fail, the questions only stay unfolded for longer.
      const note = () => isLooking() && write("shown", { drafts: [id] }).catch(() => undefined);
      timer = window.setTimeout(note, SEEN_AFTER_MS);
    }
    const moves = ["focus", "focusout"] as const;
    moves.forEach((move) => window.addEventListener(move, wait));
    wait();
    return () => {
      clearTimeout(timer);
      moves.forEach((move) => window.removeEventListener(move, wait));
    };
  }, [id, isUnseen]);
  useRefreshAt(awaiting_clarification ? folds_at : null);
}
