import { useEffect, useEffectEvent } from "react";

import { holdsAlt, holdsCtrl } from "./modifiers";

/** Handlers by key: `a`, `shift+j`, `ctrl+k`, `enter`, `?`, a pair such as `g i`, or `form enter`. */
type Bindings = Partial<Record<string, () => unknown>>;

export const CONTROLS = "button, summary, [role=button], [type=checkbox]";
const PAIR_WINDOW_MS = 1500;
/** Holding a key down moves on, but never decides twice. */
const REPEATABLE = new Set(["j", "k", "arrowdown", "arrowup", "shift+j", "shift+k", "<", ">", "{", "}"]);

let leaderAt = -Infinity;
const names = new WeakMap<KeyboardEvent, string | undefined>();

/** Whether a sheet or a menu lies over the view, and has the keys. */
export function isCovered(): boolean {
  return document.querySelector("[role=dialog]") !== null;
}

function keyName(event: KeyboardEvent): string {
  const key = event.key === " " ? "space" : event.key.toLowerCase();
  // For `#` and `?`, Shift is only how some layouts reach them.
  const isShifted = event.shiftKey && /^[a-z]\w*$/.test(key);
  return `${holdsCtrl(event) ? "ctrl+" : ""}${isShifted ? "shift+" : ""}${key}`;
}

/** What the key press means to the app, or nothing when it belongs to the control that has focus. */
function meaning(event: KeyboardEvent): string | undefined {
  const name = keyName(event);
  const within = (selector: string) =>
    event.target instanceof Element && event.target.closest(selector) !== null;
  if (event.defaultPrevented || event.isComposing || isCovered()) return undefined;
  if (holdsAlt(event)) return within("input, textarea") ? undefined : `alt+${name}`;
  if (within("input:not([type=checkbox]), textarea, select, form"))
    return name === "ctrl+k" ? name : undefined;
  if ((name === "enter" || name === "space") && within(CONTROLS)) return undefined;
  // An open form has the keyboard even when the focus has strayed, so no letter meant for it is a command.
  if (document.querySelector(".form")) return `form ${name}`;
  if (event.repeat && !REPEATABLE.has(name)) return undefined;

  const isSecond = event.timeStamp - leaderAt < PAIR_WINDOW_MS;
  leaderAt = name === "g" && !isSecond ? event.timeStamp : -Infinity;
  return isSecond ? `g ${name}` : name;
}

/** With `givesWay`, a key is taken only if nothing else on the screen has it. */
export function useKeys(bindings: Bindings, givesWay = false) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    // Worked out once for all listeners, because the first key of a pair is remembered.
    if (!names.has(event)) names.set(event, meaning(event));
    const handler = bindings[names.get(event) ?? ""];
    if (handler && !event.defaultPrevented) {
      event.preventDefault();
      handler();
    }
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    // Listeners are called in the order in which they were added.
    const goLast = () => {
      window.removeEventListener("keydown", listener);
      window.addEventListener("keydown", listener);
    };
    goLast();
    if (givesWay) document.addEventListener("keydown", goLast);
    return () => {
      window.removeEventListener("keydown", listener);
      document.removeEventListener("keydown", goLast);
    };
  }, [givesWay]);
}
