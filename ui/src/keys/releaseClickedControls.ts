import { CONTROLS } from "./useKeys";

/** A control that was clicked gives up the focus, or the next Enter would press it again. */
export function releaseClickedControls() {
  // A drop-down outside a form would otherwise keep every letter for itself.
  let isPointing = false;
  const release = ({ target }: Event) =>
    target instanceof HTMLSelectElement && !target.closest(".form") && target.blur();
  window.addEventListener("pointerdown", () => (isPointing = true));
  window.addEventListener("change", (event) => isPointing && release(event));
  window.addEventListener("keydown", (event) => {
    isPointing = false;
    if (event.key === "Escape") release(event);
  });
  window.addEventListener("click", ({ detail }) => {
    const focused = document.activeElement;
    const isControl = focused instanceof HTMLElement && focused.matches(CONTROLS);
    if (detail > 0 && isControl && !focused.closest(".sheet, .question")) focused.blur();
  });
}
