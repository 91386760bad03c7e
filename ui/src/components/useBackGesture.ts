// A phone's Back gesture. The browser's history has one entry for each thing that Back would close.

import { useEffect, useEffectEvent } from "react";

import { IS_PHONE } from "../shell/device";

/** The last is closed first. */
const layers: (() => void)[] = [];
let isMoving = false;

function depth(): number {
  return (history.state as { depth?: number } | null)?.depth ?? 0;
}

function matchHistory() {
  if (isMoving) return;
  while (depth() < layers.length) history.pushState({ depth: depth() + 1 }, "");
  isMoving = depth() > layers.length;
  if (isMoving) history.go(layers.length - depth());
}

if (IS_PHONE) {
  // The entries from before a reload stand for nothing now.
  history.replaceState(null, "");
  window.addEventListener("popstate", () => {
    if (!isMoving)
      layers
        .splice(depth())
        .toReversed()
        .forEach((close) => close());
    isMoving = false;
    setTimeout(matchHistory);
  });
}

/** Has the gesture call `onBack`, for as long as the caller is on the page. */
export function useBackGesture(onBack: () => void) {
  const close = useEffectEvent(onBack);
  useEffect(() => {
    if (!IS_PHONE) return;
    const layer = () => close();
    layers.push(layer);
    setTimeout(matchHistory);
    return () => {
      if (layers.includes(layer)) layers.splice(layers.indexOf(layer), 1);
      setTimeout(matchHistory);
    };
  }, []);
}
