import { type KeyboardEvent, type PointerEvent, useRef } from "react";

import { useKeys } from "../keys/useKeys";
import { type Extent, clamp } from "./layout";

interface Props {
  label: string;
  extent: Extent;
  /** Which edge of its pane it lies on. */
  edge: "left" | "right";
  /** The keys that move it left and right, wherever the focus is. */
  keys: [left: string, right: string];
}

const STEP = 24;

/** The edge of a pane, which is dragged or moved with keys. */
export function Splitter({ label, extent: { width, min, max, resize }, edge, keys }: Props) {
  const grabbed = useRef({ x: 0, width });
  const move = (by: number, from = width) => resize(clamp(from + (edge === "right" ? by : -by), min, max));
  useKeys({ [keys[0]]: () => move(-STEP), [keys[1]]: () => move(STEP) });

  function grab({ button, clientX, currentTarget, pointerId }: PointerEvent) {
    if (button !== 0) return;
    grabbed.current = { x: clientX, width };
    currentTarget.setPointerCapture(pointerId);
  }
  function drag({ clientX, currentTarget, pointerId }: PointerEvent) {
    if (currentTarget.hasPointerCapture(pointerId)) move(clientX - grabbed.current.x, grabbed.current.width);
  }
  function onKeyDown(event: KeyboardEvent) {
    const act = {
      ArrowLeft: () => move(-STEP),
      ArrowRight: () => move(STEP),
      Home: () => resize(min),
      End: () => resize(max),
      Enter: () => resize(undefined),
    }[event.key];
    if (!act || event.altKey) return;
    event.preventDefault();
    act();
  }

  return (
    <div
      className="splitter"
      data-edge={edge}
      role="separator"
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a separator that moves is a control
      tabIndex={0}
      aria-label={label}
      aria-orientation="vertical"
      aria-valuenow={width}
      aria-valuemin={min}
      aria-valuemax={max}
      aria-valuetext={`${width} pixels`}
      title="Drag to resize. Double-click to reset."
      onPointerDown={grab}
      onPointerMove={drag}
      // A drag selects no text, and leaves the arrow keys where they were.
      onMouseDown={(event) => event.preventDefault()}
      onDoubleClick={() => resize(undefined)}
      onKeyDown={onKeyDown}
    />
  );
}
