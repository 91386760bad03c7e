import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef } from "react";

/** Which rows of a long list to draw. `onEnd` is called as the last comes into view. */
export function useRowsInView(rows: { id: string }[], rowHeight: number, onEnd: (() => void) | undefined) {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: (index) => rows[index]?.id ?? index,
    estimateSize: () => rowHeight,
    overscan: 10,
  });
  const shown = list.getVirtualItems();
  const isAtEnd = shown.at(-1)?.index === rows.length - 1;
  useEffect(() => {
    if (isAtEnd) onEnd?.();
  }, [isAtEnd, onEnd]);

  /** Scrolls to the row nearest to `wanted`, and gives its index. */
  function reveal(wanted: number): number {
    const index = Math.max(0, Math.min(wanted, rows.length - 1));
    list.scrollToIndex(index);
    return index;
  }
  return { scroller, list, shown, reveal };
}
