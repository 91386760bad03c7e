import { useState } from "react";

/**
 * The row that was last asked for. When that row leaves the list or is ticked off, the one that
 * takes its place. Each `request` is a new object, so asking for the same row again counts.
 */
export function useCurrent<Row extends { id: string; done?: boolean }>(
  rows: Row[],
  request: { id?: string },
): Row | undefined {
  const [last, setLast] = useState<{ request: object; awaited?: string; row?: Row; index: number }>({
    request,
    awaited: request.id,
    index: 0,
  });
  const indexOf = (id: string | undefined) => rows.findIndex((row) => row.id === id);
  const wanted = request === last.request ? last.awaited : request.id;
  const [asked, followed] = [indexOf(wanted), indexOf(last.row?.id)];
  const hasLeft = followed < 0 || (rows[followed]?.done && !last.row?.done);
  const index = asked >= 0 ? asked : hasLeft ? Math.max(0, Math.min(last.index, rows.length - 1)) : followed;

  const row = rows[index];
  // A row can be asked for a moment before the list that holds it arrives.
  const awaited = asked >= 0 ? undefined : wanted;
  if (request !== last.request || awaited !== last.awaited || row !== last.row || index !== last.index) {
    setLast({ request, awaited, row, index });
  }
  return row;
}
