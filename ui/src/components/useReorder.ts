import { type PointerEvent, useState } from "react";

import { startDrag, under } from "./drag";

/** Dragging rows into another order. Each row has `data-index`, and spreads what this gives for that index. */
export function useReorder(
  onMove: (from: number, to: number) => void,
  canMove = (_from: number, _to: number) => true,
) {
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  function start(from: number, press: PointerEvent) {
    let to = from;
    const scroller = press.currentTarget.closest(".row-list, .review-scroll");
    startDrag(
      press,
      {
        onMove(at) {
          const index = Number(under(at, "[data-index]")?.dataset.index ?? to);
          to = canMove(from, index) ? index : to;
          setDrag({ from, to });
        },
        onEnd(isDropped) {
          setDrag(undefined);
          if (isDropped && to !== from) onMove(from, to);
        },
      },
      scroller,
    );
  }
  return (index: number) => ({
    onPointerDown: (press: PointerEvent) => canMove(index, index) && start(index, press),
    "data-dragged": drag?.from === index || undefined,
    "data-drop":
      drag?.to !== index || drag.from === index ? undefined : drag.from < index ? "after" : "before",
  });
}
