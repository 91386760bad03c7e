import { holdsCtrl } from "./modifiers";
import { CONTROLS } from "./useKeys";

/** Enter or Space that is held down would go on to confirm whatever its first press opened. */
export function ignoreHeldKeys() {
  function ignore(event: KeyboardEvent) {
    const { repeat, key, target } = event;
    if (!repeat || !(target instanceof Element)) return;
    const isNewLine = target.matches("textarea") && !holdsCtrl(event);
    if (key === "Enter" ? isNewLine : key !== " " || !target.matches(CONTROLS)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  window.addEventListener("keydown", ignore, true);
}
