import { useState } from "react";

import { useShell } from "../shell/context";
import { useIsHeld } from "./hold";

/** The rows that are ticked for something to be done to them all. A jump to another place clears them. */
export function useSelection<Row extends { id: string }>(rows: Row[] | undefined) {
  const { arrivals } = useShell();
  const isHeld = useIsHeld();
  const [made, setMade] = useState({ arrivals, ticked: [] as Row[] });
  const choose = (next: Row[]) => setMade({ arrivals, ticked: next });

  const ticked = made.arrivals === arrivals ? made.ticked : [];
  const tickedIds = new Set(ticked.map(({ id }) => id));
  const listed = (rows ?? []).filter(({ id }) => tickedIds.has(id));
  const selected = isHeld && listed.length === 0 ? ticked : listed;
  // A row that leaves the list leaves the selection, or it would come back selected.
  if (rows && selected.length < ticked.length) choose(selected);

  return {
    selected,
    ids: selected.map(({ id }) => id),
    choose,
    toggle: (row: Row) =>
      choose(tickedIds.has(row.id) ? ticked.filter(({ id }) => id !== row.id) : [...ticked, row]),
    clear: () => choose([]),
  };
}
