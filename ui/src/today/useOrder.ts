import { useRef } from "react";

import { write } from "../api/engine";
import type { TodayRow } from "../api/generated";
import { useReorder } from "../components/useReorder";
import { useMoves } from "../menu/useMoves";
import { useShell } from "../shell/context";

/** Putting what is overdue or due in order, by dragging or by key. A row stays in its section. */
export function useOrder(rows: TodayRow[], current: TodayRow | undefined) {
  const { report } = useShell();
  // The order that is still being written, so that a second key builds on the first.
  const unsaved = useRef<string[]>(undefined);
  const canMove = (from: number, to: number) =>
    ["overdue", "due"].includes(rows[from]?.section ?? "") && rows[from]?.section === rows[to]?.section;

  function move(from: number, by: number) {
    const { id = "", section } = rows[from] ?? {};
    const own = unsaved.current?.includes(id)
      ? unsaved.current
      : rows.filter((row) => row.section === section).map((row) => row.id);
    const at = own.indexOf(id);
    if (!own[at + by]) return;
    const ids = own.toSpliced(at, 1).toSpliced(at + by, 0, id);
    unsaved.current = ids;
    report(write("rank", { ids }).finally(() => unsaved.current === ids && (unsaved.current = undefined)));
  }
  const at = current ? rows.indexOf(current) : -1;
  useMoves(
    "select",
    canMove(at, at)
      ? [
          { label: "Move up", key: "shift+arrowup", run: () => move(at, -1) },
          { label: "Move down", key: "shift+arrowdown", run: () => move(at, 1) },
        ]
      : [],
  );
  return useReorder((from, to) => move(from, to - from), canMove);
}
