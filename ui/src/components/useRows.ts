import { useState } from "react";

const PAGE = 100;

/** How many rows to ask for. `more` asks for another page when the last reply was full. */
export function useLimit() {
  const [limit, setLimit] = useState(PAGE);
  return { limit, more: (received: number) => received >= limit && setLimit(limit + PAGE) };
}

/** The row called `wanted` or, when it has left the list, the one that took its place. */
export function useCurrent<Row extends { id: string }>(
  rows: Row[],
  wanted: string | undefined,
): Row | undefined {
  const [last, setLast] = useState({ wanted, id: wanted, index: 0 });
  const id = wanted === last.wanted && !rows.some((row) => row.id === wanted) ? last.id : wanted;
  const found = rows.findIndex((row) => row.id === id);
  const index = found >= 0 ? found : Math.max(0, Math.min(last.index, rows.length - 1));
  const current = rows[index];
  if (wanted !== last.wanted || current?.id !== last.id || index !== last.index) {
    setLast({ wanted, id: current?.id, index });
  }
  return current;
}
