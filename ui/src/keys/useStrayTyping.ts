import { useEffect, useEffectEvent } from "react";

const BOXES = "textarea, input:not([type=checkbox], [type=radio], [type=file]), .form select";

/**
 * When the box that has the cursor is taken away, and not by the owner, the letters that were meant for it
 * would be commands. They are dropped until Escape or a click. `onChange` hears when that starts and ends.
 */
export function useStrayTyping(onChange: (isDropping: boolean) => void) {
  const tell = useEffectEvent(onChange);
  useEffect(() => {
    let box: Element | undefined;
    let isDropping = false;
    const isLost = () => box?.isConnected === false;

    function follow({ target }: Event) {
      if (!isLost()) box = target instanceof Element && target.matches(BOXES) ? target : undefined;
    }
    function release() {
      if (isDropping) tell(false);
      [box, isDropping] = [undefined, false];
    }
    function onKey(event: KeyboardEvent) {
      if (event.key === "Escape" || (event.key === "Enter" && !isLost())) return release();
      if (!isLost()) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      isDropping = true;
      tell(true);
    }

    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    window.addEventListener("focusin", follow, options);
    window.addEventListener("input", follow, options);
    window.addEventListener("pointerdown", release, options);
    window.addEventListener("keydown", onKey, options);
    return () => listening.abort();
  }, []);
}
