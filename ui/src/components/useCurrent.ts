import { useState } from "react";

import { useIsHeld } from "./hold";

/**
 * The row that was last asked for, and the rows to draw. When that row leaves the list or is ticked off, the
 * one that takes its place is current, but not before a form or a sheet on it has closed.
 * Each `request` is a new object, so asking for the same row again counts.
 */
export function useCurrent<Row extends { id: string; done?: boolean }>(
  listed: Row[] | undefined,
  request: { id?: string },
): { rows: Row[] | undefined; current: Row | undefined } {
  const isHeld = useIsHeld();
  const [last, setLast] = useState<{ request: object; awaited?: string; row?: Row; index: number }>({
    request,
    awaited: request.id,
    index: 0,
  });
  const wanted = request === last.request ? last.awaited : request.id;
  const isOpenOrWanted = ({ id }: Row) => id === last.row?.id || id === wanted;
  const kept = isHeld && !listed?.some(isOpenOrWanted) ? last.row : undefined;
  const rows = kept ? (listed ?? []).toSpliced(last.index, 0, kept) : (listed ?? []);

  const indexOf = (id: string | undefined) => rows.findIndex((row) => row.id === id);
  const [asked, followed] = [indexOf(wanted), indexOf(last.row?.id)];
  const hasLeft = followed < 0 || (!isHeld && rows[followed]?.done && !last.row?.done);
  const index = asked >= 0 ? asked : hasLeft ? Math.max(0, Math.min(last.index, rows.length - 1)) : followed;

  const row = rows[index];
  // A row can be asked for a moment before the list that holds it arrives.
  const awaited = asked >= 0 ? undefined : wanted;
  if (request !== last.request || awaited !== last.awaited || row !== last.row || index !== last.index) {
    setLast({ request, awaited, row, index });
  }
  return { rows: listed && rows, current: row };
}
