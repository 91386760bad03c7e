import type { PointerEvent as ReactPointerEvent } from "react";

export interface Point {
  x: number;
  y: number;
}

interface Drag {
  onMove: (at: Point) => void;
  /** `isDropped` is false when Escape or the system ended it. */
  onEnd: (isDropped: boolean) => void;
}

/** A press that moves less than this is a click. */
const SLACK = 4;
const EDGE = 28;
const SCROLL_STEP = 12;

function swallow(event: Event) {
  event.stopPropagation();
}

/**
 * Follows the pointer from a press until it is let go, and scrolls `scroller` while it is near an edge.
 * The window takes the browser's own drag and drop for files, so that cannot be used.
 */
export function startDrag(press: ReactPointerEvent, { onMove, onEnd }: Drag, scroller?: Element | null) {
  // A finger scrolls, or swipes.
  if (press.button !== 0 || press.pointerType === "touch") return;
  const [start, listeners] = [{ x: press.clientX, y: press.clientY }, new AbortController()];
  const options = { signal: listeners.signal, capture: true };
  let at: Point | undefined;
  const scrolling = setInterval(() => {
    const box = scroller?.getBoundingClientRect();
    if (!box || !at || at.x < box.left || at.x > box.right) return;
    const way = Number(at.y > box.bottom - EDGE) - Number(at.y < box.top + EDGE && at.y > box.top);
    if (way === 0) return;
    scroller?.scrollBy(0, way * SCROLL_STEP);
    onMove(at);
  }, 30);

  function move({ clientX: x, clientY: y }: PointerEvent) {
    if (!at && Math.hypot(x - start.x, y - start.y) < SLACK) return;
    at = { x, y };
    document.body.dataset.dragging = "";
    onMove(at);
  }
  function end(isDropped: boolean) {
    listeners.abort();
    clearInterval(scrolling);
    if (!at) return;
    delete document.body.dataset.dragging;
    // Letting go also makes a click.
    window.addEventListener("click", swallow, true);
    setTimeout(() => window.removeEventListener("click", swallow, true));
    onEnd(isDropped);
  }
  window.addEventListener("pointermove", move, options);
  window.addEventListener("pointerup", () => end(true), options);
  window.addEventListener("pointercancel", () => end(false), options);
  window.addEventListener(
    "keydown",
    (event) => event.key === "Escape" && (event.preventDefault(), end(false)),
    options,
  );
}

/** The nearest thing under the pointer that fits `selector`. */
export function under({ x, y }: Point, selector: string): HTMLElement | undefined {
  const all = document.elementsFromPoint(x, y).map((element) => element.closest<HTMLElement>(selector));
  return all.find((element) => element !== null);
}
