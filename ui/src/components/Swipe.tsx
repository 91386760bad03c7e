import type { LucideIcon } from "lucide-react";
import { type PointerEvent, type ReactNode, useRef, useState } from "react";

import { IS_PHONE } from "../shell/device";

interface Way {
  label: string;
  icon: LucideIcon;
  run: () => void;
}

interface Props {
  /** What a swipe to the right does. Each way must also have a button somewhere. */
  right?: Way | false;
  left?: Way | false;
  children: ReactNode;
}

/** In pixels. */
const FAR_ENOUGH = 96;
/** The system's own Back gesture starts here. */
const EDGE = 24;

/** On a phone, a row that can be pushed aside to act on it. */
export function Swipe({ right, left, children }: Props) {
  const [offset, setOffset] = useState(0);
  const start = useRef<number>(undefined);
  if (!IS_PHONE) return children;

  const way = offset > 0 ? right : offset < 0 && left;
  function move({ clientX }: PointerEvent) {
    const moved = clientX - (start.current ?? clientX);
    setOffset((moved > 0 ? right : left) ? moved : 0);
  }
  function end(isDone: boolean) {
    if (isDone && way && Math.abs(offset) > FAR_ENOUGH) way.run();
    start.current = undefined;
    setOffset(0);
  }
  return (
    <div
      className="swipe"
      onPointerDown={({ clientX }) =>
        (start.current = clientX > EDGE && clientX < innerWidth - EDGE ? clientX : undefined)
      }
      onPointerMove={move}
      onPointerUp={() => end(true)}
      onPointerCancel={() => end(false)}
    >
      {way && (
        <span
          data-side={offset > 0 ? "right" : "left"}
          data-ready={Math.abs(offset) > FAR_ENOUGH || undefined}
          aria-hidden
        >
          <way.icon /> {way.label}
        </span>
      )}
      <div style={{ translate: offset }}>{children}</div>
    </div>
  );
}
