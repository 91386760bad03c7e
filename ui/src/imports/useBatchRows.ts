import { useQueries } from "@tanstack/react-query";

import { readOf } from "../api/engine";
import type { Batch, BatchRow } from "../api/generated";

/** The engine matches the whole import for each page, so pages are few and long. */
const PAGE = 500;

export const pageOf = (index: number) => Math.floor(index / PAGE);

export const isStatement = (row: BatchRow) => row.line === 0;

/** Holds only the pages that are `wanted`, so that a change costs no more far down a long import. */
export function useBatchRows(batch: Batch, wanted: number[]) {
  // The first page has the statements, which the batch does not count.
  const numbers = [...new Set([0, ...wanted])];
  const pages = useQueries({
    queries: numbers.map((page) => ({
      ...readOf("batch_rows", { id: batch.id, offset: page * PAGE, limit: PAGE }),
      // A page that comes back into view must not show old ticks.
      gcTime: 0,
    })),
  });
  const first = pages[0]?.data;
  const isWhole = first !== undefined && first.length < PAGE;
  return {
    count: isWhole ? first.length : batch.rows + (first?.filter(isStatement).length ?? 0),
    rowAt: (index: number) => pages[numbers.indexOf(pageOf(index))]?.data?.[index % PAGE],
    /** Absent when there are too many to hold. */
    all: isWhole ? first : undefined,
    error: pages.find(({ error }) => error)?.error,
  };
}
