import { useRef, useState } from "react";

import { inTurn, showChanges } from "../api/engine";
import type { BatchRow, ImportId, RowChoice } from "../api/generated";
import { useShell } from "../shell/context";

/** A run of ticks is followed by one reading of the table, not by one each. */
const PAUSE_MS = 300;

/** Stores the owner's choices for an import's rows, and shows each before the engine has answered. */
export function useTicks(id: ImportId) {
  const { complain } = useShell();
  const [unread, setUnread] = useState(new Map<string, RowChoice>());
  const last = useRef<Promise<unknown>>(undefined);

  function store(rows: string[] | undefined, choice: RowChoice | undefined, pause: number) {
    const stored = inTurn("tick", { id, rows, choice }).catch(complain);
    last.current = stored;
    void stored.then(async () => {
      await new Promise((resolve) => setTimeout(resolve, pause));
      if (last.current === stored) await showChanges();
      if (last.current === stored) setUnread(new Map());
    });
  }
  function choose(row: BatchRow, choice: RowChoice) {
    setUnread((now) => new Map(now).set(row.id, choice));
    store([row.id], choice, PAUSE_MS);
  }

  return {
    choose,
    /** With no choice, every row goes back to what was suggested. */
    chooseAll: (choice?: RowChoice) => store(undefined, choice, 0),
    /** Stores the tick that a row has now, which correcting the row could otherwise change. */
    keep: (row: BatchRow) =>
      choose(row, row.ticked && row.matches.length === 0 ? { as: "ticked" } : row.choice),
    /** Settles once every choice so far is in the vault. */
    stored: async () => void (await last.current),
    asChosen(row: BatchRow): BatchRow {
      const choice = unread.get(row.id);
      return choice ? { ...row, choice, ticked: choice.as !== "leave_out" } : row;
    },
  };
}
